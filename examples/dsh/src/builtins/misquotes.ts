import type { Plugin } from '../plugin.ts'
import { amendText } from './text.ts'

/** After a built-in `edit` has found nothing, tells the model the text that is really there. */
export function explainMisquotes({ ctx, workspaces }: Plugin): void {
  const amend = amendText(ctx)

  ctx.on('tools/execute', async (exec, next) => {
    const outcome = await next()
    const isMiss = outcome.isError && outcome.error.info?.code === 'FS_EDIT_NOT_FOUND'
    if (exec.name !== 'edit' || !isMiss) return outcome
    const { whatIsThere } = await import('@forge/agent-hosts/rescue')
    // DSH's `edit` takes what Claude Code's does.
    const call = { host: 'claude', tool: 'Edit', input: Object(exec.arguments) } as const
    const told = await workspaces
      .use(exec, async (_forge, context) =>
        whatIsThere(context, { ...call, cwd: context.workspace.root }),
      )
      .catch(() => undefined)
    if (told) amend(exec, (text) => `${text}\n${told}`)
    return outcome
  })
}
