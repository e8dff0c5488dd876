// Forge as an MCP server: settings and a folder go in, and the server package does the rest.

import { type HttpOptions, serveOverHttp, serveOverStdio } from '@forge/server'
import { readSettings, type SettingOverrides, type Sharing } from '@forge/tools'

export interface McpOptions {
  cwd?: string | undefined
  structured?: boolean | undefined
  record?: string | undefined
  http?: Pick<HttpOptions, 'host' | 'port'> | undefined
  token?: string | undefined
  attachable?: boolean | undefined
  settings: SettingOverrides
  sharing?: Sharing | undefined
}

/** Serves Forge to the MCP client that started this process, or over HTTP until a signal. */
export async function serveMcp({ cwd, http, settings, ...flags }: McpOptions): Promise<void> {
  const options = {
    ...flags,
    root: cwd,
    startedIn: process.env.CLAUDE_PROJECT_DIR || undefined,
    settings: readSettings(process.env, settings),
  }
  if (!http) return serveOverStdio(options)

  const server = await serveOverHttp({ ...options, ...http })
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve))
  const token = flags.token ? 'the one you gave' : server.token
  console.error(
    `url: ${server.url}\ntoken: ${token}\nto step in: forge repl --attach ${server.name}`,
  )
  await stopped
  await server.close()
}
