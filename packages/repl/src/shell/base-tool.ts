import type { ToolContext } from '@forge/tools/kit'
import { ToolError } from '@forge/tools/kit'
import type { SessionState, ToolResult } from '@forge/trace-format'
import type * as z from 'zod'
import type { CallContext, Request } from '../runtime.ts'
import type { Commands } from './commands.ts'

/** What a base tool's handler is given. */
export interface BaseCall extends ToolContext, CallContext {
  session: SessionState
  commands: Commands
}

/** Unlike Forge's own tools, these have no budget: traces compare their text, so it is exact. */
export interface BaseTool<Schema extends z.ZodObject = z.ZodObject> {
  name: string
  description: string
  schema: Schema
  /** `write` tools run one at a time. */
  needs?: 'write' | 'run'
  /** Turns another accepted shape of the arguments into an object. */
  reshape?(args: unknown): unknown
  /** Text alone is a success. */
  run(args: z.output<Schema>, call: BaseCall): Promise<string | ToolResult> | string | ToolResult
}

export function baseTool<Schema extends z.ZodObject>(tool: BaseTool<Schema>): BaseTool {
  // The schema's type matters between `schema` and `run`; callers hand over parsed arguments only.
  return tool as unknown as BaseTool
}

/** Indented JSON, which is also the structured value. */
export function jsonResult(value: object, isError = false): ToolResult {
  return { content: JSON.stringify(value, null, 2), is_error: isError, structured: value }
}

/** Returns the answer's text, or throws if the request is denied. */
export async function demand(caller: CallContext, request: Request): Promise<string> {
  const { granted, text } = await caller.ask(request)
  caller.signal.throwIfAborted()
  if (granted) return text ?? ''
  throw new ToolError('DENIED', text ? `Approval denied: ${text}.` : 'Approval denied by the user.')
}

/** The one value of two parameters that are names for the same thing. */
export function either<Value>(values: Record<string, Value | undefined>): Value | undefined {
  const given = new Set(Object.values(values).filter((value) => value !== undefined))
  if (given.size <= 1) return [...given][0]
  throw new ToolError('BAD_ARGUMENTS', `Send only one of ${Object.keys(values).join(' and ')}.`)
}
