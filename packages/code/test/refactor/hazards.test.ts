// Refactorings that every use allows, and that would break the program all the same.
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

const go = { 'go.mod': 'module example.com/m\n\ngo 1.21\n' }

describe('a name that is asked for without a use', () => {
  it.each([
    ['A.toJSON', 'a.js', 'export class A {\n  toJSON() {}\n}\n'],
    [
      'A._read',
      'a.js',
      "import { Readable } from 'node:stream'\nclass A extends Readable {\n  _read() {}\n}\n",
    ],
    ['A.toString', 'A.java', 'class A {\n  public String toString() { return ""; }\n}\n'],
    ['A.run', 'A.java', 'class A implements Runnable {\n  public void run() {}\n}\n'],
    [
      'A.flush',
      'A.java',
      'class A implements Flushable {\n  public void flush() {}\n  @Override public int hashCode() { flush(); }\n}\n',
    ],
    [
      'compare',
      'A.java',
      'class A {\n  Object a = new Comparator<A>() {\n    public int compare(A a, A b) { return compare(b, a); }\n  };\n}\n',
    ],
    ['T.value', 'A.java', '@interface T {\n  int value();\n}\n@T(1) class A {}\n'],
    ['A.__init__', 'a.py', 'class A:\n    def __init__(self, x): pass\nA(1)\n'],
    ['E.Error', 'a.go', 'package m\ntype E struct{}\nfunc (E) Error() string { return "" }\n'],
    ['A.default', 'lib.rs', 'struct A;\nimpl Default for A {\n    fn default() -> Self { A }\n}\n'],
    [
      'A.x',
      'A.java',
      'import lombok.Data;\n@Data class A {\n  int x;\n  int g() { return getX(); }\n}\n',
    ],
  ])('keeps %s in %s', async (symbol, file, text) => {
    const { refuses } = project({ [file]: text })
    expect((await refuses('rename', { symbol, to: 'other' })).code).toBe('UNPROVED')
    expect((await refuses('delete', { symbol })).code).toMatch(/UNPROVED|IN_USE/)
  })

  it.each([
    ['A.run', 'a.py', 'class A:\n    def run(self): pass\ngetattr(A(), "run")()\n'],
    ['db', 'a.py', 'import pytest\n@pytest.fixture\ndef db(): pass\ndef test_a(db): pass\n'],
    ['A.size', 'a.ts', 'class A {\n  size = 1\n}\nexport const f = (a: object) => "size" in a\n'],
    ['one', 'lib.rs', 'fn one() -> i32 { 1 }\nstruct A { #[serde(default = "one")] x: i32 }\n'],
    [
      'D.x',
      'a.py',
      'from typing import TypedDict\nclass D(TypedDict):\n    x: int\nd: D = {"x": 1}\n',
    ],
    ['A', 'a.py', 'class A: pass\nMany = list["A"]\n'],
    ['T.O', 'lib.rs', 'trait T {\n    type O;\n}\nfn f(a: impl T<O = u8>) {}\n'],
    ['f', 'a.ts', "export function f() {}\nvi.mock('./a', () => ({ f: vi.fn() }))\n"],
  ])('asks about %s in %s', async (symbol, file, text) => {
    const { run, refuses } = project({ [file]: text })
    expect((await run('rename', { symbol, to: 'other' })).text).toContain('1 candidate')
    expect((await refuses('delete', { symbol })).code).toBe('IN_USE')
  })
})

