import { expect, it, onTestFinished, vi } from 'vitest'
import { Backend } from '../../../symbols/src/backend/backend.ts'
import { scratchWorkspace } from '../support.ts'

const files = {
  'store.ts': `export interface Store { save(): void }
export class Disk implements Store { save() { flush(); JSON.stringify(1) } }
export class Fast extends Disk { save() { super.save() } }
export function flush() {}
export function other() {}`,
  'index.ts': "export * from './store.ts'\nexport * from './app.ts'",
  'app.ts':
    "import { Disk } from './index.ts'\nexport function run(d: Disk) { d.save(); return d.save }",
  'lone.ts': 'export function flush() {}\nflush()',
  'far.test.ts': "import { run } from './index.ts'\nit('runs', () => { run(null) })",
  'near.test.ts': "import { Disk } from './index.ts'\nit('saves', () => new Disk().save())",
  'other.test.ts': "import { other } from './index.ts'\nit('is not reached', () => other())",
}
const ask = async (view, symbol, given = files) =>
  (await scratchWorkspace(given).call('ff_symbols', { view, symbol })).text

it('groups namesakes by definition, and takes one by its file', async () => {
  expect(await ask('references', 'flush')).toBe(`2 uses of flush: all certain, of 2 definitions
lone.ts#flush: 1
lone.ts
  2 flush()
store.ts#flush: 1
store.ts
  2 [Disk.save] ${files['store.ts'].split('\n')[1]}`)
  expect(await ask('references', 'lone.ts#flush')).not.toContain('store.ts')
  expect(await ask('callees', 'flush')).toBe(
    '2 symbols are called flush. Send one as symbol:\nlone.ts#flush\nstore.ts#flush',
  )
})

it('lists callers and callees', async () => {
  expect(await ask('callers', 'Disk.save')).toMatch(
    /^3 calls of Disk\.save: all certain\napp\.ts\n {2}2:34 \[run\]/,
  )
  expect(await ask('callees', 'Disk.save')).toBe(
    '1 callee of store.ts#Disk.save\nstore.ts:4 flush (called at 2)\nOutside the workspace: stringify.',
  )
})

it('lists what implements a type or a method, and only downwards', async () => {
  expect(await ask('implementations', 'Store')).toBe(
    '2 implementations of store.ts#Store\nstore.ts:2 Disk\nstore.ts:3 Fast',
  )
  expect(await ask('implementations', 'Disk.save')).toBe(
    '1 implementation of store.ts#Disk.save\nstore.ts:3 Fast.save',
  )
})

it('lists tests nearest first, and none that only share a barrel', async () => {
  expect(await ask('tests', 'Disk.save')).toBe(
    '2 tests of store.ts#Disk.save\nnear.test.ts\n  2 saves\nfar.test.ts\n  2 runs (through run)',
  )
})

it('opens a large answer with counts by file', async () => {
  const many = {
    'a.py': `def f(): pass\n${'f()\n'.repeat(20)}`,
    'b.py': `from a import f\n${'f()\n'.repeat(40)}`,
  }
  expect(await ask('references', 'f', many)).toMatch(
    /^61 uses of f: all certain\nIn 2 files: b\.py 41, a\.py 20\n/,
  )
})

it.each([
  ['a.ts', 'export function f(): number {\n  return 1\n}\n'],
  ['a.py', 'def f():\n    return 1\n'],
])('parses the old and the new text once each for a symbol edit of %s', async (path, text) => {
  const project = scratchWorkspace({ [path]: text })
  const parse = vi.spyOn(Backend.prototype, 'parse')
  onTestFinished(() => parse.mockRestore())
  const content = text.replace('1', '2')
  await project.call('ff_edit', { path, sourceSymbol: 'f', edit: 'replace', content, reason: 'r' })

  // A parse that is remembered comes back as the very same promise.
  const parses = new Map(
    parse.mock.results.map(({ value }, index) => [value, parse.mock.calls[index][1]]),
  )
  const ofThisFile = [...parses.values()].filter((parsed) => parsed[0] === text[0])
  expect(ofThisFile).toEqual([text, content])
})

it('spares a model the shared folder and needless columns, and gives a person both', async () => {
  const folder = 'src/main/resources/scripts/shop/'
  const { call } = scratchWorkspace({
    [`${folder}tax.ts`]: 'export function tax(n) {}\n',
    [`${folder}cart.ts`]: "import { tax } from './tax'\ntax(1)\n",
    [`${folder}pay/card.ts`]: "import { tax } from '../tax'\ntax(tax)\n",
    [`${folder}pay/cash.ts`]: "import { tax } from '../tax'\ntax(3)\n",
  })
  const args = { symbol: 'tax', view: 'callers' }
  expect((await call('ff_symbols', args)).text.split('\n').slice(1)).toEqual([
    `These paths are in ${folder}`,
    ...['cart.ts', '  2 tax(1)', 'pay/card.ts', '  2:1 tax(tax)', 'pay/cash.ts', '  2 tax(3)'],
  ])
  const { text } = await call('ff_symbols', args, { person: true })
  expect(text).toContain(`\n${folder}cart.ts\n  2:1 tax(1)\n`)
})

it('says in plain words that the file of a symbol is missing', async () => {
  const { refusal } = scratchWorkspace()
  const { text } = await refusal('ff_symbols', { symbol: 'no.ts#f', view: 'references' })
  expect(text).toMatch(/^\S+no\.ts does not exist\. Check the path/)
})
