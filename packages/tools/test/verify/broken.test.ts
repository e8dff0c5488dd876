import { setTimeout } from 'node:timers/promises'
import { Code } from '@forge/code'
import { expect, it, onTestFinished, vi } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const barrel = {
  'impl.ts': 'export function a(n: number) {}\n',
  'index.ts': "export { a } from './impl.ts'\n",
  'app.ts': "import { a } from './index.ts'\na(1)\n",
}
const editor =
  ({ call }) =>
  (path, find, replaceWith, options?) =>
    call('ff_edit', { path, find, replaceWith, reason: 'r' }, options)
const verify = { action: 'verify' }

it('tells of a broken import unasked, once', async () => {
  const project = scratchWorkspace(barrel)
  const edit = editor(project)
  let told = (await edit('app.ts', './index.ts', './nope.ts')).text
  // On a busy machine it comes with a later result.
  await vi.waitFor(
    async () => {
      told += (await project.call('ff_read', { path: 'impl.ts' })).text
      expect(told).toMatch(
        /(?:Newly broken|also broke):\n {2}app\.ts:1 "\.\/nope\.ts" resolves to no file/,
      )
    },
    { timeout: 60_000 },
  )
  expect((await edit('app.ts', 'a(1)', 'a(3)')).text).not.toContain('nope')
})

it('finds what two edits broke between them, and never passes what it did not look at', async () => {
  const project = scratchWorkspace(barrel)
  const edit = editor(project)
  expect((await project.call('ff_edit', verify)).value.status).toBe('not_run')
  await edit('impl.ts', 'function a', 'function b')
  await edit('index.ts', '{ a }', '{ b }')
  expect((await project.call('ff_edit', verify)).text).toMatch(/^verify failed.*\nnew app\.ts:1 /)
  await edit('app.ts', '{ a }', '{ b as a }')
  const { value, text } = await project.call('ff_edit', verify)
  expect([value.status, text]).toEqual(['partial', expect.stringContaining('types not_run')])
})

it('finds the neighbours of a class that left its package, and a method that is gone', async () => {
  const project = scratchWorkspace({
    'p/Lim.java': 'package p;\npublic class Lim { public static int f() { return 1; } }\n',
    'p/User.java': 'package p;\nclass User { int g() { return Lim.f(); } }\n',
  })
  const edit = editor(project)
  await edit('p/Lim.java', 'int f()', 'int h()')
  expect((await project.call('ff_edit', verify)).text).toContain(
    'new p/User.java:2 import_export_missing: Lim no longer has f',
  )
  await edit('p/Lim.java', 'int h()', 'int f()')
  await edit('p/Lim.java', 'package p;', 'package p.q;')
  expect((await project.call('ff_edit', verify)).text).toContain('new p/User.java:2')
})

it('checks the files that take a new export without spelling it', async () => {
  const project = scratchWorkspace(
    {
      'a.ts': 'export const one = 1\n',
      'b.ts': "export const two = 'two'\n",
      'index.ts': "export * from './a.ts'\nexport * from './b.ts'\n",
      'table.ts': "import * as a from './a.ts'\nexport const all: Record<string, number> = a\n",
    },
    { types: true },
  )
  await editor(project)('a.ts', '= 1', "= 1\nexport const two = ''")
  const { text } = await project.call('ff_edit', verify)
  expect(text).toContain('new index.ts:2 type_error')
  expect(text).toContain('new table.ts:2 type_error')
})

it('checks types, for each session from its own start, and sees what other programs wrote', async () => {
  const project = scratchWorkspace(barrel, { types: true })
  const edit = editor(project)
  const [first, second] = [{ host: { actor: 'first' } }, { host: { actor: 'second' } }]
  await edit('impl.ts', 'n: number', 'n: string', first)
  await edit('app.ts', 'a(1)', 'a(1) // soon', second)
  expect((await project.call('ff_edit', verify, first)).text).toMatch(
    /failed.*\nnew app\.ts:2 type_error/,
  )
  expect((await project.call('ff_edit', verify, second)).value.status).toBe('passed')
  project.write('index.ts', "export { a } from './impl.ts'\nmissing()\n")
  expect((await project.call('ff_edit', verify, second)).text).toMatch(
    /partial.*\nunknown index\.ts:2/,
  )
})