describe('rename', () => {
  it.each([
    ['a.py', 'class A(object):\n    def f(self): pass\n'],
    ['a.py', 'class A(ValueError):\n    def f(self): pass\n'],
    ['A.java', 'class A implements Serializable {\n  public void f() {}\n}\n'],
  ])('knows that the parent in %s %j calls no f', async (file, text) => {
    const { changes } = project({ [file]: text })
    await changes('rename', { symbol: 'f', to: 'g' }, { [file]: text.replace(' f(', ' g(') })
  })

  it('asks about a Go name in a file of an unknown language', async () => {
    const { run } = project({ ...go, 'a.go': 'package m\nfunc f() {}\n', 'a.awk': 'f()\n' })
    expect((await run('rename', { symbol: 'f', to: 'g' })).text).toContain('1 candidate')
  })

  it.each([
    ['static', 'BAD_ARGUMENTS', { 'a.ts': 'export const f = 1\n' }],
    ['goto', 'BAD_ARGUMENTS', { 'A.java': 'class A { void f() {} }\n' }],
    ['init', 'BAD_ARGUMENTS', { ...go, 'a.go': 'package m\nfunc f() {}\nfunc g() { f() }\n' }],
    ['_f', 'UNEXPORTED', { 'a.py': 'def f(): pass\n', 'b.py': 'from a import *\nf()\n' }],
    ['__f', 'CLASH', { 'a.py': 'class A:\n    def f(self): pass\nA().f()\n' }],
    ['keys', 'CLASH', { 'a.py': 'class A(dict):\n    def f(self): pass\nA().f(), A().keys()\n' }],
    ['y', 'CLASH', { 'A.java': 'class A { int f; A(int y) { f = y; } }\n' }],
    [
      'clone',
      'CLASH',
      {
        'lib.rs':
          '#[derive(Clone)]\nstruct A;\nimpl A { fn f(&self) {} }\nfn g(a: A) -> A { a.clone() }\n',
      },
    ],
  ])('refuses the name %s', async (to, code, files) => {
    expect((await project(files).refuses('rename', { symbol: 'f', to })).code).toBe(code)
  })

  it.each([
    [
      'R.x',
      'A.java',
      'interface I { int §(); }\nrecord R(int §) implements I {\n  int g(R r) { return r.§() + §; }\n}\n',
    ],
    [
      'B.x',
      'A.java',
      'interface I { void §(); }\nclass B { public void §() {} }\nclass A extends B implements I {}\n',
    ],
    [
      'I.x',
      'a.ts',
      'interface I { §(): void }\nclass B { §() {} }\nexport class A extends B implements I {}\n',
    ],
    [
      'B.x',
      'a.py',
      'class B:\n    def §(self): pass\nclass C:\n    def §(self): pass\nclass A(B, C): pass\n',
    ],
    ['A.x', 'a.py', 'class A:\n    def §(self): pass\n    def g(self): self.§()\n', '__y'],
    ['E.x', 'E.java', 'enum E { A { int §() { return 1; } };\n  abstract int §(); }\n'],
    ['T.x', 'lib.rs', 'trait T { type §; }\nstruct A;\nimpl T for A { type § = u8; }\n'],
    [
      'x@1',
      'a.py',
      '§ = []\nclass A:\n    x = §\n    b = [§ for _ in x]\nc = [x for x in § for _ in x]\nd = {x: 1 for x in §}\n',
    ],
  ])('takes along what is one with %s in %s', async (symbol, file, text, to = 'y') => {
    const named = (name) => ({ [file]: text.replaceAll('§', name) })
    await project(named('x')).changes('rename', { symbol, to }, named(to))
  })

  it.each([
    ['a.js', 'export function §() {}\n', 'a.d.ts', 'export function §(): void\n'],
    ['a.py', 'def §(): pass\n', 'a.pyi', 'def §() -> None: ...\n'],
  ])('keeps %s and the file of its types alike', async (file, text, twin, types) => {
    const named = (name) => ({ [file]: text.replace('§', name), [twin]: types.replace('§', name) })
    await project(named('x')).changes('rename', { symbol: `${file}#x`, to: 'y' }, named('y'))
  })
})

describe('delete', () => {
  it('keeps the values of Go’s constants', async () => {
    const { refuses, changes } = project({
      'a.go': 'package m\n\nconst (\n\tA = iota\n\tB\n\tC\n)\n',
    })
    expect((await refuses('delete', { symbol: 'B' })).code).toBe('IN_USE')
    await changes(
      'delete',
      { symbol: 'C' },
      { 'a.go': 'package m\n\nconst (\n\tA = iota\n\tB\n)\n' },
    )
  })

  it('says what no longer runs', async () => {
    const { run } = project({
      'a.py': "from web import app\n@app.route('/')\ndef index(): pass\nserver = app.start()\n",
    })
    expect((await run('delete', { symbol: 'index' })).text).toContain('Not proved: @app.route')
    expect((await run('delete', { symbol: 'server' })).text).toContain('no longer runs')
  })
})

describe('moving a declaration', () => {
  it('takes a parent class along rather than read it before it is set', async () => {
    const { changes } = project({
      'a.ts':
        'export class Base {}\nexport class Sub extends Base {}\nexport const f = () => Sub\n',
    })
    await changes(
      'move',
      { symbol: 'Sub', to: 'b.ts' },
      {
        'a.ts': "import { Sub } from './b'\n\nexport const f = () => Sub\n",
        'b.ts': 'export class Base {}\n\nexport class Sub extends Base {}\n',
      },
    )
  })

  it('asks before it takes along what others use too', async () => {
    const { run, changes, refuses } = project({
      'a.py': 'def one(): pass\n\n\ndef two(): one()\n\n\ndef three(): two(one)\n',
    })
    const { ticket } = (await run('move', { symbol: 'two', to: 'b.py' })).value
    expect((await refuses('move', { ticket, choice: 'none' })).code).toBe('CYCLE')
    await changes(
      'move',
      { ticket, choice: 'all' },
      {
        'a.py': 'from b import one, two\n\n\ndef three(): two(one)\n',
        'b.py': 'def one(): pass\n\n\ndef two(): one()\n',
      },
    )
  })

  it('takes it out of __all__ rather than make a cycle', async () => {
    const head = (more) => `__all__ = ['A'${more}]\n\n\nclass A: pass\n`
    await project({ 'a.py': `${head(", 'B'")}\n\nclass B(A): pass\n` }).changes(
      'move',
      { symbol: 'B', to: 'b.py' },
      { 'a.py': head(''), 'b.py': 'from a import A\n\n\nclass B(A): pass\n' },
    )
  })

  it('gives a new file the directive, the import for JSX and the line ends of the old', async () => {
    const head = "'use client'\r\n\r\nimport React from 'react'\r\n\r\n"
    const [moved, kept] = ['export const A = () => <a />\r\n', 'export const B = () => <b />\r\n']
    await project({ 'a.tsx': head + kept + moved }).changes(
      'move',
      { symbol: 'A', to: 'b.tsx' },
      { 'a.tsx': head + kept, 'b.tsx': head + moved },
    )
  })
})

