// What a rollback would do, the worst first: conflicts, losses, the person's work, deletions, the rest.
import type { RollbackItem } from '@forge/ledger'
import { useState } from 'react'
import type { PlannedDiff, PreviewReply } from '../../protocol.ts'
import { Button } from '../controls.tsx'
import { DiffView } from '../diff/diff-view.tsx'
import { useEnvironment, useText } from '../environment.tsx'
import { causeIn } from '../messages/causes.ts'
import { LineCounts, Notice, Pill, Rows, totalsOf, useActorName, useReason } from '../parts.tsx'
import { toReview } from '../place.ts'
import { useActions } from '../scope.ts'
import type { Way } from './use-rollback.ts'

const GROUPS = [
  'colliding',
  'losses',
  'yourWork',
  'deletions',
  'restorations',
  'unchanged',
] as const
/** With more files than this, their diffs start folded. */
const FEW = 3

function groupOf({ action, left, personal, detail }: RollbackItem): (typeof GROUPS)[number] {
  if (action === 'conflict') return 'colliding'
  if (left || /discards later changes|goes for good/.test(detail)) return 'losses'
  if (personal || detail.includes('changes made outside Forge')) return 'yourWork'
  if (action === 'delete') return 'deletions'
  return action === 'skip' ? 'unchanged' : 'restorations'
}

interface Props {
  reply: PreviewReply
  way: Way
  /** Absent while the rollback is being written. */
  onWay: ((way: Way) => void) | undefined
  onLeave(): void
}

export function Preview({ reply: { preview, diffs, uncovered }, way, onWay, onLeave }: Props) {
  const t = useText()
  const { items, head, elsewhere } = preview
  const groups = Map.groupBy(items, groupOf)
  const diffOf = new Map(diffs.map((diff) => [diff.file, diff]))
  const changing = items.filter(({ action }) => action !== 'skip' && action !== 'conflict')
  const deleted = changing.filter(({ action }) => action === 'delete').length
  return (
    <>
      <div className="row facts totals" hidden={changing.length === 0}>
        <strong>{t('filesChange', { n: changing.length })}</strong>
        <LineCounts {...totalsOf(changing.flatMap(({ file }) => diffOf.get(file) ?? []))} />
        {deleted > 0 && (
          <span className="pill" data-tone="delete">
            {t('deletedCount', { n: deleted })}
          </span>
        )}
        {preview.partly && <Pill word="partlyAtBest" />}
      </div>
      <Ways {...{ items, way, onWay }} others={changing.length} />
      {items.every(({ action }) => action === 'skip') && <Notice>{t('nothingToUndo')}</Notice>}
      {uncovered && <Notice tone="stale">{t('uncovered')}</Notice>}
      {elsewhere && <Notice tone="stale">{t('elsewhere', { n: elsewhere })}</Notice>}
      {head && (
        <Notice tone="stale">
          <span>
            {t('headMoved', { from: head.from, to: head.to })}{' '}
            <code>{head.commands.join('; ')}</code>
          </span>
        </Notice>
      )}
      {GROUPS.map((group) => {
        const own = groups.get(group)
        const row = (item: RollbackItem) => (
          <Item
            key={item.file}
            item={item}
            diff={diffOf.get(item.file)}
            onLeave={onLeave}
            isOpen={
              group === 'colliding'
                ? own?.indexOf(item) === 0 || items.length <= FEW
                : items.length <= FEW
            }
          />
        )
        // Nothing that goes or stays lost may hide behind "Show more".
        const isHarmless = group === 'restorations' || group === 'unchanged'
        return (
          own && (
            <section className="list" key={group} aria-label={t(group)}>
              <h3>
                {t(group)} <span className="dim">{own.length}</span>
              </h3>
              {isHarmless ? <Rows items={own}>{row}</Rows> : own.map(row)}
            </section>
          )
        )
      })}
    </>
  )
}

