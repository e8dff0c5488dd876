import { execFile } from 'node:child_process'
import { cpSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Link, statusOf, stop } from '../src/index.ts'

function scratchLink({ idleMs = 60_000, build = 'test' } = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'forge-daemon-')))
  const place = { folder, dataDir: join(folder, 'data') }
  const args = [join(import.meta.dirname, 'service.mjs'), folder, place.dataDir, `${idleMs}`]
  const link = new Link({ ...place, build, program: () => ({ args }), startWaitMs: 30_000 })
  onTestFinished(async () => {
    link.close()
    await stop(place)
    rmSync(folder, { recursive: true })
  })
  return { link, place }
}

it('ends when it is idle, and the next question starts another', async () => {
  const { link, place } = scratchLink({ idleMs: 500 })
  const first = await link.ask(0)

  await vi.waitFor(async () => expect(await statusOf(place)).toBe('absent'), { timeout: 30_000 })

  await vi.waitFor(async () => expect(await link.ask(0)).toBeDefined(), { timeout: 30_000 })
  expect(await link.ask(0)).not.toEqual(first)
})

it('declines the questions of another build, and stays', async () => {
  const { link, place } = scratchLink({ build: 'other' })

  expect(await link.ask(0)).toBeUndefined()
  expect(await statusOf(place)).toMatchObject({ build: 'test' })
})

it('is waited for while it works on a call, though that keeps it silent', async () => {
  assume('posix')
  const [asked, commanded] = [scratchLink(), scratchLink()]
  const pids = await Promise.all([asked, commanded].map(({ link }) => link.ask(0)))
  const { folder, dataDir } = commanded.place
  const client = join(folder, 'runtime/forge-client')
  cpSync(join(import.meta.dirname, '../../native/dist/runtime/forge-client'), client)
  writeFileSync(join(folder, 'build-id'), 'test')

  const [reply, { stdout }] = await Promise.all([
    asked.link.ask(5000),
    promisify(execFile)(client, ['5000'], { cwd: folder, env: { FORGE_DATA_DIR: dataDir } }),
  ])

  expect([reply, { answer: Number(stdout) }]).toEqual(pids)
})

it('rejects a question that is cancelled, and answers the next', async () => {
  const { link } = scratchLink()
  const reply = await link.ask(0)

  await expect(link.ask(300, AbortSignal.timeout(20))).rejects.toThrow()
  expect(await link.ask(0)).toEqual(reply)
})
