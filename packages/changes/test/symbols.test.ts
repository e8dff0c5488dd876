import { createParser } from '@forge/symbols'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Backend } from '../../symbols/src/backend/backend.ts'
import { editSymbol } from '../src/index.ts'
import { scratchFolder } from './support.ts'

/** The new text and the notes, or the refusal's code in angle brackets. */
async function edited(file, before, symbol, edit, content = undefined, more = {}) {
  const { change, read } = scratchFolder({ [file]: before })
  try {
    const request = { symbol, edit, content, ...more }
    const { findings } = await change((changes) => editSymbol(changes, file, request))
    return { text: read(file), notes: findings.map(({ message }) => message).join('\n') }
  } catch (error) {
    expect(read(file)).toBe(before)
    return { text: `<${error.code}>`, notes: error.message }
  }
}

it.each([
  ['a.py', 'class A:\n    def f(self):\n        return 1\n', 'def f(self):\n    return "2"'],
  ['a.ts', 'class A {\n  f() {\n    return 1\n  }\n}\n', 'f() {\n  return `2`\n}'],
])('parses the old text of %s once, and the new text once', async (file, before, content) => {
  // What the backend remembers comes back as the same promise, so each promise is one parse.
  const parse = vi.spyOn(Backend.prototype, 'parse')
  onTestFinished(() => parse.mockRestore())
  const parser = createParser()
  const { change, read } = scratchFolder({ [file]: before }, { parser: () => parser })
  await change(async (changes) => {
    const edit = await editSymbol(changes, file, { symbol: 'f', edit: 'replace', content })
    return edit.reports()
  })
  const parses = new Map(
    parse.mock.results.map(({ value }, at) => [value, parse.mock.calls[at][1]]),
  )
  expect([...parses.values()]).toEqual([before, read(file)])
})

describe('a deletion', () => {
  it.each([
    [
      'file-wide directives',
      'a.ts',
      '// @ts-nocheck\n/// <reference types="node" />\n// Own.\nfunction f() {}\nlet z\n',
      '// @ts-nocheck\n/// <reference types="node" />\nlet z\n',
    ],
    [
      'a licence',
      'a.py',
      '# Copyright 2020\n# All rights reserved.\ndef f(): ...\nz = 1\n',
      '# Copyright 2020\n# All rights reserved.\nz = 1\n',
    ],
    [
      'a module’s doc',
      'a.rs',
      '//! Crate.\n/// Own.\nfn f() {}\nfn z() {}\n',
      '//! Crate.\nfn z() {}\n',
    ],
    [
      'a comment inside the method before',
      'a.py',
      'class A:\n    def a(s):\n        pass\n        # old\n    def f(s): ...\n',
      'class A:\n    def a(s):\n        pass\n        # old\n',
    ],
    [
      'one gap between functions',
      'a.py',
      'a = 1\n\n\ndef f(): ...\n\n\nz = 1\n',
      'a = 1\n\n\nz = 1\n',
    ],
    [
      'the gap after a class',
      'a.py',
      'class A:\n    a = 1\n\n    def f(s): ...\n\n\nz = 1\n',
      'class A:\n    a = 1\n\n\nz = 1\n',
    ],
    [
      'no gap at the start of a block',
      'a.rs',
      'impl A {\n    fn f() {}\n\n    fn z() {}\n}\n',
      'impl A {\n    fn z() {}\n}\n',
    ],
    [
      'an emptied module closed',
      'a.ts',
      "declare module 'a/b' {\n  function f()\n}\n",
      "declare module 'a/b' {}\n",
    ],
    ['an emptied branch open', 'a.js', 'if (a) {\n  function f() {}\n}\n', 'if (a) {\n}\n'],
    [
      'an emptied group closed',
      'a.go',
      'package a\n\nconst (\n\tf = 1\n)\n',
      'package a\n\nconst ()\n',
    ],
    ['no gap at the end of a file', 'a.go', 'package a\n\nfunc f() {}\n', 'package a\n'],
    [
      'Go’s columns, without the trailing comment',
      'a.go',
      'package a\n\ntype S struct {\n\ta  int    // one\n\tf  string // bytes\n\tzz bool   // three\n}\n',
      'package a\n\ntype S struct {\n\ta  int  // one\n\tzz bool // three\n}\n',
    ],
  ])('leaves %s', async (_, file, before, after) => {
    expect((await edited(file, before, 'f', 'delete')).text).toBe(after)
  })
})

