import { once } from 'node:events'
import { existsSync, globSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { scratchSession } from './support.ts'

const FILES = {
  'a.js': 'export function one() {\n  return 1\n}\n',
  'b.js': 'export const b = 2\n',
  // Python, since the sandbox hides the temporary folder, and a checkout's own Node may lie there.
  'spill.py': `import os, pathlib
def spill():
    pathlib.Path('spilled.txt').write_text('x')
def secret():
    return os.environ.get('SCRIPTED_API_KEY', 'absent')
`,
}
const reason = 'test'
const config = { surface: 'full' }

/** Every way in which a Forge tool changes `a.js`, which batch 1 edited. */
const CHANGES = {
  'literal edit': ['ff_edit', { path: 'a.js', match: 'literal', find: 'one', replaceWith: 'uno' }],
  'symbol edit': ['ff_edit', { path: 'a.js', sourceSymbol: 'one', edit: 'delete' }],
  overwrite: ['ff_file', { action: 'create', path: 'a.js', content: '', overwrite: true }],
  remove: ['ff_file', { action: 'remove', path: 'a.js' }],
  move: ['ff_file', { action: 'move', path: 'a.js', destination: 'c.js' }],
  'move over it': [
    'ff_file',
    { action: 'move', path: 'b.js', destination: 'a.js', overwrite: true },
  ],
  'copy code': [
    'ff_file',
    { action: 'copy_code', path: 'b.js', fromLines: 'L1', destination: 'a.js', after: 0 },
  ],
  'move code': [
    'ff_file',
    { action: 'move_code', path: 'a.js', sourceSymbol: 'one', destination: 'b.js', after: 0 },
  ],
  patch: [
    'ff_edit',
    { patch: '--- a.js\n+++ a.js\n@@\n-export function one() {\n+export function uno() {\n' },
  ],
  replacement: ['ff_refactor', { action: 'replace', find: 'one(', replaceWith: 'uno(' }],
  rollback: ['ff_rollback', { batch: 1, dryRun: false }],
}
const eachChange = Object.entries(CHANGES).map(([name, [tool, args]]) => [
  name,
  tool,
  { ...args, reason },
])

async function editedSession(options = {}) {
  const session = await scratchSession(FILES, { config, ...options })
  await session.call('read', { file_path: 'a.js' })
  await session.call('read', { file_path: 'b.js' })
  await session.call('edit', { file_path: 'a.js', old_string: '1', new_string: '11' })
  return session
}

function treeOf({ root }) {
  const contentOf = (path) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : null)
  return Object.fromEntries(
    globSync('**/*', { cwd: root }).map((file) => [file, contentOf(join(root, file))]),
  )
}

function approve(session, outcome = 'allowed-once') {
  const answer = vi.fn(async () => outcome)
  session.startTurn(1)
  session.ctx.on('approval/request', answer)
  return answer
}

const evaluate = (sourceSymbol) => ({
  action: 'eval',
  path: 'spill.py',
  sourceSymbol,
  timeoutMs: 60_000,
})

it('lets a read-only session change nothing through any Forge tool', async () => {
  const session = await editedSession({ sandbox: 'workspace-write' })
  const { planId } = (await session.call('ff_rollback', { batch: 1 })).value
  const before = treeOf(session)
  session.setMode('read-only')

  for (const [tool, args] of [
    ...eachChange.map(([, ...call]) => call),
    ['ff_edit', { path: 'new/made.js', steps: [{ after: 0, text: 'x' }], reason }],
    ['ff_file', { action: 'create', path: 'new/made.js', content: 'x', reason }],
    ['ff_rollback', { batch: 1, planId, force: true, dryRun: false, reason }],
    ['ff_project', { action: 'create', name: 'Plan' }],
  ]) {
    expect(await session.refusal(tool, args), JSON.stringify(args)).toContain('FS_SANDBOX_DENIED')
  }
  approve(session)
  const { value, text } = await session.call('ff_edit', evaluate('spill'))
  expect(value.status).toBe('threw')
  expect(text).toMatch(/Read-only file system|PermissionError/)

  expect(treeOf(session)).toEqual(before)
  expect(await session.history()).toHaveLength(1)
  expect((await session.call('ff_project', { action: 'list' })).value.payload.projects).toEqual([])
})

