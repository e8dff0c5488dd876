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
export { isInGitFolder, ledgerOf, projectsOf, resolveForRead, symbolsAt } from '@forge/workspace'
export { applyRollback, guarded } from '@forge/workspace/history'
export { membershipFilter } from './ledger/history-list.ts'
export { describeOutcome, rollback } from './ledger/rollback.ts'
export { changeProject } from './project/changes.ts'
export { parseProjectArguments } from './project/tool.ts'