describe('moving a file', () => {
  const embeds = { ...go, 'a/a.go': 'package a\n\n//go:embed x.txt\nvar X string\n', 'a/x.txt': '' }
  it.each([
    ['a/x.txt', 'a/y.txt', 'ADDS_PROBLEM', embeds],
    ['a/a.go', 'b/a.go', 'ADDS_PROBLEM', embeds],
    ['a.py', 'json.py', 'CLASH', { 'a.py': '', 'b.py': 'import json\n' }],
    [
      'src/a.ts',
      'lib/a.ts',
      'UNREACHABLE',
      {
        'tsconfig.json': '{"compilerOptions": {"rootDir": "src"}}',
        'src/a.ts': 'export {}\n',
        'src/b.ts': "import './a'\n",
      },
    ],
  ])('refuses %s to %s', async (path, to, code, files) => {
    expect((await project(files).refuses('move', { path, to })).code).toBe(code)
  })

  it('lets a package take what it embeds along', async () => {
    await project(embeds).changes(
      'move',
      { path: 'a', to: 'x/a' },
      { 'a/a.go': null, 'a/x.txt': null, 'x/a/a.go': embeds['a/a.go'], 'x/a/x.txt': '' },
    )
  })

  it('rewrites a glob once, and a path from the file’s own folder', async () => {
    const text = (way, path) =>
      `import.meta.glob('${way}/l/*.js')\nrequire(join(__dirname, '${path}'))\n`
    await project({ 'a.js': text('.', 'b.js'), 'b.js': '', 'l/en.js': '' }).changes(
      'move',
      { path: 'a.js', to: 'x/a.js' },
      { 'a.js': null, 'x/a.js': text('..', '../b.js') },
    )
  })
})

const TYPES = { types: true }

describe('what is reached in a roundabout way', () => {
  it('offers the uses of a Rust macro that lies in a module', async () => {
    const { value } = await project({
      'lib.rs':
        'mod t {\n    macro_rules! c { () => { 1 }; }\n    fn f() { let c = 1; assert_eq!(c, c!()); }\n}\n',
    }).run('rename', { symbol: 'lib.rs#t::c', to: 'd' })
    expect(value.candidates.map(({ line, col }) => [line, col])).toEqual([[3, 39]])
  })

  it('offers to open a Java class that is reached and never named', async () => {
    const { text } = await project({
      'a/Reader.java': 'package a;\nclass Reader {\n  public void next() {}\n}\n',
      'a/Base.java': 'package a;\npublic class Base {\n  public Reader in;\n}\n',
      'a/Use.java': 'package a;\nclass Use {\n  void f(Base b) { b.in.next(); }\n}\n',
    }).run('move', { path: 'a/Use.java', to: 'b/' })
    expect(text).toContain('class Reader { -> make it public')
  })

  it('offers to open what a Java class inherits through one that leaves the package', async () => {
    const { text } = await project({
      'a/Node.java': 'package a;\npublic class Node {\n  int up;\n}\n',
      'a/Leaf.java': 'package a;\npublic class Leaf extends Node {}\n',
      'a/Text.java':
        'package a;\npublic class Text extends Leaf {\n  public int f() { return up; }\n}\n',
    }).run('move', { path: 'a/Leaf.java', to: 'b/' })
    expect(text).toContain('int up; -> make it public')
  })
})

