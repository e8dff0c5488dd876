import { createParser } from '@forge/symbols'
import * as fc from 'fast-check'
import { Visitor } from 'oxc-parser'
import { expect, it } from 'vitest'
import { extract } from '../../src/languages/javascript/extract.ts'
import { parseScript } from '../../src/languages/javascript/parse.ts'
import { skim } from '../../src/languages/javascript/skim.ts'
import { readersFor } from '../../src/languages/javascript/tree.ts'
import { lineFinder } from '../../src/text.ts'
import { graphOf, linksOf } from './support.ts'

const parser = createParser()
const byAddon = (text, syntax = 'ts') => skim(parser, { text, syntax })

const COMMON_JS = [
  "const a = require('a'), { b, c: d = 1, ['e']: e, ...rest } = require(`b`), f = require('c').f",
  "const g = require('a')['g'], h = require('a')[h]; require(name) // require('no')",
  "module.exports = { a, 'b': function c() {}, [d]: 1, e: class F {}, ...require('g') }",
  "module.exports = { a() {}, get b() {}, async *c() { require('d') } }",
  "exports.a = exports.b = void 0; exports['c'] = c; module['exports'].d = require('d')",
  "'é€😀'; function load(exports, a = require('a')) { return () => require('b') }",
  "const all = [1, , require('a'), [2, require('b')], ...rest, 'require(3)']",
  "class Lazy { x = 1; one() {} two() { skip(); return require('a') } static { require('b') } }",
  "const spread = [\n1,\n2,\nrequire('a'),\n3\n]",
  "require(['.', 'a'].join('/')); require(pick(function () { const a = 1; return a }))",
  "module.exports /* all */ = { a: require /* one */ ('a') }",
  "switch (x) { case 1: skip(); require('a'); default: skip() }",
]

const TOP_LEVEL = [
  "import a = require('a'); export {} from 'b'; export type {} from 'c'",
  "import d, * as all from 'd'; export { d, all }",
  "import { e as f, 'g h' as g, type T } from 'e'\nexport {\n  f as default,\n  g }",
  "import h, { h as i, type J } from 'h'; export { h, i as k, type J }",
  "import 'bare'; import {} from 'empty'",
  "export * from 'a'; export * as b from 'b'; export { default as c, d as e } from 'c'",
  'export const { one, two: [three] } = source; export interface Shape {}',
  "declare module 'augmented' { interface More { type: import('t').Name } }",
  "@Route({ load: () => import('page') }) export class Page { method() {} }",
  "async function show() { skip()\n  const { chart } = await import /* late */ ('chart') }",
  "/** Like import('not').this or require('that'). export = nothing */ const said = 'export = 1'",
  "new BrowserWindow({ webPreferences: { preload: 'p.js' } })",
  "import([base, name].join('/'))",
  'skip()',
  "import.meta.glob(['./a/*', '!./a/b', './c']); new URL('./w.js', import.meta.url)",
  "jest.mock('a', () => { skip() }); require.context('./c', false, /\\.js$/)",
]

it.each([...COMMON_JS, TOP_LEVEL[0]])('skims what the whole tree holds: %s', async (text) => {
  const { program } = parseScript(text, 'ts')
  const whole = { references: [], exports: [] }
  new Visitor(readersFor({ text, lineAt: lineFinder(text), program }, whole)).visit(program)
  expect(whole.references).not.toEqual([])
  for (const { references, exports = [] } of [extract(text, 'ts'), await byAddon(text)]) {
    expect({ references, exports }).toEqual(whole)
  }
})

it('reads any mix of statements alike with the addon and without', async () => {
  const statements = fc.shuffledSubarray([...COMMON_JS.map((text) => `{ ${text}\n}`), ...TOP_LEVEL])
  const header = fc.constantFrom('', '/// <reference path="types.d.ts" />\n', '#!/bin/node\n')
  const lineEnd = fc.constantFrom('\n', '\r\n', '\r', '\n\n')
  const agree = async (header, statements, lineEnd) => {
    const text = (header + statements.join('\n')).replaceAll('\n', lineEnd)
    const facts = extract(text, 'ts')
    expect(facts.errorLine).toBeUndefined()
    expect(await byAddon(text)).toEqual(facts)
  }
  await fc.assert(fc.asyncProperty(header, statements, lineEnd, agree), { seed: 1, numRuns: 200 })
})

it('follows an exported import to its source, whichever parser read it', async () => {
  const text = "export { a, b as c, type D }\nimport a, { a as b, type D } from 'x'"
  for (const { exports } of [extract(text, 'ts'), await byAddon(text)]) {
    expect(exports.map(({ name, from }) => `${name} ${from.imported}`)).toEqual([
      'a default',
      'c a',
      'D D',
    ])
  }
})

it('takes `export =` in a comment or a string for text', () => {
  expect(extract("export const a = 'export = 1' // export = 2", 'ts').esm).toBe(true)
  expect(extract("import a from 'a'\nexport = a", 'ts').esm).toBeUndefined()
})

it.each([
  ['a syntax error', "import 'a'\nlet x = ;"],
  ['deep nesting', `import 'a'; x = ${'['.repeat(600)}${']'.repeat(600)}`],
  ['a chain that only the tree nests', `import 'a'; x = ${'a + '.repeat(600)}1`],
  ['more tokens than a stack has room for', `import 'a'\n${'run(a.b)\n'.repeat(40_000)}`],
])('leaves a script with %s to the other parser', async (_, text) => {
  expect(await byAddon(text)).toBeUndefined()
  expect(linksOf(await graphOf({ 'main.ts': text }), 'main.ts')).toEqual(['1 a: external_package'])
})

it('finds a call in a branch that the lazy tree lacks, once', () => {
  const { references } = extract("require('a'); class B extends require('b') {}", 'ts')
  expect(references.map(({ spec }) => spec)).toEqual(['a', 'b'])
})

it('names the inner function after text that is not ASCII', async () => {
  const text = `'${'é'.repeat(28)}'; function a(one, two, three) { function b() { import('c') } }`
  for (const { references } of [extract(text, 'ts'), await byAddon(text)]) {
    expect(references).toMatchObject([{ spec: 'c', within: 'b' }])
  }
})
