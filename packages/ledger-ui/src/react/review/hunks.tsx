// A file's diff in a review: each hunk under its symbol, and each line a way to the batch behind it.
import { useMemo, useState } from 'react'
import type { ChangedFile, FileReply, OriginsReply, ReviewRange } from '../../protocol.ts'
import { BatchRow } from '../batch-row.tsx'
import { addressOf, type Query } from '../client.ts'
import { DiffView, type Extras } from '../diff/diff-view.tsx'
import { useText } from '../environment.tsx'
import { Progress } from '../parts.tsx'
import { useReply } from '../requests.ts'
import { useActions } from '../scope.ts'
import { selectionOf } from './range.ts'

interface Props {
  file: ChangedFile
  range: ReviewRange
  reply: FileReply
  split: boolean
}

export function Hunks({ file: changed, range, reply, split }: Props) {
  const t = useText()
  const { offer } = useActions()
  const { file, status, link, unknownBefore } = changed
  const { hunks, version } = reply
  const [asked, setAsked] = useState<string>()
  const patch = useMemo(() => `\n${hunks.map(({ text }) => text).join('')}`, [hunks])
  const hasParts = (status === 'modified' || status === 'renamed') && !link && !unknownBefore
  const query = { ...range, file, version }

  const extras: Extras = {
    keyOf: (index) => hunks[index]?.id,
    heading(index, isNear) {
      const { id: hunk, symbol } = hunks[index] ?? {}
      const title = t('takeBackHunk', { file: symbol ? `${file} › ${symbol}` : file })
      const selection = { ...selectionOf(range), files: [file], hunk }
      return (
        <>
          <span className="symbol grow clipped">{symbol}</span>
          {isNear && (
            <button
              type="button"
              className="link"
              aria-expanded={asked === hunk}
              onClick={() => setAsked(asked === hunk ? undefined : hunk)}
            >
              {t('why')}
            </button>
          )}
          {isNear && hasParts && (
            <button
              type="button"
              className="link"
              aria-label={title}
              onClick={() => offer({ title, selection })}
            >
              {t('takeBack')}
            </button>
          )}
        </>
      )
    },
    belowHeading: (index) =>
      asked !== undefined &&
      hunks[index]?.id === asked && <Origins file={file} query={{ ...query, hunk: asked }} />,
    belowLine: (side, line) => <Origins file={file} query={{ ...query, side, line }} />,
  }
  return <DiffView file={file} patch={patch} split={split} extras={extras} />
}

function Origins({ file, query }: { file: string; query: Query }) {
  const t = useText()
  const { workspace } = useActions()
  const loaded = useReply<OriginsReply>(addressOf('/forge-review', { workspace, ...query }))
  return (
    <div className="origins steps">
      <Progress of={loaded} />
      {loaded.data?.batches.length === 0 && <p className="dim">{t('noOrigin')}</p>}
      {loaded.data?.batches.map((batch) => (
        <BatchRow key={batch.id} batch={batch} file={file} withPrompt />
      ))}
    </div>
  )
}
