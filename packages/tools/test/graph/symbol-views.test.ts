import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

/** Each use as `file:line`, with `?` after a candidate. */
async function usesOf(files, symbol, more = {}) {
  const { value } = await scratchWorkspace(files).call('ff_symbols', {
    view: 'references',
    symbol,
    ...more,
  })
  return value.items.map(
    ({ file, line, confidence }) => `${file}:${line}${confidence === 'certain' ? '' : '?'}`,
  )
}

describe('references tied by imports', () => {
  const files = {
    'def.ts': 'export function load() {}\nexport class Cart { static empty() {} }\n',
    'index.ts': "export { load as read, Cart } from './def'\n",
    'use/a.ts':
      "import { read as get, Cart as Basket } from '../index'\nget()\nfunction f(get) { get() }\nBasket.empty()\nother.empty()\n",
    'use/b.ts': "import * as def from '../def'\ndef.load()\nother.load()\n",
    'use/c.ts': "import { load } from 'external'\nload()\n",
  }

  it('follows aliases, re-exports and namespaces, but no shadow and no namesake', async () => {
    expect(await usesOf(files, 'load')).toEqual([
      'index.ts:1',
      'index.ts:1',
      'use/a.ts:1',
      'use/a.ts:1',
      'use/a.ts:2',
      'use/b.ts:2',
      'use/b.ts:3?',
    ])
  })

  it('ties a static member, and a definition outside the searched path', async () => {
    expect(await usesOf(files, 'Cart.empty')).toEqual(['use/a.ts:4', 'use/a.ts:5?'])
    expect(await usesOf(files, 'load', { path: 'use/b.ts' })).toEqual(['use/b.ts:2', 'use/b.ts:3?'])
  })

  it('follows default exports and CommonJS', async () => {
    const modules = {
      'esm.js': 'export default function start() {}\n',
      'cjs.js': 'function stop() {}\nmodule.exports = { stop }\n',
      'main.js': "import go from './esm'\nconst lib = require('./cjs')\ngo()\nlib.stop()\n",
    }
    expect(await usesOf(modules, 'start')).toEqual(['main.js:1', 'main.js:3'])
    expect(await usesOf(modules, 'stop')).toEqual(['cjs.js:2', 'main.js:4'])
  })

  it('follows Python and Go imports', async () => {
    const others = {
      'pkg/__init__.py': 'from .core import run\n',
      'pkg/core.py': 'def run(): pass\n',
      'main.py': 'import pkg.core\nfrom pkg import run as go\ngo()\npkg.core.run()\nx.run()\n',
      'go.mod': 'module m\n',
      'db/db.go': 'package db\nfunc Open() {}\n',
      'db/more.go': 'package db\nfunc f() { Open() }\n',
      'main.go': 'package main\nimport "m/db"\nfunc main() {\ndb.Open()\nos.Open()\n}\n',
    }
    expect(await usesOf(others, 'run')).toEqual([
      'main.py:2',
      'main.py:2',
      'main.py:3',
      'main.py:4',
      'main.py:5?',
      'pkg/__init__.py:1',
    ])
    expect(await usesOf(others, 'Open')).toEqual(['db/more.go:2', 'main.go:4', 'main.go:5?'])
  })
})

describe('map', () => {
  const files = {
    'lib/core.ts':
      'function hidden() {}\nexport function rare() {}\nexport function common(a: number) {}\n',
    'lib/index.ts': "export * from './core'\n",
    'lib/alone.ts': 'export class Alone {}\n',
    'a.ts': "import { common } from './lib'\n",
    'b.ts': "import { common } from './lib'\n",
  }

  it('ranks files and symbols by demand, looking through re-exports', async () => {
    const { text } = await scratchWorkspace(files).call('ff_symbols', { path: 'lib' })
    expect(text.split('\n')).toEqual([
      'lib: 3 source files, the most depended-on first',
      'lib/core.ts (3 dependants)',
      '  3 export function common(a: number)',
      '  2 export function rare()',
      '  1 function hidden()',
      'lib/index.ts (2 dependants)',
      'lib/alone.ts (0 dependants)',
      '  1 export class Alone',
    ])
  })

  it('pages by limit and filters by kind', async () => {
    const { call } = scratchWorkspace(files)
    const first = (await call('ff_symbols', { path: 'lib', limit: 2 })).value
    const second = (await call('ff_symbols', { path: 'lib', cursor: first.nextCursor })).value
    expect([...first.files, ...second.files].map(({ file }) => file)).toEqual([
      'lib/core.ts',
      'lib/index.ts',
      'lib/alone.ts',
    ])
    expect((await call('ff_symbols', { path: 'lib', kind: 'class' })).value.items).toMatchObject([
      { qualifiedName: 'Alone' },
    ])
  })
})