describe('reading before writing', () => {
  it.each(eachChange)('holds for: %s', async (_name, tool, args) => {
    const session = await editedSession({ sandbox: 'workspace-write' })
    const other = await session.startSession(session.root)
    await other.call('read', { file_path: 'b.js' })
    const before = treeOf(session)
    expect(await other.refusal(tool, args)).toContain('FS_NOT_OBSERVED')
    expect(treeOf(session)).toEqual(before)

    await other.call('ff_file', { action: 'read', files: [{ path: 'a.js' }] })
    session.write('a.js', session.read('a.js').replace('export', 'export '))
    session.write('a.js', before['a.js'])
    expect(await other.refusal(tool, args)).toContain('FS_STALE_VERSION')

    await other.call('ff_file', { action: 'read', files: [{ path: 'a.js' }] })
    await other.call(tool, args)
    expect(treeOf(session)).not.toEqual(before)
    // The host knows the new state, also of a file that is gone.
    await other.call('write', { file_path: 'a.js', content: 'next\n' })
  })

  it('takes a confirmed rollback plan in place of a read, and leaves the file unread', async () => {
    const session = await editedSession()
    const other = await session.startSession(session.root)
    const { planId } = (await other.call('ff_rollback', { batch: 1 })).value
    await other.call('ff_rollback', { batch: 1, planId, dryRun: false, reason })
    expect(session.read('a.js')).toBe(FILES['a.js'])
    expect(await other.refusal('write', { file_path: 'a.js', content: '' })).toContain('reading')
  })

  it("lets a session undo its own command in one call, but not over another's change", async () => {
    const session = await scratchSession(FILES, { config, sandbox: 'workspace-write' })
    const before = treeOf(session)
    const run = (command) => session.call('bash', { command, description: 'Change files' })
    const undo = { latest: true, dryRun: false, reason }
    await run('echo more >> a.js && rm b.js && echo new > c.js')
    await session.call('ff_rollback', undo)
    expect(treeOf(session)).toEqual(before)
    expect(await session.refusal('write', { file_path: 'a.js', content: '' })).toMatch(/read/)

    await run('seq 1 9 >> a.js')
    const { id } = (await session.history()).at(-1)
    session.write('a.js', `// Mine\n${session.read('a.js')}`)
    for (const selection of [{ batch: id }, { throughBatch: id - 1 }]) {
      const args = { ...selection, dryRun: false, reason }
      expect(await session.refusal('ff_rollback', args)).toContain('planId')
    }
  })

  it('names a way to remove a file that cannot be read', async () => {
    const session = await scratchSession({ 'a.bin': '\0\0' }, { config })
    const remove = { action: 'remove', path: 'a.bin', reason }
    expect(await session.refusal('ff_file', remove)).toContain('use the shell')
  })

  it('is not asked of a host that has no such rule', async () => {
    const session = await scratchSession(FILES, { config, readBeforeWrite: false })
    await session.call('ff_file', { action: 'remove', path: 'a.js', reason })
    expect(existsSync(join(session.root, 'a.js'))).toBe(false)
  })
})

it("obeys another plugin's veto, and a cancellation that comes before the write", async () => {
  const session = await editedSession()
  const before = treeOf(session)
  const create = { action: 'create', path: 'new.js', content: '', reason }
  const veto = () => Promise.reject(new Error('vetoed'))
  const lift = session.ctx.on('fs/write-intent', veto, { prepend: true })
  expect(await session.refusal('ff_file', create)).toContain('vetoed')
  lift()

  const call = new AbortController()
  session.ctx.on('fs/write-intent', () => call.abort(), { prepend: true })
  expect(await session.refusal('ff_file', create, { signal: call.signal })).toContain('cancelled')
  expect(treeOf(session)).toEqual(before)
})

it("waits for the host's lock on a file", async () => {
  const session = await editedSession()
  const { fs } = session.ctx
  const { targetKey } = await fs.resolve(join(session.root, 'a.js'))
  const release = Promise.withResolvers()
  void fs.withLock(targetKey, () => release.promise)
  const asked = vi.spyOn(Object.getPrototypeOf(fs), 'withLock')
  const removing = session.call('ff_file', { action: 'remove', path: 'a.js', reason })
  await vi.waitUntil(() => asked.mock.calls.length > 0, 60_000)
  asked.mockRestore()

  expect(existsSync(join(session.root, 'a.js'))).toBe(true)
  release.resolve()
  await removing
  expect(existsSync(join(session.root, 'a.js'))).toBe(false)
})

