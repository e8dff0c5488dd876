import { useCallback, useEffect, useMemo, useRef, useState } from 'react'
import type { ChangedFile, ReviewRange } from '../../protocol.ts'
import { Button, SegmentedTabs, useOptions } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { type Folder, treeOf } from '../folders.ts'
import { Icon, LineCounts } from '../parts.tsx'
import { useActions, useScope } from '../scope.ts'
import { useStored } from '../stored.ts'
import { Tree } from '../tree.tsx'
import { FileCard, StatusBadge } from './file-card.tsx'
import { currentFile, onReviewKey, revealFile } from './keys.ts'

const VIEWED_KEPT = 5000

type Entry = ChangedFile & { path: string }

/** The tree beside the diffs, which are in its order. */
export function Files({ range, files }: { range: ReviewRange; files: ChangedFile[] }) {
  const { match, split = false } = useScope().place
  const { workspace } = useActions()
  // A mark belongs to a version, so a file that changes again comes back unviewed.
  const [marks, setMarks] = useStored<string[]>(`viewed ${workspace}`, 'localStorage')
  const [folds, setFolds] = useStored<Record<string, boolean>>(
    `folds ${workspace} ${JSON.stringify(range)}`,
  )
  const viewed = useMemo(() => new Set(marks), [marks])
  const tree = useMemo(() => treeOf(files.map((file) => ({ ...file, path: file.file }))), [files])
  const ordered = useMemo(() => {
    const isMatch = ({ file, from }: Entry) =>
      match !== undefined && (file === match || from === match)
    return inOrder(tree).sort((a, b) => Number(isMatch(b)) - Number(isMatch(a)))
  }, [tree, match])

  const onFold = useCallback(
    (version: string, isFolded: boolean) => setFolds((last) => ({ ...last, [version]: isFolded })),
    [setFolds],
  )
  const onView = useCallback(
    (version: string, isViewed: boolean) => {
      setMarks((last = []) =>
        [...last.filter((one) => one !== version), ...(isViewed ? [version] : [])].slice(
          -VIEWED_KEPT,
        ),
      )
      onFold(version, isViewed)
    },
    [setMarks, onFold],
  )
  const isFolded = ({ version, file }: ChangedFile) =>
    folds?.[version] ?? (viewed.has(version) && file !== match)
  const areAllFolded = files.every(isFolded)
  const foldAll = () =>
    setFolds(() => Object.fromEntries(files.map(({ version }) => [version, !areAllFolded])))

  return (
    <>
      <Toolbar
        viewed={files.filter(({ version }) => viewed.has(version)).length}
        total={files.length}
        {...{ areAllFolded, foldAll }}
      />
      <div className="changes">
        <FileTree tree={tree} viewed={viewed} />
        <div className="files">
          {ordered.map((file) => (
            <FileCard
              key={file.file}
              isViewed={viewed.has(file.version)}
              isFolded={isFolded(file)}
              {...{ file, range, split, onFold, onView }}
            />
          ))}
        </div>
      </div>
    </>
  )
}

function inOrder({ folders, files }: Folder<Entry>): Entry[] {
  return [...folders.flatMap(inOrder), ...files]
}

function Toolbar(props: { viewed: number; total: number; areAllFolded: boolean; foldAll(): void }) {
  const { viewed, total, areAllFolded, foldAll } = props
  const t = useText()
  const { place } = useScope()
  const { go } = useActions()
  return (
    <div className="row">
      <span className="dim">{t('viewedCount', { viewed, total })}</span>
      <span className="dim grow keys">{t('keys')}</span>
      <Button variant="ghost" onClick={foldAll}>
        {t(areAllFolded ? 'unfoldAll' : 'foldAll')}
      </Button>
      <SegmentedTabs
        label={t('layout')}
        options={useOptions(['unified', 'split'])}
        value={place.split ? 'split' : 'unified'}
        onChange={(layout) => go({ split: layout === 'split' || undefined }, { replace: true })}
      />
    </div>
  )
}

function FileTree({ tree, viewed }: { tree: Folder<Entry>; viewed: Set<string> }) {
  const t = useText()
  const ref = useRef<HTMLElement>(null)
  const [current, setCurrent] = useState<string>()
  const { at } = useScope().place
  useEffect(() => {
    const scroller = ref.current?.closest<HTMLElement>('.scroller')
    setCurrent(scroller && at ? currentFile(scroller)?.dataset.anchor : undefined)
  }, [at])
  useEffect(() => {
    // Not `scrollIntoView`, which would move the page too.
    const [box, row] = [ref.current, ref.current?.querySelector('[aria-current=true]')]
    if (!box || !row) return
    const offset = row.getBoundingClientRect().top - box.getBoundingClientRect().top
    if (offset < 0 || offset > box.clientHeight - row.clientHeight)
      box.scrollTop += offset - box.clientHeight / 3
  }, [current])
  const press = (key: string) => {
    const scroller = ref.current?.closest<HTMLElement>('.scroller')
    if (scroller) onReviewKey(key, scroller)
  }
  return (
    <nav className="card tree" ref={ref} aria-label={t('changedFiles')}>
      <div className="row tight">
        <strong className="grow">{t('changedFiles')}</strong>
        {(['previousFile', 'nextFile'] as const).map((name) => (
          <Button
            key={name}
            variant="ghost"
            aria-label={t(name)}
            title={t(name)}
            // The step starts from the file that has the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => press(name === 'nextFile' ? 'n' : 'p')}
          >
            <Icon name={name === 'nextFile' ? 'down' : 'up'} />
          </Button>
        ))}
      </div>
      <Tree folder={tree}>
        {(file) => (
          <button
            type="button"
            className="item"
            key={file.path}
            title={file.from ? `${file.from} → ${file.path}` : file.path}
            aria-current={file.path === current}
            onClick={({ currentTarget }) => {
              setCurrent(file.path)
              revealFile(currentTarget, file.path)
            }}
          >
            <StatusBadge status={file.status} />
            <span className="grow clipped">{file.name}</span>
            {viewed.has(file.version) && <Icon name="tick" label={t('viewed')} />}
            {file.added + file.deleted > 0 && <LineCounts {...file} />}
          </button>
        )}
      </Tree>
    </nav>
  )
}
