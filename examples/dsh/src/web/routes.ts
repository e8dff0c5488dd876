// The ledger's page inside DSH's web app: its requests arrive on DSH's server, under DSH's sign-in.

import type { IncomingMessage, ServerResponse } from 'node:http'
import { createHandler, type PageHost, type SpawnRequest } from '@forge/ledger-ui'
import type { Context, Services } from '../dsh.ts'
import type { Plugin } from '../plugin.ts'
import { saveSwitches } from './profile.ts'

const GRACE_MS = 1000

/** Serves the page's routes for as long as `ctx` lives. */
export function offerRoutes(
  plugin: Plugin,
  ctx: Context & Pick<Services, 'webServer' | 'connection'>,
): void {
  const handle = createHandler(pageHostOf(plugin))

  async function handler(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // From 0.2 on, a browser must have signed in to the host.
    if (!ctx.connection.requestRejection?.(request)) return handle(request, response)
    response.writeHead(403, { 'content-type': 'application/json', 'cache-control': 'no-store' })
    response.end(JSON.stringify({ ok: false, error: 'Sign in to DSH first.' }))
  }

  for (const path of handle.paths) {
    ctx.effect(() => ctx.webServer.register({ kind: 'exact', path, handler }))
  }
}

function pageHostOf({ ctx, workspaces, switches }: Plugin): PageHost {
  return {
    dataDir: workspaces.settings.dataDir,
    openFolders: () => [
      ...(ctx.get('workspaceRegistry')?.list() ?? []).map(({ path }) => path),
      ...(ctx.get('agents')?.list() ?? []).flatMap(({ session }) => session.header.cwd ?? []),
    ],
    use(root, work) {
      const caller = { signal: new AbortController().signal, pageRoot: root }
      return workspaces.useFolder(root, caller, work)
    },
    get spawn() {
      const subprocess = ctx.get('subprocess')
      return subprocess && ((request: SpawnRequest) => spawnThrough(subprocess, request))
    },
    config: {
      read: () => switches.state,
      async save(state) {
        saveSwitches(ctx.baseUrl, state)
        switches.set(state)
      },
    },
  }
}

function spawnThrough(subprocess: Services['subprocess'], request: SpawnRequest) {
  const stdio = { stdin: 'ignore', stdout: 'pipe', stderr: 'pipe' } as const
  const { stdout, stderr, done } = subprocess.spawn({ ...request, stdio, graceMs: GRACE_MS })
  return { stdout, stderr, exitCode: done.then(({ exitCode }) => exitCode) }
}
