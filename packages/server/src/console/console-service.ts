// A console attached to another process. This is the host's side, and `connect.ts` the console's.

import { randomUUID } from 'node:crypto'
import type { Answer, Request } from '@forge/repl'
import { McpServer, type ServerContext } from '@modelcontextprotocol/server'
import type * as z from 'zod'
import manifest from '../../package.json' with { type: 'json' }
import type { AgentGate } from '../agent-gate.ts'
import {
  type HostRuntime,
  type Notice,
  OPERATIONS,
  type Operation,
  PLAIN_METHODS,
} from './protocol.ts'

export interface ConsoleRequest {
  /** The `--sandbox` of the console. */
  sandbox: string | undefined
  /** False for a console that holds only the agent's token, and should get no more than it. */
  isOwner: boolean
}

export type OpenRuntime = (request: ConsoleRequest) => HostRuntime | Promise<HostRuntime>

interface Exchange {
  signal: AbortSignal
  notify(notice: Notice): void
}

type Handlers = {
  [Name in Operation]: (args: z.output<(typeof OPERATIONS)[Name]>, exchange: Exchange) => unknown
}

/** The server's side of every connected console. Each has a runtime, closed when it goes away. */
export class ConsoleService {
  readonly #gate: AgentGate
  readonly #openRuntime: OpenRuntime
  readonly #runtimes = new Map<string, HostRuntime>()
  readonly #questions = new Map<string, (answer: Answer) => void>()

  constructor(gate: AgentGate, openRuntime: OpenRuntime) {
    this.#gate = gate
    this.#openRuntime = openRuntime
  }

  createServer(isOwner: boolean): McpServer {
    const server = new McpServer({ name: 'forge-console', version: manifest.version })
    for (const [name, handle] of Object.entries(this.#handlers(isOwner))) {
      const inputSchema: z.ZodObject = OPERATIONS[name as Operation]
      server.registerTool(name, { inputSchema }, async (args, context) => {
        const value = await handle(args as never, exchangeOf(context))
        return { content: [], structuredContent: { value } }
      })
    }
    return server
  }

  async close(): Promise<void> {
    await Promise.all([...this.#runtimes.values()].map((runtime) => runtime.close?.()))
  }

  #handlers(isOwner: boolean): Handlers {
    return {
      open: ({ sandbox }, exchange) => this.#open({ sandbox, isOwner }, exchange),
      call: async ({ session, tool, arguments: args }, exchange) => {
        const events: [string, unknown][] = []
        const result = await this.#runtime(session).call(tool, args, {
          signal: exchange.signal,
          emit: (...event) => events.push(event),
          ask: (request) => this.#ask(request, exchange),
        })
        return { result, events }
      },
      invoke: ({ session, method, parameters }) => {
        const runtime = this.#runtime(session)
        return runtime[method] && Reflect.apply(runtime[method], runtime, parameters)
      },
      answer: ({ id, ...answer }) => this.#questions.get(id)?.(answer),
      watch: (_, exchange) => {
        const ask = (request: Request) => this.#ask(request, exchange)
        this.#gate.watch({ signal: exchange.signal, onActivity: exchange.notify, ask })
        return untilAborted(exchange.signal)
      },
      steer: ({ action }) => this.#gate.steer(action),
    }
  }

  async #open(request: ConsoleRequest, { signal, notify }: Exchange): Promise<void> {
    const runtime = await this.#openRuntime(request)
    const session = randomUUID()
    this.#runtimes.set(session, runtime)
    const methods = PLAIN_METHODS.filter((method) => runtime[method])
    notify({ kind: 'opened', session, root: runtime.root, actor: runtime.actor, methods })
    await untilAborted(signal)
    await runtime.close?.()
    this.#runtimes.delete(session)
  }

  #runtime(session: string): HostRuntime {
    const runtime = this.#runtimes.get(session)
    if (!runtime) throw new Error('This console’s session has ended. Connect again.')
    return runtime
  }

  async #ask(request: Request, { signal, notify }: Exchange): Promise<Answer> {
    const id = randomUUID()
    const answered = new Promise<Answer>((resolve) => this.#questions.set(id, resolve))
    notify({ kind: 'request', id, request })
    const answer = await Promise.race([answered, untilAborted(signal)])
    this.#questions.delete(id)
    return answer ?? { granted: false, text: 'the console went away' }
  }
}

function exchangeOf({ mcpReq }: ServerContext): Exchange {
  const progressToken = mcpReq._meta?.progressToken ?? 0
  let progress = 0
  return {
    signal: mcpReq.signal,
    notify(notice) {
      const params = { progressToken, progress: ++progress, message: JSON.stringify(notice) }
      // It fails only when the console has gone, which the signal reports.
      mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {})
    },
  }
}

function untilAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined)
    else signal.addEventListener('abort', () => resolve(undefined))
  })
}
