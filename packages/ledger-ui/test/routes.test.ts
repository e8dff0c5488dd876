import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { scratchRoutes } from './support.ts'

const LEDGER = '/forge-ledger'
const PROJECTS = '/forge-projects'

function moveClock(milliseconds) {
  vi.setSystemTime(Date.now() + milliseconds)
  onTestFinished(() => vi.useRealTimers())
}

describe('every route', () => {
  it('refuses a foreign Host or Origin, and a missing or wrong token', async () => {
    const { get, post } = await scratchRoutes()
    const create = { action: 'create', name: 'One' }
    const faults = [
      { host: 'example.com' },
      { origin: 'http://example.com' },
      { origin: 'http://127.0.0.1:1' },
      { authorization: '' },
      { authorization: 'Bearer wrong' },
    ]
    for (const headers of faults) {
      for (const route of ['/', '/ledger-page.js', LEDGER, '/forge-git']) {
        expect(await get(route, {}, headers)).toMatchObject({ status: 403, ok: false })
      }
      expect((await post(PROJECTS, create, headers)).status).toBe(403)
    }
    expect((await post(PROJECTS, create, { origin: '' })).status).toBe(403)
    expect(await get(PROJECTS, {}, { origin: '' })).toEqual({ status: 200, ok: true, projects: [] })
  })

  it('refuses a wrong method and a bad body', async () => {
    const { post, send, get } = await scratchRoutes()
    const create = { action: 'create', name: 'One' }
    expect((await post('/forge-git', {})).status).toBe(405)
    expect((await send('DELETE', LEDGER)).status).toBe(405)
    expect((await post(PROJECTS, create, { 'content-type': 'text/plain' })).status).toBe(400)
    expect((await post(PROJECTS, { ...create, name: 'x'.repeat(70_000) })).error).toContain(
      '64 KiB',
    )
    for (const body of ['{', '[]', 'null'])
      expect((await send('POST', LEDGER, body)).status).toBe(400)
    expect((await get('/forge-config')).status).toBe(503)
  })

  it('serves only the open workspace and those with a ledger', async () => {
    const { get, base, dataDir, ledger } = await scratchRoutes()
    expect(await get(LEDGER)).toMatchObject({ ok: true, batches: [], total: 0 })
    expect(ledger.exists).toBe(false)
    expect((await get(LEDGER, { workspace: 'workspace' })).status).toBe(400)
    expect((await get(LEDGER, { file: '../outside.txt' })).status).toBe(400)

    const workspace = join(base, 'other')
    mkdirSync(workspace)
    expect((await get(LEDGER, { workspace })).status).toBe(403)
    const other = new ledger.constructor({ root: workspace, dataDir })
    other.establish()
    other.close()
    expect((await get(LEDGER, { workspace })).status).toBe(200)
  })
})

describe('the timeline', () => {
  it('filters by keyword anywhere, and by path in any case', async () => {
    const { get, commit } = await scratchRoutes()
    await commit('First', { 'src/Cart.ts': '1\n' }, 'planner')
    await commit('Second', { 'notes.md': '1\n' })
    const idsOf = async (query) => (await get(LEDGER, query)).batches.map(({ id }) => id)
    for (const keyword of ['first', 'PLANNER', 'cart'])
      expect(await idsOf({ keyword })).toEqual([1])
    expect(await idsOf({ pathContains: 'CART' })).toEqual([1])
    expect(await idsOf({ actor: 'agent', kind: 'edit', unassigned: 'true' })).toEqual([2])
    for (const query of [
      { limit: 0 },
      { limit: 201 },
      { kind: 'other' },
      { cursor: '?' },
      { batch: 'x' },
    ]) {
      expect((await get(LEDGER, query)).status).toBe(400)
    }
    expect((await get(LEDGER, { batch: 3 })).status).toBe(404)
  })

  it('keeps a cursor across new batches, but not across other filters or ten minutes', async () => {
    const { get, commit } = await scratchRoutes()
    for (const text of 'abc') await commit(text, { 'a.txt': text })
    const { nextCursor: cursor } = await get(LEDGER, { limit: 2 })
    await commit('d', { 'a.txt': 'd' })
    expect(await get(LEDGER, { limit: 2, cursor })).toMatchObject({
      batches: [{ id: 1 }],
      total: 4,
    })
    expect((await get(LEDGER, { limit: 3, cursor })).status).toBe(409)
    expect((await get(LEDGER, { limit: 2, cursor, keyword: 'a' })).status).toBe(409)
    moveClock(601_000)
    expect((await get(LEDGER, { limit: 2, cursor })).status).toBe(409)
  })
})

