// One folder with all of Forge's libraries open on it, each on first need, and all kept current by
// one change feed. `/history`, `/changes` and `/checks` have the work that spans several of them.

export type { Caller, FileDiff } from './core/caller.ts'
export { BAD_ARGUMENTS, errorCode } from './core/error.ts'
export { anonymousHost, COMMAND_LINE, type Host, type PlannedWrite } from './core/host.ts'
export { takeLate } from './core/inbox.ts'
export {
  graphPath,
  isInGitFolder,
  mayRead,
  type ResolvedPath,
  resolveForRead,
  resolveForWrite,
  statIfAllowed,
} from './core/paths.ts'
export {
  readSettings,
  type SettingOverrides,
  type Settings,
  type Surface,
} from './core/settings.ts'
export { type Answer, askFor, type Question } from './core/sharing.ts'
export { isOutOfReach, type Sharing, Workspace, workspaceResource } from './core/workspace.ts'
export { codeOf, leaveOf } from './libraries/code.ts'
export { graphOf } from './libraries/graph.ts'
export { hostOf, ledgerOf, mirrorTodos, projectsOf } from './libraries/ledger.ts'
export { fileSetOf, searchOf } from './libraries/search.ts'
export { parserOf, symbolsAt, symbolsOf } from './libraries/symbols.ts'
export { type CaptureReport, type GraphSnapshot, scanGraph } from './records/captures.ts'
export { countTickets, discardTicket } from './records/tickets.ts'
export { answerWork, leftRecovery, readOnlyHost, warmUp } from './shared-work.ts'
