// Whole records of the ledger and of projects, for a page that needs no byte budget.
export {
  type Batch,
  type BatchKind,
  type BatchNode,
  diffFile,
  type FileDiff,
  type FileMatch,
  type Hunk,
  hunksOf,
  type Ledger,
  LINK_MODE,
  listWorkspaces,
  type Notice,
  PAGE,
  PERSONAL_ACTORS,
  type PreviewedFile,
  type Range,
  type Review,
  type ReviewedFile,
  type RollbackItem,
  type RollbackSelection,
  type SessionSummary,
  type TurnSummary,
  textOf,
  type Verdict,
} from '@forge/ledger'
export { CursorError, decodeCursor, encodeCursor } from '@forge/output-budget'
export {
  type Evidence,
  type Membership,
  membershipOf,
  type Overview,
  type Project,
  type Report,
  type Task,
} from '@forge/projects'
export { isInGitFolder, resolveForRead } from './core/paths.ts'
export { guarded } from './ledger/commit.ts'
export { membershipFilter } from './ledger/history-list.ts'
export { applyRollback, describeOutcome, rollback } from './ledger/rollback.ts'
export { symbolsAt } from './ledger/symbols-at.ts'
export { changeProject } from './project/changes.ts'
export { parseProjectArguments } from './project/tool.ts'
export { ledgerOf } from './resources/ledger.ts'
export { projectsOf } from './resources/projects.ts'