describe('an insertion', () => {
  it.each([
    [
      'the gap of its neighbours',
      'a.go',
      'package a\n\nfunc a() {}\n\nfunc z() {}\n',
      'func n() {}',
      'package a\n\nfunc a() {}\n\nfunc n() {}\n\nfunc z() {}\n',
    ],
    [
      'no gap among fields',
      'a.ts',
      'class A {\n  a = 1\n  z = 1\n\n  f() {}\n}\n',
      'n = 1',
      'class A {\n  a = 1\n  n = 1\n  z = 1\n\n  f() {}\n}\n',
    ],
    [
      'the language’s gap where the file shows none',
      'a.py',
      'def a(): ...\n',
      'def n(): ...',
      'def a(): ...\n\n\ndef n(): ...\n',
    ],
  ])('takes %s', async (_, file, before, content, after) => {
    expect((await edited(file, before, 'a', 'insert_after', content)).text).toBe(after)
  })
})

describe('a replacement', () => {
  const EMBED = 'package a\n\n// Old.\n//go:embed logo.png\nvar f []byte\n'

  it('keeps a directive that its new comment lacks, and drops it only on request', async () => {
    const args = ['a.go', EMBED, 'f', 'replace', '// New.\nvar f []byte']
    expect((await edited(...args)).text).toBe(EMBED.replace('Old', 'New'))
    expect(await edited(...args, { includeLeadingComment: true })).toEqual({
      text: 'package a\n\n// New.\nvar f []byte\n',
      notes: 'Removed with it: //go:embed logo.png',
    })
  })

  it.each([
    ['a.py', '@app.get("/x")\n@login\ndef f(): ...\n', '@app.get("/y")\ndef f(): ...', '@login'],
    ['a.rs', '#[cfg(test)]\nfn f() {}\n', 'fn f() { }', '#[cfg(test)]'],
    ['A.cs', 'class A {\n  [Obsolete]\n  void f() {}\n}\n', 'void f() { }', '[Obsolete]'],
  ])('names the decorator that went from %s', async (file, before, content, gone) => {
    expect((await edited(file, before, 'f', 'replace', content)).notes).toBe(
      `Removed with it: ${gone}`,
    )
  })

  it.each([
    ['const f = 6; // per page', 'const f = 6; // per page\n'],
    ['const f = 6; // per row', 'const f = 6; // per row\n'],
    ['const f = "a // b";', 'const f = "a // b"; // per page\n'],
  ])('by %s leaves one trailing comment', async (content, after) => {
    expect((await edited('a.ts', 'const f = 5; // per page\n', 'f', 'replace', content)).text).toBe(
      after,
    )
  })

  it('takes content from its first word, whatever its last statement ends in', async () => {
    const before = 'class A\n  def f\n    puts "(#{a})"\n  end\nend\n'
    const { text } = await edited('a.rb', before, 'f', 'replace', 'def f\n    puts "(#{b})"\n  end')
    expect(text).toBe(before.replace('{a}', '{b}'))
  })

  it.each(['', '  '])('keeps the depth of a continuation sent with margin %j', async (margin) => {
    const before = 'class A {\n  fun f() =\n      g().apply {\n        h(1)\n      }\n}\n'
    const content = ['fun f() =', '    g().apply {', '      h(2)', '    }'].join(`\n${margin}`)
    expect((await edited('a.kt', before, 'f', 'replace', content)).text).toBe(
      before.replace('1', '2'),
    )
  })

  it('takes a line that was read with the code that shares it', async () => {
    const line = 'class A { f() { a } g() {} }'
    const changed = line.replace(' a ', ' b ')
    expect((await edited('a.js', `${line}\n`, 'f', 'replace', changed)).text).toBe(`${changed}\n`)
  })

  it.each([
    ['a.ts', 'export const f = (a) => {\n  return 0\n}\n', '(a) => {\n  return 1\n}'],
    ['a.py', 'def f():\n    return 0\n', 'x = 1\nprint(x)'],
    ['a.rs', 'macro_rules! f {\n    () => {};\n}\n', '() => {\n    fn g() {}\n};'],
    ['a.swift', 'func f() -> Int {\n  return 0\n}\n', 'let f = g()\nreturn h(f)'],
    ['a.py', 'def f():\n    return 0\n', 'def inner(): ...\ninner()'],
    ['a.py', 'class A:\n    def f(s): ...\n', 'class A:\n    def f(s): pass'],
    ['a.cc', 'class A {\n  void f() {}\n};\n', 'if (LIKELY(b)) {\n  b->c();\n}'],
    ['a.cc', 'int f() {\n  return 0;\n}\n', 'Parser f(path);\nreturn f.Read();'],
    ['a.cc', 'int f() {\n  return 0;\n}\n', 'Parser f(path);\nif (f.ok()) {\n  f.Read();\n}'],
    ['a.js', 'class A {\n  f() {}\n}\n', 'while (b) {\n  c()\n}'],
    ...['_all.remove(this._id());', 'var a = b;\nset(a, c);\nreturn a;', 'f();', 'await g();'].map(
      (body) => ['a.dart', 'class A {\n  void f() {\n    b();\n  }\n}\n', body],
    ),
  ])('in %s of %j by %j is refused', async (file, before, content) => {
    expect((await edited(file, before, 'f', 'replace', content)).text).toBe('<NOT_A_DECLARATION>')
  })

  it.each(['function g() {}', 'const f = wrap(g)', "import { f } from './f'"])(
    'may be %s',
    async (content) => {
      expect((await edited('a.ts', 'function f() {}\n', 'f', 'replace', content)).text).toBe(
        `${content}\n`,
      )
    },
  )

  it.each([
    ['a.php', '<?php class A {\n  function f() {}\n}\n', 'function f() {\n  return "a\nb";\n}'],
    [
      'a.php',
      '<?php class A {\n  function f() {}\n}\n',
      'function f() {\n  return <<<T\na\nb\nT;\n}',
    ],
    ['a.kt', 'class A {\n  fun f() {}\n}\n', 'fun f() {\n  g("""a\nb""")\n}'],
    ['a.rb', 'class A\n  def f\n  end\nend\n', 'def f\n  <<T\na\nb\nT\nend'],
    ['a.sh', 'if x; then\n  f() { :; }\nfi\n', 'f() {\n  cat <<T\na\nb\nT\n  echo\n}'],
    ['A.java', 'class A {\n  void f() {}\n}\n', 'void f() {\n  g("""\na\nb""");\n}'],
    ['A.cs', 'class A {\n  void f() {}\n}\n', 'void f() {\n  g(@"a\nb");\n}'],
    ['a.rs', 'impl A {\n  fn f() {}\n}\n', 'fn f() {\n  g("a\nb");\n}'],
    ['a.lua', 'do\n  function f() end\nend\n', 'function f()\n  g([[a\nb]])\nend'],
  ])('leaves a string’s lines alone in %s', async (file, before, content) => {
    const { text } = await edited(file, before, 'f', 'replace', content)
    expect(text).toContain('a\nb')
    expect(text).toContain(`\n  ${content.split('\n').at(-1)}\n`)
  })
})

