// A console on any `ToolRuntime`: it calls tools, records the calls as a trace, and replays one.
// `shell/` is Forge's own runtime, and has an entry of its own.

export type { ApprovalMode } from './approvals.ts'
export { UsageError } from './errors.ts'
export { type FixtureOptions, replayFixtures } from './fixtures.ts'
export { printable } from './output.ts'
export { type ReplOptions, runRepl } from './repl.ts'
export type {
  Answer,
  CallContext,
  LiveAgent,
  ProcessInfo,
  ProcessOutput,
  Request,
  ToolInfo,
  ToolRuntime,
  Watcher,
} from './runtime.ts'