it('tells a slow check with the next result of that session alone', async () => {
  const users = Array.from({ length: 25 }, (_, index) => [
    `u${index}.ts`,
    'export const n: number = 1\n',
  ])
  const project = scratchWorkspace(Object.fromEntries(users), { types: true })
  const replace = { action: 'replace', path: '.', find: '= 1', replaceWith: '= "1"', reason: 'r' }
  expect((await project.call('ff_refactor', replace)).text).toContain('Still checking')
  const read = async (actor?) =>
    (await project.call('ff_read', { path: 'u0.ts' }, actor && { host: { actor } })).text
  await vi.waitFor(
    async () => {
      expect(await read('other')).not.toContain('broke')
      expect(await read()).toMatch(
        /^Batch 1 also broke:\n {2}(u\d+\.ts:1,? ){10}Type 'string'.*\+\d+ more in \d+ files\n/s,
      )
    },
    { timeout: 60_000, interval: 200 },
  )
  expect(await read()).not.toContain('broke')
})

it.each([
  ['a.js', "import { f } from './b.js'\n", 'f()\n', { 'b.js': 'export function f() {}\n' }],
  ['a.js', "const { f } = require('./b')\n", 'f()\n', { 'b.js': 'exports.f = () => {}\n' }],
  ['a.py', 'from b import f\n', 'f()\n', { 'b.py': 'def f(): pass\n' }],
])('tells with no server that %s uses what it no longer imports', async (file, line, use, rest) => {
  const project = scratchWorkspace({ [file]: line + use, ...rest })
  await editor(project)(file, line, '')
  expect((await project.call('ff_edit', verify)).text).toMatch(/^new a\.\w+:1 .*\bf\b/m)
})

it('blames no dropped import of a global, or of a name that only a key or a local has', async () => {
  const line = "import { URL, parse } from 'node:url'\n"
  const project = scratchWorkspace({
    'a.js': `${line}export const a = (b) => [new URL(b), { parse: b.parse }, (parse) => parse]\n`,
  })
  await editor(project)('a.js', line, '')
  expect((await project.call('ff_edit', verify)).text).toContain('imports passed')
})

it.each([
  ['not_run', 'a.js', '', {}],
  ['not_run', 'a.ts', '// @ts-nocheck\n', {}],
  ['passed', 'a.js', '// @ts-check\n', {}],
  ['passed', 'a.js', '', { 'jsconfig.json': '{"compilerOptions": {"checkJs": true}}' }],
])('says that types %s in %s after %j with %j', async (status, file, head, rest) => {
  const files = { [file]: `${head}export const a = 1\n`, ...rest }
  const project = scratchWorkspace(files, { types: true })
  await editor(project)(file, '= 1', '= 2')
  expect((await project.call('ff_edit', verify)).text).toContain(`types ${status}`)
})

it('waits past its second for imports, where nothing can be told later', async () => {
  const project = scratchWorkspace(barrel, { resident: false })
  const { problems } = Code.prototype
  const slow = vi.spyOn(Code.prototype, 'problems').mockImplementation(async function (...args) {
    await setTimeout(1100)
    return problems.apply(this, args)
  })
  onTestFinished(() => slow.mockRestore())
  expect((await editor(project)('impl.ts', 'export ', '')).text).toContain('does not export a')
})

it('tells what an undo breaks of the work that came after', async () => {
  const project = scratchWorkspace({ 'impl.ts': 'export function a() {}\n' }, { resident: false })
  const renamed = await editor(project)('impl.ts', 'function a', 'function b')
  await project.write('app.ts', "import { b } from './impl.ts'\nb()\n")

  const undo = { batch: renamed.value.batch, dryRun: false, reason: 'r' }
  const { text } = await project.call('ff_rollback', undo)
  expect(text).toContain('Newly broken:\n  app.ts:1 impl.ts does not export b')
})
