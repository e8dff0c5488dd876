import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { ledgerOf } from '@forge/workspace'
import { onTestFinished } from 'vitest'
import { scratchWorkspace } from '../../tools/test/support.ts'
import { servePage } from '../src/index.ts'

/** A workspace, with short ways to fill its ledger and its repository. */
export async function scratchLedger(files = {}) {
  const workspace = scratchWorkspace(files)
  const ledger = await ledgerOf(workspace.forge.workspace)
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  return {
    ...workspace,
    ledger,
    /** Writes whole files as one batch, and gives it. `null` deletes. */
    async commit(reason, contents, actor = 'agent') {
      const changes = Object.entries(contents).map(([file, content]) => ({
        file,
        before: existsSync(join(workspace.root, file)) ? workspace.bytes(file) : null,
        after: content === null ? null : Buffer.from(content),
      }))
      return (await ledger.commit({ reason, actor, changes })).batch
    },
    git: (...args) =>
      execFileSync('git', [...identity, ...args], { cwd: workspace.root, stdio: 'pipe' }),
  }
}

/** A scratch ledger with its routes served. `get` and `post` give `{status, ...reply}`. */
export async function scratchRoutes(files = {}, folder = '') {
  const scratch = await scratchLedger(files)
  const workspace = scratch.root + folder
  const server = await servePage({ root: workspace, settings: scratch.forge.workspace.settings })
  onTestFinished(() => server.close())
  const { origin, searchParams } = new URL(server.url)

  /** Through `node:http`, because `fetch` lets nobody set `Host`. An empty header is left out. */
  async function send(method, path, body, changed = {}) {
    const usual = {
      authorization: `Bearer ${searchParams.get('token')}`,
      origin,
      'content-type': 'application/json',
    }
    const headers = Object.fromEntries(
      Object.entries({ ...usual, ...changed }).filter(([, value]) => value),
    )
    const [response] = await once(request(origin + path, { method, headers }).end(body), 'response')
    return { status: response.statusCode, ...(await json(response)) }
  }

  return {
    ...scratch,
    send,
    get: (route, query = {}, headers = {}) =>
      send('GET', `${route}?${new URLSearchParams({ workspace, ...query })}`, undefined, headers),
    post: (route, body, headers = {}) =>
      send('POST', route, JSON.stringify({ workspace, ...body }), headers),
  }
}
