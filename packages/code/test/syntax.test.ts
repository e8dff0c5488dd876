import { describe, expect, it } from 'vitest'
import { expectMarks, scratchCode } from './support.ts'

describe('Python', () => {
  it('tells a keyword that sets a field from a parameter of an inherited constructor', async () => {
    await expectMarks('Base.size', {
      'a.py': `class Base:
    def __init__(self, size): self.§size = size
class Child(Base): pass
Child(size=1)
match Child(1):
    case Child(✓size=1): pass`,
    })
  })

  it('keeps the import that a function stands in for as a candidate', async () => {
    await expectMarks('a.py#run', {
      'a.py': 'try:\n    from b import ¿run\nexcept ImportError:\n    def §run(): pass',
      'b.py': 'def ¿run(): pass',
    })
  })
})

describe('scripts', () => {
  it('follows a function through barrels, aliases and namespaces, past its namesakes', async () => {
    const { uses, mentions } = await expectMarks('a.ts#total', {
      'a.ts':
        'export function §total() {}\nexport const all = { ✓total, total2: ✓total() } // total',
      'index.ts': "export { ✓total, ✓total as ✓sum } from './a.ts'\nexport * as a from './a.ts'",
      'b.ts': `import { ✓sum as ✓add, a } from './index.ts'
import * as all from './index.ts'
✓add(); a.✓total(); all.✓total(); const { ✓total } = all; total()
function f(add) { return add }
const text = \`total \${✓add()}\`; Math.total`,
      'c.ts': 'function total() {}\nexport const y = total()',
      'd.py': 'total()',
    })
    expect(uses.slice(0, 4).map(({ role }) => role)).toEqual([
      'shorthand',
      'call',
      'import',
      'import',
    ])
    expect(mentions).toHaveLength(2)
  })

  it('keeps a name that a framework may provide as a candidate', async () => {
    await expectMarks('app/a.ts#run', {
      'app/nuxt.config.ts': '',
      'app/a.ts': 'export function §run() {}',
      'app/b.ts': 'export const b = ¿run()',
      'c.vue': '<template><p @click="¿run()" /></template>',
      'd.vue':
        "<script setup>import { ✓run } from './app/a.ts'</script><template>{{ ✓run() }}</template>",
      'e.ts': 'export const e = run()',
    })
  })

  it('follows a default export and CommonJS', async () => {
    await expectMarks('a.ts#run', {
      'a.ts': 'export default function §run() {}',
      'b.ts': "import ✓go from './a.ts'\n✓go()\nrun()",
    })
    await expectMarks('a.js#run', {
      'a.js': 'function §run() {}\nmodule.exports = { ✓run }',
      'b.js': "const { ✓run } = require('./a')\nconst a = require('./a')\n✓run(); a.✓run()",
    })
  })

  it('knows a receiver by its declared or constructed type', async () => {
    await expectMarks('Cart.add', {
      'cart.ts': `export class Cart {
  §add(): this { return this.✓add() }
  static make(): Promise<Cart> { return [].map(() => 1) }
  later() { return [() => this.✓add(), function () { this.¿add() }] }
}
export class Big extends Cart { §add() { return super.✓add() } }
export class Bag { add() { this.add() } }`,
      'use.ts': `import { Bag, Big, Cart } from './cart.ts'
class Shop {
  bag = new Bag()
  constructor(private cart: Cart | undefined, readonly all: Cart[]) {}
  async run(big: Big, any, { cart }: Shop) {
    this.cart?.✓add().✓add(); this.bag.add(); big.✓add(); any.¿add()
    for (const one of this.all) one!.✓add()
    ;(await Cart.make()).✓add(); new Set().add(); (any as Cart)['✓add']()
    const add = 1
    return [{ add: add + 1 }, { ¿add() {} }]
  }
}`,
    })
  })

  it('does not take a keyword for a name', async () => {
    await expectMarks('a.ts#from', {
      'a.ts': 'export function §from() {}',
      'b.ts': "import { ✓from } from './a.ts'\nexport * from './a.ts'\nlet a: [from: 1] = ✓from()",
    })
    await expectMarks('a.ts#string', {
      'a.ts': 'export function §string(a: string) { ✓string(a) }',
    })
  })

  it('takes the keys of a typed literal for members, and looks into a namespace', async () => {
    await expectMarks('none.next', {
      'a.ts': 'interface Sink { §next(): void }\nconst none: Sink = { ✓next() {} }\nnone.✓next()',
    })
    await expectMarks('util.id', {
      'a.ts': 'export namespace util { export const §id = 1 }',
      'b.ts': "import { util } from './a.ts'\nutil.✓id",
    })
  })

  it('keeps what the grammar could not read as a candidate', async () => {
    await expectMarks('a.ts#run', {
      'a.ts': 'export function §run() {}',
      'b.ts': "import { ✓run } from './a.ts'\nlet ) = ¿run(",
    })
  })
})

