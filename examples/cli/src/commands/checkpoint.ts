import { checkpoint, explain, type Forge } from '@forge/tools'
import type { Command } from 'commander'
import { caller } from '../caller.ts'
import { jsonFlag } from '../flags.ts'
import { EXIT_NEGATIVE, printError } from '../output.ts'
import { readsOnly, report, withForge } from '../run.ts'

/** What Claude Code sends a tool hook on standard input. */
interface HookInput {
  hook_event_name?: string
  session_id?: string
  tool_use_id?: string
  tool_input?: { command?: string }
}

export function addCheckpoint(program: Command): void {
  readsOnly(program.command('checkpoint'), (flags) => flags.hook)
    .description('record what other programs have changed, created or deleted')
    .option('-m, --reason <text>', 'why, for the log')
    .option('--hook', 'run as a Claude Code hook: read its JSON, and print only warnings')
    .addOption(jsonFlag())
    .action(async (flags: { reason?: string; hook?: boolean }, command: Command) => {
      if (flags.hook) return withForge(command, runHook).catch(warnWithoutBlocking)
      return withForge(command, async (forge) => {
        const request = { reason: flags.reason }
        report(command, await forge.perform('checkpoint', request, { onProgress: showProgress() }))
      })
    })
}

async function runHook(forge: Forge): Promise<void> {
  const input = (await caller()
    .readInput()
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch(() => {
      throw new Error('--hook reads a hook’s JSON on standard input. Leave it out to run by hand.')
    })) as HookInput
  const command = input.tool_input?.command
  const id = input.tool_use_id ?? command ?? ''
  const edge = input.hook_event_name?.startsWith('Post') ? { ends: { id } } : { begins: { id } }
  const author = command ? { ...edge, command, actor: input.session_id } : {}
  const { status, note } = await checkpoint(forge.context(), { ...author, automatic: true })
  if (status === 'paused') warnWithoutBlocking(note)
}

/** Claude Code shows the message on exit code 1, but would block the command on 2. */
function warnWithoutBlocking(problem: unknown): void {
  printError(explain(problem).message)
  caller().exitCode = EXIT_NEGATIVE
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
