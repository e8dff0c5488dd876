import { subscribe } from 'node:diagnostics_channel'
import { readdirSync } from 'node:fs'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { scratchSession } from './support.ts'

const SOURCES = Object.fromEntries(
  Array.from({ length: 40 }, (_, n) => [
    `m${n}.js`,
    `import './m0.js'\nexport function shared() {}\n`,
  ]),
)

/** Opens all that the plugin can open. */
async function busySession(env) {
  const config = { surface: 'full' }
  const session = await scratchSession({ ...SOURCES, 'task.rb': 'def run; end\n' }, { config, env })
  await session.call('grep', { pattern: 'shared' })
  await session.call('glob', { pattern: '*.js' })
  await session.call('read', { file_path: 'm1.js#shared' })
  await session.call('write', { file_path: 'm1.js', content: '' })
  await session.call('ff_find', { pattern: 'm1' })
  await session.call('ff_symbols', { symbol: 'shared' })
  // Its grammar runs in a child process, with the addon too.
  await session.call('ff_symbols', { path: 'task.rb' })
  await session.call('ff_trace', { target: 'file:m0.js' })
  await session.call('ff_project', { action: 'create', name: 'Plan' })
  await session.command('/forge-attach')
  return session
}

const openDescriptors = () => readdirSync('/dev/fd').length

it.each([
  ['with the addon', {}],
  ['without it', { DSH_FORGE_INDEXER: 'off', DSH_FORGE_AST_WORKERS: '2' }],
])('releases every watcher, worker, process and database, %s', async (_name, env) => {
  assume('posix')
  const workers = []
  const children = []
  process.on('worker', (worker) => workers.push(worker))
  subscribe('child_process', (started) => children.push(started.process))
  const running = () => [
    ...workers.map(({ threadId }) => threadId).filter((id) => id !== -1),
    ...children
      .filter((child) => child.exitCode === null && !child.signalCode)
      .map(({ pid }) => pid),
  ]
  // Node keeps a few descriptors of its own from the first use of a child or a port.
  await (await busySession(env)).unload()
  await expect.poll(running, { timeout: 30_000 }).toEqual([])
  const before = openDescriptors()

  const session = await busySession(env)
  expect(openDescriptors()).toBeGreaterThan(before)
  expect(running()).not.toEqual([])
  await session.unload()

  await expect.poll(running, { timeout: 30_000 }).toEqual([])
  await expect.poll(openDescriptors, { timeout: 30_000 }).toBeLessThanOrEqual(before)
  expect(session.toolNames().filter((name) => name.startsWith('ff_'))).toEqual([])
  expect(await session.prompt()).not.toContain('ff_')
  expect((await session.call('grep', { pattern: 'shared' })).value.matches).toHaveLength(39)
})