describe('declarations of one name', () => {
  const JAVA =
    'class L {\n  void put(int n) { a(); }\n\n  int x;\n\n  void put(String s) { b(); }\n}\n'
  const PROPERTY =
    'class T:\n    @property\n    def v(self): a()\n\n    @v.setter\n    def v(self, x): b()\n'
  const TRAITS =
    'impl Debug for A {\n    fn fmt(&self) { a() }\n}\nimpl fmt::Display for A {\n    fn fmt(&self) { b() }\n}\n'
  const ACCESSORS = 'class A {\n  get v() { a() }\n  set v(x) { b() }\n}\n'

  it.each([
    ['L.java', JAVA, ['put(String)', 'L.put(String s)', 'void put(String s)', 'put@6']],
    ['a.py', PROPERTY, ['set T.v', 'v(x)', 'T.v(self, x)']],
    ['a.rs', TRAITS, ['<A as Display>::fmt', 'Display::fmt']],
    ['a.ts', ACCESSORS, ['set v', 'A.v(x)']],
  ])('are named by signature in %s', async (file, before, names) => {
    for (const name of names) {
      expect((await edited(file, before, name, 'delete')).text).toMatch(/a\(\)(?![\s\S]*b\(\))/)
    }
  })

  it('are listed by those names when it is unclear which is meant', async () => {
    expect((await edited('L.java', JAVA, 'put', 'replace', 'void put(long n) {}')).notes).toContain(
      'L.put(int) (lines 2-2), L.put(String) (lines 6-6)',
    )
  })

  it.each([
    ['L.java', JAVA, 'put', 'void put(String text) { c(); }', JAVA.replace('s) { b', 'text) { c')],
    [
      'L.java',
      JAVA,
      'put',
      'void put(int n) { c(); }\n\nvoid put(String s) { d(); }',
      JAVA.replace('a()', 'c()').replace('b()', 'd()'),
    ],
    ['a.py', PROPERTY, 'v', '@v.setter\ndef v(self, y): c()', PROPERTY.replace('x): b', 'y): c')],
  ])('are told apart by the content in %s', async (file, before, name, content, after) => {
    expect((await edited(file, before, name, 'replace', content)).text).toBe(after)
  })
})

