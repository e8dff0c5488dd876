import type { Address } from './listener.ts'
import { ForgeService, type ServerOptions } from './mcp-server.ts'

export interface HttpOptions extends ServerOptions, Address {
  /** Default: a new random one. */
  token?: string | undefined
}

export interface HttpServer {
  /** The MCP endpoint. */
  url: string
  /** Clients send it as `Authorization: Bearer TOKEN`. */
  token: string
  /** What `forge repl --attach` takes. */
  name: string
  close(): Promise<void>
}

const MCP_PATH = '/mcp'

/** Serves both protocol eras over HTTP, and lets consoles connect and attach. */
export async function serveOverHttp(options: HttpOptions): Promise<HttpServer> {
  const { host, port, root = options.startedIn ?? '.' } = options
  const token = options.token || (await import('./listener.ts')).newToken()
  const service = await ForgeService.open({ ...options, root })
  try {
    const route = { path: MCP_PATH, token, createServer: service.createServer }
    const origin = await service.listen({ ...route, host, port })
    return { url: origin + MCP_PATH, token, name: service.name, close: () => service.dispose() }
  } catch (error) {
    await service.dispose()
    throw error
  }
}
