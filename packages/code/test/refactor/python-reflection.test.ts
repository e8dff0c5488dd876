// Python finds names, modules and files at run time. Each result here is run.
import { spawnSync } from 'node:child_process'
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

const PYTHON = process.platform === 'win32' ? 'python' : 'python3'

function runs({ root }) {
  const { status, stderr } = spawnSync(PYTHON, ['-B', 'test_main.py'], {
    cwd: root,
    encoding: 'utf8',
  })
  expect(status, stderr).toBe(0)
}

/** Answers a ticket with `all`, and gives the lines that it offered. */
async function keepsRunning(files, action, call, settings = {}) {
  const space = project(files, settings)
  runs(space)
  const first = await space.run(action, call)
  const { ticket, candidates = [] } = first.value
  const last = ticket ? await space.run(action, { ticket, choice: 'all' }) : first
  expect(last.value.status, last.text).toBe('applied')
  runs(space)
  return {
    ...space,
    text: last.text,
    offered: candidates.map(({ file, line }) => `${file}:${line}`),
  }
}

describe('a rename offers', () => {
  it.each([
    ['a dotted path', 'total', 'import pydoc\nassert pydoc.locate("shop.cart.total")\n'],
    ['the middle of one', 'Cart', 'import pydoc\nassert pydoc.locate("shop.cart.Cart.add")\n'],
    ['a member in one', 'Cart.add', 'import pydoc\nassert pydoc.locate("shop.cart.Cart.add")\n'],
    ['a placeholder', 'total', 'from shop.cart import total\n"{total}".format(**globals())\n'],
    ['an old placeholder', 'total', 'from shop.cart import total\n"%(total)s" % globals()\n'],
    ['an attribute in one', 'Cart.add', 'from shop.cart import Cart\n"{0.add}".format(Cart)\n'],
    ['a key of the module', 'total', 'from shop.cart import total\nglobals()["total"]\n'],
    ['a key of a class', 'Cart.add', 'from shop.cart import Cart\nassert "add" in vars(Cart)\n'],
    [
      'a wrapped call',
      'Cart.add',
      'from shop.cart import Cart\ngetattr(\n    Cart,\n    "add",\n)\n',
    ],
    ['a printed class', 'Cart', 'from shop.cart import Cart\nassert repr(Cart()) == "Cart()"\n'],
    [
      'a key that only looks like a type',
      'Cart',
      'from shop import cart\nclass K: Type = vars(cart)\nK.Type["Cart"]\n',
    ],
    ['a listed name', 'total', 'from shop import cart\nall = dir(cart)\nall.index("total")\n'],
  ])('%s', async (_, symbol, main) => {
    const cart =
      'from dataclasses import dataclass\n@dataclass\nclass Cart:\n    def add(self): pass\ndef total(): pass\n'
    const files = { 'shop/__init__.py': '', 'shop/cart.py': cart, 'test_main.py': main }
    const { offered } = await keepsRunning(files, 'rename', { symbol, to: 'other' })
    expect(offered).toEqual([expect.stringContaining('test_main.py')])
  })

  it('the field that a frozen class sets by its name', async () => {
    const main =
      'class A:\n    size: int\n    def __init__(self):\n        object.__setattr__(self, "size", 1)\nA().size\n'
    const call = { symbol: 'A.size', to: 'area' }
    expect((await keepsRunning({ 'test_main.py': main }, 'rename', call)).offered).toHaveLength(1)
  })

  it.each([
    ['pyproject.toml', '[project.scripts]\nx = "shop.cart:total"\n'],
    ['setup.cfg', '[options.entry_points]\r\nconsole_scripts =\r\n    x = shop.cart:total\r\n'],
  ])('an entry point in %s', async (file, text) => {
    const files = { 'shop/cart.py': 'def total(): pass\n', 'test_main.py': '', [file]: text }
    const { read } = await keepsRunning(files, 'rename', { symbol: 'total', to: 'sum_up' })
    expect(read(file)).toBe(text.replace('total', 'sum_up'))
  })

  it('the examples of a document that is tested, with what they print', async () => {
    const files = {
      'a.py': 'class Cart: pass\n',
      'guide.md': "A Cart:\n\n>>> from a import Cart\n>>> Cart\n<class 'a.Cart'>\n\nThe Cart.\n",
      'test_main.py': 'import doctest\nassert not doctest.testfile("guide.md").failed\n',
    }
    const { offered } = await keepsRunning(files, 'rename', { symbol: 'Cart', to: 'Basket' })
    expect(offered).toEqual(['guide.md:3', 'guide.md:4', 'guide.md:5'])
  })

  it.each([
    ['a union whose other side lacks it', 'def f(x: A | B):\n    x.add()\n'],
    ['a parameter that is given another value', 'def f(x: dict, g):\n    x = g(x)\n    x.add()\n'],
  ])('a use on %s', async (_, use) => {
    const text = `class A:\n    def add(self): pass\nclass B: pass\n${use}`
    const { run } = project({ 'a.py': text }, { types: true })
    const { candidates, ticket } = (await run('rename', { symbol: 'A.add', to: 'put' })).value
    expect(candidates).toHaveLength(1)
    expect((await run('rename', { ticket, choice: 'none' })).value.status).toBe('applied')
  })

  it('the namesakes in modules whose names are compared', async () => {
    const files = {
      'p/__init__.py': '',
      'p/a.py': 'def take(): pass\n',
      'p/b.py': 'from p import a as _a\ndef take(): return _a.take()\n',
      'test_main.py': 'from p import a, b\nassert set(dir(a)) <= set(dir(b))\n',
    }
    const call = { symbol: 'p/a.py#take', to: 'first' }
    const { offered, text } = await keepsRunning(files, 'rename', call)
    expect(offered).toEqual(['p/b.py:2'])
    expect(text).toContain('Not proved: test_main.py:2')
  })

  it('no string that only says the name', async () => {
    const main = 'from a import total\nprint("total", "{total}".format(total=1), "a.b.total")\n'
    const files = { 'a.py': 'def total(): pass\n', 'test_main.py': main }
    const { offered } = await keepsRunning(files, 'rename', { symbol: 'total', to: 'sum_up' })
    expect(offered).toEqual([])
  })
})

