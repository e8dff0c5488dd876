// Any tool that writes through the host announces the file before (`fs/*-intent`) and after
// (`fs/observed`). Reading it at those two moments records `edit`, `write` and other plugins' tools.
import { explain } from '@forge/tools'
import type { Execution, FileTarget } from '../dsh.ts'
import type { Plugin } from '../plugin.ts'
import { isForgeTool } from '../tools.ts'
import type { HostWrites } from './host-writes.ts'

const INTENTS = ['fs/write-intent', 'fs/edit-intent', 'fs/delete-intent'] as const

export function recordWrites(plugin: Plugin): void {
  const { ctx } = plugin
  const running = new WeakMap<object, WatchedCall>()

  ctx.on('tools/execute', async (exec, next) => {
    if (isForgeTool(exec.name)) return next()
    const call = new WatchedCall(plugin, exec)
    running.set(exec, call)
    try {
      return await next()
    } finally {
      running.delete(exec)
      await call.finish()
    }
  })

  for (const intent of INTENTS) {
    // First, because the host's own listener ends the chain.
    ctx.on(
      intent,
      async (target, exec, next) => {
        await running.get(Object(exec))?.before(target)
        return next()
      },
      { prepend: true },
    )
  }

  ctx.on('fs/observed', (target, _observation, exec) => running.get(Object(exec))?.after(target))
}

/** Nothing here throws: what cannot be recorded is counted, and the write goes on. */
class WatchedCall {
  readonly #plugin: Plugin
  readonly #exec: Execution
  #opening: Promise<void> | undefined
  #writes: HostWrites | undefined

  constructor(plugin: Plugin, exec: Execution) {
    this.#plugin = plugin
    this.#exec = exec
  }

  async before(target: FileTarget): Promise<void> {
    this.#opening ??= this.#open().catch((error) => this.#count(explain(error).code))
    await this.#opening
    this.#writes?.before(this.#plugin.ctx.fs.processPath(target))
  }

  after(target: FileTarget): void {
    this.#writes?.after(this.#plugin.ctx.fs.processPath(target))
  }

  async finish(): Promise<void> {
    for (const { failure } of (await this.#writes?.record()) ?? []) this.#count(failure)
  }

  async #open(): Promise<void> {
    const { HostWrites } = await import('./host-writes.ts')
    this.#writes = await this.#plugin.workspaces.use(this.#exec, async (forge, context) => {
      await this.#plugin.turns.enter(forge, this.#exec.agent)
      return HostWrites.begin(forge, context, `built-in ${this.#exec.name}`)
    })
  }

  #count(failure: string | undefined): void {
    this.#plugin.tally.count(this.#exec.name, failure ? `not recorded (${failure})` : 'recorded')
  }
}
