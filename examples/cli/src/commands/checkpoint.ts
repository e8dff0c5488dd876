import { type Command, Option } from 'commander'
import { jsonFlag } from '../flags.ts'
import type { HookFlags } from '../hook.ts'
import { readsOnly, report, withForge } from '../run.ts'

const HOOK_HOSTS = ['claude', 'codex', 'gemini', 'opencode', 'pi']

export function addCheckpoint(program: Command): void {
  readsOnly(program.command('checkpoint'), (flags) => flags.hook)
    .description('record what other programs have changed, created or deleted')
    .option('-m, --reason <text>', 'why, for the log')
    .addOption(
      new Option('--hook [host]', 'run as an agent’s hook: see forge setup').choices(HOOK_HOSTS),
    )
    .option('--no-prompts', 'with --hook: leave the user’s prompts unrecorded')
    .addOption(jsonFlag())
    .action(async (flags: { reason?: string } & HookFlags, command: Command) => {
      if (flags.hook) return (await import('../hook.ts')).answerHook(flags, command)
      return withForge(command, async (forge) => {
        const request = { reason: flags.reason }
        report(command, await forge.perform('checkpoint', request, { onProgress: showProgress() }))
      })
    })
}

/** Shows a first checkpoint's progress: in place on a terminal, and elsewhere a line for each quarter. */
export function showProgress() {
  let shown = -1
  return ({ done, total, first }: { done: number; total: number; first: boolean }) => {
    const { stderr } = process
    const step = Math.floor((done / total) * (stderr.isTTY ? 100 : 4))
    if (!first || step === shown) return
    shown = step
    const ending = stderr.isTTY && done < total ? '\r' : '\n'
    stderr.write(`forge: first checkpoint, ${done} of ${total} files${ending}`)
  }
}