it('reads outside the workspace as the host does, and never writes there', async () => {
  const session = await scratchSession({ '../outside.js': 'far\n' }, { config })
  const path = join(session.base, 'outside.js')
  expect((await session.call('ff_file', { action: 'read', files: [{ path }] })).text).toContain(
    'far',
  )
  expect(await session.refusal('ff_file', { action: 'remove', path, reason })).toContain('outside')
})

describe('eval', () => {
  it("runs in the sandbox once approved, without the host's secrets", async () => {
    vi.stubEnv('SCRIPTED_API_KEY', 'leaked')
    const session = await scratchSession(FILES, { config, sandbox: 'workspace-write' })
    const asked = approve(session)
    expect((await session.call('ff_edit', evaluate('secret'))).text).toContain('absent')
    await session.call('ff_edit', evaluate('spill'))
    expect(session.read('spilled.txt')).toBe('x')
    expect(asked).toHaveBeenCalledTimes(2)
    vi.unstubAllEnvs()
  })

  it('does not run when it is rejected, or when there is no sandbox', async () => {
    const rejected = await scratchSession(FILES, { config, sandbox: 'workspace-write' })
    approve(rejected, 'rejected')
    expect(await rejected.refusal('ff_edit', evaluate('spill'))).toContain('rejected')

    const bare = await scratchSession(FILES, { config })
    expect((await bare.call('ff_edit', evaluate('spill'))).value.status).toBe('sandbox_unavailable')
    for (const session of [rejected, bare]) expect(treeOf(session)).toEqual(FILES)
  })
})

describe('services that DSH 0.2 adds', () => {
  it('follows a working folder that moves, but not out of the sandbox', async () => {
    const session = await scratchSession(
      { ...FILES, 'sub/c.js': 'moved\n' },
      { config, sandbox: 'workspace-write' },
    )
    let folder = join(session.root, 'sub')
    session.ctx.provide('workingDirectory', { ensure: async () => folder })
    expect((await session.call('glob', { pattern: '*.js' })).value.paths).toEqual(['c.js'])

    folder = join(session.base, 'elsewhere')
    mkdirSync(folder)
    const create = { action: 'create', path: 'x.js', content: '', reason }
    expect(await session.refusal('ff_file', create)).toContain('FS_SANDBOX_DENIED')
  })

  it('runs code under a sandbox that answers with a promise', async () => {
    const session = await scratchSession(FILES, { config, sandbox: 'read-only' })
    const provider = Object.getPrototypeOf(session.ctx.sandbox)
    const { confine } = provider
    const later = vi.spyOn(provider, 'confine').mockImplementation(async function (...args) {
      return confine.apply(this, args)
    })
    onTestFinished(() => later.mockRestore())
    approve(session)
    expect((await session.call('ff_edit', evaluate('spill'))).text).toMatch(
      /Read-only file system|PermissionError/,
    )
  })

  it('serves the page only to a browser that has signed in', async () => {
    const { ctx } = await scratchSession()
    const routes = new Map()
    const register = ({ path, handler }) => {
      routes.set(path, handler)
      return () => routes.delete(path)
    }
    ctx.provide('webServer', { register })
    ctx.provide('connection', {
      requestRejection: ({ headers }) => (headers.cookie ? undefined : 401),
    })
    const server = createServer(await vi.waitUntil(() => routes.get('/forge-config'), 60_000))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => server.close())
    const url = `http://127.0.0.1:${server.address().port}/forge-config`
    expect((await fetch(url)).status).toBe(403)
    expect((await fetch(url, { headers: { cookie: 'signed=in' } })).status).toBe(200)
  })

  it('stands aside when the provider says that its files are elsewhere', async () => {
    const session = await scratchSession(FILES, { config })
    session.ctx.fs.processPathFromHostPath = () => undefined
    expect(await session.refusal('ff_grep', { pattern: 'one' })).toContain('another machine')
    expect((await session.call('grep', { pattern: 'one' })).value.matches).toHaveLength(1)
    await session.call('write', { file_path: 'new.js', content: '' })
    const status = await session.command('/forge-status')
    expect(status).toContain('grep: 1 handed back (the files are on another machine)')
    expect(status).toContain('write: 1 not recorded (REMOTE_FILES)')
  })
})
