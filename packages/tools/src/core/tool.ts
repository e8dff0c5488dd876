import type { Budget } from '@forge/output-budget'
import type { Caller, Surface } from '@forge/workspace'
import type * as z from 'zod'
import type { Form } from './arguments.ts'
import type { Remedies } from './remedies.ts'
import type { Fields } from './repair.ts'

export interface ToolContext extends Caller {
  budget: Budget
  /** A person reads the result: lists are whole unless a limit is given, and a search takes its time. */
  person: boolean
  surface: Surface
  /** Only the paths that `ff_find` gives will be shown, so it asks neither the disk nor Git about them. */
  pathsOnly: boolean
}

export interface ToolResult<Value = unknown> {
  /** Plain JSON. */
  value: Value
  /** All that most models see: the answer first, and any cursor inside. */
  text: string
  /** An answer, but "nothing found" or "not written". The command line exits 1 on it. */
  negative?: boolean
}

export type Handler<Arguments, Value = unknown> = (
  args: Arguments,
  context: ToolContext,
) => Promise<ToolResult<Value>>

/** The value of a handler that has several kinds of result. */
export type ValueFrom<Run extends (...args: never) => Promise<ToolResult>> = Awaited<
  ReturnType<Run>
>['value']

export interface ToolDefinition<Schema extends z.ZodObject = z.ZodObject, Value = unknown> {
  name: string
  description: string
  /** One flat object; nested objects are strict. See parameters.ts for special treatments. */
  schema: Schema
  /** `read` tools may run in parallel; `write` tools run one at a time. */
  access: 'read' | 'write'
  /** Whether its answer rests on all outside changes having been recorded. */
  readsHistory?: boolean
  /** Whether a call can run workspace code, whose effects the ledger does not see. */
  runsCode?: boolean
  /** Which form repaired, not yet validated, arguments take. Without it, every parameter applies. */
  formOf?(fields: Fields): Form | undefined
  /** Accepted, but left out of the schema that the model sees. */
  unlisted?: readonly string[]
  /** Needed by every form that the model sees, though not by one that is unlisted. */
  required?: readonly string[]
  remedies?: Remedies
  /** Imports the handler, so that listing the tools loads no library. */
  load(): Promise<Handler<z.output<Schema>, Value>>
}

export function defineTool<Schema extends z.ZodObject, Value>(
  tool: ToolDefinition<Schema, Value>,
): ToolDefinition<z.ZodObject, Value> {
  // Even a module that is loaded takes a tenth of a millisecond to import.
  let handler: Handler<z.output<Schema>, Value> | undefined
  const load = async () => {
    handler ??= await tool.load()
    return handler
  }
  // The schema's type matters between `schema` and `load`; callers hand over parsed arguments only.
  return { ...tool, load } as unknown as ToolDefinition<z.ZodObject, Value>
}

/** What the tools that change files give. Each form adds fields of its own. */
export interface WriteValue {
  status?: string
  batch?: number
  /** Nothing was written, and the call waits for a choice. */
  ticket?: string
}

export type WriteResult = ToolResult<WriteValue & Record<string, unknown>>