describe('what the types do not tie', () => {
  const candidates = async (files, symbol) => {
    const { value } = await project(files).run('rename', { symbol, to: 'Other' })
    return value.candidates?.map(({ file, line }) => `${file}:${line}`)
  }

  it('offers a test’s stand-in and its spy, but no spy on the document', async () => {
    const files = {
      'cart.ts': 'export class Cart {\n  private n = 1\n  append() {}\n}\n',
      'a.test.ts':
        "import type { Cart } from './cart'\ndeclare const vi: any, real: Cart\nconst fake = { append() {} } as unknown as Cart\nvi.spyOn(real, 'append')\nvi.spyOn(document.head, 'append')\n",
    }
    expect(await candidates(files, 'Cart.append')).toEqual(['a.test.ts:3', 'a.test.ts:4'])
  })

  it('offers a name that travels to getattr, and one that a class prints', async () => {
    const files = {
      'a.py': 'class Cart:\n    def total(self):\n        return type(self).__name__\n',
      'test_a.py':
        '"""Tests a Cart."""\nfor name in ["total"]:\n    assert getattr(cart, name)() in "a Cart here"\n',
    }
    expect(await candidates(files, 'Cart.total')).toEqual(['test_a.py:2'])
    expect(await candidates(files, 'Cart')).toEqual(['test_a.py:3'])
  })

  it('takes along a literal and a nameless type that the compiler holds to the member', async () => {
    const text = (key, short) =>
      `export interface Row { ${key}: number; seen: boolean }\nconst show = (row: { ${key}: number }) => row.${key}\nconst size = 1\nconst row = { ${short}, seen: true }\nconst rows: Row[] = [row]\nrows.map(show)\n`
    const space = project({ 'tsconfig.json': '{}', 'a.ts': text('size', 'size') }, TYPES)
    await space.changes(
      'rename',
      { symbol: 'Row.size', to: 'width' },
      { 'a.ts': text('width', 'width: size') },
    )
  })

  it('renames the field that an embedded Go type gives its name to', async () => {
    const source = (name) =>
      `package a\n\ntype ${name} struct{ n int }\n\ntype Mid struct{ *${name} }\n\ntype Top struct{ Mid }\n\ntype Own struct{ Base int }\n\nfunc f(t Top, o Own) Mid { return Mid{${name}: t.${name}} }\n\nfunc g(o Own) int { return o.Base }\n`
    const space = project({ 'go.mod': 'module m\n', 'a.go': source('Base') })
    await space.changes('rename', { symbol: 'a.go#Base', to: 'Core' }, { 'a.go': source('Core') })
  })

  it('keeps a Go method only if its signature is that of a common interface', async () => {
    const source = (name) =>
      `package a\n\ntype T struct{}\n\nfunc (T) ${name}(n int) int { return n }\n\nfunc (T) String() string { return "" }\n`
    const space = project({ 'go.mod': 'module m\n', 'a.go': source('Value') }, { types: false })
    await space.changes('rename', { symbol: 'T.Value', to: 'At' }, { 'a.go': source('At') })
    await space.refuses('rename', { symbol: 'T.String', to: 'Text' })
  })
})

describe('a rename in many files', () => {
  const wide = (more) => ({
    'tsconfig.json': '{"compilerOptions": {"strict": true}}',
    'cart.ts': 'export class Cart {\n  total() { return 1 }\n}\n',
    ...Object.fromEntries(
      Array.from({ length: 22 }, (_, n) => [
        `u${n}.ts`,
        "import { Cart } from './cart'\nnew Cart().total()\n",
      ]),
    ),
    'more.ts': `import { Cart } from './cart'\n${more}\n`,
  })

  it.each([
    "const key: keyof Cart = 'total'",
    "declare function get<T>(from: T, key: keyof T): void\nconst cart = new Cart()\nget(cart, 'total')",
    "declare function field<T>(key: keyof T): void\nfield<Cart>('total')",
  ])('takes along a string that a type holds to the name: %s', async (more) => {
    const space = project(wide(more), TYPES)
    await space.run('rename', { symbol: 'Cart.total', to: 'sum' })
    expect(space.tree()['more.ts']).toContain(more.replace("'total'", "'sum'"))
  })

  it('is still refused for a clash in an heir', async () => {
    const files = wide('class Sub extends Cart {\n  sum = 1\n}')
    await project(files, TYPES).refuses('rename', { symbol: 'Cart.total', to: 'sum' })
  })

  it('still takes along an interface that is served without a word', async () => {
    const space = project(
      wide('interface Priced { total(): number }\nexport const p: Priced = new Cart()'),
      TYPES,
    )
    await space.run('rename', { symbol: 'Cart.total', to: 'sum' })
    expect(space.tree()['more.ts']).toContain('interface Priced { sum(): number }')
  })
})

describe('a Python module that moves into a package', () => {
  const files = (grouping) => ({
    'app/__init__.py': '',
    'app/utils.py': 'def check(): pass\n',
    'app/sql.py': 'from app.utils import check\nclass Name: pass\n',
    'app/engine/__init__.py': 'from app.engine import grouping\n',
    'app/engine/grouping.py': grouping,
  })
  const move = { path: 'app/utils.py', to: 'app/engine/' }

  it.each([
    'from app.sql import Name\n',
    'from app import sql\nKINDS = [sql.Name]\n',
    'from app import sql\n@recurse(sql.Name)\ndef group(): pass\n',
  ])('is refused if that package needs its importer too early: %j', async (grouping) => {
    expect((await project(files(grouping)).refuses('move', move)).code).toBe('CYCLE')
  })

  it('goes if the outer package loads that one first', async () => {
    const all = {
      ...files('from app.sql import Name\n'),
      'app/__init__.py': 'from app import engine, sql\n',
    }
    expect((await project(all).run('move', move)).text).toContain('Moved')
  })

  it.each([
    'from app import sql\ndef group():\n    return sql.Name\n',
    'def group():\n    from app.sql import Name\n',
  ])('goes if the package needs it only later: %j', async (grouping) => {
    expect((await project(files(grouping)).run('move', move)).text).toContain('Moved')
  })
})

