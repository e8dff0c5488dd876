import { unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { identityOf, statOf } from '../disk/files.ts'
import { ownStats } from '../disk/paths.ts'
import { hasCode, LedgerError } from '../errors.ts'
import { forgetUnstored, setKnownState } from '../store/known.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import type { Authorship, Committed } from '../types.ts'
import { arrange, noteSurroundings } from '../write/folders.ts'
import { withHardLinks } from '../write/hard-links.ts'
import { land } from '../write/land.ts'
import type { RollbackSelection } from './goals.ts'
import type { RollbackItem } from './items.ts'
import { type PlanOptions, planRollback, type RollbackPlan, type Work } from './plan.ts'

const OPEN_TO_OWNER = 0o700

export interface RollbackOptions extends Omit<Authorship, 'attribution'>, PlanOptions {
  /** Applies only if the plan with this id still holds. `force` needs it. */
  planId?: string | undefined
  signal?: AbortSignal
}

/** After a `conflict`, nothing has been written. */
export interface RollbackResult extends RollbackPlan, Committed {
  status: 'applied' | 'conflict'
}

/** The caller holds the lock. */
export async function applyRollback(
  store: Store,
  scope: Scope,
  selection: RollbackSelection,
  options: RollbackOptions,
): Promise<RollbackResult> {
  const { reason, actor, planId, force } = options
  if (planId === undefined && (force || selection.throughBatch === 0)) {
    const what = force ? 'force' : 'throughBatch 0, which undoes everything,'
    throw new LedgerError('INVALID_ARGUMENT', `${what} needs the planId of a plan`)
  }
  const work = planRollback(store, scope, selection, options)
  const { plan, writes, folders, unstored, reverts } = work
  if (planId !== undefined && planId !== plan.planId) {
    const message = `The files or the selection differ from plan ${planId}; nothing was written`
    throw new LedgerError('PLAN_CHANGED', message)
  }
  if (plan.items.some((item) => item.action === 'conflict')) return { ...plan, status: 'conflict' }
  if (plan.items.every((item) => item.action === 'skip')) return { ...plan, status: 'applied' }

  // First, since the room that they take may be what the rest needs.
  for (const path of unstored.discards) {
    unlinkSync(join(store.root, path))
    forgetUnstored(store, path)
    setKnownState(store, path, null)
  }
  const header = { kind: 'rollback', reason, actor, reverted: plan.revertedBatch, reverts } as const
  const { moves, notices } = unstored
  const committed = await withWayCleared(store, work, () =>
    land(store, header, withHardLinks(store, scope, writes), {
      folders: folders.changes,
      moves: moves.filter(({ first }) => !first),
      notices,
    }),
  )
  const linger = () => {
    for (const path of folders.lingering)
      store.database.run('UPDATE folders SET made = 1 WHERE path = ?', path)
  }
  if (folders.lingering.length > 0) store.database.transaction(linger, { durable: false })

  const failures = failuresOf(store, scope, work)
  const items = [
    ...plan.items.filter(({ file }) => !failures.some((one) => one.file === file)),
    ...failures,
  ]
  return {
    ...plan,
    items,
    ...(failures.length > 0 && { partly: 'lost' }),
    status: 'applied',
    ...committed,
  }
}

/** Does what the files' writes depend on, and takes it back if they fail. */
async function withWayCleared(
  store: Store,
  { folders, unstored }: Work,
  write: () => Promise<Committed>,
): Promise<Committed> {
  const move = (path: string, to: string) => {
    const moves = [{ path, to }]
    arrange(store, { moves })
    noteSurroundings(store, [], { moves })
    if (!statOf(join(store.root, path))) setKnownState(store, path, null)
  }
  const first = unstored.moves.filter((one) => one.first)
  // After `chmod -R a-w`, nothing could be written in the folders whose modes the undo restores.
  const closed = folders.changes.flatMap(({ path, beforeMode }) =>
    beforeMode !== null && (beforeMode & OPEN_TO_OWNER) !== OPEN_TO_OWNER
      ? { path, beforeMode, mode: beforeMode | OPEN_TO_OWNER }
      : [],
  )
  arrange(store, { folders: closed })
  for (const { path, to } of first) move(path, to)
  try {
    return await write()
  } catch (error) {
    // A batch that is recorded will be finished, and still needs its way.
    if (hasCode(error, 'RECOVERY_PENDING')) throw error
    for (const { path, to } of first) move(to, path)
    arrange(store, { folders: closed.map((one) => ({ ...one, mode: one.beforeMode })) })
    throw error
  }
}

/** Folders and moves come after the files, and may fail without failing the batch. */
function failuresOf(store: Store, scope: Scope, { folders, unstored }: Work): RollbackItem[] {
  const statsAt = (path: string) => ownStats(store.root, path)
  const failed = (path: string, detail: string): RollbackItem => ({
    file: scope.outward(path),
    action: 'skip',
    detail,
    left: 'lost',
  })
  return [
    ...folders.changes
      .filter(({ path, mode }) => (statsAt(path)?.isDirectory() ?? false) !== (mode !== null))
      .map(({ path, mode }) =>
        failed(`${path}/`, `the folder could not be ${mode === null ? 'removed' : 'made'}`),
      ),
    ...unstored.notices
      .filter(({ path, identity }) => {
        const stats = statsAt(path)
        return stats && identityOf(stats) === identity
      })
      .map(({ movedTo = '', isFolder }) =>
        failed(isFolder ? `${movedTo}/` : movedTo, 'it could not be moved back'),
      ),
  ]
}
