import { resolve } from 'node:path'
import type { CallContext } from '@forge/repl'
import type { ToolResult } from '@forge/trace-format'
import {
  type CallToolResult,
  Client,
  StreamableHTTPClientTransport,
} from '@modelcontextprotocol/client'
import manifest from '../../package.json' with { type: 'json' }
import type { Steering, Watcher } from '../agent-gate.ts'
import { cannotConnect, locateServer, type Whereabouts } from './locate.ts'
import {
  CONSOLE_PATH,
  type HostRuntime,
  type Notice,
  type Opened,
  type Operation,
} from './protocol.ts'

export interface ConnectOptions extends Whereabouts {
  /** The sandbox for this console's commands. */
  sandbox?: string | undefined
}

export interface RemoteRuntime extends HostRuntime {
  url: string
  /** Absent for an MCP server that is not Forge's. */
  agent?: { watch(watcher: Watcher): Promise<void>; steer(action: Steering): Promise<void> }
}

/** The longest delay that a timer takes, 24 days: calls end by themselves or by the person. */
const NO_TIMEOUT = 2 ** 31 - 1

/** A runtime whose calls run in another process: a Forge server, or any MCP server over HTTP. */
export async function connectRuntime(options: ConnectOptions): Promise<RemoteRuntime> {
  const { url, token, ownerToken } = locateServer(options)
  try {
    if (token !== undefined) {
      // With the right token, the owner gets the owner's rights, however they named the server.
      const client = await connect(new URL(CONSOLE_PATH, url), token).catch(() => undefined)
      if (client && ownerToken && ownerToken !== token) {
        await client.close()
        return await connectRuntime({ ...options, token: ownerToken })
      }
      if (client?.getServerVersion()?.name === 'forge-console') {
        return await forgeRuntime(client, url, options.sandbox)
      }
      await client?.close()
    }
    if (options.sandbox) throw new Error('only a Forge server takes --sandbox')
    return await plainRuntime(await connect(url, token), url, options.root)
  } catch (error) {
    throw cannotConnect(`Cannot connect to ${url}: ${causeOf(error)}`)
  }
}

async function connect(url: URL, token: string | undefined): Promise<Client> {
  const client = new Client(
    { name: 'forge-repl', version: manifest.version },
    { versionNegotiation: { mode: 'auto' } },
  )
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {}
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }))
  return client
}

function causeOf(error: unknown): string {
  const { message, cause } = error as Error
  if (/\b401\b|unauthorized/i.test(message)) return 'it needs its token. Give it with --token.'
  return cause instanceof Error ? causeOf(cause) : message
}

interface Listening {
  signal?: AbortSignal
  ask?: CallContext['ask']
  onNotice?(notice: Exclude<Notice, { kind: 'request' }>): void
}

/** Sends the console's operations, and cancels them all when the transport breaks. */
class Channel {
  readonly #client: Client
  readonly #closing = new AbortController()

  constructor(client: Client) {
    this.#client = client
    client.onerror = ({ message }) => {
      // What was on its way when an operation was cancelled arrives for an unknown id.
      if (!/unknown (token|message ID)/i.test(message)) this.#closing.abort()
    }
  }

  async send<Value>(name: Operation, args: object, listening: Listening = {}): Promise<Value> {
    const signal = AbortSignal.any([this.#closing.signal, listening.signal ?? this.#closing.signal])
    const onprogress = ({ message = '{}' }) => this.#receive(JSON.parse(message), listening)
    const reply = await this.#client
      .callTool({ name, arguments: { ...args } }, { signal, timeout: NO_TIMEOUT, onprogress })
      .catch((cause) => {
        if (listening.signal?.aborted) throw new Error('The call was cancelled.')
        throw new Error('The connection to the server is lost. Start the console again.', { cause })
      })
    if (reply.isError) throw new Error(textOf(reply))
    return (reply.structuredContent as { value: Value }).value
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.#client.close()
  }

  #receive(notice: Notice, { ask, onNotice }: Listening): void {
    if (notice.kind !== 'request') {
      onNotice?.(notice)
      return
    }
    ask?.(notice.request)
      .then((answer) => this.send('answer', { id: notice.id, ...answer }))
      // The operation that asked reports the lost connection.
      .catch(() => {})
  }
}

async function forgeRuntime(client: Client, url: URL, sandbox?: string): Promise<RemoteRuntime> {
  const channel = new Channel(client)
  const opening = Promise.withResolvers<Opened>()
  const onNotice = (notice: Notice) => opening.resolve(notice as Opened)
  channel.send('open', { sandbox }, { onNotice }).catch(async (error) => {
    await channel.close()
    opening.reject(error)
  })
  const { session, root, actor, methods } = await opening.promise
  const plain = methods.map((method) => [
    method,
    (...parameters: unknown[]) => channel.send('invoke', { session, method, parameters }),
  ])

  return {
    ...(Object.fromEntries(plain) as Pick<HostRuntime, 'listTools'>),
    root,
    actor,
    url: url.href,
    async call(tool, args, caller) {
      type Reply = { result: ToolResult; events: [string, unknown][] }
      const reply = await channel.send<Reply>('call', { session, tool, arguments: args }, caller)
      for (const event of reply.events) caller.emit(...event)
      return reply.result
    },
    agent: {
      watch: ({ signal, ask, onActivity }) =>
        channel.send('watch', {}, { signal, ask, onNotice: onActivity as Listening['onNotice'] }),
      steer: (action) => channel.send('steer', { action }),
    },
    async close() {
      // The server would do it on seeing the connection drop, but not before this process is gone.
      await channel
        .send('invoke', { session, method: 'stopProcesses', parameters: [] })
        .catch(() => {})
      await channel.close()
    },
  }
}

async function plainRuntime(client: Client, url: URL, root: string): Promise<RemoteRuntime> {
  const { tools } = await client.listTools()
  return {
    root: resolve(root),
    url: url.href,
    listTools: async () => tools as never,
    async call(name, args, { signal, ask }) {
      // Such a server asks for no approval, and any tool of it may run a command.
      if (!tools.find((tool) => tool.name === name)?.annotations?.readOnlyHint) {
        const subject = `${name} ${JSON.stringify(args)}`
        const { granted, text } = await ask({ kind: 'command', subject, reason: `on ${url.host}` })
        if (!granted)
          return { content: `Approval denied${text ? `: ${text}` : ''}.`, is_error: true }
      }
      const request = { name, arguments: args as Record<string, unknown> }
      const reply = await client.callTool(request, { signal, timeout: NO_TIMEOUT })
      const is_error = reply.isError === true
      return { content: textOf(reply), is_error, structured: reply.structuredContent }
    },
    close: () => client.close(),
  }
}

function textOf({ content }: CallToolResult): string {
  return content.map((block) => (block.type === 'text' ? block.text : `[${block.type}]`)).join('\n')
}
