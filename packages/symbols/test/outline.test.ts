import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { resolveSymbol } from '../src/index.ts'
import { bothParsers, notation } from './support.ts'

const folder = join(import.meta.dirname, 'fixtures')
const fixtures = readdirSync(folder)
  .filter((name) => !name.endsWith('.txt'))
  .map((path) => ({ path, text: readFileSync(join(folder, path), 'utf8') }))

describe.each(bothParsers())('%s parser', (engine, parser) => {
  const symbolsOf = async (path, text) => (await parser.outline({ path, text })).symbols
  const spanOf = async (path, text, name) => {
    const { symbol } = resolveSymbol(await symbolsOf(path, text), name)
    return text.slice(symbol.commentFrom ?? symbol.from, symbol.to)
  }

  it('is the parser that was asked for', () => {
    expect(parser.engine.name).toBe(engine)
  })

  describe.each(fixtures)('$path', ({ path, text }) => {
    it('has the expected outline', async () => {
      const { symbols, errors } = await parser.outline({ path, text })

      const expected = readFileSync(join(folder, `${path}.txt`), 'utf8')
      expect(symbols.map(notation)).toEqual(expected.trimEnd().split('\n'))
      expect(errors.map(({ line }) => line)).toEqual(path === 'shop.c' ? [36] : [])
    })

    it.each([
      ['CRLF and a BOM', (plain) => `\uFEFF${plain.replaceAll('\n', '\r\n')}`],
      ['CR', (plain) => plain.replaceAll('\n', '\r')],
      ['emoji and CJK', (plain) => plain.replace(/A cart\.|Sums the items\./g, '🛒 購物車 𠮷')],
    ])('keeps every span with %s', async (_, vary) => {
      const varied = vary(text)
      const [before, after] = [await symbolsOf(path, text), await symbolsOf(path, varied)]

      expect(after.map(notation)).toEqual(before.map(notation))
      const slice = (source) => (symbol) =>
        source.slice(symbol.commentFrom ?? symbol.from, symbol.to)
      const expected = before.map(slice(text)).map((span) => vary(span).replace('\uFEFF', ''))
      expect(after.map(slice(varied))).toEqual(expected)
    })
  })

  it('gives the same outlines whatever was parsed before', async () => {
    const outlines = (sources) => Promise.all(sources.map((source) => parser.outline(source)))
    const before = await outlines(fixtures)
    await outlines(
      fixtures.map(({ path, text }) => ({
        path,
        text: `${text.slice(0, text.length / 2)} "[[ <<EOF`,
      })),
    )

    expect((await outlines(fixtures.toReversed())).reverse()).toEqual(before)
  })

  it.each([
    [
      'a.ts',
      'let z\n/** d */\n@dec\nexport default class A {}\n',
      'A',
      '/** d */\n@dec\nexport default class A {}',
    ],
    ['a.ts', 'export declare const a: number;\n', 'a', 'export declare const a: number;'],
    ['a.ts', 'class A {\n  @dec() b = 1;\n}\n', 'b', '@dec() b = 1;'],
    ['a.js', 'const a = () => {\n}\n\n[1].forEach(a)\n', 'a', 'const a = () => {\n}'],
    ['a.ts', 'const a = () => {} // b\n(c)()\n', 'a', 'const a = () => {}'],
    ['a.js', 'z() // about z\nfunction a() {}\n', 'a', 'function a() {}'],
    ['a.js', '// far\n\n// near\nfunction a() {}\n', 'a', '// near\nfunction a() {}'],
    ['a.py', '#!/usr/bin/env python\ndef a(): pass\n', 'a', 'def a(): pass'],
    [
      'a.py',
      'class A:\n    # first\n    def b(self): pass\n',
      'b',
      '# first\n    def b(self): pass',
    ],
    ['a.rs', '#[a]\n#[b]\nfn c() {}\n', 'c', '#[a]\n#[b]\nfn c() {}'],
    ['a.c', 'struct a { int b; } __packed;\n', 'a', 'struct a { int b; } __packed;'],
    ['a.c', 'API\nint a(void) { return 0; }\n', 'a', 'API\nint a(void) { return 0; }'],
    [
      'a.c',
      'BOOL\nWINAPI\nRun(void) { return 0; }\n',
      'Run',
      'BOOL\nWINAPI\nRun(void) { return 0; }',
    ],
    ['a.c', 'EXPORT(z)\nint a(void) { return 0; }\n', 'a', 'int a(void) { return 0; }'],
    ['a.h', '__BEGIN_DECLS\nint a(void);\n', 'a', 'int a(void);'],
    ['a.h', '#ifdef A\n/* d */\nint a(void);\n#endif\n', 'a', '/* d */\nint a(void);'],
    [
      'a.kt',
      'package p\n\n@A("b") // c\n@D\nfun e() {}\n\nfun f() = 1\n',
      'e',
      '@A("b") // c\n@D\nfun e() {}',
    ],
    [
      'a.kt',
      '// a\n@B\n@C(\n\n  ")"\n)\nclass D {\n}\n\nclass E\n',
      'D',
      '// a\n@B\n@C(\n\n  ")"\n)\nclass D {\n}',
    ],
    ['a.kt', 'context(a: A)\nfun b() {}\n', 'b', 'context(a: A)\nfun b() {}'],
    ['a.kt', 'class A(@B private val c: C, d: D)\n', 'A.c', '@B private val c: C'],
    [
      'a.ts',
      'class A {\n  constructor(@B() private c: C, d: D) {}\n}\n',
      'A.c',
      '@B() private c: C',
    ],
    ['a.php', '<?php class A { function __construct(public B $c) {} }', 'A.c', 'public B $c'],
    ['a.java', 'record A(int b, int c) {}\n', 'A.c', 'int c'],
    ['a.rb', 'class A\n  attr_reader :b\nend\n', 'A.b', 'attr_reader :b'],
    [
      'a.py',
      'def a():\n    b = (1 +\n2)\n    return b\n',
      'a',
      'def a():\n    b = (1 +\n2)\n    return b',
    ],
    ['a.cpp', 'template <class T>\nstruct A {};\n', 'A', 'template <class T>\nstruct A {};'],
  ])('spans exactly the declaration in %s %j', async (path, text, name, span) => {
    expect(await spanOf(path, text, name)).toBe(span)
  })

  it.each([
    ['a.ts', "export type * from 'a'\nexport function f(x: import('a').B[]) {}\n"],
    ['a.ts', 'export const f: {\n  (a: 1): 2\n  /** Or. */\n  <A>(a: A): A\n} = g\n'],
    ['a.ts', 'export interface f<in out T> {}\n'],
    ['a.rs', 'unsafe extern "C" {\n    pub safe fn f();\n}\n'],
    ['a.go', 'package a\nfunc f() { _ = new(g(1)) }\n'],
    [
      'a.cs',
      'class A {\n  void f() {\n    g(1,\n#if X\n    2,\n#else\n    3,\n#endif\n    4);\n  }\n}\n',
    ],
    ['a.c', 'int f(int a) { switch (a) { case 1 ... 3: return min_t(unsigned int, a, 2); } }\n'],
    ['a.cpp', 'auto s = R"ABCDEFGHIJKLMNOP(x)ABCDEFGHIJKLMNOP";\nint f() { return 1; }\n'],
    ['a.cu', '__global__ void k(int *a) {}\nvoid f() { k<<<1, dim3(2)>>>(0); }\n'],
    [
      'a.java',
      'class A { A() { f(); super(); } int f(Object o) { return switch (o) { case B.C(int d) -> d; }; } }',
    ],
    ['a.kt', 'class A { fun f() = 1 }\n'],
    ['a.kt', 'val f = $$"cost $x ${"\n'],
    ['a.kt', 'class A\n  @B\n  internal constructor() {\n  fun f() { open = in1.c }\n}\n'],
    ['a.php', '<?php class A { public private(set) int $b { get => 1; } function f() {} }'],
    [
      'a.swift',
      'struct A {\n#if B\n  func f(c: C = #_d) throws(E) { unsafe g(()) }\n#endif\n}\n#Preview { A() }\n',
    ],
    [
      'a.cpp',
      'template class A<4>;\nint f(int (B::*c)()) { return g(typename D::e(), &operator*()); }\n',
    ],
    ['a.rs', 'pub macro a($b:expr) { $b }\nimpl<B> const ops::Try for C<B> {}\nfn f() {}\n'],
    ['a.dart', 'void f() { onTap!(1); }\n'],
    ['a.h', 'static inline int f(int *new) { return g(new); }\n'],
  ])('takes valid code that the grammar lacks in %s %j', async (path, text) => {
    const { symbols, errors } = await parser.outline({ path, text })

    expect(errors).toEqual([])
    expect(resolveSymbol(symbols, 'f').symbol.clean).toBe(true)
  })

  it('names what encloses an offset as the outline does', async () => {
    for (const { path, text: plain } of fixtures.filter((one) =>
      /\.(?:[jt]sx?|py)$/.test(one.path),
    )) {
      const text = plain.replace('A cart.', '🛒').replaceAll('\n', '\r\n')
      const symbols = await symbolsOf(path, text)
      const offsets = [...text.matchAll(/^ *(?=\S)/gm)].map(({ index, 0: indent }) => [
        index,
        index + indent.length,
      ])
      const expected = offsets.map(
        ([, at]) => symbols.findLast(({ from, to }) => from <= at && at < to)?.qualifiedName,
      )

      const alone = offsets.map(
        async ([at]) => (await parser.enclosingNames({ path, text }, [at]))[0],
      )
      expect(await Promise.all(alone)).toEqual(expected)
      expect(
        await parser.enclosingNames({ path, text }, offsets.map(([at]) => at).reverse()),
      ).toEqual(expected.toReversed())
    }
  })

  it('runs a query with predicates, at the offsets of the text as given', async () => {
    const text = '\uFEFF# 🛒\r\nload("é")\r\nskip("b")\r\n'
    const query = '(call function: (_) @f (#eq? @f "load") arguments: (_ (string) @s))'

    expect(await parser.query({ path: 'a.py', text }, query)).toEqual({
      matches: [
        {
          pattern: 0,
          captures: [
            { name: 'f', text: 'load', from: 7, to: 11, line: 2 },
            { name: 's', text: '"é"', from: 12, to: 15, line: 2 },
          ],
        },
      ],
    })
    await expect(parser.query({ path: 'a.py', text }, '(nonsense) @a')).rejects.toThrow('nonsense')
  })
})

