// The history of a repository's files: batches that land whole or not at all, and their undo.

export type { Checkpoint, CheckpointOptions, SkippedFile } from './checkpoint/checkpoints.ts'
export type { ChangeFeed } from './checkpoint/feed.ts'
export { hashOf, MAX_FILE_BYTES } from './disk/files.ts'
export { LedgerError, type LedgerErrorCode } from './errors.ts'
export type { HistoryFilter, HistoryPage } from './history.ts'
export { Ledger, type LedgerOptions } from './ledger.ts'
export type { Integrity, LedgerStats, Pruned } from './maintenance.ts'
export type { SessionSummary, TurnSummary } from './review/activity.ts'
export { type Hunk, hunksOf } from './review/hunks.ts'
export type { Review, ReviewedFile } from './review/review.ts'
export type { FileMatch } from './review/search.ts'
export type { RollbackOptions, RollbackResult } from './rollback/apply.ts'
export type { Collision } from './rollback/blame.ts'
export type { RollbackSelection } from './rollback/goals.ts'
export type { HeadNote } from './rollback/head.ts'
export type { RollbackItem } from './rollback/items.ts'
export type { PlanOptions, RollbackPlan } from './rollback/plan.ts'
export type { PreviewedFile } from './rollback/preview.ts'
export { Database } from './store/database.ts'
export { listWorkspaces, repositoryOf } from './store/location.ts'
export type { Range } from './store/ranges.ts'
export { textOf } from './text/layout.ts'
export { diffFile, type FileDiff } from './text/patch.ts'
export type {
  Attribution,
  Batch,
  BatchKind,
  BatchNode,
  Committed,
  FileChange,
  FolderChange,
  Notice,
  Turn,
} from './types.ts'
export { LINK_MODE, PAGE, PERSON, PERSONAL_ACTORS } from './types.ts'
export type {
  AssessedVerification,
  Verdict,
  VerificationInput,
  VerificationRecord,
} from './verifications.ts'
export type { CommitRequest } from './write/commit.ts'
export type { PendingRecovery } from './write/journal.ts'
