import { spawn } from 'node:child_process'
import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { Forge, type Host, type Settings, type Sharing } from '@forge/tools'
import { createHandler } from './server/handler.ts'
import type { RunningProgram, SpawnRequest } from './server/host.ts'
import { assertSameOrigin, HttpError, send, sendFailure, urlOf } from './server/http.ts'

export interface ServeOptions {
  /** The workspace that the page opens on. */
  root: string
  /** Further folders to serve, beside those that have a ledger. */
  folders?: readonly string[]
  settings: Settings
  /** Has another process do the reading. */
  sharing?: Sharing | undefined
  /** Default: any free port. */
  port?: number | undefined
}

export interface PageServer {
  /** On loopback. It holds the token, without which nothing is answered. */
  url: string
  close(): Promise<void>
}

const ASSET_TYPES = new Map([
  ['/ledger-page.js', 'text/javascript'],
  ['/ledger-page.css', 'text/css'],
])

const POLICY =
  "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

/** What a browser sees when it reloads the address of an earlier start. */
const OLD_ADDRESS = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Forge</title>
<link rel="icon" href="data:,">
<main>
<h1>Forge</h1>
<p>This address no longer works: each start of <code>forge ui</code> prints a new one. Open the newest.
<p lang="zh-CN">此地址已失效：<code>forge ui</code> 每次启动都会输出新的地址，请打开最新的地址。
</main>
</html>
`

/** The person at the page may write, and the ledger's own lock is the only one. */
const OWNER: Host = { actor: 'ui', guardWrite: (_files, write) => write() }

/** Serves the ledger page and its routes. */
export async function servePage(options: ServeOptions): Promise<PageServer> {
  const { root, folders = [], settings, sharing, port = 0 } = options
  const home = new Forge({ root, settings, sharing, host: OWNER })
  const forges = new Map([[home.workspace.root, home]])
  const token = randomBytes(24).toString('hex')
  const handle = createHandler({
    dataDir: settings.dataDir,
    openFolders: () => [home.workspace.root, ...folders],
    use(folder, work) {
      const forge =
        forges.get(folder) ?? new Forge({ root: folder, settings, sharing, host: OWNER })
      forges.set(folder, forge)
      return work(forge, forge.context())
    },
    spawn: spawnDirectly,
  })

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    assertSameOrigin(request)
    response.setHeader('content-security-policy', POLICY)
    response.setHeader('referrer-policy', 'same-origin')
    if (!hasToken(request, token)) {
      if (request.headers.accept?.includes('text/html'))
        return send(response, 403, 'text/html', OLD_ADDRESS)
      const message = 'The token is missing or wrong. Open the address that forge ui printed.'
      throw new HttpError(403, message, 'BAD_TOKEN')
    }
    const { pathname } = urlOf(request)
    const type = ASSET_TYPES.get(pathname)
    if (request.method !== 'GET' || !(type || pathname === '/')) return handle(request, response)
    if (type === undefined) return send(response, 200, 'text/html', pageFor(token))
    send(
      response,
      200,
      type,
      await readFile(new URL(`../dist/runtime${pathname}`, import.meta.url)),
    )
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => sendFailure(response, error))
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await Promise.all([closed, ...[...forges.values()].map((forge) => forge.dispose())])
    },
  }
}

/** No cookie carries the token: a browser would send that to every other port of this machine. */
function hasToken(request: IncomingMessage, token: string): boolean {
  const bearer = request.headers.authorization?.replace(/^Bearer +/i, '')
  const given = urlOf(request).searchParams.get('token') ?? bearer ?? ''
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer'))
}

function spawnDirectly({
  argv: [program, ...args],
  cwd,
  env,
  signal,
}: SpawnRequest): RunningProgram {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    signal,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  const exitCode = once(child, 'close').then(([code]) => code)
  return { stdout: child.stdout, stderr: child.stderr, exitCode }
}

function pageFor(token: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Forge</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="ledger-page.css?token=${token}">
<script defer src="ledger-page.js?token=${token}"></script>
<div id="page"></div>
</html>
`
}