describe('a rename', () => {
  it.each([
    ['zip', 'zip = zip\nzip([1])\n', 'other = zip\nother([1])\n'],
    [
      'V',
      'import typing as t\nV = t.TypeVar("T")\nt.cast("list[V]", [])\n',
      'import typing as t\nother = t.TypeVar("T")\nt.cast("list[other]", [])\n',
    ],
  ])('of %s needs no ticket', async (symbol, before, after) => {
    await project({ 'a.py': before }).changes('rename', { symbol, to: 'other' }, { 'a.py': after })
  })

  it.each(['import json', 'from os import sep as json', 'import os as json'])(
    'of a fallback takes along %s',
    async (line) => {
      const main = `try:\n    ${line}\nexcept ImportError:\n    json = None\nassert json\n`
      await keepsRunning({ 'test_main.py': main }, 'rename', { symbol: 'json', to: 'codec' })
    },
  )

  it.each([
    [
      'A.test_a',
      (name) => `import unittest\nclass A(unittest.TestCase):\n    def ${name}(self): pass\n`,
    ],
    [
      'A.test_a',
      (name) =>
        `class A:\n    def show(self): return [getattr(self, k) for k in "ab"]\n    def ${name}(self): pass\n`,
    ],
    [
      'A.test_a',
      (name) =>
        `class A:\n    ${name} = 1\nclass B(A): pass\nclass Mixin:\n    ${name} = 2\nclass C(Mixin, B): pass\n`,
    ],
  ])('is made of %s, case %#', async (symbol, source) => {
    const space = project({ 'a.py': source('test_a') })
    await space.changes('rename', { symbol, to: 'test_b' }, { 'a.py': source('test_b') })
  })

  it('follows a mixin into a class that takes the name of its parent', async () => {
    const files = {
      'a.py': 'class A:\n    on = False\n    def get(self): return self.on\n',
      'test_main.py':
        'from a import A\nclass M:\n    on = True\nclass A(M, A): pass\nassert A().get()\n',
    }
    await keepsRunning(files, 'rename', { symbol: 'a.py#A.on', to: 'is_on' })
  })

  it('follows an override whose class has a grandparent', async () => {
    const source = (name) =>
      `class A(object): pass\nclass B(A): pass\nclass C(B):\n    def ${name}(self): pass\n`
    const call = { symbol: 'C.f', to: 'g' }
    await project({ 'a.py': source('f') }).changes('rename', call, { 'a.py': source('g') })
  })

  it('takes along the other side of a union', async () => {
    const source = (name) =>
      `class A:\n    ${name}: int = 1\nclass B:\n    ${name}: int = 2\ndef f(x: A | B):\n    return x.${name}\n`
    const space = project({ 'a.py': source('size') }, { types: true })
    await space.changes('rename', { symbol: 'A.size', to: 'area' }, { 'a.py': source('area') })
  })

  it.each([
    [
      'A.name',
      'import io\nclass A(io.TextIOWrapper):\n    @property\n    def name(self): return "a"\ndef f(a: A): return a.name\n',
    ],
    ['A.maxDiff', 'import unittest\nclass A(unittest.TestCase):\n    maxDiff = None\n'],
    [
      'A.IF',
      'class A:\n    def go(self, n):\n        kind = n.upper()\n        getattr(self, kind)()\n    def IF(self): pass\n    ELSE = IF\n',
    ],
    [
      'A.stop',
      'class A:\n    def go(self, word): getattr(self, word)()\n    def stop(self): pass\n',
    ],
    ['A.read1', 'class A:\n    def read(self): pass\n    def read1(self): pass\n'],
    [
      'A.text',
      'class Base:\n    def show(self, kind): getattr(self, kind)()\nclass A(Base):\n    def text(self): pass\nclass B(Base):\n    def text(self): pass\nB().show("text")\n',
    ],
  ])('is refused for %s', async (symbol, text) => {
    const { refuses } = project({ 'a.py': text }, { types: true })
    expect((await refuses('rename', { symbol, to: 'other' })).code).toBe('UNPROVED')
  })
})

