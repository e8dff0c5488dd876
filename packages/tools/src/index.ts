// Each of Forge's tools once, for every host: its schema, the repair of its arguments, and the
// wording of what the libraries answer. `Forge` is the door.

export type { Command } from '@forge/run'
export { contains, flagsAgainstFilters, gitCommand } from '@forge/source'
export {
  BAD_ARGUMENTS,
  COMMAND_LINE,
  type FileDiff,
  type Host,
  leftRecovery,
  type PlannedWrite,
  type Question,
  readOnlyHost,
  readSettings,
  type SettingOverrides,
  type Settings,
  type Sharing,
  type Surface,
  type Workspace,
  warmUp,
} from '@forge/workspace'
export type { ReadPage } from '@forge/workspace/read'
export {
  isReader,
  type OperationInput,
  type OperationName,
  type OperationValue,
  type ToolValue,
} from './catalog.ts'
export type { JsonSchema, ToolDescription } from './core/describe.ts'
export { explain, ToolError } from './core/error.ts'
export { SESSION_PARAMETER } from './core/synonyms.ts'
export { defineTool, type ToolContext, type ToolDefinition, type ToolResult } from './core/tool.ts'
export {
  type CallOptions,
  type CallResult,
  describeTools,
  Forge,
  type ForgeOptions,
} from './forge.ts'
export type { DrawingFormat } from './graph/drawing.ts'
export type { TraceValue } from './graph/report.ts'
export { guidanceFor } from './guidance.ts'
export { checkpoint, loadDrawing, loadGrepStream, repositoryOf, runStatus } from './lazy.ts'
export type { CheckpointReport } from './ledger/checkpoint.ts'
export type { HistoryItem, HistoryValue } from './ledger/history-list.ts'
export type { RollbackValue } from './ledger/rollback.ts'
export { collidingLines, leftOver } from './ledger/wording.ts'
export { type Lease, OpenWorkspaces } from './open-workspaces.ts'
export type {
  Payload as ProjectPayload,
  ProjectSummary,
  ReportPreview,
  TaskPreview,
} from './project/changes.ts'
export type { FindValue } from './search/find.ts'
export type { GrepValue } from './search/grep.ts'
export type { GrepRequest, GrepSummary } from './search/grep-stream.ts'
export {
  type FileItem,
  type GrepItem,
  renderRanked,
  type ShownLine,
  shownLines,
} from './search/rows.ts'
export { answerQuestion } from './shared-work.ts'
