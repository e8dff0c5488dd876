import { explain, type ToolContext } from '@forge/tools'
import type * as z from 'zod'
import type { Execution, Tool } from '../dsh.ts'
import type { Plugin } from '../plugin.ts'
import type { StandIn } from './ripgrep.ts'

/** The part of a built-in's contract that Forge can fulfil. */
interface Contract<Arguments> {
  name: string
  arguments: z.ZodType<Arguments>
  /** The properties of its value. A tool of that name with others is not the one that Forge knows. */
  fields: readonly string[]
  /** Other calls are the built-in's from the start, and are not counted. */
  concerns?(args: unknown): boolean
}

export interface Call<Arguments> {
  args: Arguments
  exec: Execution
  builtin: Tool
  /** The working folder as the host spells it. */
  folder: string
  context: ToolContext
}

/** An `error` is an answer too: the built-in does not run. */
export type Reply = StandIn<unknown> | { error: Error }

/**
 * Answers calls of a built-in with a value, which the host checks, renders and caps as its own.
 * On any doubt or failure the built-in runs.
 */
export function standIn<Arguments>(
  { ctx, workspaces, tally }: Plugin,
  contract: Contract<Arguments>,
  answer: (call: Call<Arguments>) => Promise<Reply>,
): void {
  async function reply(exec: Execution): Promise<Reply> {
    const builtin = ctx.tools.get(exec.name, exec.agent)
    const fields = Object.keys(builtin?.output.schema.properties ?? {})
    if (!builtin || fields.sort().join() !== contract.fields.toSorted().join()) {
      return { unsure: 'the tool is not the one that Forge knows' }
    }
    const { success, data: args } = contract.arguments.safeParse(exec.arguments)
    if (!success) return { unsure: 'the arguments are outside the contract' }
    const folder = await workspaces.folderOf(exec)
    if (!workspaces.isShared(folder)) return { unsure: 'the files are on another machine' }
    return workspaces.useFolder(folder, exec, (_forge, context) =>
      answer({ args, exec, builtin, folder, context }),
    )
  }

  ctx.on('tools/execute', async (exec, next) => {
    if (exec.name !== contract.name || contract.concerns?.(exec.arguments) === false) return next()
    const outcome = await reply(exec).catch((error) => ({
      unsure: exec.signal.aborted ? 'cancelled' : explain(error).code,
    }))
    tally.count(exec.name, 'unsure' in outcome ? `handed back (${outcome.unsure})` : 'answered')
    if ('unsure' in outcome) return next()
    if ('error' in outcome) throw outcome.error
    return { isError: false, value: outcome.answer }
  })
}
