import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type {
  Batch,
  Ledger,
  PlanOptions,
  RollbackItem,
  RollbackPlan,
  RollbackResult,
  RollbackSelection,
} from '@forge/ledger'
import type { Caller, FileDiff } from '../core/caller.ts'
import { anonymousHost, type PlannedWrite } from '../core/host.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { diffCard, guarded } from './record.ts'

export interface ApplyOptions extends PlanOptions {
  reason: string
  planId?: string | undefined
}

/** Applies a rollback under the host's guard. */
export async function applyRollback(
  context: Caller,
  selection: RollbackSelection,
  { reason, planId, force = false, skipConflicts }: ApplyOptions,
): Promise<RollbackResult> {
  const { workspace, host, signal } = context
  const ledger = await ledgerOf(workspace)
  // The guard is asked about certain files, so the rollback is then held to that very plan.
  const plan = host.guardWrite && ledger.planRollback(selection, { force, skipConflicts })
  const mustBeSeen = force || selection.throughBatch === 0
  const heldTo = planId ?? (mustBeSeen ? undefined : plan?.planId)
  const isOwn = plan && !mustBeSeen && isOwnBatch(ledger, selection, plan, host.actor)
  // Only a merge touches a file that someone else has written since.
  const isPinned = ({ action }: RollbackItem) =>
    planId !== undefined || (isOwn === true && action !== 'merge')
  const files = plan ? plannedWrites(ledger, plan, isPinned) : []

  const options = { reason, actor: host.actor, planId: heldTo, force, skipConflicts, signal }
  const result = await guarded(context, files, () => ledger.rollback(selection, options))
  if (result.batch) context.showDiffs?.(cardsOf(ledger, result.batch))
  return result
}

function cardsOf(ledger: Ledger, { nodes }: Batch): FileDiff[] {
  const read = (hash: string | null) => (hash === null ? null : ledger.snapshot(hash))
  return nodes
    .filter(({ sealed }) => !sealed)
    .flatMap(({ file, before, after }) =>
      diffCard({ file, before: read(before), after: read(after) }),
    )
}

/** Whether the plan takes out one batch, and `actor` wrote it. */
function isOwnBatch(
  ledger: Ledger,
  { throughBatch }: RollbackSelection,
  { revertedBatch, batches }: RollbackPlan,
  actor: string,
): boolean {
  if (throughBatch !== undefined || batches > 1 || actor === anonymousHost.actor) return false
  return ledger.batch(revertedBatch).actor === actor
}

function plannedWrites(
  ledger: Ledger,
  { items }: RollbackPlan,
  isPinned: (item: RollbackItem) => boolean,
): PlannedWrite[] {
  if (items.some((item) => item.action === 'conflict')) return []
  return items
    .filter((item) => item.action !== 'skip' && !item.file.endsWith('/'))
    .map((item) => {
      const path = join(ledger.root, item.file)
      const op = item.action === 'delete' ? 'delete' : existsSync(path) ? 'update' : 'create'
      return { path, op, ...(isPinned(item) && { unseen: true }) }
    })
}