describe('a batch', () => {
  it('flags a binary, an overlong and a lost snapshot, and still gives the other diffs', async () => {
    const { get, commit, ledger } = await scratchRoutes()
    const long = `${'x'.repeat(99)}\n`.repeat(50_000)
    const { nodes } = await commit('Four', {
      'a.bin': '\0',
      'b.txt': long,
      'c.txt': 'lost\n',
      'd.txt': 'fine\n',
    })
    const database = new DatabaseSync(join(ledger.directory, 'ledger.sqlite'))
    database.prepare('DELETE FROM snapshots WHERE hash = ?').run(nodes[2].after)
    database.close()
    expect((await get(LEDGER, { batch: 1 })).nodes).toMatchObject([
      { binary: true },
      { truncated: true },
      { unreadable: true },
      { diff: expect.stringContaining('+fine'), truncated: false },
    ])
    const statusOf = async (node, side) => (await get(LEDGER, { node, side })).snapshot.status
    expect(await statusOf('b1:n0', 'after')).toBe('binary')
    expect(await statusOf('b1:n2', 'after')).toBe('unreadable')
    expect(await statusOf('b1:n3', 'before')).toBe('absent')
  })

  it('gives no content of a sealed file, by any route', async () => {
    const { get, post, commit } = await scratchRoutes({
      '.gitignore': '.env\n*.png\n',
      '.env': 'old secret\n',
    })
    await commit('Keys', { '.env': 'new secret\n', 'a.png': 'a secret picture' })
    const replies = await Promise.all([
      get(LEDGER, { batch: 1 }),
      ...['before', 'after'].map((side) => get(LEDGER, { node: 'b1:n0', side })),
      ...['.env', 'a.png'].map((file) => get('/forge-review', { batch: 1, file, whole: true })),
      get('/forge-search', { q: 'secret' }),
      post(LEDGER, { action: 'preview', selection: { batch: 1 } }),
    ])
    expect(replies.map(({ status }) => status)).toEqual(Array(7).fill(200))
    expect(replies[1].snapshot.status).toBe('sealed')
    expect(JSON.stringify(replies)).not.toMatch(/secret|base64/)
  })

  it('forgets a review once a new rule seals one of its files', async () => {
    const { get, commit, write, ledger } = await scratchRoutes()
    await commit('Keys', { keys: 'my secret\n' })
    const [{ version }] = (await get('/forge-review', { batch: 1 })).files
    write('.gitignore', 'keys\n')
    await ledger.checkpoint()
    expect((await get('/forge-review', { batch: 1, file: 'keys', version })).hunks).toEqual([])
  })

  it('pages a snapshot exactly, and splits no character', async () => {
    const { get, commit } = await scratchRoutes()
    const text = '\uFEFFa😀😀\r\nb\n'
    await commit('Text', { 'a.txt': text })
    for (const limit of [1, 2, 3]) {
      const pages = []
      for (let offset = 0; offset !== null; ) {
        const { snapshot } = await get(LEDGER, { node: 'b1:n0', side: 'after', offset, limit })
        pages.push(snapshot.text)
        offset = snapshot.nextOffset
      }
      expect(pages.join('')).toBe(text)
      expect(pages.every((page) => page.isWellFormed())).toBe(true)
    }
    expect((await get(LEDGER, { node: 'b1:n0', side: 'after', batch: 1 })).status).toBe(400)
  })
})

describe('a review', () => {
  it('tells what a real edit broke, and that it may be mended once the file changes', async () => {
    const { get, call, write } = await scratchRoutes({
      'a.ts': 'export const one = 1\n',
      'b.ts': "import { one } from './a.ts'\nconsole.log(one)\n",
    })
    await call('ff_edit', {
      path: 'a.ts',
      find: 'export const one',
      replaceWith: 'export const two',
      reason: 'Two',
    })
    const problems = async () => (await get('/forge-review', { since: 0 })).problems
    // A check that takes over a second is recorded after its write has returned.
    await expect
      .poll(async () => (await problems())[0], { timeout: 90_000 })
      .toMatchObject({ batch: 1, file: 'b.ts', line: 1, stale: false })
    write('a.ts', 'export const one = 1\n')
    expect((await problems())[0].stale).toBe(true)
  })

  it("sets the person's later edit of its files apart, and names the batches behind a hunk", async () => {
    const { get, commit, write, ledger } = await scratchRoutes({ 'a.txt': '1\n2\n', 'b.txt': '' })
    await ledger.checkpoint()
    await commit('Drop', { 'a.txt': '2\n' })
    await commit('Add', { 'a.txt': '2\n3\n' })
    await commit('Other', { 'c.txt': '' }, 'other')
    for (const file of ['b.txt', 'a.txt']) {
      write(file, 'mine\n')
      await ledger.checkpoint()
    }
    const read = (view = {}) => get('/forge-review', { session: 'agent', ...view })
    expect(await read()).toMatchObject({
      files: [{ file: 'a.txt', added: 1, deleted: 1, personal: true }],
      personal: { batches: [{ id: 5 }] },
    })
    const [{ id: hunk }] = (await read({ file: 'a.txt' })).hunks
    expect((await read({ file: 'a.txt', hunk })).batches).toMatchObject([{ id: 2 }, { id: 1 }])
  })
})

