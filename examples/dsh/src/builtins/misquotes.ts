import type { Plugin } from '../plugin.ts'
import { amendText } from './text.ts'

/**
 * After a built-in `edit` has found nothing, runs it again with the file's exact text, or tells the
 * model what is there. The host's guards have let the call through by then, and the built-in itself
 * checks the sandbox and the last read again.
 */
export function mendMisquotes({ ctx, workspaces, tally }: Plugin): void {
  const amend = amendText(ctx)

  ctx.on('tools/execute', async (exec, next) => {
    const outcome = await next()
    const isMiss = outcome.isError && outcome.error.info?.code === 'FS_EDIT_NOT_FOUND'
    const builtin = exec.name === 'edit' && isMiss && ctx.tools.get(exec.name, exec.agent)
    if (!builtin) return outcome

    const { mended, whatIsThere } = await import('@forge/agent-hosts/rescue')
    const input = Object(exec.arguments)
    const { fields, told } = await workspaces
      .use(exec, async (_forge, context) => {
        // DSH's `edit` takes what Claude Code's does.
        const call = { host: 'claude', tool: 'Edit', input, cwd: context.workspace.root } as const
        const exact = mended(context, call)
        return { fields: exact, told: exact ? undefined : whatIsThere(context, call) }
      })
      .catch(() => ({ fields: undefined, told: undefined }))
    if (told) amend(exec, (text) => `${text}\n${told}`)
    if (!fields) return outcome

    const value = await builtin.execute({ ...input, ...fields }, exec)
    const { MENDED_EDIT } = await import('@forge/trace-format')
    tally.count(exec.name, 'mended')
    amend(exec, (text) => `${text}\n${MENDED_EDIT}`)
    return { isError: false, value }
  })
}
