import { randomUUID } from 'node:crypto'
import { checkSandbox, SANDBOXES } from '@forge/run'
import type { Forge } from '@forge/tools'
import type { ToolContext } from '@forge/tools/kit'
import { describeParameters, explain, parseArguments, ToolError } from '@forge/tools/kit'
import type { SessionState, ToolResult } from '@forge/trace-format'
import type { Host } from '@forge/workspace'
import type { CallContext } from '../runtime.ts'
import type { BaseTool } from './base-tool.ts'
import { Commands } from './commands.ts'
import { applyPatch, edit, read, write } from './file-tools.ts'
import { gitChanges } from './git-changes.ts'
import { glob, grep } from './search-tools.ts'
import * as session from './session-tools.ts'
import { bash, execCommand, shellCommand, writeStdin } from './shell-tools.ts'

export interface ConsoleRuntimeOptions {
  /** `off`, `restricted` or `bwrap`. Left out, it is `off` unless a trace names a stricter one. */
  sandbox?: string | undefined
  /** `false` leaves out the base tools that write files. */
  mayWrite?: boolean
  /** `false` leaves out the base tools that run commands. */
  mayRun?: boolean
  /** Hears what the ledger could not record of a command. */
  onWarning?: (message: string) => void
  /** Called once the last process has ended. */
  onClose?: () => Promise<void>
}

const BASE_TOOLS: readonly BaseTool[] = [
  ...[read, glob, grep, edit, write, applyPatch, shellCommand, bash, execCommand, writeStdin],
  ...[session.updatePlan, session.newContext, session.getContextRemaining],
  ...[session.requestUserInput, session.requestPermissions],
]

/** The base tools and Forge's own, with the state of one console: its plan, sandbox and processes. */
export class ConsoleRuntime {
  readonly root: string
  /** As long as a server's, so that a replayed page of history breaks at the same place. */
  readonly actor = `repl-${randomUUID().slice(0, 7)}`
  readonly #forge: Forge
  readonly #options: ConsoleRuntimeOptions
  readonly #tools: readonly BaseTool[]
  readonly #commands: Commands
  readonly #state: SessionState = { plan: [], tokens_remaining: null, new_context_requested: false }

  /** Throws if the sandbox is unknown or unavailable. */
  constructor(forge: Forge, options: ConsoleRuntimeOptions = {}) {
    const { sandbox = 'off', mayWrite = true, mayRun = true, onWarning = () => {} } = options
    this.root = forge.workspace.root
    this.#forge = forge
    this.#options = options
    this.#tools = BASE_TOOLS.filter(
      ({ needs }) => !needs || { write: mayWrite, run: mayRun }[needs],
    )
    this.#commands = new Commands(this.root, checkSandbox(sandbox, this.root), onWarning)
  }

  async listTools() {
    const base = this.#tools.map(({ name, description, schema }) => {
      return { name, description, inputSchema: describeParameters(schema) }
    })
    return [...this.#forge.listTools(), ...base]
  }

  /** Never rejects: a failure is a result. */
  async call(name: string, args: unknown, caller: CallContext): Promise<ToolResult> {
    const tool = this.#tools.find((each) => each.name === name)
    try {
      return await (tool ? this.#callBase(tool, args, caller) : this.#callOwn(name, args, caller))
    } catch (error) {
      const content = caller.signal.aborted ? 'The call was cancelled.' : explain(error).message
      return { content, is_error: true }
    }
  }

  async getSession(): Promise<SessionState> {
    return { ...this.#state, cwd: this.root, sandbox_policy: this.#commands.sandbox }
  }

  /** A trace never moves the workspace, loosens the sandbox, or overrides the user's choice of one. */
  async applySession({ cwd: _, sandbox_policy, ...state }: SessionState): Promise<void> {
    Object.assign(this.#state, state)
    const strictness = (name: unknown) => (SANDBOXES as readonly unknown[]).indexOf(name)
    const isStricter = strictness(sandbox_policy) > strictness(this.#commands.sandbox)
    if (sandbox_policy && isStricter && this.#options.sandbox === undefined) {
      this.#commands.sandbox = checkSandbox(sandbox_policy, this.root)
    }
  }

  async listProcesses() {
    return this.#commands.list()
  }

  async readProcess(id: number, from: number) {
    const job = this.#commands.find(id)
    return { ...job.read(from), exitCode: job.exitCode }
  }

  stopProcesses(): Promise<number> {
    return this.#commands.stopAll(this.#context())
  }

  describeChanges(): Promise<string> {
    return gitChanges(this.root)
  }

  /** Undoes, as one batch, all that these actors did. Other people's later work is kept. */
  async rewind(actors: readonly string[]): Promise<string> {
    if (this.#options.mayWrite === false)
      throw new ToolError('DENIED', 'This console may not write.')
    await this.stopProcesses()
    const { rewind } = await import('./rewind.ts')
    return this.#forge.exclusively(() => rewind(this.#context(), actors))
  }

  async close(): Promise<void> {
    await this.stopProcesses()
    await this.#options.onClose?.()
  }

  async #callBase(tool: BaseTool, args: unknown, caller: CallContext): Promise<ToolResult> {
    const parsed = parseArguments(tool, tool.reshape ? tool.reshape(args) : args)
    const call = { ...this.#context(), ...caller, session: this.#state, commands: this.#commands }
    const run = async () => {
      caller.signal.throwIfAborted()
      return tool.run(parsed, call)
    }
    const result = await (tool.needs === 'write' ? this.#forge.exclusively(run) : run())
    return typeof result === 'string' ? { content: result, is_error: false } : result
  }

  async #callOwn(name: string, args: unknown, caller: CallContext): Promise<ToolResult> {
    if (!name.startsWith('ff_')) {
      throw new ToolError(
        'UNKNOWN_TOOL',
        `Unknown tool ${JSON.stringify(name)}. /tools lists them.`,
      )
    }
    const host: Host = {
      actor: this.actor,
      authorizeCommand: (command, reason) => this.#commands.authorize(command, reason, caller),
    }
    const result = await this.#forge.call(name, args, { host, signal: caller.signal })
    if (result.isError) return { content: result.text, is_error: true }
    return { content: result.text, is_error: false, structured: result.value }
  }

  #context(): ToolContext {
    return this.#forge.context({ host: { actor: this.actor } })
  }
}