it.each([
  ['a.py', '# /// script\n# dependencies = ["x"]\n# ///\n', 'def f(): ...\n', 'z = 1\n'],
  ['a.py', '# type: ignore\n', 'def f(): ...\n', 'z = 1\n'],
  ['a.sh', '#!/bin/sh\n#SBATCH --time=1\n', 'f() { :; }\n', 'z=1\n'],
  ['a.yml', '# yaml-language-server: $schema=x\n', 'f: 1\n', 'z: 1\n'],
  ['a.dart', '// ignore_for_file: x\n', 'void f() {}\n', 'void z() {}\n'],
  ['a.zig', '//! Module.\n', 'fn f() void {}\n', 'fn z() void {}\n'],
  ['a.ts', '// Licensed under the MIT licence.\n', 'function f() {}\n', 'let z\n'],
  ['a.rb', 'class A\n', '  sig { void }\n  def f; end\n', '  def z; end\nend\n'],
  ['a.scala', 'object A:\n  def z = 2\n', '  def f =\n    1\n  end f\n', 'end A\n'],
])('deletes from %s, after %j, just %j', async (file, above, own, below) => {
  expect((await edited(file, above + own + below, 'f', 'delete')).text).toBe(above + below)
})

it.each([
  ['a.jsx', 'class A {\n  f() {}\n}\n', 'f() {\n  return <a b="x\ny" />\n}', '"x\ny"'],
  [
    'a.php',
    '<?php\nclass A {\n  function f() {}\n}\n',
    'function f() { ?>\nx\n<?php }',
    '?>\nx\n<',
  ],
  ['a.sh', 'if x; then\n  f() { :; }\nfi\n', 'f() {\n  echo x\\\ny\n}', 'x\\\ny'],
  ['a.rb', 'class A\n  def f; end\nend\n', 'def f\n=begin\n=end\nend', '\n=begin\n=end\n'],
  ['a.yml', 'a:\n  f: x\n', 'f: |\n  x\n    y', '\n  f: |\n    x\n      y\n'],
])('indents new code in %s without changing what it says', async (file, before, content, part) => {
  expect((await edited(file, before, 'f', 'replace', content)).text).toContain(part)
})

