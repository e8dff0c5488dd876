import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { filesBelow } from '@forge/source'
import { createParser } from '@forge/symbols'
import * as fc from 'fast-check'
import { expect, it, onTestFinished, vi } from 'vitest'
import { has } from '../../../../scripts/platforms/assume.ts'
import { linksOf, scratchIndex } from './support.ts'

const everything = (graph) =>
  graph.sources.map((path) => [path, linksOf(graph, path), graph.referrers(path)])

/** A stamp is trusted only once the file system's clock has moved on. */
const settle = () => setTimeout(50)

it('parses only changed files again, also after a restart', async () => {
  const parser = createParser()
  onTestFinished(() => parser.close())
  const query = vi.spyOn(parser, 'query')
  const { index, open, write } = scratchIndex(
    { 'a.py': 'import b', 'b.py': '', 'c.py': '' },
    { parser: async () => parser },
  )
  await settle()
  await index.current()
  write('b.py', 'import c')
  query.mockClear()

  const graph = await open().current()

  expect(query.mock.calls.map(([{ path }]) => path)).toEqual(['b.py'])
  expect([linksOf(graph, 'a.py'), linksOf(graph, 'b.py')]).toEqual([['1 b.py'], ['1 c.py']])
})

it('sees a change that keeps size and modification time', async () => {
  const { index, root, write } = scratchIndex({ 'main.js': "import './a'", 'a.js': '', 'b.js': '' })
  utimesSync(join(root, 'main.js'), 1000, 1000)
  await index.current()
  write('main.js', "import './b'")
  utimesSync(join(root, 'main.js'), 1000, 1000)
  expect(linksOf(await index.current(), 'main.js')).toEqual(['1 b.js'])
})

it('notices an ignored target come and go, although the change feed is silent', async () => {
  const files = {
    list: async () => ['main.ts'],
    changesSince: async () => ({ mark: '1', paths: [] }),
  }
  const { index, open, root, write } = scratchIndex({ 'main.ts': "import './gen'" }, { files })
  await settle()
  expect(linksOf(await index.current(), 'main.ts')).toEqual(['1 ./gen: missing_target'])
  write('gen.ts', '')
  expect(linksOf(await index.current(), 'main.ts')).toEqual(['1 gen.ts'])
  rmSync(join(root, 'gen.ts'))
  expect(linksOf(await open().current(), 'main.ts')).toEqual(['1 ./gen: missing_target'])
})

it('rebuilds a damaged cache, which only its owner can read', async () => {
  const { index, open, base } = scratchIndex({ 'main.js': "import './a'", 'a.js': '', 'b.js': '' })
  await settle()
  await index.current()
  const log = join(base, 'cache/javascript.log')
  writeFileSync(log, readFileSync(log, 'utf8').replace('"to":"a.js"', '"to":"b.js"'))

  expect(linksOf(await open().current(), 'main.js')).toEqual(['1 a.js'])
  if (has('posix')) expect(statSync(log).mode & 0o077).toBe(0)
})

it('shares one scan among concurrent queries, which cancel independently', async () => {
  const { index } = scratchIndex({ 'a.js': '' })
  const impatient = new AbortController()
  const queries = [index.current({ signal: impatient.signal }), index.current(), index.current()]
  impatient.abort(new Error('gave up'))

  await expect(queries[0]).rejects.toThrow('gave up')
  expect(await queries[1]).toBe(await queries[2])
})

it('gives the graph as it would be with other contents, and leaves the real one alone', async () => {
  const { index } = scratchIndex({ 'main.ts': "import './old'\nimport './new'", 'new.ts': '' })
  const now = await index.current()
  const before = await now.withContents(
    new Map([
      ['old.ts', Buffer.from("import './main'")],
      ['new.ts', null],
    ]),
  )

  expect(linksOf(before, 'main.ts')).toEqual(['1 old.ts', '2 ./new: missing_target'])
  expect(before.referrers('main.ts')).toEqual(['old.ts'])
  expect(everything(await index.current())).toEqual(everything(now))
})

it('equals a graph built from nothing after any sequence of changes and restarts', async () => {
  const scripts = [
    '',
    "import './a'",
    "import '@/a'",
    "import './lib/b'\nimport 'pkg'",
    "declare module 'pkg' {}",
    "import '../a'",
  ]
  const choices = {
    'main.ts': scripts,
    'a.ts': scripts,
    'a/index.ts': scripts,
    'lib/a.ts': scripts,
    'lib/b.ts': scripts,
    'package.json': ['{"workspaces": ["lib"]}', '{'],
    'lib/package.json': ['{"name": "pkg", "main": "b"}', '{"name": "pkg", "main": "a"}'],
    'tsconfig.json': ['./*', './lib/*'].map((to) =>
      JSON.stringify({ files: ['main.ts'], compilerOptions: { paths: { '@/*': [to] } } }),
    ),
    'x.c': ['#include "x.h"', '#include <x.h>'],
    'include/x.h': [''],
    'compile_commands.json': ['[{"directory": ".", "file": "x.c", "command": "cc -Iinclude"}]'],
  }
  const change = fc.oneof(
    ...Object.entries(choices).map(([path, texts]) =>
      fc.tuple(fc.constant(path), fc.constantFrom(...texts, null), fc.boolean()),
    ),
  )

  const later = Date.now() + 600_000
  const law = fc.asyncProperty(
    fc.array(change, { minLength: 15, maxLength: 30 }),
    async (changes) => {
      const { open, root, write } = scratchIndex({})
      const log = []
      const changesSince = async (mark) => ({
        mark: String(log.length),
        paths: mark && log.slice(Number(mark)),
      })
      const files = { ...filesBelow(root), changesSince }
      // With the clock ahead, every stamp is trusted at once, and only real invalidation is left.
      vi.spyOn(Date, 'now').mockReturnValue(later)
      let index = open({ files })
      for (const [path, text, restarts] of changes) {
        if (text !== null) write(path, text + ' '.repeat(log.length))
        else if (existsSync(join(root, path))) rmSync(join(root, path))
        log.push(path)
        if (restarts) index = open({ files })
        expect(everything(await index.current())).toEqual(
          everything(await open({ cacheDir: undefined }).current()),
        )
      }
    },
  )
  onTestFinished(() => vi.restoreAllMocks())
  await fc.assert(law, { seed: 7, numRuns: 12 })
})

it('is the same graph until a file changes, even one that the change feed leaves out', async () => {
  const { open, root, write } = scratchIndex({ 'main.ts': "import './built/deep/made'" })
  const changesSince = async (mark) => ({ mark: 'one', paths: mark && [] })
  const index = open({ files: { list: async () => ['main.ts'], changesSince } })
  await setTimeout(25)
  const first = await index.current()

  expect(await index.current()).toBe(first)
  write('built/deep/made.ts', '')
  const built = await index.current()
  expect(everything(built)).not.toEqual(everything(first))
  expect(await index.current()).toBe(built)
  rmSync(join(root, 'built/deep/made.ts'))
  expect(everything(await index.current())).toEqual(everything(first))
})

it('is incomplete when the file set could not enter a folder', async () => {
  const files = { list: async () => [], unreadable: () => [{ path: 'locked', reason: 'denied' }] }
  const { coverage } = await scratchIndex({}, { files }).index.current()
  expect(coverage).toMatchObject({ walkErrors: 1, incomplete: true })
})
