import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

describe('rename', () => {
  it('follows re-exports and aliases, keeps a shorthand’s key, and comes back', async () => {
    const files = {
      'cart.ts': '// total adds\nexport function total() {}\nexport const all = { total }\n',
      'index.ts': "export { total } from './cart'\nexport { total as add } from './cart'\n",
      'a.ts':
        "\ufeffimport { total, add } from './index'\r\ntotal(add)\r\nfunction f(total) { return total }\r\n",
      'README.md': 'Call `total`.\n',
    }
    const { changes, run, tree, call } = project(files)
    const { text } = await changes(
      'rename',
      { symbol: 'cart.ts#total', to: 'sum' },
      {
        'cart.ts': '// total adds\nexport function sum() {}\nexport const all = { total: sum }\n',
        'index.ts': "export { sum } from './cart'\nexport { sum as add } from './cart'\n",
        'a.ts':
          "\ufeffimport { sum, add } from './index'\r\nsum(add)\r\nfunction f(total) { return total }\r\n",
      },
    )
    expect(text).toContain('Mentions left as they are: README.md:1 cart.ts:1')
    const renamed = tree()
    await run('rename', { symbol: 'sum', to: 'total' })
    expect(tree()).toEqual(files)
    await call('ff_rollback', { latest: true, dryRun: false, reason: 'undo' })
    expect(tree()).toEqual(renamed)
  })

  it('keeps the key of a variable that is taken out of an object', async () => {
    const { changes } = project({
      'a.ts': 'const all = { stop() {} }\nconst { stop } = all\nexport const f = () => stop()\n',
    })
    await changes(
      'rename',
      { symbol: 'a.ts#stop@2', to: 'halt' },
      {
        'a.ts':
          'const all = { stop() {} }\nconst { stop: halt } = all\nexport const f = () => halt()\n',
      },
    )
  })

  it('takes overrides and implementations along, and leaves a namesake', async () => {
    const text = (name) => `interface Sized { ${name}(): number }
class Box implements Sized { ${name}() { return 1 } }
class Big extends Box { ${name}() { return super.${name}() } }
class Font { size() { return 2 } }
export const all = [new Big().${name}(), new Font().size()]\n`
    await project({ 'a.ts': text('size') }).changes(
      'rename',
      { symbol: 'Box.size', to: 'area' },
      { 'a.ts': text('area') },
    )
  })

  it.each([
    ['a declaration beside it', 'export const a = 1\nexport const b = 2\n'],
    ['a local that would hide it', 'export const a = 1\nexport function f(b) { return a }\n'],
    ['a global that it would hide', 'export const a = 1\nexport const c = b\n'],
  ])('refuses a clash with %s', async (_, text) => {
    expect((await project({ 'x.ts': text }).refuses('rename', { symbol: 'a', to: 'b' })).code).toBe(
      'CLASH',
    )
  })

  it.each([
    ['an importer’s own name', { 'b.ts': "import { Old } from './a'\nconst New = 2\n" }, 'New'],
    [
      'another export of a barrel',
      { 'b.ts': 'export const New = 2\n', 'i.ts': "export * from './a'\nexport * from './b'\n" },
      'New',
    ],
    [
      'an element of HTML',
      { 'b.tsx': "import { Old } from './a'\nexport const b = <Old />\n" },
      'div',
    ],
  ])('refuses a clash with %s', async (_, files, to) => {
    const { refuses } = project({ 'a.ts': 'export const Old = () => null\n', ...files })
    expect((await refuses('rename', { symbol: 'Old', to })).code).toBe('CLASH')
  })

  it('refuses a Go name that another file of the package imports', async () => {
    const { refuses } = project({
      'go.mod': 'module m\n',
      'a.go': 'package a\nfunc f() {}\n',
      'b.go': 'package a\nimport "fmt"\nvar _ = fmt.Print\n',
    })
    expect((await refuses('rename', { symbol: 'f', to: 'fmt' })).code).toBe('CLASH')
  })

  it('refuses a name that is none, and one that other code asks for', async () => {
    const { refuses } = project({
      'a.py': 'def f(): pass\n',
      'A.java': 'class A { @Override public String toString() { return ""; } }\n',
    })
    expect((await refuses('rename', { symbol: 'f', to: 'a b' })).code).toBe('BAD_ARGUMENTS')
    expect((await refuses('rename', { symbol: 'f', to: 'class' })).text).toMatch(/^Nothing written/)
    expect((await refuses('rename', { symbol: 'A.toString', to: 'text' })).code).toBe('UNPROVED')
  })

  it('gives a ticket for candidates, which goes stale with them', async () => {
    const files = {
      'a.py':
        'class Cart:\n    def total(self): pass\ndef f(x, y):\n    x.total()\n    y.total()\n',
    }
    const { run, tree, write, refuses } = project(files)
    const ask = async () => (await run('rename', { symbol: 'Cart.total', to: 'sum' })).value
    const first = await ask()
    expect(first.candidates.map(({ line }) => line)).toEqual([4, 5])
    expect(tree()).toEqual(files)
    write('b.py', 'z.total()\n')
    expect((await refuses('rename', { ticket: first.ticket, choice: 'all' })).code).toBe(
      'STALE_TICKET',
    )
    await run('rename', { ticket: (await ask()).ticket, choice: '1' })
    expect(tree()['a.py']).toBe(
      'class Cart:\n    def sum(self): pass\ndef f(x, y):\n    x.total()\n    y.sum()\n',
    )
  })

  it('is refused with the type error that it would add', async () => {
    const { refuses } = project(
      {
        'tsconfig.json': '{}',
        'a.ts':
          "export class A { size = 1 }\nexport type Key = keyof A\nexport const key: Key = `si${'ze'}` as const\n",
      },
      { types: true },
    )
    expect((await refuses('rename', { symbol: 'A.size', to: 'area' })).text).toMatch(
      /would break:\na\.ts:3/,
    )
  })
})

