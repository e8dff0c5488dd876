// Everything that can be called: the tools that a model is offered, and the operations of hosts.

import { present } from '@forge/output-budget'
import type { TodoWrite } from '@forge/projects'
import { ledgerOf, mirrorTodos, type Settings } from '@forge/workspace'
import type { CatchUp } from '@forge/workspace/history'
import type * as z from 'zod'
import type { Handler, ToolContext, ToolDefinition } from './core/tool.ts'
import { editTool } from './edit/tool.ts'
import { fileTool, readTool } from './file/tool.ts'
import { traceTool } from './graph/tool.ts'
import { historyTool, rollbackTool } from './ledger/tools.ts'
import { projectTool } from './project/tool.ts'
import { refactorTool } from './refactor/tool.ts'
import { findTool, grepTool } from './search/tools.ts'
import { symbolsTool } from './symbols/tool.ts'

/** The tools that `settings` offer, always in one order, so that a provider's prompt cache holds. */
export function toolsFor(settings: Settings): ToolDefinition[] {
  const retrieval: ToolDefinition[] = [
    findTool,
    grepTool,
    symbolsTool,
    ...(settings.readTool ? [readTool] : []),
  ]
  if (settings.surface === 'retrieval') return retrieval
  return [
    ...retrieval,
    traceTool,
    editTool(settings),
    fileTool(settings),
    refactorTool,
    historyTool,
    rollbackTool,
    projectTool,
  ]
}

/** Whether `name` is one of Forge's own tools that only read. */
export function isReader(name: string): boolean {
  const tools = [findTool, grepTool, symbolsTool, readTool, traceTool, historyTool]
  return tools.some((tool) => tool.name === name && tool.access === 'read')
}

type ValueOf<Tool> = Tool extends ToolDefinition<z.ZodObject, infer Value> ? Value : never

/** The value that each tool gives. */
export interface ToolValues {
  ff_find: ValueOf<typeof findTool>
  ff_grep: ValueOf<typeof grepTool>
  ff_symbols: ValueOf<typeof symbolsTool>
  ff_read: ValueOf<typeof readTool>
  ff_trace: ValueOf<typeof traceTool>
  ff_edit: ValueOf<ReturnType<typeof editTool>>
  ff_file: ValueOf<ReturnType<typeof fileTool>>
  ff_refactor: ValueOf<typeof refactorTool>
  ff_history: ValueOf<typeof historyTool>
  ff_rollback: ValueOf<typeof rollbackTool>
  ff_project: ValueOf<typeof projectTool>
}

export type ToolValue<Name extends string> = Name extends keyof ToolValues
  ? ToolValues[Name]
  : unknown

/**
 * What a host does beside the tools, and no model may ask for. Plain data goes in and comes out,
 * so each can run in another process. A `write` waits for the writing calls before it.
 */
const OPERATIONS = {
  checkpoint: operation('read', async () => (await import('./ledger/checkpoint.ts')).runCheckpoint),
  catchUp: silent(async (request: CatchUp, context) => {
    const { catchUp } = await import('@forge/workspace/history')
    return present({ batch: await catchUp(context, request) })
  }),
  /** The session's later batches belong to a new turn, unless `key` is that of its present one. */
  turn: silent(async (turn: { prompt?: string | undefined; key?: string | undefined }, context) => {
    const ledger = await ledgerOf(context.workspace)
    return { turn: ledger.beginTurn({ ...turn, session: context.host.actor }) }
  }),
  presentTurn: silent(async (_: object, { workspace, host }) => ({
    turn: (await ledgerOf(workspace)).presentTurn(host.actor),
  })),
  todos: silent((write: TodoWrite, context) => mirrorTodos(context, write)),
  status: operation('read', async () => {
    const { runStatus } = await import('./status/status.ts')
    return ({ words }: { words?: readonly string[] }, context) => runStatus(context, words)
  }),
  drawing: operation('read', async () => (await import('./graph/drawing.ts')).runDrawing),
}

export interface Operation<Input, Value> {
  access: 'read' | 'write'
  load(): Promise<Handler<Input, Value>>
}

function operation<Input, Value>(
  access: 'read' | 'write',
  load: () => Promise<Handler<Input, Value>>,
): Operation<Input, Value> {
  return { access, load }
}

/** An operation whose value only a program reads. */
function silent<Input, Value>(run: (input: Input, context: ToolContext) => Promise<Value>) {
  return operation<Input, Value>('read', async () => async (input, context) => ({
    value: await run(input, context),
    text: '',
  }))
}

export type OperationName = keyof typeof OPERATIONS
type HandlerOf<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]['load']>>
export type OperationInput<Name extends OperationName> = Parameters<HandlerOf<Name>>[0]
export type OperationValue<Name extends OperationName> = Awaited<
  ReturnType<HandlerOf<Name>>
>['value']

export const operations: {
  [Name in OperationName]: Operation<OperationInput<Name>, OperationValue<Name>>
} = OPERATIONS
