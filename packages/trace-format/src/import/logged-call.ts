import type { ToolResult } from '../records.ts'

/** A call as another agent logged it. */
export interface LoggedCall {
  id: string
  name: string
  input: unknown
  result?: ToolResult
  notRun?: string
  /** Whether the log shows that the tool ran. Left out, a result that is no error shows it. */
  ran?: boolean
  /** Milliseconds since the epoch. */
  time?: number
  /** The folder in which the agent then stood. */
  cwd?: string
  /** A wrapper whose inner calls are imported in its place. */
  replaced?: boolean
}

/** Whether no result is awaited for the call. */
export function isFinished(call: LoggedCall): boolean {
  return call.result !== undefined || call.replaced === true
}
