import { explain } from '@forge/tools'
import * as z from 'zod'
import type { Plugin } from '../plugin.ts'

const plan = z.object({
  todos: z.array(
    z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) }),
  ),
})

/** Folds each successful `todo_write` into a project. */
export function mirrorPlans({ ctx, workspaces, turns, tally }: Plugin): void {
  ctx.on('tools/result', async (exec, outcome) => {
    const session = exec.agent?.session
    if (exec.name !== 'todo_write' || outcome.isError || !session?.header.cwd) return
    const source = { sessionId: session.id, turn: turns.numberOf(session), callId: exec.callId }
    try {
      await workspaces.use(exec, async (_forge, context) => {
        const { mirrorTodos } = await import('@forge/tools/builtins')
        await mirrorTodos(context, { ...source, todos: plan.parse(outcome.value).todos })
      })
      tally.count(exec.name, 'mirrored')
    } catch (error) {
      const { code, message } = explain(error)
      tally.count(exec.name, `not mirrored (${code})`)
      ctx.logger.warn(`forge: the plan was not mirrored: ${message}`)
    }
  })
}
