import { addAbortListener } from 'node:events'
import { explain, type ToolContext } from '@forge/tools'
import type { Agent, Execution, Outcome } from '../dsh.ts'
import type { Plugin } from '../plugin.ts'
import { type Amend, amendText } from './text.ts'

const SHELLS = ['bash', 'pwsh']

/** With `full`, puts what a shell command changed in the ledger as one batch. */
export function recordCommands({ ctx, switches, workspaces, turns, tally }: Plugin): void {
  const tell = noteTeller(amendText(ctx))

  ctx.on('tools/execute', async (exec, next) => {
    const { command } = Object(exec.arguments)
    const isWatched = SHELLS.includes(exec.name) && switches.state.surface === 'full'
    if (!isWatched || typeof command !== 'string') return next()

    let running: Promise<Outcome> | undefined
    try {
      const { batch, note } = await workspaces.use(exec, async (forge, context) => {
        await turns.enter(forge, exec.agent)
        const { aroundCommand } = await import('@forge/tools/builtins')
        return aroundCommand(context, { command, actor: context.host.actor }, () => {
          running = next()
          return endOrUnload(running, exec, context)
        })
      })
      tally.count(exec.name, batch ? 'recorded' : note ? 'not fully checked' : 'changed nothing')
      if (note) tell(exec, note)
    } catch (error) {
      tally.count(exec.name, `not recorded (${explain(error).code})`)
    }
    return running ?? next()
  })
}

/** Unloading waits for Forge's own work, and should not have to wait for a long command. */
async function endOrUnload(running: Promise<unknown>, exec: Execution, { signal }: ToolContext) {
  const unloaded = Promise.withResolvers<void>()
  const listener = addAbortListener(signal, () => exec.signal.aborted || unloaded.resolve())
  await Promise.race([Promise.allSettled([running]), unloaded.promise])
  listener[Symbol.dispose]()
}

/** Says what cannot be undone, once for as long as it stays the same. */
function noteTeller(amend: Amend) {
  const told = new WeakMap<Agent, string>()
  return (exec: Execution, note: string) => {
    if (!exec.agent || exec.parent || told.get(exec.agent) === note) return
    told.set(exec.agent, note)
    // In front, because the host reads the exit code from the end.
    amend(exec, (text) => `[Forge: ${note}]\n${text}`)
  }
}
