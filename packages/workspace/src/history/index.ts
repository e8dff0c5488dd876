// The ledger as a caller uses it: under the host's guard, and in the caller's name.

export { type CatchUp, catchUp } from './catch-up.ts'
export { type CheckpointRequest, checkpoint, checkpointAnywhere } from './checkpoint.ts'
export { eraseHistory, missingWorkspaces } from './erase.ts'
export { type AttributionFields, checkAttribution, guarded, recordWrite } from './record.ts'
export { applyRollback } from './rollback.ts'
export { symbolHistory } from './symbol-history.ts'
