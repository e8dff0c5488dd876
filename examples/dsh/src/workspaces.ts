import { realpathSync } from 'node:fs'
import {
  explain,
  Forge,
  type Settings,
  type Surface,
  type ToolContext,
  ToolError,
} from '@forge/tools'
import type { Context } from './dsh.ts'
import { type Caller, hostFor } from './policy.ts'

/** As long as a ticket or a cursor lives. */
const IDLE_MS = 30 * 60_000

interface Opened {
  forge: Forge
  users: number
  idle: NodeJS.Timeout
}

/** One Forge for each folder that a session works in, opened on first need and closed when idle. */
export class Workspaces {
  readonly settings: Settings
  /** The user can switch it while sessions run. */
  surface: Surface
  readonly #ctx: Context
  readonly #opened = new Map<string, Opened>()
  readonly #working = new Set<Promise<unknown>>()
  readonly #unload = new AbortController()

  constructor(ctx: Context, settings: Settings) {
    this.#ctx = ctx
    this.settings = settings
    this.surface = settings.surface
  }

  /** The folder as the host spells it. From DSH 0.2 on it can change within a session. */
  async folderOf({ agent, signal }: Partial<Caller>): Promise<string> {
    const current = agent && (await this.#ctx.get('workingDirectory')?.ensure(agent, signal))
    return current ?? agent?.session.header.cwd ?? process.cwd()
  }

  /** Whether the host's tools see this process's files, and not a container's or a server's. */
  isShared(folder: string): boolean {
    const { fs } = this.#ctx
    if (fs.processPathFromHostPath) return fs.processPathFromHostPath(folder) === folder
    // Before 0.2 a provider has no way to say so, and only the local one is known to qualify.
    return descendsFrom(fs, 'LocalFileSystem')
  }

  /** Runs `work` on the caller's workspace, under the caller's rules. */
  async use<Result>(
    caller: Caller,
    work: (forge: Forge, context: ToolContext) => Promise<Result>,
  ): Promise<Result> {
    return this.useFolder(await this.folderOf(caller), caller, work)
  }

  /** `context.signal` also aborts when the plugin is unloaded. */
  async useFolder<Result>(
    folder: string,
    caller: Caller,
    work: (forge: Forge, context: ToolContext) => Promise<Result>,
  ): Promise<Result> {
    const opened = this.#open(folder)
    const signal = AbortSignal.any([this.#unload.signal, caller.signal])
    const host = hostFor(this.#ctx, caller)
    const forge = opened.forge.with({ signal, host, surface: this.surface })
    const working = work(forge, forge.context())
    opened.users++
    this.#working.add(working)
    try {
      return await working
    } finally {
      this.#working.delete(working)
      opened.users--
      opened.idle.refresh()
    }
  }

  /** Cancels the work in progress, waits for it, and releases everything. */
  async dispose(): Promise<void> {
    this.#unload.abort()
    await Promise.allSettled(this.#working)
    await Promise.all([...this.#opened.keys()].map((root) => this.#close(root)))
  }

  #open(folder: string): Opened {
    if (this.#unload.signal.aborted) throw new ToolError('UNLOADED', 'Forge has been unloaded.')
    if (!this.isShared(folder)) {
      const message = "This session's files are on another machine. Use the built-in tools."
      throw new ToolError('REMOTE_FILES', message)
    }
    const root = realpathSync.native(folder)
    const opened = this.#opened.get(root) ?? {
      forge: new Forge({ root, settings: this.settings }),
      users: 0,
      idle: setTimeout(() => this.#closeIfIdle(root), IDLE_MS).unref(),
    }
    this.#opened.set(root, opened)
    return opened
  }

  #closeIfIdle(root: string): void {
    if (this.#opened.get(root)?.users === 0) void this.#close(root)
  }

  async #close(root: string): Promise<void> {
    const opened = this.#opened.get(root)
    this.#opened.delete(root)
    clearTimeout(opened?.idle)
    await opened?.forge.dispose().catch((error) => {
      this.#ctx.logger.warn(`forge: closing ${root} failed: ${explain(error).message}`)
    })
  }
}

function descendsFrom(instance: object, className: string): boolean {
  const prototype = Object.getPrototypeOf(instance)
  if (prototype === null) return false
  return prototype.constructor.name === className || descendsFrom(prototype, className)
}
