import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { cachedDataVersionTag } from 'node:v8'
import * as fc from 'fast-check'
import { describe, expect, it, onTestFinished } from 'vitest'
import { createParser, MAX_SOURCE_BYTES } from '../src/index.ts'
import { bothParsers } from './support.ts'

const flagsAtStart = cachedDataVersionTag()
const parsers = bothParsers()

describe.each(parsers)('%s parser', (_, parser) => {
  const lines = async (path, text) =>
    (await parser.syntaxErrors({ path, text })).map(({ line }) => line)

  it.each([
    ['a.ts', 'const a = 1\nconst b = ;\n'],
    ['a.ts', '// 🛒\r\nfunction f() { return 1 +* 2 }\r\n'],
    ['a.js', 'let a\nlet b: number\n'],
    ['a.py', 'a = 1\ndef f(:\n    pass\n'],
    ['a.rs', 'fn f() {\n    let a = ;\n}\n'],
    ['a.go', 'package a\nfunc f() { a := }\n'],
    ['a.c', 'int f(void) {\n  g(1) h(2);\n}\n'],
    ['a.c', 'int a;\n#ifdef A'],
    ['a.java', 'class A {\n  int a = 1\n}\n'],
    ['a.json', '{\n  "a": 1 "b": 2\n}\n'],
    ['a.toml', 'a = 1\nb = = 2\n'],
    ['a.json', '[\n  1,]\n'],
    ['package.json', '{\n  // A comment.\n  "a": 1\n}\n'],
    ['a.py', 'a = 1\nclass A:\n'],
    ['a.py', 'a = 1\ndef f():\n# A comment.\nb = 1\n'],
    ['a.py', 'a = 1\n  b = 2\n'],
  ])('finds the error on line 2 of %s %j', async (path, text) => {
    expect((await lines(path, text))[0]).toBe(2)
  })

  it.each([
    ['a.js', 'const a = <b>{c}</b>\n'],
    ['a.js', 'if (done) return\nmodule.exports = 1\n'],
    ['a.d.ts', 'export const a: number\n'],
    ['A.TS', 'const a = <number>b\n'],
    ['a.json', '{"a": [1e+3, -0.5, "\\u00e9\\/", null]}'],
    ['tsconfig.json', '{\n  // A comment.\n  "a": [1,],\n}\n'],
    ['a.toml', '[a.b]\nc = [1, "d"]\ne = { f = 1979-05-27 }\n'],
    ['a.py', ''],
    ['a.py', 'if a:  # b:\n\tc = (1,\n 2) + \\\n  3\n\n  # d\n\t"""e:\nf"""\nelse: pass\n'],
  ])('accepts %s %j', async (path, text) => {
    expect(await lines(path, text)).toEqual([])
  })

  it('finds indentation that Python refuses', async () => {
    expect(await lines('a.py', 'if a:\n    b = 1\n  c = 2\n')).toEqual([3])
    expect(await lines('a.py', 'if a:\n        b = 1\n\tc = 2\n')).toEqual([3])
  })

  it.each([
    ['a.rb', 'class A', 'private def hidden; end', 'end'],
    ['a.rb', 'class A', 'SQL = <<~END.strip # Why.\n    select 1\n  END', 'end'],
    ['a.kt', 'class A {', 'var size: Int\n    get() = 1\n    // Why.\n    set(to) {}', '}'],
  ])(
    'spans the parts that the grammar puts outside, in %s: %j %j',
    async (path, head, member, end) => {
      const text = `${head}\n  ${member}\n${end}\n`
      const [, { from, to }] = (await parser.outline({ path, text })).symbols

      expect(text.slice(from, to)).toBe(member)
    },
  )

  it('keeps the whole symbols of a half-typed file, and marks the broken one', async () => {
    const text = 'function a() {}\nfunction b() { if (x }\nfunction c() {}\n'
    const { symbols, errors } = await parser.outline({ path: 'a.ts', text })

    expect(errors[0].line).toBe(2)
    expect(symbols.filter(({ clean }) => clean).map(({ name }) => name)).toEqual(['a', 'c'])
  })

  it.each([
    ['a.js', 20_000],
    ['a.ts', 100_000],
    ['a.py', 20_000],
    ['a.c', 20_000],
  ])('answers for %s with brackets %i deep', async (path, depth) => {
    const text = `${path === 'a.c' ? 'int' : path === 'a.py' ? '' : 'let'} deep = ${'('.repeat(depth)}1${')'.repeat(depth)};`
    const { symbols, errors } = await parser.outline({ path, text: text.trim() })

    expect(symbols.map(({ name }) => name)).toEqual(['deep'])
    expect(errors).toEqual([])
  })

  it('refuses declarations nested without end, an oversized text and an unknown file type', async () => {
    const refusal = (path, text) => parser.outline({ path, text }).catch(({ code }) => code)

    expect(await refusal('a.js', 'function a() {'.repeat(300) + '}'.repeat(300))).toBe(
      'TOO_COMPLEX',
    )
    expect(await refusal('a.js', ' '.repeat(MAX_SOURCE_BYTES + 1))).toBe('SOURCE_TOO_LARGE')
    expect(await refusal('a.txt', '')).toBe('UNSUPPORTED_LANGUAGE')
  })

  it('outlines a bundle on one line', async () => {
    const text = Array.from({ length: 5000 }, (_, index) => `function f${index}(a){return a}`).join(
      '',
    )
    const { symbols } = await parser.outline({ path: 'a.min.js', text })

    expect(symbols).toHaveLength(5000)
    expect(symbols.at(-1)).toMatchObject({
      name: 'f4999',
      startLine: 1,
      signature: 'function f4999(a)',
    })
  })
})

