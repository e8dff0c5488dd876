import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { createParser, createSymbolIndex, MAX_SOURCE_BYTES } from '../src/index.ts'

const parser = createParser()

function scratch(files) {
  const root = mkdtempSync(join(tmpdir(), 'forge-'))
  const cacheDir = join(root, 'cache')
  mkdirSync(cacheDir)
  onTestFinished(() => rmSync(root, { recursive: true }))
  const write = (file, content) => writeFileSync(join(root, file), content)
  for (const [file, content] of Object.entries(files)) write(file, content)
  const open = (more = {}) =>
    createSymbolIndex({ root, files: Object.keys(files), parser, cacheDir, ...more })
  return { root, cacheDir, write, open }
}

/** Makes every file old enough for its stamp to be trusted. */
function aMinuteLater() {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 })
  onTestFinished(() => vi.useRealTimers())
}

const places = ({ definitions }) => definitions.map(({ file, startLine }) => `${file}:${startLine}`)

it('parses only the files that hold the name, and none again after a restart', async () => {
  const project = scratch({
    'a.h': 'int total(void);\n',
    'b.c': 'int total(void) { return 0; }\n',
    'c.c': 'int f(void) {\n\ttotal();\n\treturn total();\n}\n',
    'd.ts': 'const subtotal = 1\n',
  })

  const first = await project.open().definitions('total')
  const again = await project.open().definitions('total')

  expect(places(first)).toEqual(['b.c:1', 'a.h:1'])
  expect([first.coverage.parsed, again.coverage.parsed]).toEqual([3, 0])
  expect(again.definitions).toEqual(first.definitions)
})

it('parses a long file whole only if the statements around the name may declare it', async () => {
  const filler = Array.from(
    { length: 200 },
    (_, at) => `int f${at}(void) {\n\treturn ${at};\n}\n`,
  ).join('')
  const project = scratch({
    'declares.c': `${filler}struct task {\n\tint id;\n};\n${filler}`,
    'field.c': `${filler}struct queue {\n\tint size;\n\tint task;\n};\n`,
    'uses.c': `${filler}void run(struct task *one) {\n\tstart(one);\n}\n${filler}`,
  })

  const found = await project.open().definitions('task')

  expect(places(found)).toEqual(['declares.c:601', 'field.c:603'])
  expect(found.coverage).toMatchObject({ candidates: 3, parsed: 2, skipped: [] })
})

it('finds every symbol of every fixture by its qualified name', async () => {
  const root = join(import.meta.dirname, 'fixtures')
  for (const file of readdirSync(root).filter((name) => !name.endsWith('.txt'))) {
    const { symbols } = await parser.outline({
      path: file,
      text: readFileSync(join(root, file), 'utf8'),
    })
    for (const { qualifiedName, startLine } of symbols) {
      const index = createSymbolIndex({ root, files: [file], parser })
      expect(places(await index.definitions(qualifiedName)), qualifiedName).toContain(
        `${file}:${startLine}`,
      )
    }
  }
})

it.each([
  ['at once', () => undefined],
  ['much later', aMinuteLater],
])('sees a change of the same size and mtime, asked %s', async (_, wait) => {
  const project = scratch({ 'a.py': 'def one(): pass\n' })
  const file = join(project.root, 'a.py')
  utimesSync(file, 1000, 1000)
  const { ctimeMs } = statSync(file)
  wait()
  const index = project.open()
  expect(places(await index.definitions('one'))).toEqual(['a.py:1'])
  expect(places(await index.definitions('two'))).toEqual([])

  // Only the fake clock can make a file look settled within the tick in which it was written.
  do {
    project.write('a.py', 'def two(): pass\n')
    utimesSync(file, 1000, 1000)
  } while (vi.isFakeTimers() && statSync(file).ctimeMs === ctimeMs)

  for (const asked of [index, project.open()]) {
    expect(places(await asked.definitions('one'))).toEqual([])
    expect(places(await asked.definitions('two'))).toEqual(['a.py:1'])
  }
})

it('parses again when the cache is damaged or gone', async () => {
  const project = scratch({ 'a.py': 'def one(): pass\n' })
  aMinuteLater()
  await project.open().definitions('one')
  const entry = join(project.cacheDir, readdirSync(project.cacheDir)[0])

  for (const damage of [
    () => truncateSync(entry, statSync(entry).size - 9),
    () => rmSync(project.cacheDir, { recursive: true }),
  ]) {
    damage()
    expect(await project.open().definitions('one')).toMatchObject({
      definitions: [{ startLine: 1 }],
      coverage: { parsed: 1 },
    })
  }
})

it('preloads every file, and then what the change feed names', async () => {
  const project = scratch({ 'a.py': 'def one(): pass\n', 'b.py': 'def two(): pass\n' })
  const list = async () => ['a.py', 'b.py']
  const changesSince = async (mark) => ({ mark: 'next', paths: mark && ['a.py', 'b.py'] })
  const index = project.open({ files: { list, containing: list, changesSince } })
  await index.preload()
  expect(index.cachedFiles).toBe(2)

  project.write('a.py', 'def three(): pass\n')
  rmSync(join(project.root, 'b.py'))
  await index.preload()

  expect(index.cachedFiles).toBe(1)
  expect(await index.definitions('three')).toMatchObject({
    definitions: [{ file: 'a.py' }],
    coverage: { parsed: 0 },
  })
})