it.each([
  ['use super::a;', 'use crate::a;'],
  ['use super::a::{self, one};', 'use crate::a::{self, one};'],
  ['use super::{a, c};', 'use super::super::{a, c};'],
  ['use super::a::one;', 'use super::one;'],
])('keeps a name in %s when its Rust file moves below that module', async (before, after) => {
  const space = project({
    'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n',
    'src/main.rs': 'mod a;\nmod b;\nmod c;\n',
    'src/a.rs': 'pub fn one() {}\n',
    'src/b.rs': `${before}\n`,
    'src/c.rs': '',
  })
  await space.run('move', { path: 'src/b.rs', to: 'src/a/b.rs' })
  expect(space.tree()['src/a/b.rs']).toBe(`${after}\n`)
})

it('renames the key where a parameter takes a module apart', async () => {
  const user = "import('./a.mjs').then(({ get }) => get())\n"
  await project({ 'a.mjs': 'export function get() {}\n', 'm.mjs': user }, { types: true }).changes(
    'rename',
    { symbol: 'a.mjs#get', to: 'got' },
    { 'a.mjs': 'export function got() {}\n', 'm.mjs': user.replace('{ get }', '{ got: get }') },
  )
})

it('moves the declarations of a component with it', async () => {
  const space = project({ 'a/Icon.svelte': '<p />\n', 'a/Icon.svelte.d.ts': 'export {}\n' })
  await space.run('move', { path: 'a/Icon.svelte', to: 'b/' })
  expect(Object.keys(space.tree()).sort()).toEqual(['b/Icon.svelte', 'b/Icon.svelte.d.ts'])
})

it("refuses to rename what a Python class has for a dictionary's sake", async () => {
  const space = project({
    'a.py':
      'class Bag:\n    def __getitem__(self, k): pass\n    def keys(self): pass\ndict(Bag())\n',
  })
  expect((await space.refuses('rename', { symbol: 'Bag.keys', to: 'names' })).code).toBe('UNPROVED')
})

it.each([
  ['all', 'first = wrap(a.first)', 'from b import first'],
  ['none', 'take = wrap(a.first)', 'from b import take'],
])('asks whether a wrapper of the same name follows: %s', async (choice, wrapper, user) => {
  const space = project({
    'a.py': 'def take(): pass\n',
    'b.py': 'import a\ntake = wrap(a.take)\n',
    'c.py': 'from b import take\n',
  })
  const { ticket } = (await space.run('rename', { symbol: 'a.py#take', to: 'first' })).value
  await space.changes(
    'rename',
    { ticket, choice },
    { 'a.py': 'def first(): pass\n', 'b.py': `import a\n${wrapper}\n`, 'c.py': `${user}\n` },
  )
})

describe('a Java overload that is named by its signature', () => {
  const methods = ['void add(int n) {}', 'void add(int a, int b) {}', 'void go() { add(1, 2); }']
  const source = (lines) => `class A {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`

  it('is renamed alone', () =>
    project({ 'A.java': source(methods) }).changes(
      'rename',
      { symbol: 'A.add(int, int)', to: 'sum' },
      { 'A.java': source([methods[0], 'void sum(int a, int b) {}', 'void go() { sum(1, 2); }']) },
    ))

  it('is deleted if only the others are used', () =>
    project({ 'A.java': source(methods) }).changes(
      'delete',
      { symbol: 'A.add(int)' },
      { 'A.java': source(methods.slice(1)) },
    ))
})

describe('a Rust module and a macro of one name', () => {
  const files = {
    'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n',
    'src/lib.rs': 'mod object;\nmod user;\n#[macro_export]\nmacro_rules! object { () => {} }\n',
    'src/object.rs': '',
    'src/user.rs': 'use crate::object;\nfn f() { object!(); }\n',
  }

  it("keeps the macro's import when the module moves", async () => {
    const space = project(files)
    await space.run('move', { path: 'src/object.rs', to: 'src/thing.rs' })
    expect(space.tree()['src/lib.rs']).toContain('mod thing;')
    expect(space.tree()['src/user.rs']).toBe(files['src/user.rs'])
  })

  it('offers that import when the macro is renamed, and no path through the module', async () => {
    const path = 'macro_rules! made { () => { $crate::object::Object::new() } }\n'
    const space = project({ ...files, 'src/lib.rs': files['src/lib.rs'] + path })
    const { text } = await space.run('rename', { symbol: 'src/lib.rs#object@4', to: 'thing' })
    expect(text).toContain('1: use crate::object;')
    expect(text).not.toContain('Object::new')
  })
})