function Ways(props: Pick<Props, 'way' | 'onWay'> & { items: RollbackItem[]; others: number }) {
  const { items, others, way, onWay } = props
  const t = useText()
  const conflicts = items.filter(({ action }) => action === 'conflict').length
  const choice = (next: Way, text: string) => (
    <Button disabled={!onWay} onClick={() => onWay?.(next)}>
      {text}
    </Button>
  )
  if (way) {
    return (
      <Notice tone="stale">
        <span>{t(way === 'force' ? 'forcing' : 'skipping')}</span>
        {choice(undefined, t('otherWay'))}
      </Notice>
    )
  }
  if (conflicts === 0) {
    const couldForce = items.some(({ left, detail }) => left && /\bforce\b/.test(detail))
    return couldForce && <div className="row">{choice('force', t('forceKept'))}</div>
  }
  return (
    <div className="stack ways">
      <Notice tone="failed">{t('collides', { n: conflicts })}</Notice>
      <div className="row">
        {others > 0 && choice('skipConflicts', t('skipConflicts', { n: others }))}
        {choice('force', t('force'))}
      </div>
    </div>
  )
}

function Item(props: {
  item: RollbackItem
  diff: PlannedDiff | undefined
  isOpen: boolean
  onLeave(): void
}) {
  const { item, diff, onLeave } = props
  const { file, action, detail, collision, sealed } = item
  const t = useText()
  const { language } = useEnvironment()
  const [isOpen, setOpen] = useState(props.isOpen)
  // The size and mode say little beside a diff, and a collision has a line of its own.
  const cause = (collision ? detail.replace(/ \((a hand edit|b\d+\b).*$/s, '') : detail).replace(
    /^\d+ bytes, mode \d+(; |$)/,
    diff?.patch.includes('\n@@ ') ? '' : '$&',
  )
  const title = (
    <>
      <Pill word={action} />
      <span className="grow">
        <code>{file}</code> <span className="dim">{causeIn(language, cause)}</span>
      </span>
      {sealed && <Pill word="sealedMark" />}
      {diff && !collision && diff.added + diff.deleted > 0 && <LineCounts {...diff} />}
    </>
  )
  if (!diff && !collision) return <div className="item planned">{title}</div>
  return (
    <details
      className="planned"
      open={isOpen}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary className="item">{title}</summary>
      {isOpen && collision && <Collision collision={collision} onLeave={onLeave} />}
      {isOpen && diff && (diff.binary || diff.omitted) && (
        <Notice>{t(diff.binary ? 'binary' : 'omitted')}</Notice>
      )}
      {isOpen && diff?.patch && (
        <div className={diff.since ? 'both-sides' : undefined}>
          <Patch file={file} patch={diff.patch} title={diff.since && t('undoSide')} />
          {diff.since && <Patch file={file} patch={diff.since} title={t('laterSide')} />}
        </div>
      )}
    </details>
  )
}

function Patch({
  file,
  patch,
  title,
}: {
  file: string
  patch: string
  title?: string | undefined
}) {
  return (
    <div className="card file">
      {title && <h4>{title}</h4>}
      <DiffView file={file} patch={patch} />
    </div>
  )
}

function Collision(props: { collision: NonNullable<RollbackItem['collision']>; onLeave(): void }) {
  const t = useText()
  const { go, offer } = useActions()
  const nameOf = useActorName()
  const worded = useReason()
  const batch = props.collision.with
  if (!batch) return <p className="collision">{t('collidesByHand')}</p>
  const { id, actor, reason } = batch
  return (
    <div className="collision row">
      <span className="grow">
        {t('collidesWith', { id, actor: nameOf(actor), reason: worded(reason) })}
      </span>
      <Button
        variant="ghost"
        onClick={() => {
          props.onLeave()
          go(toReview({ batch: id }))
        }}
      >
        {t('openBatch', { id })}
      </Button>
      <Button
        variant="ghost"
        onClick={() => offer({ title: t('takeBackBatch', { id }), selection: { batch: id } })}
      >
        {t('takeBackFirst', { id })}
      </Button>
    </div>
  )
}