describe('delete', () => {
  const files = {
    'a.ts':
      "import { b, c } from './b'\n\n/** Old. */\nexport function old() { return b }\n\nexport const kept = c\n",
    'b.ts': 'export const b = 1\nexport const c = 2\n',
  }

  it('takes the imports that only it needed', async () => {
    await project(files).changes(
      'delete',
      { symbol: 'old' },
      { 'a.ts': "import { c } from './b'\n\nexport const kept = c\n" },
    )
  })

  it('refuses while a use remains, and lists it', async () => {
    const { code, text } = await project(files).refuses('delete', { symbol: 'b.ts#c' })
    expect([code, text.split('\n').at(-1)]).toEqual(['IN_USE', 'a.ts:6: export const kept = c'])
  })

  it('leaves a Python class a body', async () => {
    await project({ 'a.py': 'class A:\n    def x(self): return 1\n' }).changes(
      'delete',
      { symbol: 'A.x' },
      { 'a.py': 'class A:\n    pass\n' },
    )
  })

  it('drops a Go import, which would not compile', async () => {
    const { changes } = project({
      'go.mod': 'module m\n',
      'a.go': 'package a\n\nimport "os"\n\nfunc f() { os.Exit(1) }\n\nfunc G() {}\n',
    })
    await changes('delete', { symbol: 'f' }, { 'a.go': 'package a\n\nfunc G() {}\n' })
  })
})

