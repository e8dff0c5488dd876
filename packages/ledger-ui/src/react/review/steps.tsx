// How a range came about: its turns or batches, what each broke, and apart from them the person's own.
import type { TurnSummary } from '@forge/ledger'
import { type ReactNode, useState } from 'react'
import type { LineTotals, Problem, ReviewRange, ReviewReply, SomeBatches } from '../../protocol.ts'
import { BatchRow } from '../batch-row.tsx'
import { addressOf } from '../client.ts'
import { Button } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { Dot, LineCounts, Pill, Time } from '../parts.tsx'
import { toReview, toTimeline } from '../place.ts'
import { useReply } from '../requests.ts'
import { useActions, useScope } from '../scope.ts'

const STEPS_SHOWN = 4
const PROBLEMS_SHOWN = 3

export function Steps({ range, review }: { range: ReviewRange; review: ReviewReply }) {
  const t = useText()
  const { problems, personal, session } = review
  const turns = range.session === undefined ? [] : review.turns.toReversed()
  const steps = range.batch === undefined ? review.steps : { batches: [], total: 0 }
  const problemsOf = (ids: number[]) => problems.filter(({ batch }) => ids.includes(batch))
  const inTurns = new Set(turns.flatMap(({ batches }) => batches))
  const others = problems.filter(({ batch }) => !inTurns.has(batch))
  const isApart = range.session !== undefined || range.turn !== undefined
  return (
    <>
      {turns.length > 0 && (
        <section className="card steps" aria-label={t('turns')} data-anchor="/turns">
          <Newest
            items={turns}
            isKept={(turn) => problemsOf(turn.batches).some(({ stale }) => !stale)}
          >
            {(turn) => <TurnRow key={turn.id} turn={turn} problems={problemsOf(turn.batches)} />}
          </Newest>
        </section>
      )}
      {others.length > 0 && (
        <section className="card" aria-label={t('problems')} data-anchor="/problems">
          <Problems problems={others} />
        </section>
      )}
      {steps.total > 0 && (
        <section className="card steps" aria-label={t('batches')} data-anchor="/batches">
          <BatchList {...steps} actor={session} />
        </section>
      )}
      {isApart && personal.total > 0 && (
        <details className="card steps personal" data-anchor="/personal">
          <summary>
            {t('personalEdits')}{' '}
            <span className="dim">{t('personalHint', { n: personal.total })}</span>
          </summary>
          <BatchList {...personal} />
        </details>
      )}
    </>
  )
}

/** The first few, and those that must not be missed. The others are a click away. */
function Newest<Item>(props: {
  items: Item[]
  isKept?(item: Item): boolean
  shown?: number
  children(item: Item): ReactNode
}) {
  const { items, isKept, shown = STEPS_SHOWN, children } = props
  const t = useText()
  const [isOpen, setOpen] = useState(false)
  const some = isOpen ? items : items.filter((item, at) => at < shown || isKept?.(item))
  return (
    <>
      {some.map((item) => children(item))}
      {(isOpen || some.length < items.length) && (
        <Button variant="ghost" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? t('showFewer') : t('showMore', { n: items.length - some.length })}
        </Button>
      )}
    </>
  )
}

function BatchList({ batches, total, actor }: SomeBatches & { actor?: string | undefined }) {
  const t = useText()
  const { go } = useActions()
  return (
    <>
      <Newest items={batches}>{(batch) => <BatchRow key={batch.id} batch={batch} />}</Newest>
      {total > batches.length && (
        <Button variant="ghost" onClick={() => go(toTimeline({ actor }))}>
          {t('allInTimeline', { n: total })}
        </Button>
      )}
    </>
  )
}

function TurnRow({ turn, problems }: { turn: TurnSummary; problems: Problem[] }) {
  const t = useText()
  const { version } = useScope()
  const { workspace, go, offer } = useActions()
  const { id, prompt, ts, batches, undone } = turn
  // Only a new batch of its own, or a rollback, changes what a turn comes to.
  const totals = useReply<LineTotals & { files: number }>(
    addressOf('/forge-review', { workspace, turn: id, totals: true }),
    { version: undone === 'partly' ? version : `${batches.length} ${undone}` },
  ).data
  const title = t('takeBackTurn', { id })
  return (
    <div className="step" data-undone={undone === 'wholly'}>
      <Dot tone={problems.some(({ stale }) => !stale) ? 'failed' : 'edit'} />
      <div className="grow">
        <button type="button" className="link" onClick={() => go(toReview({ turn: id }))}>
          <span className="reason">{prompt ?? t('noPrompt')}</span>
          <span className="row facts">
            <span>{t('turnNumber', { id })}</span>
            <Time iso={ts} />
            <Undone turn={turn} />
            {totals && totals.files > 0 && <span>{t('fileCount', { n: totals.files })}</span>}
            {totals && totals.files > 0 && <LineCounts {...totals} />}
          </span>
        </button>
        {problems.length > 0 && <Problems problems={problems} />}
      </div>
      {undone !== 'wholly' && (
        <Button
          variant="ghost"
          aria-label={title}
          onClick={() => offer({ title, selection: { turn: id } })}
        >
          {t('takeBack')}
        </Button>
      )}
    </div>
  )
}

export function Undone({ turn: { undone } }: { turn: TurnSummary }) {
  return undone && <Pill word={undone === 'wholly' ? 'undone' : 'partlyUndone'} />
}

function Problems({ problems }: { problems: Problem[] }) {
  const t = useText()
  const { go } = useActions()
  const standingFirst = problems.toSorted((a, b) => Number(a.stale) - Number(b.stale))
  return (
    <div className="problems">
      <Newest items={[...standingFirst.entries()]} shown={PROBLEMS_SHOWN}>
        {([key, { batch, file, line, message, stale }]) => (
          <button
            type="button"
            className="link problem"
            key={key}
            onClick={() => go(toReview({ batch }, file))}
          >
            <Pill word={stale ? 'brokeThen' : 'broke'} />{' '}
            {file && <code>{line ? `${file}:${line}` : file}</code>}{' '}
            <span lang="en">{message}</span>{' '}
            <span className="dim">{t('inBatch', { id: batch })}</span>
          </button>
        )}
      </Newest>
    </div>
  )
}