it("refuses a library's method even if one of its overloads is private", async () => {
  const space = project({
    'A.java':
      'class A implements Closeable {\n  private void close(int n) {}\n  public void close() { close(1); }\n}\n',
  })
  expect((await space.refuses('rename', { symbol: 'A.close', to: 'end' })).code).toBe('UNPROVED')
})

it("declares a new Rust parent in the place of a file's only module", async () => {
  const space = project({
    'Cargo.toml': '[package]\nname = "shop"\nedition = "2021"\n',
    'src/lib.rs': 'use std::fmt;\n\nmod cart;\n\nfn f() {}\n',
    'src/cart.rs': '',
  })
  await space.run('move', { path: 'src/cart.rs', to: 'src/inner/cart.rs' })
  expect(space.tree()['src/lib.rs']).toBe('use std::fmt;\n\nmod inner;\n\nfn f() {}\n')
})

it('moves and renames a Java type that many files use', async () => {
  const user = (name) => `package a;\nclass ${name} { Cart cart; }\n`
  const users = Array.from({ length: 25 }, (_, at) => [`a/U${at}.java`, user(`U${at}`)])
  const space = project({
    'a/Cart.java': 'package a;\npublic class Cart {}\n',
    ...Object.fromEntries(users),
  })
  await space.run('move', { path: 'a/Cart.java', to: 'a/b/Basket.java' })
  expect(space.tree()['a/U0.java']).toMatch(/import a\.b\.Basket;.*Basket cart;/s)
})

describe('an example that the tests run', () => {
  const rust = (fence, own, used) =>
    `/// Call take.\n///\n/// \`\`\`${fence}\n/// m::${used}();\n/// \`\`\`\n/// So take.\npub fn ${own}() {}\n`
  const python = (name) =>
    `def ${name}():\n    """Call take.\n\n    >>> if True:\n    ...     ${name}()\n    >>> ${name}()\n    """\n`

  it.each([
    ['a.py', python('take'), python('first')],
    ['lib.rs', rust('', 'take', 'take'), rust('', 'first', 'first')],
    ['lib.rs', rust('rust,no_run', 'take', 'take'), rust('rust,no_run', 'first', 'first')],
  ])('is offered in a ticket, and the prose around it is not: %s', async (file, before, after) => {
    const space = project({ [file]: before })
    const { ticket } = (await space.run('rename', { symbol: 'take', to: 'first' })).value
    await space.changes('rename', { ticket, choice: 'all' }, { [file]: after })
  })

  it('is a mention if it is not compiled', () =>
    project({ 'lib.rs': rust('text', 'take', 'take') }).changes(
      'rename',
      { symbol: 'take', to: 'first' },
      { 'lib.rs': rust('text', 'first', 'take') },
    ))
})

describe('a package that takes all of a module', () => {
  const files = (head, name) => ({
    'p/__init__.py': 'from .a import *\n',
    'p/a.py': `${head}def ${name}(): pass\n\n\ndef kept(): pass\n`,
  })

  it.each([
    ['', '_own', false],
    ["__all__ = ['kept']\n\n\n", 'own', false],
    ['', 'own', true],
    ["__all__ = ['kept'] + more\n\n\n", 'own', true],
  ])('gains no name that it did not have: %j, %s', async (head, name, isOffered) => {
    const request = { symbol: `p/a.py#${name}`, to: 'p/b.py', dryRun: true }
    const { text } = await project(files(head, name)).run('move', request)
    expect(text).toContain(`+def ${name}(): pass`)
    expect(text.includes(`+from .b import ${name}`)).toBe(isOffered)
  })
})

it("leaves a macro's argument as chosen, where the macro makes a variant of it", async () => {
  const lib = (name) => `pub struct ${name};
pub enum Value { Number(${name}) }
macro_rules! wrap {
    ($kind:ident) => { fn wrap() { let _ = Value::$kind; } };
}
wrap!(Number);
`
  const space = project({ 'Cargo.toml': '[package]\nname = "shop"\n', 'src/lib.rs': lib('Number') })
  const { text } = await space.run('rename', { symbol: 'src/lib.rs#Number@1', to: 'Amount' })
  await space.run('rename', { ticket: /t[0-9a-z]{15}/.exec(text)?.[0], choice: 'none' })
  expect(space.tree()['src/lib.rs']).toBe(lib('Amount'))
})

