import { randomUUID } from 'node:crypto'
import { realpathSync } from 'node:fs'
import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises'
import { type Caller, callerOf, otherWorktree } from '@forge/agent-hosts'
import {
  type CallOptions,
  type CallResult,
  type Command,
  describeTools,
  explain,
  guidanceFor,
  type Lease,
  OpenWorkspaces,
  type Settings,
  type Sharing,
  type ToolDescription,
  ToolError,
} from '@forge/tools'
import {
  type CallToolRequest,
  type CallToolResult,
  Server,
  type Tool,
} from '@modelcontextprotocol/server'
import manifest from '../package.json' with { type: 'json' }
import { AgentGate } from './agent-gate.ts'
import { ClientRoot, type McpRequest, type Place, rootsQuestionFor } from './client-root.ts'
import type { ConsoleRequest } from './console/console-service.ts'
import type { Endpoint } from './console/endpoint.ts'
import type { Address, Route } from './listener.ts'
import { log } from './log.ts'
import type { RecordedCall, Recorder } from './recorder.ts'

export interface ServerOptions {
  settings: Settings
  /** Has another process do the reading, so that many servers share one set of indexes. */
  sharing?: Sharing | undefined
  /** The workspace. Without it: `startedIn`, else the client's first root, else the current folder. */
  root?: string | undefined
  /** The folder that the client named when it started the server. It holds until the client moves. */
  startedIn?: string | undefined
  /** Adds each result's value as `structuredContent`. Some clients then hide the text. */
  structured?: boolean | undefined
  /** A trace file for the agent's calls. */
  record?: string | undefined
}

const NAME_THE_FOLDER = 'The user names the project with forge mcp --cwd FOLDER.'
/** Without this, Claude Code hides a tool's schema behind a search step. */
const ALWAYS_LOAD = { 'anthropic/alwaysLoad': true }
/** How long the calls in progress may hold up the server's end. */
const LAST_CALLS_MS = 10_000

/** Forge's tools in the client's workspace, for any number of connections. */
export class ForgeService {
  /** The name in the ledger of an agent whose session is not known, and the server's name for `--attach`. */
  readonly name = `mcp-${randomUUID().slice(0, 8)}`
  readonly #options: ServerOptions
  readonly #gate = new AgentGate()
  readonly #running = new Set<Promise<CallResult>>()
  readonly #tools: ToolDescription[]
  readonly #clientRoot: ClientRoot
  readonly #workspaces: OpenWorkspaces
  /** Where the last call ran, or the best guess before the first. */
  #root = realpathSync.native('.')
  #actor = this.name
  #baseline: Promise<void> | undefined
  #isDisposed = false
  #recorder: Recorder | undefined
  #endpoint: Endpoint | undefined

