// The ledger as a caller uses it: under the host's guard, and in the caller's name.

export { type CatchUp, catchUp } from './catch-up.ts'
export {
  aroundCommand,
  type CheckpointRequest,
  checkpoint,
  checkpointAnywhere,
} from './checkpoint.ts'
export {
  batchOfCursor,
  type DiffPage,
  diffPage,
  entryOf,
  type NodeDiff,
  readableDiff,
} from './diff-page.ts'
export { eraseHistory, missingWorkspaces } from './erase.ts'
export {
  type AttributionFields,
  checkAttribution,
  guarded,
  membershipFilter,
  recordWrite,
} from './record.ts'
export { applyRollback } from './rollback.ts'
export { type LedgerStatus, listProjects, otherLedgers, statusOf, withProjects } from './stores.ts'
export { symbolHistory } from './symbol-history.ts'
