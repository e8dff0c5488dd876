// Undo as its users meet it: over MCP without hooks, with hooks, and from the command line.

import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { scratchProgram } from './support.ts'

async function agentOf(folder) {
  const client = await folder.connect()
  await client.listTools()
  return async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text
}

it('refuses latest over MCP after a change by the shell, and undoes both through batch 0', async () => {
  assume('posix')
  const folder = scratchProgram({ 'a.txt': 'one\n', 'b.txt': 'one\n' })
  const call = await agentOf(folder)
  await call('ff_edit', { path: 'a.txt', find: 'one', replaceWith: 'two', reason: 'edit' })
  execFileSync('sed', ['-i.bak', 's/one/two/', 'b.txt'], { cwd: folder.root })

  const refusal = await call('ff_rollback', { latest: true, dryRun: false, reason: 'undo' })
  expect(refusal).toMatch(/b2 .*b\.txt.*; b1 .*a\.txt.*Nothing was written/)

  const [, planId] = /"planId":"(\w+)"/.exec(await call('ff_rollback', { throughBatch: 0 }))
  await call('ff_rollback', { throughBatch: 0, planId, dryRun: false, reason: 'undo' })
  expect([folder.read('a.txt'), folder.read('b.txt'), readdirSync(folder.root).length]).toEqual([
    'one\n',
    'one\n',
    2,
  ])
})

it('gives each of two agents its own latest', async () => {
  const folder = scratchProgram({ a: 'one\n', b: 'one\n' })
  const agents = [await agentOf(folder), await agentOf(folder)]
  for (const [index, path] of ['a', 'b'].entries()) {
    await agents[index]('ff_edit', { path, find: 'one', replaceWith: 'two', reason: 'edit' })
  }
  await agents[0]('ff_rollback', {
    latest: true,
    turn: '',
    session: false,
    throughBatch: 0,
    dryRun: false,
    reason: 'undo',
  })
  expect([folder.read('a'), folder.read('b')]).toEqual(['one\n', 'two\n'])
})

it('covers the repository from a subfolder, and gives a net patch that Git takes back', () => {
  assume('posix')
  const cart =
    'export class Cart {\n  total() {\n    return 1\n  }\n\n  size() {\n    return 0\n  }\n}\n'
  const folder = scratchProgram({ 'src/cart.ts': cart, 'top.txt': 'top\n', 'same.txt': 'same\n' })
  execFileSync('git', ['init', '--quiet'], { cwd: folder.root })
  const inside = (...args) => folder.run(args, { cwd: join(folder.root, 'src') })
  inside('run', '--', 'sh', '-c', 'rm ../top.txt; mv ../same.txt .')
  inside('edit', 'cart.ts', '--find', 'return 1', '--replace-with', 'return 2')
  inside('run', '--', 'mv', 'cart.ts', 'basket.ts')
  inside('edit', 'basket.ts', '--find', 'return 0', '--replace-with', 'return 3')

  const batchesOf = (symbol) =>
    JSON.parse(inside('log', '--symbol', symbol, '--json').stdout).items.map((item) => item.batch)
  expect([batchesOf('basket.ts#Cart.total'), batchesOf('basket.ts#size')]).toEqual([[2], [4]])

  const { stdout } = inside('diff', '--since', '0')
  expect(stdout).toContain(
    '3 files, +2 -3, in 4 batches.\nrenamed src/cart.ts -> src/basket.ts +2 -2\n',
  )
  execFileSync('git', ['apply', '--reverse'], { cwd: folder.root, input: stdout })
  expect(['src/cart.ts', 'top.txt', 'same.txt'].map(folder.read)).toEqual([cart, 'top\n', 'same\n'])
})

it('exits 1 and keeps the only copy when a file cannot be brought back', () => {
  assume('posix')
  const folder = scratchProgram({ 'big.log': '' })
  truncateSync(join(folder.root, 'big.log'), 65 * 2 ** 20)
  folder.run(['run', '--', 'sh', '-c', 'rm big.log; echo packed > big.log.gz'])
  expect(folder.run(['undo', '--yes'])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Partly undone.*big\.log\.gz, big\.log/),
  })
  expect(existsSync(join(folder.root, 'big.log.gz'))).toBe(true)
})

it('shows a conflict’s lines, undoes the other files in one step, and marks that in the log', () => {
  assume('posix')
  const folder = scratchProgram({ a: '1\n', b: '1\n' })
  folder.run(['run', '--', 'sh', '-c', 'echo 2 > a; echo 2 > b'])
  folder.run(['edit', 'a', '--find', '2', '--replace-with', 'three', '-m', 'Spell it'])
  expect(folder.run(['undo', '1', '--yes'])).toMatchObject({
    stdout: expect.stringMatching(/b2 by cli: Spell it.*\n +1\| three/),
    stderr: expect.stringContaining('--skip-conflicts'),
  })
  folder.run(['undo', '1', '--yes', '--skip-conflicts'])
  expect([folder.read('a'), folder.read('b')]).toEqual(['three\n', '1\n'])
  expect(folder.run(['log']).stdout).toMatch(/^b1 .*partly undone by b3/m)
})

it('purges the caches of a subfolder too', () => {
  const folder = scratchProgram({
    '.git/HEAD': '',
    'src/key.ts': 'export const token = "sk-4567"\n',
    'src/other.ts': '',
  })
  const holdsToken = () =>
    readdirSync(folder.dataDir, { recursive: true, withFileTypes: true }).some(
      (entry) =>
        entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes('sk-4567'),
    )
  folder.run(['def', 'token'], { cwd: join(folder.root, 'src') })
  rmSync(join(folder.root, 'src/key.ts'))
  expect(holdsToken()).toBe(true)
  folder.run(['status', 'purge', 'confirm=yes'])
  expect(holdsToken()).toBe(false)
})

it('says that a second undo is a redo', () => {
  const folder = scratchProgram({ a: 'one\n' })
  folder.run(['edit', 'a', '--find', 'one', '--replace-with', 'two'])
  const [first, second] = [0, 1].map(() => folder.run(['undo', '--yes']).stdout)
  expect([first, second].map((text) => text.includes('this is a redo'))).toEqual([false, true])
})