it('resolves Python', async () => {
  const files = (run, size) => ({
    'shop/__init__.py': 'from .cart import *',
    'shop/cart.py': `class Cart:
    __slots__ = ('${size('✓')}size',)
    def __init__(self):
        self.${size('§')}size = 0
    def ${run('§')}run(self, run=None):
        self.${size('✓')}size += 1
        return run or self.${run('✓')}run()
class Big(Cart):
    def ${run('§')}run(self): super().${run('✓')}run()
class Other:
    def run(self): self.run(run=1)`,
    'use.py': `import shop.cart
from shop import Cart as C
def f(a: "C", b, c: list[C]):
    a.${run('✓')}run(); b.${run('¿')}run(); shop.cart.Cart().${size('✓')}size
    for d in c: d.${run('✓')}run()
    run = []; run.run()`,
  })
  const [on, off] = [(mark) => mark, () => '']
  await expectMarks('Cart.run', files(on, off))
  await expectMarks('Cart.size', files(off, on))
  await expectMarks('a.py#load', {
    'a.py': '__all__ = ["✓load"]\ndef §load(): pass\ndef g(load=✓load): return load',
    'b.py':
      'import json, a\nfrom a import ✓load as ✓get\n✓get(); a.✓load(); json.load()\nx = [load for load in y]',
  })
})

it('resolves Go across a package and its importers', async () => {
  const module = { 'go.mod': 'module m\n' }
  await expectMarks('a/a.go#Open', {
    ...module,
    'a/a.go': 'package a\nfunc §Open() {}',
    'a/b.go': 'package a\nimport "os"\nfunc f() { ✓Open(); os.Open(); Open := ✓Open; Open() }',
    'c/c.go': 'package c\nimport z "m/a"\nfunc g(x T) { z.✓Open(); x.Open() }',
  })
  await expectMarks('File.Name', {
    ...module,
    'a/a.go':
      'package a\ntype File struct { §Name string }\ntype Dir struct { Name string }\ntype Big struct { *File }',
    'a/b.go':
      'package a\nfunc (f *File) Copy() (*File, error) { return &File{✓Name: f.✓Name}, nil }',
    'c/c.go': `package c
import "m/a"
func g(b a.Big, d *a.Dir) {
  c, _ := b.Copy()
  _ = []a.File{{✓Name: c.✓Name}, {✓Name: b.✓Name + d.Name + other().¿Name}}
}`,
  })
})

it("knows what Go's new makes", async () => {
  await expectMarks('A.run', {
    'a.go': 'package a\ntype A struct{}\nfunc (*A) §run() {}\nfunc f() { a := new(A); a.✓run() }',
  })
})

it('resolves Rust through modules, globs and impl blocks', async () => {
  const crate = { 'Cargo.toml': '[package]\nname = "m"\n' }
  await expectMarks('src/a.rs#open', {
    ...crate,
    'src/lib.rs':
      'mod a;\nmod b;\npub use a::{✓open as ✓start};\nfn f() { a::✓open(); std::fs::open(); }',
    'src/a.rs': 'pub fn §open() {}\nmod tests { use super::*; fn t() { assert!(✓open()); } }',
    'src/b.rs':
      'use crate::a::✓open;\nfn g(x: X) { let open = ✓open(); open; x.open(); crate::✓start() }',
  })
  await expectMarks('Cart::add', {
    ...crate,
    'src/lib.rs':
      'mod a;\npub struct Cart { add: u8 }\nstruct Bag;\nimpl Bag { fn add(&self) { self.add() } }',
    'src/a.rs': `use crate::Cart;
impl Cart { fn new() -> Result<Self, E> {} fn §add(&self) { self.✓add(); self.add; } }
fn f(c: &mut Cart) { c.✓add(); Cart::new()?.✓add(); Cart::✓add(c); g().¿add() }`,
  })
})

