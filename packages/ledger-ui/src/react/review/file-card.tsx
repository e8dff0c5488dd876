import { type CSSProperties, memo, useState } from 'react'
import type { ChangedFile, FileReply, ReviewRange } from '../../protocol.ts'
import { topOf } from '../anchor.ts'
import { addressOf } from '../client.ts'
import { Button, Checkbox } from '../controls.tsx'
import { Snapshots } from '../diff/snapshots.tsx'
import { useText } from '../environment.tsx'
import { Failure, Icon, LineCounts, Notice, Pill } from '../parts.tsx'
import { toTimeline } from '../place.ts'
import { useReply } from '../requests.ts'
import { useActions } from '../scope.ts'
import { Badge } from '../tree.tsx'
import { Hunks } from './hunks.tsx'
import { useNear } from './nearness.ts'
import { selectionOf } from './range.ts'

const LETTERS = { added: 'A', deleted: 'D', modified: 'M', renamed: 'R' }
const REMARKS = ['sealed', 'unreadable', 'unknownBefore', 'mixed'] as const

export function StatusBadge({ status }: Pick<ChangedFile, 'status'>) {
  return <Badge letter={LETTERS[status]} meaning={useText()(status)} />
}

interface Props {
  file: ChangedFile
  range: ReviewRange
  split: boolean
  isFolded: boolean
  isViewed: boolean
  onFold(version: string, isFolded: boolean): void
  onView(version: string, isViewed: boolean): void
}

/** Until it comes near it is an empty box of about its height, so that thousands cost little. */
export const FileCard = memo(
  function FileCard({ file, range, split, isFolded, isViewed, onFold, onView }: Props) {
    const t = useText()
    const { workspace } = useActions()
    const [ref, approached] = useNear<HTMLElement>()
    const [extent, setExtent] = useState<'whole' | 'snapshots'>()
    const { version, rows, image } = file
    const isNeeded = approached && !isFolded && (rows > 0 || image)
    const query = { workspace, ...range, file: file.file, version }
    const { data, error } = useReply<FileReply>(
      isNeeded ? addressOf('/forge-review', { ...query, whole: extent === 'whole' }) : undefined,
      { subject: file.file },
    )
    const isWaiting = !isFolded && rows > 0 && !data && !error

    /** Folded from far down, its heading would end up above the screen. */
    function keepInSight(): void {
      const [card, scroller] = [ref.current, ref.current?.closest('.scroller')]
      if (card && scroller && card.getBoundingClientRect().top < topOf(scroller))
        card.scrollIntoView()
    }

    return (
      <section
        ref={ref}
        className="card file"
        tabIndex={-1}
        aria-label={file.file}
        data-anchor={file.file}
        data-waiting={isWaiting || undefined}
        style={{ '--rows': isFolded ? 0 : rows } as CSSProperties}
      >
        {approached && (
          <header className="row">
            <button
              type="button"
              className="link fold"
              aria-expanded={!isFolded}
              onClick={() => {
                keepInSight()
                onFold(version, !isFolded)
              }}
            >
              <Icon name={isFolded ? 'right' : 'down'} />
              <FileName file={file} />
            </button>
            <span className="row tight">
              <FileActions file={file} range={range} />
              <span className="viewed">
                <Checkbox
                  label={t('viewed')}
                  value={isViewed}
                  onChange={(on) => {
                    keepInSight()
                    onView(version, on)
                  }}
                />
              </span>
            </span>
          </header>
        )}
        {approached && !isFolded && (
          <>
            <Remarks file={file} isCut={data?.truncated} />
            <Failure error={error} />
            {image && data?.pictures && <Pictures file={file} pictures={data.pictures} />}
            {extent === 'snapshots' && file.node && <Snapshots node={file.node} file={file.file} />}
            {extent !== 'snapshots' && data && rows > 0 && (
              <Hunks file={file} range={range} reply={data} split={split} />
            )}
            {!isWaiting && !file.sealed && rows > 0 && <Extents {...{ file, extent, setExtent }} />}
          </>
        )}
      </section>
    )
  },
  // Each reply brings new objects, nearly all with the same content.
  ({ file: a, ...last }, { file: b, ...next }) =>
    (a === b || JSON.stringify(a) === JSON.stringify(b)) &&
    Object.entries(last).every(([name, value]) => next[name as keyof typeof next] === value),
)

function FileName({ file: changed }: { file: ChangedFile }) {
  const t = useText()
  const { file, from, status, added, deleted, link, modes, personal } = changed
  return (
    <span className="row file-name">
      <StatusBadge status={status} />
      <code>
        {from && <span className="old-name">{from} → </span>}
        {file}
      </code>
      {added + deleted > 0 && <LineCounts {...changed} />}
      {link && <Pill word="link" />}
      {modes && <span className="pill">{t('modes', modes)}</span>}
      {personal && <Pill word="alsoYours" />}
    </span>
  )
}

function FileActions({ file: { file, from }, range }: Pick<Props, 'file' | 'range'>) {
  const t = useText()
  const { go, offer } = useActions()
  const title = t('takeBackFile', { file })
  const selection = { ...selectionOf(range), files: from ? [file, from] : [file] }
  return (
    <>
      <Button variant="ghost" onClick={() => go(toTimeline({ file }))}>
        {t('fileHistory')}
      </Button>
      <Button variant="ghost" aria-label={title} onClick={() => offer({ title, selection })}>
        {t('takeBack')}
      </Button>
    </>
  )
}

function Remarks({ file, isCut }: { file: ChangedFile; isCut: boolean | undefined }) {
  const t = useText()
  const remarks = [
    ...REMARKS.filter((name) => file[name]),
    ...(isCut ? (['truncated'] as const) : []),
    ...(file.binary && !file.image ? (['binary'] as const) : []),
  ]
  const isBare = remarks.length === 0 && file.rows === 0 && !file.image && !file.from
  return [...remarks, ...(isBare ? (['noLines'] as const) : [])].map((name) => (
    <Notice key={name}>{t(name)}</Notice>
  ))
}

function Pictures({ file, pictures }: { file: ChangedFile; pictures: FileReply['pictures'] }) {
  const t = useText()
  const sides = (['before', 'after'] as const).filter(
    (side) => file.status !== (side === 'before' ? 'added' : 'deleted'),
  )
  return (
    <div className="pictures">
      {sides.map((side) => (
        <figure key={side}>
          <figcaption className="dim">{t(side)}</figcaption>
          {pictures?.[side] ? (
            <img src={pictures[side]} alt={`${t(side)}: ${file.file}`} />
          ) : (
            <Notice>{t('noPicture')}</Notice>
          )}
        </figure>
      ))}
    </div>
  )
}

function Extents(props: {
  file: ChangedFile
  extent: string | undefined
  setExtent(extent: 'whole' | 'snapshots' | undefined): void
}) {
  const { file, extent, setExtent } = props
  const t = useText()
  const hasMore = file.status === 'modified' || file.status === 'renamed'
  const offered = (['whole', 'snapshots'] as const).filter((name) =>
    name === 'whole' ? hasMore : file.node,
  )
  if (offered.length === 0) return null
  return (
    <footer className="row tight">
      {offered.map((name) => (
        <Button
          key={name}
          variant="ghost"
          aria-pressed={extent === name}
          onClick={() => setExtent(extent === name ? undefined : name)}
        >
          {t(name)}
        </Button>
      ))}
    </footer>
  )
}