describe('a name beside its namesake', () => {
  const cargo = { 'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n' }
  it.each([
    [
      'a Rust method in a path, beside a field',
      'A::uri@3',
      'uri',
      (name) => ({
        'lib.rs': `struct A { uri: u8 }\nimpl A {\n    fn ${name}(&self) -> u8 { self.uri }\n}\nfn f(a: Option<&A>) { a.map(A::${name}); }\n`,
      }),
    ],
    [
      'a Rust field that is compared',
      'A::size',
      'size',
      (name) => ({
        'lib.rs': `struct A { ${name}: u8 }\nfn f(a: A) { if a.${name} < 2 { g::<u8>() } }\n`,
      }),
    ],
    [
      'a private Rust type behind a glob',
      'Result',
      'Result',
      (name) => ({
        ...cargo,
        'src/lib.rs': 'mod b;\npub use b::*;\nfn f() -> Result<u8, u8> { Ok(1) }\n',
        'src/b.rs': `type ${name} = u8;\nmod tests {\n    use super::*;\n    fn g(_: ${name}) {}\n}\n`,
      }),
    ],
    [
      'a Java field, beside the type of its name',
      'A.URL',
      'URL',
      (name) => ({
        'A.java': `import java.net.URL;\nclass A {\n  Maker<URL, A, URL> ${name} = URL::new;\n  Object b = URL.class;\n}\n`,
      }),
    ],
    [
      'a Java type, at the end of type arguments',
      'B',
      'B',
      (name) => ({
        'A.java': `class ${name}<T> {}\nclass A {\n  Object a = new Box<${name}<?>>(1);\n}\n`,
      }),
    ],
    [
      'a Java method, beside what a nested class inherits',
      'A.size',
      'size',
      (name) => ({
        'A.java': `class A {\n  int ${name}() { return 1; }\n  class B extends java.util.Vector<A> {\n    int f() { return size(); }\n  }\n}\n`,
      }),
    ],
    [
      'a Go type, beside a variable of it',
      'item',
      'item',
      (name) => ({
        ...go,
        'a.go': `package m\n\ntype ${name} struct{}\n\nfunc f() {\n\tvar item *${name}\n\t_ = item\n}\n`,
      }),
    ],
  ])('is told apart: %s', async (_, symbol, old, files) => {
    const { run, tree } = project(files(old))
    const { ticket } = (await run('rename', { symbol, to: 'other' })).value
    if (ticket) await run('rename', { ticket, choice: 'none' })
    expect(tree()).toEqual(files('other'))
  })

  it.each([
    [
      'A.meta',
      (key) =>
        `interface A { ${key.replace(/:.*/, '')}: 1 }\ndeclare function make(b: { meta: 1 }): void\nexport const f = (all: A[]) => all.forEach(({ ${key} }) => make({ meta }))\n`,
      ['meta', 'other: meta'],
    ],
    [
      'A.kind',
      (name) =>
        `interface A { ${name}: 'a' }\ninterface B { ${name}: 'b' }\ntype Either = (Date & A) | (Date & B)\nexport const f = (x: Either) => x.${name}\n`,
      ['kind', 'other'],
    ],
    [
      'A.size',
      (name) =>
        `export interface A { ${name}: 1; b: 2 }\nexport type Some = {\n  [K in\n    | '${name}'\n    | 'b']: A[K]\n}\n`,
      ['size', 'other'],
    ],
  ])('follows the compiler for %s', async (symbol, source, [before, after]) => {
    const space = project({ 'tsconfig.json': '{}', 'a.ts': source(before) }, TYPES)
    await space.changes('rename', { symbol, to: 'other' }, { 'a.ts': source(after) })
  })
})

it('keeps a Rust module under the condition of the parent that it leaves', async () => {
  const space = project({
    'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n',
    'src/lib.rs': '#[cfg(unix)]\nmod a;\nmod c;\n',
    'src/a/mod.rs': 'mod b;\nfn f() {}\n',
    'src/a/b.rs': '',
    'src/c.rs': '',
  })
  await space.refuses('move', { path: 'src/c.rs', to: 'src/a/c.rs' })
  await space.run('move', { path: 'src/a/b.rs', to: 'src/b.rs' })
  expect(space.read('src/lib.rs')).toBe('#[cfg(unix)]\nmod a;\n#[cfg(unix)]\nmod b;\nmod c;\n')
})

it('offers a field’s name among the words of a macro', async () => {
  const { run } = project({
    'lib.rs': 'struct A { size: u8 }\nsetters!(A, size: val u8);\nfn f(a: A) { a.size(1); }\n',
  })
  const { candidates } = (await run('rename', { symbol: 'A::size', to: 'area' })).value
  expect(candidates).toMatchObject([{ line: 2 }, { line: 3 }])
})