it('resolves Java by package, import and parent', async () => {
  await expectMarks('Lim.max', {
    'p/Lim.java':
      'package p;\npublic class Lim { int max; public static int §max() { return ✓max() + max; } }',
    'p/Near.java':
      'package p;\nclass Near extends Lim { int f(Lim l) { return ✓max() + l.✓max() + Math.max(); } }',
    'q/Far.java':
      'package q;\nimport p.*;\nimport static p.Lim.✓max;\nclass Far { int f() { return Lim.✓max() + ✓max() + p.Lim.✓max(); } }',
    'q/Own.java': 'package q;\nclass Own { int max() { return max(); } }',
  })
})

it("leaves out a relative's overloads with another number of parameters", async () => {
  await expectMarks('Hex.encode', {
    'Encoder.java': 'interface Encoder { Object §encode(Object one); }',
    'Hex.java': `class Hex extends Base {
  public Object §encode(Object one) { encode(one, 1); return ✓encode(new Pair<A, B>(1, 2)); }
}`,
    'Base.java': `abstract class Base implements Encoder {
  public Object §encode(Object one) { return encode(one, f(1)); }
  Object encode(Object one, Map<A, B> more) { g(this::¿encode); return ✓encode(f(1, 2)); }
  void texts() { ✓encode("a, b"); ✓encode(/* a, */ ','); encode("", ""); ✓encode("""
    a, b"""); }
}`,
  })
})

it('resolves C# by namespace, using and partial class', async () => {
  await expectMarks('Cart.Total', {
    'A.cs': 'namespace Shop;\npublic partial class Cart { public int §Total { get; set; } }',
    'B.cs':
      'namespace Shop;\npublic partial class Cart { int F() => ✓Total; }\nclass Bag { int Total; int G() => Total; }',
    'C.cs':
      'using Shop;\nnamespace App { class U { int F(Cart c) { var d = new Cart { ✓Total = 1 }; return c.✓Total + d.✓Total; } } }',
  })
})

it('ties a C function to its prototype, and not to a field or a static namesake', async () => {
  await expectMarks('a.c#run', {
    'a.h': 'int §run(void);',
    'a.c': 'int §run(void) { return 0; }',
    'b.c': 'int f(struct s *p) { return ✓run() + p->run(); }',
    'c.c': 'static int run(void) { return 1; }\nint g(void) { return run(); }',
  })
})

it("takes a header's macro for the twin of the C function of its name", async () => {
  await expectMarks('a.c#copy', {
    'a.h': '#ifdef FAST\n#define §copy memcpy\n#else\nvoid §copy(void);\n#endif\n',
    'a.c': '#include "a.h"\nvoid §copy(void) {}\n',
    'b.c': '#include "a.h"\nvoid g(void) { ✓copy(); }\n',
  })
})

it('takes a bare name in C for a field only as the argument of a macro', async () => {
  await expectMarks('op.ADD', { 'a.h': 'enum op { §ADD };', 'a.c': 'int f(void) { return ¿ADD; }' })
  await expectMarks('node.next', {
    'a.h': 'struct node { int §next; };',
    'a.c':
      'int f(struct node *p, int next) { return p->¿next + next + g(next) + offsetof(struct node, ¿next); }',
  })
})

