import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { ToolError } from '../../src/core/error.ts'
import { evalWorkspace } from './support.ts'

const TOOLS = new URL('../../src/index.ts', import.meta.url).href
const TOUCH = `import fs from 'node:fs'\nfs.writeFileSync('ran', '')\nexport const variable = () => process.env.FROM_HOST`

describe('leave to run code', () => {
  it('is not given by default', async () => {
    const workspace = evalWorkspace({ 'a.mjs': TOUCH })
    const result = await workspace
      .open({ allowEval: false })
      .call('ff_edit', { action: 'eval', path: 'a.mjs', sourceSymbol: 'variable' })
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining('--allow-eval') })
    expect(existsSync(join(workspace.root, 'ran'))).toBe(false)
  })

  it('runs the command that the host returns, and shows the host any setup code', async () => {
    const workspace = evalWorkspace({ 'a.mjs': TOUCH })
    const authorizeCommand = vi.fn(async (command) => ({ ...command, env: { FROM_HOST: 'yes' } }))
    const host = { actor: 'a', authorizeCommand }
    expect((await workspace.run('a.mjs', 'variable', { setup: 'return []' }, { host })).text).toBe(
      'returned "yes"',
    )
    expect(authorizeCommand.mock.calls[0][1]).toBe('Run variable in a.mjs\nsetup: return []')
  })

  it('runs nothing when the host refuses, has no sandbox, or the file changes meanwhile', async () => {
    const workspace = evalWorkspace({ 'a.mjs': TOUCH })
    const under = (authorizeCommand) => ({ host: { actor: 'a', authorizeCommand } })
    const failing = (code) => under(() => Promise.reject(new ToolError(code, 'No.')))
    const swapping = under(async (command) => {
      workspace.write('a.mjs', `${TOUCH}\n`)
      return command
    })
    expect((await workspace.refuse('a.mjs', 'variable', {}, failing('DENIED'))).code).toBe('DENIED')
    expect(
      (await workspace.run('a.mjs', 'variable', {}, failing('SANDBOX_UNAVAILABLE'))).status,
    ).toBe('sandbox_unavailable')
    expect((await workspace.run('a.mjs', 'variable', {}, swapping)).status).toBe('source_changed')
    expect(existsSync(join(workspace.root, 'ran'))).toBe(false)
  })

  it('reports a runtime that cannot be started', async () => {
    const workspace = evalWorkspace({ 'a.mjs': TOUCH })
    const result = await workspace.run('a.mjs', 'variable', {
      runtime: join(workspace.root, 'none'),
    })
    expect(result).toMatchObject({
      status: 'process_failed',
      message: expect.stringContaining('ENOENT'),
    })
  })
})