it('answers from a preloaded workspace without a search, yet sees what changed', async () => {
  const project = scratch({ 'a.py': 'def one(): pass\n', 'b.py': 'def two(): one()\n' })
  const listed = ['a.py', 'b.py']
  const changed = []
  const containing = vi.fn(async () => listed)
  const changesSince = async (mark) => ({
    mark: String(changed.length),
    paths: mark && changed.slice(Number(mark)),
  })
  const index = project.open({ files: { list: async () => listed, containing, changesSince } })
  await index.preload()
  expect(places(await index.definitions('one'))).toEqual(['a.py:1'])
  expect(containing).not.toHaveBeenCalled()

  project.write('b.py', '\ndef one(): pass\n')
  // a.py becomes ignored, and stays on the disk.
  changed.push('b.py', listed.shift())

  expect(places(await index.definitions('one'))).toEqual(['b.py:2'])
  await index.preload()
  expect(places(await index.definitions('one'))).toEqual(['b.py:2'])
  expect(containing).toHaveBeenCalledOnce()
})

it('finds a name that holds a dot, and a function behind parentheses or a cast', async () => {
  const index = scratch({
    'a.ts': [
      'class Cart { [Symbol.iterator]() {} }',
      'const load = (async () => {}) as unknown as Loader',
      'const { size = 1, ...others } = options',
    ].join('\n'),
  }).open()
  const kindOf = async (name) => (await index.definitions(name)).definitions.map(({ kind }) => kind)

  expect(await kindOf('Cart.[Symbol.iterator]')).toEqual(['method'])
  expect(await kindOf('load')).toEqual(['function'])
  expect([await kindOf('size'), await kindOf('others')]).toEqual([['variable'], ['variable']])
})

it('says what it had no time for and what it skipped, and can be cancelled', async () => {
  const index = scratch({
    'a.py': 'def one(): pass\n',
    'big.py': '#'.repeat(MAX_SOURCE_BYTES + 1),
  }).open()

  expect((await index.definitions('one', { timeoutMs: 0 })).coverage.unsearched).toBe(2)
  expect((await index.definitions('one')).coverage.skipped).toEqual([
    { file: 'big.py', reason: expect.stringContaining('8 MiB') },
  ])
  await expect(index.references('one', { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  })
})

it('reads UTF-16 and Latin-1 files', async () => {
  const utf16 = Buffer.from('\uFEFF// é\r\nclass Cart {}\r\n', 'utf16le')
  const files = {
    'le.cs': utf16,
    'be.cs': Buffer.from(utf16).swap16(),
    'latin.cs': Buffer.from('// é\nclass Cart {}', 'latin1'),
  }

  expect(places(await scratch(files).open().definitions('Cart'))).toEqual([
    'be.cs:2',
    'latin.cs:2',
    'le.cs:2',
  ])
})

it('leaves out the uses that belong to a namesake', async () => {
  const text =
    'class A:\n  def run(self): self.run()\nclass B:\n  def run(self): self.run()\nother.run()\n'
  const { references } = await scratch({ 'a.py': text }).open().references('A.run')

  expect(references).toMatchObject([
    { line: 2, col: 23, symbol: 'A.run', confidence: 'certain' },
    { line: 5, col: 7, confidence: 'candidate' },
  ])
})

it.each(['loadConfg', 'LoadConfig', 'load_config', 'Other.loadConfig', 'Other#loadConfig'])(
  'suggests loadConfig for %s',
  async (name) => {
    const index = scratch({
      'a.ts': 'function loadConfig() {}\nloadConfigs()\nfunction other() {}\n',
    }).open()

    expect(await index.suggest(name)).toEqual(['loadConfig'])
  },
)

it.each([false, true])(
  'names each file that holds the name and was not understood (preloaded: %s)',
  async (preloaded) => {
    const files = {
      'a.rb': 'def total; end\n',
      'view.erb': '<%= total %>',
      'other.erb': '<%= subtotal %>',
      'notes.md': '# total',
      tool: '#!/usr/bin/env python3\ndef total(): pass\n',
      'broken.go': 'package a\nfunc ( total() {\n',
    }
    const feed = {
      list: async () => Object.keys(files),
      changesSince: async (mark) => ({ mark: '1', paths: mark && [] }),
    }
    const index = scratch(files).open({ files: feed })
    if (preloaded) await index.preload()
    const skipped = ({ coverage }) => coverage.skipped.map(({ file }) => file)

    const found = await index.definitions('total')
    expect(places(found)).toEqual(['a.rb:1', 'tool:2'])
    expect(skipped(found)).toEqual(['broken.go', 'view.erb'])
    expect(skipped(await index.references('total'))).toEqual(['view.erb'])
  },
)

it.each([
  'static int\n  total(void)\n{\n}\n',
  'int a,\n  total(void);\n',
  '  #define total(a) a\n',
  '  static int /* all */\n  total(void)\n{\n}\n',
  '  static int __attribute__((cold))\n  total(void)\n{\n}\n',
  'struct total {\n  int a;\n};\n',
  'struct a {\n  int b;\n  int (*total)(void);\n};\n',
])('finds the declaration in %j among the calls of a long C file', async (declaration) => {
  const calls = 'void f(void) {\n\ttotal();\n\tif (total()) a = b->total;\n}\n'.repeat(60)
  const { open } = scratch({ 'a.c': declaration + calls, 'b.c': calls })

  expect((await open().definitions('total')).definitions.map(({ file }) => file)).toEqual(['a.c'])
})