it.each([
  ['a.toml', '[a]\nf = 1\nz = 2\n', '[b]\nc = 1'],
  ['a.json', '{"f": 1, "z": 2}', '"z": 3'],
  ['a.py', 'class A: f = 1\n', 'z = 2'],
])('refuses an insertion in %s that would displace something', async (file, before, content) => {
  expect((await edited(file, before, 'f', 'insert_after', content)).text).toBe('<DISPLACES>')
})

it.each([
  ['insert_after', '{\n  "f": 1,\n  "n": 3,  \n  "z": 2\n}\n'],
  ['insert_before', '{\n  "n": 3,  \n  "f": 1,\n  "z": 2\n}\n'],
])('keeps the final spaces of a key: %s', async (edit, after) => {
  const before = '{\n  "f": 1,\n  "z": 2\n}\n'
  expect((await edited('a.json', before, 'f', edit, '"n": 3  \n')).text).toBe(after)
})

it('names the Sorbet signature that a replacement lacks', async () => {
  const { notes } = await edited(
    'a.rb',
    'sig { void }\ndef f; end\n',
    'f',
    'replace',
    'def f(a); end',
  )
  expect(notes).toBe('Removed with it: sig')
})

it.each([
  ['delete', undefined, ''],
  ['replace', 'const f = 3', 'const f = 3\n'],
  ['insert_after', 'const g = 3', 'const f = 2\nconst g = 3\n'],
])('leaves the semicolon that guards the next statement in a %s', async (edit, content, middle) => {
  const text = (lines) => `let a = 1\n${lines}// Next.\n;[a] = b\n`
  expect((await edited('a.ts', text('const f = 2\n'), 'f', edit, content)).text).toBe(text(middle))
})

it.each([
  ['a.js', 'let a = b\nfunction f() {}\n[1].map(c)\n', '<DISPLACES>'],
  ['a.swift', '#if X\n@A\n#endif\nfunc f() {}\nfunc g() {}\n', '<UNCLEAN_SYMBOL>'],
  [
    'a.ex',
    'defmodule A do\n  attr :x, :any\n  @decorate y()\n  def f(a), do: a\n  def g, do: 1\nend\n',
    'defmodule A do\n  def g, do: 1\nend\n',
  ],
])('deletes from %s with no change to what follows', async (file, before, after) => {
  expect((await edited(file, before, 'f', 'delete')).text).toBe(after)
})

it.each([
  ['a.md', '# f\nx\n\n# g\n', '# f\ny  \n', '# f\ny  \n\n# g\n'],
  ['a.md', '# f\nx  \n\n# g\n', '# f\ny  ', '# f\ny  \n\n# g\n'],
  ['a.yml', 'f: 1\ng: 2\n', 'f: |\n  y \t', 'f: |\n  y \t\ng: 2\n'],
  ['a.py', 'f = 1\n', 'f = 2  # two ', 'f = 2  # two \n'],
])('keeps the final spaces of content in %s %j', async (file, before, content, after) => {
  expect((await edited(file, before, 'f', 'replace', content)).text).toBe(after)
})

const C = 'int f(void) { return 1; }\nint g(void) { return 2; }\n'
const G = 'int g(void) { return 2; }\n'