describe('moving a declaration', () => {
  it('in TypeScript takes its imports, exports what it needs, and mends each kind of user', async () => {
    const { changes } = project({
      'tax.ts': 'export const tax = 1;\n',
      'cart.ts':
        "import { tax } from './tax.js';\n\nconst base = 2;\n\n/** Adds. */\nexport function total() {\n  return base + tax;\n}\n\nexport const other = 1;\n",
      'a.ts': "import { other, total as sum } from './cart.js';\n\nsum(other);\n",
      'b.ts': "import * as cart from './cart.js';\n\ncart.total();\n",
      'index.ts': "export * from './cart.js';\n",
    })
    await changes(
      'move',
      { symbol: 'total', to: 'price/total.ts' },
      {
        'cart.ts': 'export const base = 2;\n\nexport const other = 1;\n',
        'price/total.ts':
          "import { tax } from '../tax.js';\nimport { base } from '../cart.js';\n\n/** Adds. */\nexport function total() {\n  return base + tax;\n}\n",
        'a.ts':
          "import { other } from './cart.js';\nimport { total as sum } from './price/total.js';\n\nsum(other);\n",
        'b.ts': "import { total } from './price/total.js';\n\ntotal();\n",
        'index.ts': "export * from './cart.js';\nexport { total } from './price/total.js';\n",
      },
    )
  })

  it('into its user, from a list of exports, ahead of its first use', async () => {
    const { changes } = project({
      'a.ts': 'const f = 1\nconst g = 2\nexport { f, g }\n',
      'b.ts': "import { f } from './a'\n\nconsole.log(f)\n",
    })
    await changes(
      'move',
      { symbol: 'f', to: 'b.ts' },
      { 'a.ts': 'const g = 2\nexport { g }\n', 'b.ts': 'export const f = 1\n\nconsole.log(f)\n' },
    )
  })

  it('says when it makes a cycle, and refuses one that Python could not load', async () => {
    const { run, refuses } = project({
      'a.ts':
        'const one = () => 1\nfunction two() { return one() }\nexport const three = () => two()\n',
      'a.py': 'import c\ndef two(): c.f()\n',
      'b.py': 'one = 1\n',
      'c.py': 'from b import one\ndef f(): pass\n',
    })
    expect((await run('move', { symbol: 'a.ts#two', to: 'b.ts' })).text).toContain(
      'import cycle between b.ts and a.ts',
    )
    expect((await refuses('move', { symbol: 'a.py#two', to: 'b.py' })).code).toBe('CYCLE')
  })

  it('in Python', async () => {
    const { changes } = project({
      'p/__init__.py': '',
      'p/a.py':
        'import os\nimport sys\n\n\ndef where():\n    return os.getcwd()\n\n\ndef say():\n    print(where(), sys.argv)\n',
      'p/b.py': '"""Places."""\nHOME = 1\n',
      'main.py': 'from p.a import say, where\n\nsay(where)\n',
    })
    await changes(
      'move',
      { symbol: 'where', to: 'p/b.py' },
      {
        'p/a.py':
          'import sys\nfrom .b import where\n\n\ndef say():\n    print(where(), sys.argv)\n',
        'p/b.py':
          '"""Places."""\nimport os\n\n\nHOME = 1\n\n\ndef where():\n    return os.getcwd()\n',
        'main.py': 'from p.a import say\nfrom p.b import where\n\nsay(where)\n',
      },
    )
  })

  it('in Go takes a type’s methods along, and refuses a cycle', async () => {
    const { changes, refuses } = project({
      'go.mod': 'module m\n',
      'a/a.go':
        'package a\n\nimport "fmt"\n\ntype coin int\n\nfunc (c coin) Show() { fmt.Println(c) }\n\nfunc One() coin { return 1 }\n\nfunc Two() { One() }\n',
    })
    expect((await refuses('move', { symbol: 'One', to: 'b/b.go' })).code).toBe('CYCLE')
    await changes(
      'move',
      { symbol: 'coin', to: 'b/b.go' },
      {
        'a/a.go':
          'package a\n\nimport "m/b"\n\nfunc One() b.Coin { return 1 }\n\nfunc Two() { One() }\n',
        'b/b.go':
          'package b\n\nimport "fmt"\n\ntype Coin int\n\nfunc (c Coin) Show() { fmt.Println(c) }\n',
      },
    )
  })
})