describe('a moved file', () => {
  const finding = (expression) => ({
    'p/__init__.py': '',
    'p/sub/__init__.py': '',
    'p/sub/data.txt': 'x',
    'p/sub/a.py': `import os\nfrom os.path import dirname\nfrom pathlib import Path\nopen(${expression})\n`,
    'q/__init__.py': '',
    'test_main.py': 'import p.sub.a\n',
  })

  describe.each(['p/a.py', 'p/sub/deep/a.py', 'q/a.py'])('at %s', (to) => {
    it.each([
      'os.path.join(os.path.dirname(os.path.abspath(__file__)), "data.txt")',
      'dirname(__file__) + "/data.txt"',
      'dirname(\n    os.path.abspath(__file__),\n) + "/data.txt"',
      'Path(__file__).resolve(strict=True).with_name("data.txt")',
      '__file__); HERE = Path(__file__).resolve(); open(HERE.parent / "data.txt"',
      '__file__); os.path.splitext(os.path.basename(__file__)',
      'Path(__file__).resolve().parent / "data.txt"',
      'Path(__file__).parents[1] / "sub" / "data.txt"',
      'Path(os.path.dirname(__file__)).parent / "sub/data.txt"',
    ])('still finds %s', async (expression) => {
      await keepsRunning(finding(expression), 'move', { path: 'p/sub/a.py', to })
    })
  })

  it('still finds what lies above its folder, through a variable', async () => {
    const files = finding(
      '__file__); HERE = dirname(__file__); open(dirname(HERE) + "/__init__.py"',
    )
    await keepsRunning(files, 'move', { path: 'p/sub', to: 'sub' })
  })

  it('keeps the way to what moves with it', async () => {
    const files = finding('Path(__file__).parent / "data.txt"')
    const { read } = await keepsRunning(files, 'move', { path: 'p/sub', to: 'q/far/sub' })
    expect(read('q/far/sub/a.py')).toBe(files['p/sub/a.py'])
  })

  it.each([
    ['Path(__file__).with_suffix(".txt")', 'p/sub/a.py', 'q/a.py'],
    ['os.path.join(__file__,\n"..")', 'p/sub/a.py', 'q/a.py'],
    ['Path(__file__).parent.parent / "sub" / "data.txt"', 'p/sub', 'p/other'],
    ['pkgutil.get_data(__name__, "data.txt")', 'p/sub/a.py', 'q/a.py'],
    ['os.path.join(dirname(__file__), "..", "x")', 'p/sub', 'q/sub'],
  ])('is refused for %s', async (expression, path, to) => {
    const { text } = await project(finding(expression)).refuses('move', { path, to })
    expect(text).toContain('p/sub/a.py:4')
  })

  it.each([
    ['pyproject.toml', 'testpaths = ["p/sub", "q"]\n'],
    ['tox.ini', '[pytest]\ntestpaths =\n    q\n    p/sub\n'],
  ])('is still where %s sends pytest', async (file, text) => {
    const files = { ...finding('__file__'), [file]: text }
    const { read } = await keepsRunning(files, 'move', { path: 'p/sub', to: 'p/unit' })
    expect(read(file)).toBe(text.replace('sub', 'unit'))
  })

  it.each([
    'from p.a import A\nassert repr(A()).startswith("<p.a.A object")\n',
    '"""\n>>> from p.a import A\n"""\nimport doctest\nassert not doctest.testmod().failed\n',
  ])('is offered in %j', async (main) => {
    const files = { 'p/__init__.py': '', 'p/a.py': 'class A: pass\n', 'test_main.py': main }
    const { offered } = await keepsRunning(files, 'move', { path: 'p/a.py', to: 'p/b.py' })
    expect(offered).toEqual(['test_main.py:2'])
  })

  it('is imported by name where its package took it for granted', async () => {
    const files = {
      'p/__init__.py': 'from .a import *\na.start()\n',
      'p/a.py': 'def start(): pass\n',
      'test_main.py': 'import p\n',
    }
    await keepsRunning(files, 'move', { path: 'p/a.py', to: 'p/deep/b.py' })
  })

  it('is refused if an import hook may serve it under another name', async () => {
    const files = (user) => ({
      'p/__init__.py': '',
      'p/a.py': '',
      'mirror/__init__.py': 'import sys\nsys.meta_path.append(None)\n',
      'user.py': user,
    })
    const call = { path: 'p/a.py', to: 'p/c.py' }
    expect((await project(files('import mirror.a\n')).refuses('move', call)).text).toContain(
      'user.py:1',
    )
    expect((await project(files('import p.a\n')).run('move', call)).text).toContain(
      'Not proved: mirror/__init__.py:2',
    )
  })
})

