import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const CART = `// A cart.
export class Cart {
  count = 0
  total(discount: number) {
    const round = () => discount
    return round()
  }
}
export function total() {}
`

const names = ({ value }) => value.items.map(({ qualifiedName }) => qualifiedName)
const places = ({ value }) =>
  value.items.map((item) => `${item.file}:${item.startLine ?? item.line}`)

describe.each([true, false])('with parseNative %s', (parseNative) => {
  it('outlines a file without its bodies', async () => {
    const project = scratchWorkspace({ 'cart.ts': CART }, { parseNative })

    const { value, text } = await project.call('ff_symbols', { path: 'cart.ts' })

    expect(text).toBe(
      [
        'cart.ts: 4 of 5 symbols (scope declarations)',
        '2-8 export class Cart',
        ' 3 field Cart.count = 0',
        ' 4-7 method Cart.total(discount: number)',
        '9 export function total()',
      ].join('\n'),
    )
    expect(value.lang).toBe('typescript')
    expect(value.items[0]).toMatchObject({ kind: 'class', commentStartLine: 1, occurrence: 1 })
    expect(value.page).toMatchObject({
      available: 5,
      total: 4,
      returned: 4,
      offset: 0,
      complete: true,
    })
  })

  it('answers from the current content, and from the same file set as a search', async () => {
    const files = {
      'cart.ts': CART,
      '.gitignore': 'out\n',
      'out/cart.ts': CART,
      'notes.md': 'total',
    }
    const project = scratchWorkspace(files, { parseNative })
    const lookUp = async (more) =>
      places(await project.call('ff_symbols', { symbol: 'total', ...more }))

    expect(await lookUp()).toEqual(['cart.ts:4', 'cart.ts:9'])
    project.write('cart.ts', `\n${CART}`)
    project.write('lib/deep/sum.py', 'def total(): pass\n')

    expect(await lookUp()).toEqual(['cart.ts:5', 'cart.ts:10', 'lib/deep/sum.py:1'])
    expect(await lookUp({ kind: 'method' })).toEqual(['cart.ts:5'])
    expect(await lookUp({ symbol: 'Cart::total' })).toEqual(['cart.ts:5'])
    expect(await lookUp({ glob: '*.py' })).toEqual(['lib/deep/sum.py:1'])
    expect(await lookUp({ path: 'lib', glob: 'deep/*.py' })).toEqual(['lib/deep/sum.py:1'])
    expect(await lookUp({ path: 'out/cart.ts' })).toEqual(['out/cart.ts:4', 'out/cart.ts:9'])
  })
})

it('filters an outline by scope, kind and depth', async () => {
  const project = scratchWorkspace({ 'cart.ts': CART })
  const outline = async (filters) =>
    names(await project.call('ff_symbols', { path: 'cart.ts', ...filters }))

  expect(await outline({ kind: 'function' })).toEqual(['Cart.total.round', 'total'])
  expect(await outline({ kind: 'Function, class', scope: 'declarations' })).toEqual([
    'Cart',
    'total',
  ])
  expect(await outline({ scope: 'all', depth: 1 })).toEqual(['Cart', 'total'])
  expect((await project.refusal('ff_symbols', { path: 'cart.ts', kind: 'fn' })).text).toContain(
    'Choose from: class,',
  )
})

it("drops another view's fields", async () => {
  const project = scratchWorkspace({ 'cart.ts': CART })

  expect(
    names(
      await project.call('ff_symbols', {
        view: 'outline',
        path: 'cart.ts',
        symbol: 'x',
        glob: '*',
        depth: 1,
      }),
    ),
  ).toEqual(['Cart', 'total'])
  expect(
    names(
      await project.call('ff_symbols', {
        symbol: 'round',
        scope: 'declarations',
        depth: 0,
        path: '',
      }),
    ),
  ).toEqual(['Cart.total.round'])
})