it('gives the same answer for CRLF and a BOM, and names a file that it cannot read', async () => {
  const text = "import { run } from './a.ts'\n\nrun()\n"
  const { code } = scratchCode({
    'a.ts': 'export function run() {}',
    'b.ts': text,
    'c.ts': `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'd.erb': '<%= run %>',
  })
  const { uses, gaps } = await code.uses((await code.definitions('run'))[0])
  const inFile = (path) =>
    uses.filter(({ file }) => file === path).map(({ file: _, ...use }) => use)
  expect(inFile('c.ts')).toEqual(inFile('b.ts'))
  expect([inFile('b.ts').length, gaps]).toEqual([2, ['d.erb']])
})

it.each([
  ['m.py', 'def run(): ...', 'SConstruct', 'from m import run\n'],
  ['m.py', 'class A:\n    def run(self): ...', 'a.html', '<p>{% if a.run %}x{% endif %}'],
  ['m.c', 'void run(void) {}', 'a.go', 'package a\nimport "C"\nfunc f() { C.run() }'],
])('names what may use %s %j unseen: %s', async (home, definition, file, text) => {
  const { code } = scratchCode({ [home]: definition, [file]: text, 'b.html': '<p>run</p>' })
  expect((await code.uses((await code.definitions('run'))[0])).gaps).toEqual([file])
})

it('finds the uses of a shell function in a script with no extension', async () => {
  await expectMarks('run', { 'm.sh': '§run() { :; }\n', 'bin/a': '#!/bin/sh\n¿run # run\n' })
})

const notebook = (language, source, type = 'code') =>
  JSON.stringify({
    cells: [{ cell_type: type, source }],
    metadata: { kernelspec: { language } },
    nbformat: 4,
  })

it.each([
  ['m.js', 'a.svg', '<svg><script><![CDATA[ run() ]]></script></svg>', true],
  ['m.js', 'a.svg', `<svg onload="go('a'); run()"/>`, true],
  ['m.js', 'a.svg', '<svg onload="go()"><script href="b.js"/><text>run</text></svg>', false],
  ['m.js', 'a.ipynb', notebook('typescript', 'run()'), true],
  ['m.js', 'a.ipynb', notebook('python', '%%javascript\nrun()'), true],
  ['m.js', 'a.ipynb', notebook('python', 'run()'), false],
  ['m.js', 'a.ipynb', notebook('typescript', 'run', 'markdown'), false],
  ['m.py', 'a.ipynb', notebook('python', '%%cython\nfrom m import run'), true],
])('says whether a name of %s is in unread code of %s %s', async (home, file, text, isGap) => {
  const definition = home === 'm.py' ? 'def run(): ...' : 'export function run() {}'
  const { code } = scratchCode({ [home]: definition, [file]: text })
  expect((await code.uses((await code.definitions('run'))[0])).gaps).toEqual(isGap ? [file] : [])
})

it('keeps a bare argument of a Rust macro as a candidate for a member', async () => {
  await expectMarks('Error::Name', {
    'Cargo.toml': '[package]\nname = "a"\n',
    'src/lib.rs': `pub enum Error { §Name }
macro_rules! fail { ($code:expr, $kind:ident) => { Error::$kind } }
fn f() -> Error { fail!(1, ¿Name) }`,
  })
})

it('tells one overload from those of other types, as far as counting can', async () => {
  await expectMarks('A.add(int)', {
    'A.java': `class A {
  void §add(int n) {}
  void add(String s) {}
  void add(int a, int b) { ¿add("s"); add(1, 2); }
}
class B extends A { void §add(final int m) {} }`,
  })
})

it('doubts a receiver that a script without types gives another value', async () => {
  const files = {
    'a.js': `export class A { §run() {} }
class D { run() {} }
let x = new A(), y = new D(), z = new A()
x.¿run(); y.¿run(); z.✓run()
x = new D(); y = make(); z = null; z = new A(1)`,
  }
  await expectMarks('A.run', files)
  await expectMarks('A.run', files, { types: true })
})

it("lists the uses that lead to a package's types, apart from its source", async () => {
  const files = {
    'package.json': '{"name":"p","main":"lib/index.js","types":"types/index.d.ts"}',
    'lib/index.js': 'export function §run() {}',
    'types/index.d.ts': 'export declare function ¿run(): void',
    'test/a.ts': "import { ¿run } from '..'\n¿run()",
  }
  await expectMarks('lib/index.js#run', files)
  await expectMarks('lib/index.js#run', files, { types: true })
})

it('keeps an import of a name that its module lacks as a candidate', async () => {
  await expectMarks('a.js#flag', {
    'a.js': 'export const §flag = 1',
    'index.js': 'export const other = 1',
    'b.js': "import { ¿flag } from './index.js'\nconsole.log(¿flag)",
  })
})