describe('resolveSymbol', () => {
  const [[, parser]] = bothParsers()
  const resolve = async (path, name) =>
    resolveSymbol((await parser.outline(fixtures.find((one) => one.path === path))).symbols, name)

  it.each([
    ['shop.rs', 'Cart.fmt', 11],
    ['shop.ts', 'Cart::total', 12],
    ['shop.lua', 'Cart:total', 6],
    ['shop.rs', 'Cart', 3],
    ['shop.c', 'total', 16],
    ['shop.cpp', 'Cart::total', 18],
    ['shop.cpp', 'Cart', 4],
    ['shop.cpp', 'operator==', 11],
    ['Shop.java', 'Cart', 4],
  ])('finds in %s the one %s', async (path, name, startLine) => {
    expect(await resolve(path, name)).toMatchObject({ kind: 'found', symbol: { startLine } })
  })

  it.each([
    ['a.yml', 'a:\n  - b: 1\n  - b: 2\n', 'a[1].b', 3],
    ['a.md', '## [1.2.0] - 2024\n\n## v1.2.1\n', '1.2.0', 1],
    ['a.toml', 'z = 1\n[a."cfg(unix)".b]\n', 'a.cfg(unix).b', 2],
  ])('finds in %s %j the entry %s', async (path, text, name, startLine) => {
    const { symbols } = await parser.outline({ path, text })

    expect(resolveSymbol(symbols, name)).toMatchObject({ symbol: { startLine } })
  })

  it('lists overloads, and suggests near names on a miss', async () => {
    expect(await resolve('Shop.java', 'total')).toMatchObject({
      kind: 'ambiguous',
      symbols: [{ occurrence: 1 }, { occurrence: 2 }],
    })
    expect(await resolve('shop.py', 'totl')).toEqual({ kind: 'missing', near: ['Cart.total'] })
    expect(await resolve('shop.py', 'art.total')).toEqual({ kind: 'missing', near: ['Cart.total'] })
  })
})