describe('a rollback', () => {
  async function previewed() {
    const routes = await scratchRoutes({ 'a.txt': 'old\r\n' })
    await routes.commit('Change', { 'a.txt': 'new\r\n' })
    const reason = 'Not wanted'
    const { token } = await routes.post(LEDGER, {
      action: 'preview',
      selection: { batch: 1 },
      reason,
    })
    const confirm = (more = {}) =>
      routes.post(LEDGER, { action: 'confirm', token, reason, ...more })
    return { ...routes, confirm }
  }

  it('writes only on confirmation, and only once', async () => {
    const { confirm, read, ledger } = await previewed()
    expect((await confirm({ force: true })).status).toBe(400)
    expect(read('a.txt')).toBe('new\r\n')
    const replies = await Promise.all([confirm(), confirm()])
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409])
    expect(read('a.txt')).toBe('old\r\n')
    expect(ledger.batch(2)).toMatchObject({ actor: 'forge-ledger-http', reason: 'Not wanted' })
  })

  it('means the newest action by latest, and is no session to open on', async () => {
    const { confirm, commit, post, get } = await previewed()
    await confirm()
    expect((await get('/forge-sessions')).sessions).toMatchObject([{ id: 'agent' }])
    await commit('Later', { 'b.txt': '' })
    const { preview } = await post(LEDGER, { action: 'preview', selection: { latest: true } })
    expect(preview).toMatchObject({ status: 'plan', revertedBatch: 3 })
  })

  it('refuses a selection or a range that names nothing, or two things', async () => {
    const { post, get } = await previewed()
    for (const selection of [
      {},
      { batch: 1, turn: 1 },
      { batch: 1, hunk: 'x' },
      { session: 'none' },
    ])
      expect((await post(LEDGER, { action: 'preview', selection })).status).toBe(400)
    for (const range of [{}, { batch: 1, since: 0 }, { turn: 'x' }])
      expect((await get('/forge-review', range)).status).toBe(400)
    expect((await get('/forge-review', { batch: 1, file: 'none' })).status).toBe(404)
  })

  it.each([
    ['the file changes', ({ write }) => write('a.txt', 'new\r\nmore\r\n')],
    ['two minutes pass', () => moveClock(121_000)],
    ['the token was tried with another reason', ({ confirm }) => confirm({ reason: 'Other' })],
  ])('is refused after %s', async (_, interfere) => {
    const routes = await previewed()
    await interfere(routes)
    expect((await routes.confirm()).status).toBe(409)
    expect(routes.read('a.txt')).toContain('new')
  })
})

it('changes projects by revision, and gives whole records', async () => {
  const { get, post, commit } = await scratchRoutes()
  await commit('Change', { 'a.txt': '1\n' })
  const { id: projectId } = (await post(PROJECTS, { action: 'create', name: 'One' })).project
  const add = { action: 'task_add', projectId, revision: 1, title: 'Task', note: 'n'.repeat(9000) }
  const [task] = (await post(PROJECTS, add)).project.tasks
  expect(task.note).toHaveLength(9000)
  expect((await post(PROJECTS, add)).status).toBe(409)
  expect((await post(PROJECTS, { action: 'get', projectId, detail: 'tasks' })).status).toBe(400)

  await post(PROJECTS, { action: 'link', projectId, revision: 2, taskId: task.id, batchId: 1 })
  expect((await get(PROJECTS, { projectId })).overview.files).toEqual([
    { file: 'a.txt', changes: 1 },
  ])
  expect((await get(LEDGER, { projectId })).batches).toMatchObject([{ membership: 'linked' }])
  expect((await get(LEDGER, { unassigned: 1 })).total).toBe(0)
})