it.each([
  ['a.md', '# f\nx\n\n<!-- on\n\ng -->\n# g\n', '<!-- on\n\ng -->\n# g\n'],
  ['a.md', '# f\nx\n\n<a id="old"></a>\n# g\n', '<a id="old"></a>\n# g\n'],
  ['a.mdx', '# f\nx\n\n{/* on g */}\n# g\n', '{/* on g */}\n# g\n'],
  ['a.md', '# e\n\n<!-- on f -->\n# f\nx\n\n# g\n', '# e\n\n# g\n'],
  ['a.md', '<!-- markdownlint-disable -->\n# f\n# g\n', '<!-- markdownlint-disable -->\n# g\n'],
  ['a.md', '# f\n<!-- toc -->\nx\n<!-- /toc -->\n# g\n', '# g\n'],
  ['a.md', '# f\nx\n\n<!-- whose? -->\n\n# g\n', '<DISPLACES>'],
  ['a.c', `#pragma omp declare simd\n// Adds.\n${C}`, '<DISPLACES>'],
  ['a.c', `#ifdef _OPENMP\n#pragma omp declare simd\n#endif\n${C}`, '<DISPLACES>'],
  ['a.c', `#ifdef X\n__attribute__((cold))\n#endif\n${C}`, '<DISPLACES>'],
  [
    'a.c',
    `#pragma once\n#ifdef X\nint x;\n#endif\n${C}`,
    `#pragma once\n#ifdef X\nint x;\n#endif\n${G}`,
  ],
])('deletes from %s %j only what is its own', async (file, before, after) => {
  expect((await edited(file, before, 'f', 'delete')).text).toBe(after)
})

it.each([
  ['replace', '# f\ny', '<!-- a -->\n# f\ny\n'],
  ['replace', '<!-- b -->\n# f\ny', '<!-- b -->\n# f\ny\n'],
  ['insert_before', '# e', '# e\n\n<!-- a -->\n# f\nx\n'],
])('treats a heading’s comment as its own in a %s', async (edit, content, after) => {
  expect((await edited('a.md', '<!-- a -->\n# f\nx\n', 'f', edit, content)).text).toBe(after)
})

it.each([
  [
    'a.js',
    'function f() {}\n',
    'insert_after',
    '```js\nfunction g() {}\n```',
    'function f() {}\n\nfunction g() {}\n',
  ],
  [
    'a.js',
    'const o = {\n  e() {},\n  f() {}\n}\n',
    'insert_after',
    'g() {}',
    'const o = {\n  e() {},\n  f() {},\n  g() {}\n}\n',
  ],
  [
    'a.js',
    'const o = {\n  f() {},\n}\n',
    'insert_before',
    'g() {}',
    'const o = {\n  g() {},\n  f() {},\n}\n',
  ],
  [
    'a.vue',
    '<script>\nfunction f() {}\n</script>\n',
    'insert_after',
    'function g() {\n}',
    '<script>\nfunction f() {}\n\nfunction g() {\n}\n</script>\n',
  ],
  ['a.py', 'def f(): pass\ndef g(): pass\n', 'insert_after', 'def g(): pass', '<DISPLACES>'],
  ['a.py', 'def f(): pass\ndef g(): pass\n', 'replace', 'def f(): 1\ndef g(): 2', '<DISPLACES>'],
  [
    'a.rs',
    '#[cfg(a)]\nfn f() {}\n',
    'insert_after',
    '#[cfg(b)]\nfn f() {}',
    '#[cfg(a)]\nfn f() {}\n\n#[cfg(b)]\nfn f() {}\n',
  ],
])('takes content as models write it in %s: %j', async (file, before, edit, content, after) => {
  expect((await edited(file, before, 'f', edit, content)).text).toBe(after)
})

it('takes content from the edge for a declaration that closes one level in', async () => {
  const text = (word) => `do\n  local f = g({\n      ${word},\n      b\n    })\nend\n`
  const content = 'local f = g({\n    c,\n    b\n  })'
  expect((await edited('a.lua', text('a'), 'f', 'replace', content)).text).toBe(text('c'))
})

it('does not take a try block for a member of a Java enum constant', async () => {
  const before = 'enum E {\n  A {\n    int f() { return 1; }\n  };\n}\n'
  const content = 'String a = g();\ntry {\n  return 1;\n} catch (X e) {\n  return 2;\n}'
  expect((await edited('E.java', before, 'f', 'replace', content)).text).toMatch(/^<\w+>$/)
})

