// A batch in a list: what it says of itself, a way into it, and a way to take it back.
import type { FileMatch } from '@forge/ledger'
import type { BatchSummary } from '../protocol.ts'
import { Button } from './controls.tsx'
import { useText } from './environment.tsx'
import { Actor, CheckBadge, Dot, kindOf, Pill, Time, useReason } from './parts.tsx'
import { toReview } from './place.ts'
import { useActions } from './scope.ts'

const FILES_NAMED = 3

interface Props {
  batch: BatchSummary & { matches?: FileMatch[] | undefined }
  /** Names the prompt that led to it. */
  withPrompt?: boolean
  /** The file to show first. */
  file?: string
}

export function BatchRow({ batch, withPrompt, file }: Props) {
  const t = useText()
  const { go } = useActions()
  const reason = useReason()(batch.reason)
  const { id, files, turn, matches = [], undone } = batch
  const names = files.slice(0, FILES_NAMED).map((one) => one.file)
  return (
    <div className="step" data-undone={undone?.wholly}>
      <Dot tone={kindOf(batch)} />
      <button
        type="button"
        className="link grow"
        onClick={() => go(toReview({ batch: id }, file ?? matches[0]?.file))}
      >
        <span className="reason">
          <span className="batch-id">#{id}</span> {reason}
        </span>
        {withPrompt && turn?.prompt && <span className="dim clipped quote">{turn.prompt}</span>}
        <span className="row facts">
          <BatchFacts batch={batch} />
          <span>{t('fileCount', { n: files.length })}</span>
          {matches.length === 0 && (
            <code className="names clipped">
              {names.join(', ')}
              {files.length > FILES_NAMED && ', …'}
            </code>
          )}
        </span>
        {matches.slice(0, FILES_NAMED).map(({ file: path, symbol, line }) => (
          <code className="match clipped" key={path}>
            {path}
            {symbol && <b> {symbol}</b>}
            {line && <span className="dim"> {line}</span>}
          </code>
        ))}
      </button>
      {!undone?.wholly && <TakeBackBatch batch={batch} />}
    </div>
  )
}

function TakeBackBatch({ batch: { id, kind } }: { batch: BatchSummary }) {
  const t = useText()
  const { offer } = useActions()
  const title = t(kind === 'rollback' ? 'undoRollback' : 'takeBackBatch', { id })
  return (
    <Button
      variant="ghost"
      aria-label={title}
      onClick={() => offer({ title, selection: { batch: id } })}
    >
      {t(kind === 'rollback' ? 'undo' : 'takeBack')}
    </Button>
  )
}

export function BatchFacts({ batch }: { batch: BatchSummary }) {
  const t = useText()
  const { undone, membership, check, ts, actor } = batch
  return (
    <>
      <Pill word={kindOf(batch)} />
      {undone && (
        <span className="pill" data-tone="rollback">
          {t(undone.wholly ? 'undoneBy' : 'partlyUndoneBy', { id: undone.by })}
        </span>
      )}
      {membership === 'linked' && <Pill word="linked" />}
      <CheckBadge check={check} />
      <Time iso={ts} />
      <Actor id={actor} />
    </>
  )
}
