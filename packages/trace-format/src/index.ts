// A trace is tool calls and their results, one record a line. This reads, writes and compares them,
// and makes them from agents' logs.

export { beginCall, type CallLog } from './call-log.ts'
export { Comparison, type Verdict } from './compare/comparison.ts'
export { type ReadOptions, TraceError } from './errors.ts'
export { AGENT_DEFAULTS, MENDED_EDIT, toBaseCalls } from './import/base-calls.ts'
export { readDshResult } from './import/dsh.ts'
export { importLog } from './import/import-log.ts'
export type { ImportOptions, LogFormat } from './import/importer.ts'
export { readTrace } from './reader.ts'
export {
  type CallRecord,
  type EventRecord,
  FORMAT_VERSION,
  formatRecord,
  headerOf,
  isCall,
  isEvent,
  type NewRecord,
  type SessionState,
  sessionOf,
  type ToolResult,
  type TraceEvent,
  type TraceHeader,
  type TraceRecord,
  traceJsonSchema,
} from './records.ts'
export { type CallStep, type Step, stepsOf } from './steps.ts'
export { openTraceWriter, type TraceWriter } from './writer.ts'