describe('a moved declaration', () => {
  const call = { symbol: 'p/a.py#f', to: 'p/b.py' }
  const files = (main, source = 'def f(): return 1\n') => ({
    'p/__init__.py': 'from . import a\n',
    'p/a.py': source,
    'test_main.py': main,
  })
  const clock = 'from time import time\ndef f(): return time()\n'

  it.each([
    ['a string', 'import pydoc\nassert pydoc.locate("p.a.f")\n'],
    ['a package', 'import p\np.a.f()\n'],
    [
      'a patch',
      'from unittest.mock import patch\nfrom p import a\nwith patch("p.a.f", lambda: 2):\n    assert a.f() == 2\n',
    ],
    [
      'imports in two functions',
      'def g():\n    from p.a import f\n    f()\ndef h():\n    from p.a import f\n    f()\ng()\nh()\n',
    ],
  ])('is still reached through %s', async (_, main) => {
    await keepsRunning(files(main), 'move', call)
  })

  it('takes an import of its own along, and one that is not installed', async () => {
    const source = 'def f():\n    import absent\n    return absent\n'
    await keepsRunning(files('from p.a import f\n', source), 'move', call, { types: true })
    const space = project(files('', 'import absent\ndef f(): absent\ndef g(): absent\n'), {
      types: true,
    })
    expect((await space.run('move', call)).value.status).toBe('applied')
  })

  it('stays loaded for those who reach it through its package', async () => {
    const chain = {
      ...files('import p\np.a.f()\n'),
      'p/__init__.py': 'from . import user\n',
      'p/user.py': 'from p import a\na.f()\n',
    }
    await keepsRunning(chain, 'move', call)
  })

  it('leaves an import that others take from its old file', async () => {
    await keepsRunning(files('from p.a import time\n', clock), 'move', call)
    await keepsRunning(files('from p import a\nx: a.time = 1\n', clock), 'move', call)
  })

  it('offers the patches of what it needs', async () => {
    const main =
      'from unittest.mock import patch\nfrom p.a import f\nwith patch("p.a.time", lambda: 2):\n    assert f() == 2\n'
    expect((await keepsRunning(files(main, clock), 'move', call)).offered).toEqual([
      'test_main.py:3',
    ])
  })

  it.each([
    ['from p import a\na.time = lambda: 2\n', clock],
    ['', 'def f(): return __file__\n', { to: 'b.py' }],
    ['', 'x = 1\ndef f(): return "{x}".format(**globals())\n'],
  ])('is refused if it could not take what it needs: %j', async (main, source, more = {}) => {
    expect((await project(files(main, source)).refuses('move', { ...call, ...more })).code).toBe(
      'UNPROVED',
    )
  })
})
