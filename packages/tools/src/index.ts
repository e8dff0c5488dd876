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
export type { ReadPage } from './file/read.ts'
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
export { checkpoint, repositoryOf, runStatus } from './lazy.ts'
export type { CheckpointReport } from './ledger/checkpoint.ts'
export type { HistoryItem, HistoryValue } from './ledger/history-item.ts'
export type { RollbackValue } from './ledger/rollback.ts'
export { collidingLines, leftOver } from './ledger/wording.ts'
export { type Lease, OpenWorkspaces } from './open-workspaces.ts'
export type { ProjectSummary, ReportPreview, TaskPreview } from './project/previews.ts'
export type { FindValue } from './search/find-items.ts'
export type { GrepValue } from './search/grep.ts'
export { type FileItem, type GrepItem, type ShownLine, shownLines } from './search/grep-items.ts'
export type { GrepRequest, GrepSummary } from './search/grep-stream.ts'
export { answerQuestion } from './shared-work.ts'

/** Draws a result of `ff_trace`. It brings the graph library with it, so it loads on first need. */
export const loadDrawing = async () => (await import('./graph/drawing.ts')).drawResult
export type { Payload as ProjectPayload } from './project/changes.ts'

let grepStream: Promise<typeof import('./search/grep-stream.ts').streamGrep> | undefined

/** A search whose hits come a batch at a time, however many there are. It loads on first need. */
export function loadGrepStream() {
  grepStream ??= import('./search/grep-stream.ts').then(({ streamGrep }) => streamGrep)
  return grepStream
}
export { renderRanked } from './search/ranked-text.ts'