  static async open(options: ServerOptions): Promise<ForgeService> {
    const service = new ForgeService(options)
    if (options.record !== undefined) {
      const { openRecorder } = await import('./recorder.ts')
      const about = { root: service.#root, origin: 'forge-mcp', actor: service.name }
      service.#recorder = await openRecorder(options.record, { ...about, onWarning: log })
    }
    return service
  }

  private constructor(options: ServerOptions) {
    this.#options = options
    this.#tools = describeTools(options.settings)
    this.#clientRoot = new ClientRoot(options.startedIn)
    this.#workspaces = new OpenWorkspaces({ settings: options.settings, sharing: options.sharing })
    // A root that was named is checked at once. The client can be asked only after it has connected.
    const named = options.root ?? options.startedIn
    if (named !== undefined) this.#enter(named)
  }

  /** A server for one connection. */
  readonly createServer = (): Server => {
    const { structured = false } = this.#options
    const tools = (this.#tools as Tool[]).map((tool) => ({ ...tool, _meta: ALWAYS_LOAD }))
    const server = new Server(
      { name: 'forge', version: manifest.version },
      { capabilities: { tools: {} }, instructions: guidanceFor(tools.map((tool) => tool.name)) },
    )
    server.setRequestHandler('tools/list', () => {
      this.#baseline ??= this.#startBaseline().catch(() => {})
      return { tools }
    })
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const question = this.#options.root === undefined && rootsQuestionFor(mcpReq)
      if (question) return question
      const call = this.#call(params, mcpReq)
      this.#running.add(call)
      return toMcpResult(await call.finally(() => this.#running.delete(call)), structured)
    })
    this.#clientRoot.follow(server)
    return server
  }

  /** Opens a port for consoles, and for the agent too if its route is given. Returns the origin. */
  async listen(agent?: Route & Address): Promise<string> {
    const { openEndpoint } = await import('./console/endpoint.ts')
    const { dataDir } = this.#options.settings
    const openRuntime = (request: ConsoleRequest) => this.#openConsole(request)
    const about = { dataDir, name: this.name, root: this.#root, gate: this.#gate }
    this.#endpoint = await openEndpoint({ ...about, openRuntime }, agent)
    return this.#endpoint.origin
  }

  /** Waits until the calls that have arrived are answered, but not for long. */
  async finishCalls(): Promise<void> {
    // The SDK takes a few ticks to hand over a request, and to send its answer.
    await nextTurn()
    const timeUp = delay(LAST_CALLS_MS, undefined, { ref: false })
    await Promise.race([Promise.allSettled(this.#running), timeUp])
    await nextTurn()
  }

  async dispose(): Promise<void> {
    this.#isDisposed = true
    await this.#endpoint?.close()
    await this.#workspaces.dispose()
    this.#recorder?.close()
  }

  /** Begun before the agent's first turn, it is there by the time that its shell changes a file. */
  async #startBaseline(): Promise<void> {
    if (this.#options.settings.surface !== 'full') return
    await nextTurn()
    const { folder, doubt } = await this.#place()
    if (doubt || this.#isDisposed) return
    const { forge, release } = this.#enter(folder)
    await forge.perform('catchUp', { wait: 'through' }).finally(release)
  }

  async #call(params: CallToolRequest['params'], request: McpRequest): Promise<CallResult> {
    const { name } = params
    const { signal } = request
    const {
      session = this.name,
      args,
      ...whereabouts
    } = callerOf(params, this.#options.settings.dataDir)
    await this.#gate.before(name, args, signal)
    const recorded = this.#recorder?.begin(name, args)
    const authorizeCommand = (command: Command, reason: string) =>
      this.#authorize(command, reason, recorded)
    const host = { actor: session, catchesUp: true, authorizeCommand }
    const running = this.#place(request, whereabouts).then((place) =>
      this.#run(place, name, args, { signal, host }),
    )
    const result = await running.catch((error): CallResult => {
      const { code, message } = explain(error)
      return { isError: true, code, text: message }
    })
    const structured = result.isError ? undefined : result.value
    const outcome = { content: result.text, is_error: result.isError, structured }
    recorded?.end(
      outcome,
      result.isError && this.#wasRefused(name, args, result.code) ? result.text : undefined,
    )
    this.#gate.after(name, outcome)
    return result
  }

  async #run(
    { folder, doubt }: Place,
    name: string,
    args: unknown,
    options: CallOptions,
  ): Promise<CallResult> {
    const tool = this.#tools.find((each) => each.name === name)
    if (doubt && tool?.annotations.readOnlyHint === false) {
      throw new ToolError('NO_WORKSPACE', `${doubt}, so nothing was written. ${NAME_THE_FOLDER}`)
    }
    const { forge, release } = this.#enter(folder, options.host?.actor)
    const result = await forge.call(name, args, options).finally(release)
    return doubt ? { ...result, text: `[${doubt}; this is of ${folder}]\n${result.text}` } : result
  }

  /** A replay offers every tool, and must not do what this server would not. */
  #wasRefused(name: string, args: Record<string, unknown>, code: string): boolean {
    const { settings } = this.#options
    if (['CANCELLED', 'DENIED', 'NO_WORKSPACE'].includes(code)) return true
    if (args.action === 'eval' && !settings.allowEval) return true
    return !this.#tools.some((tool) => tool.name === name)
  }

  /** `allowEval` has given leave already; a person who is attached may still take it back. */
  async #authorize(command: Command, reason: string, recorded: RecordedCall | undefined) {
    recorded?.event('exec_approval_request', { command: reason })
    const answer = await this.#gate.ask({ kind: 'command', subject: reason })
    if (answer?.granted === false) throw new ToolError('DENIED', 'The user denied this command.')
    return command
  }

  async #openConsole({ sandbox, isOwner }: ConsoleRequest) {
    const { ConsoleRuntime } = await import('@forge/repl/shell')
    const { surface, allowEval } = this.#options.settings
    const { folder, doubt } = await this.#place()
    if (doubt) throw new ToolError('NO_WORKSPACE', `${doubt}. ${NAME_THE_FOLDER}`)
    const mayWrite = isOwner || surface === 'full'
    const mayRun = isOwner || (mayWrite && allowEval)
    const options = { sandbox, mayWrite, mayRun, onWarning: log }
    const runtime = new ConsoleRuntime(this.#enter(folder).forge, options)
    return this.#recorder?.including(runtime) ?? runtime
  }

  async #place(
    request?: McpRequest,
    { worktree, repository }: Omit<Caller, 'args'> = {},
  ): Promise<Place> {
    const folder = this.#options.root ?? worktree
    if (folder !== undefined) return { folder }
    const place = await this.#clientRoot.place(request)
    const isElsewhere = repository && (place.doubt || otherWorktree(place.folder, repository))
    return isElsewhere ? { folder: repository } : place
  }

  #enter(folder: string, actor = this.#actor): Lease {
    const lease = this.#workspaces.lease(folder)
    const { root } = lease.forge.workspace
    if (root !== this.#root || actor !== this.#actor) this.#recorder?.moveTo(root, actor)
    if (root !== this.#root) this.#endpoint?.moveTo(root)
    this.#root = root
    this.#actor = actor
    return lease
  }
}

function toMcpResult(result: CallResult, structured: boolean): CallToolResult {
  const content = [{ type: 'text' as const, text: result.text }]
  if (result.isError) return { content, isError: true }
  return structured ? { content, structuredContent: result.value } : { content }
}