it.each([
  ['String f = "a"\n        + "b";', 'String f = "c"\n    + "d";'],
  ['String f = "a" +\n        "b";', 'String f = "c" +\n    "d";'],
  ['int[] f = g(1,\n        2);', 'int[] f = g(1,\n    3);'],
])('keeps the continuation of %j deeper than its header', async (old, content) => {
  const inClass = (code) => `class A {\n    ${code}\n}\n`
  const { text } = await edited('A.java', inClass(old), 'f', 'replace', content)
  expect(text).toBe(inClass(content.replace('\n', '\n    ')))
})

it.each([
  ['val g: Int\n  get() = 2', 'class A {\n  val f = 1\n\n  val g: Int\n    get() = 2\n}\n'],
  ['var g = 2\n  private set', 'class A {\n  val f = 1\n\n  var g = 2\n    private set\n}\n'],
  ['val g = 2\n  val h = 3', 'class A {\n  val f = 1\n\n  val g = 2\n  val h = 3\n}\n'],
  ['val g =\n      2', '<UNCLEAR_INDENTATION>'],
  ['val g: List<Int>\n      get() = h', '<UNCLEAR_INDENTATION>'],
])('places %j only where its depth is clear', async (content, after) => {
  const { text } = await edited('a.kt', 'class A {\n  val f = 1\n}\n', 'f', 'insert_after', content)
  expect(text).toBe(after)
})

it.each(['private set', '@Inject set', 'private set(value) { field = value }'])(
  'keeps %j below its property, from the edge or from the first word',
  async (setter) => {
    const text = (value) => `class A {\n  var f = ${value}\n    ${setter}\n}\n`
    for (const content of [`var f = 1\n  ${setter}`, `var f = 1\n    ${setter}`])
      expect((await edited('a.kt', text(0), 'f', 'replace', content)).text).toBe(text(1))
  },
)

it.each(['', '/**\n * Each.\n */\n', '/*\n  Each.\n*/\n'])(
  'indents a generator method that starts with its star, after %j',
  async (comment) => {
    const content = `${comment}* g () {\n  yield 1\n}`
    const text = (more) => `class A {\n  f () {\n    a()\n  }\n${more}}\n`
    expect((await edited('a.js', text(''), 'f', 'insert_after', content)).text).toBe(
      text(`\n${content.replace(/^/gm, '  ')}\n`),
    )
  },
)

it('takes a prototype for a definition', async () => {
  const { text } = await edited('a.cc', 'int f() {\n  return 0;\n}\n', 'f', 'replace', 'int f();')
  expect(text).toBe('int f();\n')
})

it('keeps type arguments that span lines at their depth, from the edge or from the first word', async () => {
  const added = 'private g = Map.empty<\n    A,\n    B\n  >()'
  for (const content of [added, added.replace(/^ {2}/gm, '')]) {
    const { text } = await edited('a.ts', 'class A {\n  f = 1\n}\n', 'f', 'insert_after', content)
    expect(text).toBe(`class A {\n  f = 1\n\n  ${added}\n}\n`)
  }
})

it.each(['A(this.b);', 'A.named(this.b);'])(
  "takes %s for a constructor's body",
  async (content) => {
    const before = `class A {\n  ${content.replace('this.b);', 'b) {}')}\n}\n`
    const name = content.startsWith('A.') ? 'A.named' : 'A.A'
    const { text } = await edited('a.dart', before, name, 'replace', content)
    expect(text).toBe(`class A {\n  ${content}\n}\n`)
  },
)

it('inserts above a muting that stands on the symbol, and below one that opens the file', async () => {
  const [off, f, g] = ['/* eslint-disable no-var */\n', 'var f = 1\n', 'var g = 2\n']
  const inserted = async (before) => (await edited('a.js', before, 'f', 'insert_before', g)).text
  expect(await inserted(`var e\n\n${off}${f}`)).toBe(`var e\n\n${g}\n${off}${f}`)
  expect(await inserted(off + f)).toBe(off + g + f)
})