it.each([
  ['outline', { path: 'many.py' }],
  ['definitions', { symbol: 'step' }],
  ['references', { symbol: 'step', view: 'references' }],
])('pages %s across a restart, until the content changes', async (_, args) => {
  const source = 'def step(): step()\n'.repeat(120)
  const project = scratchWorkspace({ 'many.py': source })
  const cursorOf = ({ value }) => value.page?.nextCursor ?? value.nextCursor
  const first = await project.call('ff_symbols', args)
  expect(first.text).toContain(`cursor "${cursorOf(first)}"`)

  const lines = []
  for (let page = first; page; ) {
    lines.push(...page.value.items.map((item) => item.startLine ?? item.line))
    page =
      cursorOf(page) &&
      (await project.open().call('ff_symbols', { ...args, cursor: cursorOf(page) }))
  }
  expect(lines).toEqual(Array.from({ length: 120 }, (_, index) => index + 1))

  project.write('many.py', `\n${source}`)
  expect((await project.refusal('ff_symbols', { ...args, cursor: cursorOf(first) })).code).toBe(
    'CURSOR_STALE',
  )
})

it('gives the lines of a row that is too big for a page, and goes on after it', async () => {
  const project = scratchWorkspace({
    'a.py': `def ${'a'.repeat(9000)}():\n  pass\ndef b(): pass\n`,
  })

  const first = await project.call('ff_symbols', { path: 'a.py' })
  const second = await project.call('ff_symbols', {
    path: 'a.py',
    cursor: first.value.page.nextCursor,
  })

  expect(first.text).toContain('lines 1-2')
  expect(names(second)).toEqual(['b'])
})

it('notes parse errors apart from completeness', async () => {
  const project = scratchWorkspace({
    'a.c': 'int a(void) { return 0; }\nint b(void) { return +; }\n',
  })

  const { value } = await project.call('ff_symbols', { path: 'a.c' })

  expect(value.page.complete).toBe(true)
  expect(value.note).toMatch(/^1 parse error, at line 2/)
})

it('suggests near names on a miss, and tells a miss from a file it could not read', async () => {
  const project = scratchWorkspace({ 'cart.ts': CART, 'big.js': `// lost\n${' '.repeat(9 << 20)}` })

  const miss = await project.call('ff_symbols', { symbol: 'TOTAl' })
  const unknown = await project.call('ff_symbols', { symbol: 'lost' })

  expect(miss).toMatchObject({
    negative: true,
    value: { suggestions: ['Cart.total', 'total'], stats: { complete: true } },
  })
  expect(unknown.value.stats.complete).toBe(false)
  expect(unknown.text).toMatch(/Incomplete: skipped 1 file .*big\.js/)
})

it('lists uses in code with their enclosing symbol', async () => {
  const project = scratchWorkspace({
    'a.c':
      'int sum(void) { return 0; }\n/* sum */\nint f(void) {\n  return sum() + a.sum + "sum";\n}\n',
  })

  const { value, text } = await project.call('ff_symbols', { view: 'references', symbol: 'sum' })

  const row = { file: 'a.c', line: 4, text: 'return sum() + a.sum + "sum";', symbol: 'f' }
  expect(value.items).toEqual([{ ...row, col: 10, confidence: 'certain', role: 'call' }])
  expect(text).toBe(`1 use of sum: all certain\na.c\n  4:10 [f] ${row.text}`)
})

it.each([
  [{ path: 'notes.txt' }, 'ff_grep'],
  [{ path: 'notes.md', symbol: 'a' }, 'ff_grep'],
  [{ path: 'big.js' }, /8 MiB.*ff_grep/],
  [{ path: 'video.ts' }, 'binary'],
  [{ path: 'missing.ts' }, 'ff_find'],
  [{ path: 'missing', symbol: 'a' }, 'does not exist'],
  [{ path: '../outside.ts' }, 'outside the workspace'],
  [{ view: 'outline' }, 'needs path'],
  [{ view: 'outline', path: '.' }, 'view "map"'],
  [{ view: 'references' }, 'needs symbol'],
  [{ path: 'notes.md', depth: 21 }, 'at most 20'],
])('refuses %j', async (args, remedy) => {
  const project = scratchWorkspace({
    'notes.md': '# a',
    'notes.txt': 'a',
    'video.ts': Buffer.alloc(99),
    'big.js': ' '.repeat(9 << 20),
  })

  expect((await project.refusal('ff_symbols', args)).text).toMatch(remedy)
})