describe('a Rust module and macros', () => {
  const crate = {
    'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n',
    'src/lib.rs': 'mod b;\nmod m;\nmod x;\n',
    'src/b.rs': '',
    'src/m.rs': '#![macro_use]\nmacro_rules! one { () => { 1 } }\n',
    'src/x.rs': 'fn f() { one!(); }\nmod p;\n',
    'src/x/p.rs':
      'pub struct S;\nmacro_rules! make {\n    ($n:ident) => { impl S {\n        fn $n(&self) {}\n    } }\n}\nmake!(made);\nmod q;\nmod r;\n',
    'src/x/p/q.rs': 'fn g(s: super::S) { s.made() }\n',
    'src/x/p/r.rs': 'use super::S;\nmake!(other);\n',
  }

  it.each([
    ['src/m.rs', 'src/x/m.rs'],
    ['src/x.rs', 'src/b/x.rs'],
    ['src/x/p/r.rs', 'src/r.rs'],
  ])('refuses %s at %s', async (path, to) => {
    expect((await project(crate).refuses('move', { path, to })).code).toBe('UNPROVED')
  })

  it('declares a new parent after the macros', async () => {
    const { run, read } = project(crate)
    await run('move', { path: 'src/x.rs', to: 'src/a/x.rs' })
    expect(read('src/lib.rs')).toBe('mod b;\nmod m;\nmod a;\n')
  })

  it('lets a new parent pass its macros on', async () => {
    const { run, read } = project(crate)
    await run('move', { path: 'src/m.rs', to: 'src/z/m.rs' })
    expect(read('src/lib.rs')).toBe('mod b;\n#[macro_use]\nmod z;\nmod x;\n')
  })

  it('offers to open its old parent, and what a macro makes there', async () => {
    const { value } = await project(crate).run('move', { path: 'src/x/p/q.rs', to: 'src/q.rs' })
    expect(value.candidates.map(({ text }) => text)).toEqual(['mod p;', 'fn $n(&self) {}'])
  })
})

it.each([
  '#[cfg(all(\n    unix,\n    test,\n))]\n',
  '#[cfg(unix)] ',
  '#[cfg(unix)] // Why.\n// More.\n',
])('takes %j along with a Rust module', async (attached) => {
  const { run, read } = project({
    'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n',
    'src/lib.rs': `mod a;\n${attached}mod b;\n`,
    'src/a.rs': '',
    'src/b.rs': '',
  })
  await run('move', { path: 'src/b.rs', to: 'src/a/b.rs' })
  expect([read('src/lib.rs'), read('src/a.rs')]).toEqual([
    'mod a;\n',
    `${attached}pub(super) mod b;\n`,
  ])
})

it('offers to open the type of a Rust field that a moved module reads', async () => {
  const { value } = await project({
    'Cargo.toml': '[package]\nname = "a"\nedition = "2021"\n',
    'src/lib.rs': 'pub mod a;\n',
    'src/a.rs': 'mod b;\nstruct Inner;\npub struct Outer {\n    inner: Inner,\n}\n',
    'src/a/b.rs': 'fn f(o: crate::a::Outer) { o.inner; }\n',
  }).run('move', { path: 'src/a/b.rs', to: 'src/b.rs' })
  expect(value.candidates.map(({ line }) => line)).toEqual([2, 4])
})

it('renames a Rust field in a pattern inside a macro', async () => {
  const lib = (field, pattern) =>
    `struct A { ${field}: u8 }\nfn f(a: A) { assert!(matches!(a, A { ${pattern} })); }\n`
  await project({ 'lib.rs': lib('size', 'ref size') }).changes(
    'rename',
    { symbol: 'A::size', to: 'area' },
    { 'lib.rs': lib('area', 'area: ref size') },
  )
})

it('offers a member in an unknown language only where something has it', async () => {
  const { run } = project({
    ...go,
    'a.go': 'package m\n\ntype A struct{ Type int }\n',
    'demo.tape': 'Type "a"\n',
    'page.gotpl': '{{ .Type }}\n',
  })
  const { value, text } = await run('rename', {
    symbol: 'A.Type',
    to: 'Kind',
    reason: undefined,
    dryRun: true,
  })
  expect(value.candidates).toMatchObject([{ file: 'page.gotpl' }])
  expect(text).toContain('"choice":"all","reason":')
})

it('checks the types of Go beside a file that no build has', async () => {
  const { refuses } = project(
    {
      ...go,
      'a.go':
        'package m\n\nimport "net/http"\n\ntype A struct{}\n\nfunc (A) Open(string) (http.File, error) { return nil, nil }\n\nvar _ http.FileSystem = A{}\n',
      'b_test.go': '//go:build debug\n\npackage m\n\nvar _ = A{}.Open\n',
    },
    TYPES,
  )
  expect((await refuses('rename', { symbol: 'A.Open', to: 'Get' })).code).toBe('ADDS_PROBLEM')
})

it('offers a Rust method that a macro implements', async () => {
  const lib =
    'trait T {\n    fn get(&self);\n}\nmacro_rules! m {\n    ($t:ty) => { impl T for $t { fn get(&self) {} } };\n}\n'
  const { value } = await project({ 'lib.rs': lib }).run('rename', { symbol: 'T::get', to: 'take' })
  expect(value.candidates).toMatchObject([{ line: 5 }])
})

it('offers a Rust method on a variable of a macro', async () => {
  const lib =
    'use std::vec;\nstruct A;\nimpl A {\n    fn push(&self) {}\n}\nmacro_rules! m { () => { let vec = A; vec.push(); } }\n'
  const { value } = await project({ 'lib.rs': lib }).run('rename', { symbol: 'A::push', to: 'put' })
  expect(value.candidates).toMatchObject([{ line: 6 }])
})