describe('ending a run', () => {
  const SPAWNER = `import { spawn } from 'node:child_process'
export function spin(port) {
  spawn(process.execPath, ['-e', 'require("net").connect(' + port + ', "127.0.0.1")'], { detached: true, stdio: 'inherit' })
  console.log('started')
  for (;;);
}`

  /** A detached grandchild lives for as long as its connection does. */
  async function lifeline() {
    const server = createServer().listen(0, '127.0.0.1')
    onTestFinished(() => server.close())
    await once(server, 'listening')
    const connected = once(server, 'connection')
    const ended = connected.then(([socket]) => once(socket.resume(), 'close'))
    return { args: `[${server.address().port}]`, connected, ended }
  }

  it('ends a detached grandchild at the time limit', async () => {
    const workspace = evalWorkspace({ 'a.mjs': SPAWNER })
    const { args, connected, ended } = await lifeline()
    // The limit expires when the grandchild is known to run, however slow the machine is.
    const limit = new AbortController()
    const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(limit.signal)
    onTestFinished(() => timeout.mockRestore())
    connected.then(() => limit.abort())
    expect(await workspace.run('a.mjs', 'spin', { args })).toMatchObject({
      status: 'timeout',
      evidenceComplete: false,
    })
    await ended
  })

  it('does the same on cancellation', async () => {
    const workspace = evalWorkspace({ 'a.mjs': SPAWNER })
    const { args, connected, ended } = await lifeline()
    const caller = new AbortController()
    connected.then(() => caller.abort())
    expect(
      (await workspace.refuse('a.mjs', 'spin', { args }, { signal: caller.signal })).code,
    ).toBe('CANCELLED')
    await ended
  })

  it('does the same when Forge itself is interrupted', async () => {
    assume('posix')
    const { root, dataDir } = evalWorkspace({ 'a.mjs': SPAWNER })
    const { args, connected, ended } = await lifeline()
    const call = { action: 'eval', path: 'a.mjs', sourceSymbol: 'spin', args, timeoutMs: 110_000 }
    const script = `const { Forge, readSettings } = await import(${JSON.stringify(TOOLS)})
const settings = readSettings({}, ${JSON.stringify({ dataDir, allowEval: true })})
await new Forge({ root: '.', settings }).call('ff_edit', ${JSON.stringify(call)})`
    writeFileSync(join(root, 'host.mjs'), script)
    const host = spawn(process.execPath, ['--conditions=forge-source', 'host.mjs'], { cwd: root })
    await connected
    host.kill('SIGINT')
    expect(await once(host, 'exit')).toEqual([null, 'SIGINT'])
    await ended
  })

  it('times out on a promise that never settles', async () => {
    const workspace = evalWorkspace({ 'a.mjs': 'export const wait = () => new Promise(() => {})' })
    expect((await workspace.run('a.mjs', 'wait', { timeoutMs: 300 })).status).toBe('timeout')
  })
})

describe('evidence', () => {
  const TALKER = { 'a.mjs': 'export function talk(n) { console.log("é😀".repeat(n)); return n }' }

  it('pages a large result after a restart, for its own session only', async () => {
    const workspace = evalWorkspace(TALKER)
    const run = await workspace.run('a.mjs', 'talk', { args: '[5000]' })
    expect(run).toMatchObject({ resultComplete: false, evidenceComplete: true })
    expect(run.preview.length).toBeLessThanOrEqual(320)

    const later = workspace.open()
    const read = (offset, options) =>
      later.call('ff_edit', { action: 'eval', resultId: run.resultId, offset }, options)
    let joined = ''
    for (let offset = 0; offset !== undefined; ) {
      const { evaluation } = (await read(offset)).value
      joined += evaluation.text
      offset = evaluation.nextOffset
    }
    expect(JSON.parse(joined)).toMatchObject({
      value: { value: 5000 },
      stdout: `${'é😀'.repeat(5000)}\n`,
    })
    expect((await read(0, { host: { actor: 'another' } })).code).toBe('EVIDENCE_UNAVAILABLE')
  })

  it('keeps the result when logs are cut, and says that they were', async () => {
    const workspace = evalWorkspace(TALKER)
    const run = await workspace.run('a.mjs', 'talk', { args: '[2000000]' })
    expect(run).toMatchObject({ status: 'returned', evidenceComplete: false })
    expect(run.evidenceBytes).toBeLessThan(1.1 * 2 ** 20)
  })

  it('keeps 16 runs for 30 minutes', async () => {
    const workspace = evalWorkspace(TALKER)
    const ids = []
    for (let run = 0; run < 17; run++) {
      ids.push(
        (await workspace.run('a.mjs', 'talk', { runtime: join(workspace.root, 'none') })).resultId,
      )
    }
    const isKept = async (resultId) =>
      !(await workspace.forge.call('ff_edit', { action: 'eval', resultId })).isError
    expect([await isKept(ids[0]), await isKept(ids[1]), await isKept('../x')]).toEqual([
      false,
      true,
      false,
    ])
    const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 30 * 60_000 + 1000)
    onTestFinished(() => now.mockRestore())
    expect(await isKept(ids[16])).toBe(false)
  })
})