it('gives spans within the text, the same from both parsers, wherever a file is cut', async () => {
  const names = [
    'shop.ts',
    'shop.js',
    'shop.py',
    'shop.rs',
    'shop.go',
    'shop.c',
    'shop.cpp',
    'Shop.java',
    'Shop.cs',
    'shop.lua',
  ]
  const cut = fc.record({ path: fc.constantFrom(...names), at: fc.nat(900), length: fc.nat(200) })
  const law = fc.asyncProperty(cut, async ({ path, at, length }) => {
    const whole = readFileSync(join(import.meta.dirname, 'fixtures', path), 'utf8')
    const text = whole.slice(0, at) + whole.slice(at + length)
    const [native, wasm] = await Promise.all(
      parsers.map(([, parser]) => parser.outline({ path, text })),
    )

    expect(wasm).toEqual(native)
    for (const { from, to, nameFrom, commentFrom = from } of native.symbols) {
      const order = [0, commentFrom, from, nameFrom, to, text.length]
      expect(order).toEqual(order.toSorted((a, b) => a - b))
    }
  })
  await fc.assert(law, { seed: 6, numRuns: 300 })
})

it('outlives the Swift grammar, and sets no V8 flag in the host', async () => {
  const text = readFileSync(join(import.meta.dirname, 'fixtures/shop.swift'), 'utf8').repeat(100)
  const [[, parser]] = parsers

  expect((await parser.outline({ path: 'a.swift', text })).symbols).toHaveLength(1400)
  expect(cachedDataVersionTag()).toBe(flagsAtStart)
})

it('names the grammar that is missing from grammarDir', async () => {
  const grammarDir = mkdtempSync(join(tmpdir(), 'forge-'))
  onTestFinished(() => rmSync(grammarDir, { recursive: true }))
  await using parser = createParser({ native: { enabled: false }, grammarDir, workers: 0 })

  await expect(parser.outline({ path: 'a.py', text: '' })).rejects.toMatchObject({
    code: 'GRAMMAR_UNAVAILABLE',
    message: `the grammar ${join(grammarDir, 'tree-sitter-python.wasm')} is missing`,
  })
})
