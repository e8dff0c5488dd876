import type { SessionSummary } from '@forge/ledger'
import type { ReviewRange, ReviewReply } from '../../protocol.ts'
import { BatchFacts } from '../batch-row.tsx'
import { Button, Select } from '../controls.tsx'
import { useEnvironment, useText } from '../environment.tsx'
import type { Translate } from '../messages/index.ts'
import {
  LineCounts,
  Notice,
  Prose,
  Time,
  timeText,
  totalsOf,
  useActorName,
  useReason,
} from '../parts.tsx'
import { toReview } from '../place.ts'
import { useActions, useScope } from '../scope.ts'
import { selectionOf } from './range.ts'
import { Undone } from './steps.tsx'

interface Props {
  range: ReviewRange
  /** Absent if it could not be loaded. */
  review: ReviewReply | undefined
  sessions: SessionSummary[]
}

/** Which range this is, its totals, the ways to others, and the way to take it back. */
export function Heading({ range, review, sessions }: Props) {
  const t = useText()
  const { project } = useScope()
  const { go, offer } = useActions()
  const { files = [], turns = [], steps, unstored = [] } = review ?? {}
  const batch = steps?.batches.find(({ id }) => id === range.batch)
  const turn = range.session === undefined ? turns[0] : undefined
  const session = sessions.find(({ id }) => id === review?.session)
  const worded = useReason()
  const [newest] = sessions
  const undoTitle =
    batch?.kind === 'rollback' ? t('undoRollback', { id: batch.id }) : undoTitleOf(t, range)
  const hasChanges = files.length + unstored.length > 0 || batch?.folders !== undefined
  const title = (
    <h2>
      {batch && <span className="batch-id">#{batch.id} </span>}
      <Prose
        text={(batch && worded(batch.reason)) ?? turn?.prompt ?? titleOf(t, range, project?.name)}
      />
    </h2>
  )

  return (
    <section className="card stack" data-anchor="/heading">
      <div className="row">
        {range.session && title}
        <SessionChoice sessions={sessions} value={review?.session} />
        {session && range.session === undefined && (
          <Button variant="ghost" onClick={() => go(toReview({ session: session.id }))}>
            {t('wholeSession')}
          </Button>
        )}
        {turn && batch && (
          <Button variant="ghost" onClick={() => go(toReview({ turn: turn.id }))}>
            {t('wholeTurn')}
          </Button>
        )}
        {range.session && newest && session && newest !== session && (
          <Button variant="ghost" onClick={() => go(toReview({ session: newest.id }))}>
            {t('newestSession')}
          </Button>
        )}
        <span className="grow" />
        {review?.neighbours && <Neighbours {...review.neighbours} />}
      </div>
      {!range.session && title}
      {batch && turn?.prompt && (
        <p className="dim quote">
          <Prose text={turn.prompt} />
        </p>
      )}
      {review && (
        <div className="row">
          <div className="row facts grow totals">
            <strong>{t('fileCount', { n: files.length })}</strong>
            <LineCounts {...totalsOf(files)} />
            {batch && <BatchFacts batch={batch} />}
            {!batch && turn && <Undone turn={turn} />}
            {!batch && turn && <Time iso={turn.ts} />}
            {range.session && turns.length > 0 && (
              <span>{t('turnCount', { n: turns.length })}</span>
            )}
            {!batch && (
              <span>
                {t('batchCount', { n: (range.session && session?.batches) || review.steps.total })}
              </span>
            )}
            {range.session && session && <Time iso={session.ts} />}
          </div>
          {batch && (
            <Button variant="ghost" onClick={() => go(toReview({ since: batch.id }))}>
              {t('reviewSince', { id: batch.id })}
            </Button>
          )}
          {batch && review.neighbours?.newer && (
            <Button
              variant="ghost"
              onClick={() =>
                offer({
                  title: undoTitleOf(t, { since: batch.id }),
                  selection: { throughBatch: batch.id },
                })
              }
            >
              {undoTitleOf(t, { since: batch.id })}
            </Button>
          )}
          {hasChanges && !batch?.undone?.wholly && (
            <Button onClick={() => offer({ title: undoTitle, selection: selectionOf(range) })}>
              {undoTitle}
            </Button>
          )}
        </div>
      )}
      {batch?.check?.drifted[0] && (
        <Notice tone="stale">{t('drifted', { files: batch.check.drifted.join(', ') })}</Notice>
      )}
      {batch?.folders && files.length === 0 && (
        <Notice>
          {t('foldersChanged', { names: batch.folders.map(({ path }) => path).join(', ') })}
        </Notice>
      )}
      {unstored.length > 0 && (
        <Notice tone="stale">
          {t('unstored', {
            names: unstored
              .map(({ path, isFolder, change }) => `${path}${isFolder ? '/' : ''} (${t(change)})`)
              .join(', '),
          })}
        </Notice>
      )}
    </section>
  )
}

function titleOf(t: Translate, { turn, since, projectId }: ReviewRange, project = ''): string {
  if (turn !== undefined) return t('turnNumber', { id: turn })
  if (since !== undefined) return since === 0 ? t('everything') : t('reviewSince', { id: since })
  return projectId === undefined ? t('sessionTitle') : project
}

function undoTitleOf(t: Translate, { batch, turn, since, projectId }: ReviewRange): string {
  if (batch !== undefined) return t('takeBackBatch', { id: batch })
  if (turn !== undefined) return t('takeBackTurn', { id: turn })
  if (since !== undefined) return since === 0 ? t('takeBackAll') : t('takeBackAfter', { id: since })
  return t(projectId === undefined ? 'takeBackSession' : 'takeBackProject')
}

function SessionChoice({
  sessions,
  value,
}: {
  sessions: SessionSummary[]
  value: string | undefined
}) {
  const t = useText()
  const { language } = useEnvironment()
  const { go } = useActions()
  const nameOf = useActorName()
  if (sessions.length === 0) return null
  const options = sessions.map(
    ({ id, ts, prompt }) =>
      [
        id,
        [timeText(ts, language), nameOf(id).slice(0, 24), prompt?.slice(0, 60)]
          .filter(Boolean)
          .join(' · '),
      ] as const,
  )
  const isListed = sessions.some(({ id }) => id === value)
  return (
    <span className="session-choice">
      <Select
        label={t('session')}
        options={isListed ? options : [['', t('chooseSession')], ...options]}
        value={isListed ? value : ''}
        onChange={(session) => session && go(toReview({ session }))}
      />
    </span>
  )
}

function Neighbours({ older, newer }: NonNullable<ReviewReply['neighbours']>) {
  const t = useText()
  const { go } = useActions()
  return (
    <span className="row tight">
      <Button variant="ghost" disabled={!older} onClick={() => go(toReview({ batch: older }))}>
        ← {t('previousBatch')}
      </Button>
      <Button variant="ghost" disabled={!newer} onClick={() => go(toReview({ batch: newer }))}>
        {t('nextBatch')} →
      </Button>
    </span>
  )
}
