import { expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const CLASS = 'class A {\n  // Saves.\n  @log\n  save() {\n    return 1\n  }\n}\n'
const PYTHON = 'class A:\n    def f(self):\n        return 1\n'
const replace = (sourceSymbol, content, more = {}) => ({
  sourceSymbol,
  edit: 'replace',
  content,
  ...more,
})
const SAVED = 'class A {\n  // Saves.\n  save() {\n    return 2\n  }\n}\n'

it.each([
  [
    'indents flush content, and keeps the comment',
    'a.ts',
    CLASS,
    replace('A.save', 'save() {\n  return 2\n}\n'),
    SAVED,
  ],
  [
    'takes content that is indented already',
    'a.ts',
    CLASS,
    replace('save', '  save() {\n    return 2\n  }'),
    SAVED,
  ],
  [
    'takes content quoted from its first word',
    'a.ts',
    CLASS,
    replace('save', 'save() {\n    return 2\n  }'),
    SAVED,
  ],
  [
    'swaps the comment for a new one',
    'a.ts',
    CLASS,
    replace('save', '/** New. */\nsave() {}'),
    'class A {\n  /** New. */\n  save() {}\n}\n',
  ],
  [
    'drops the comment on request',
    'a.ts',
    CLASS,
    replace('save', 'save() {}', { includeLeadingComment: true }),
    'class A {\n  save() {}\n}\n',
  ],
  [
    'deletes it with its comment',
    'a.ts',
    CLASS,
    { sourceSymbol: 'save', edit: 'delete' },
    'class A {}\n',
  ],
  [
    'inserts above the comment',
    'a.ts',
    CLASS,
    { sourceSymbol: 'save', edit: 'insert_before', content: 'n = 1\n\n' },
    CLASS.replace('{\n', '{\n  n = 1\n\n'),
  ],
  [
    'leaves the inside of a template alone',
    'a.ts',
    CLASS,
    replace('save', 'save() {\n  return `a\nb`\n}'),
    SAVED.replace('2', '`a\nb`'),
  ],
  [
    'keeps the BOM, CRLF and a missing final newline',
    'a.ts',
    '\ufefflet a = 1\r\nexport function f() {}',
    replace('f', 'export function f() {\n  a++\n}\n'),
    '\ufefflet a = 1\r\nexport function f() {\r\n  a++\r\n}',
  ],
  [
    'keeps code that shares the line',
    'a.js',
    'class A { f() {} g() {} }\n',
    replace('f', 'f(x) {}'),
    'class A { f(x) {} g() {} }\n',
  ],
  [
    'does not double a comma',
    'a.js',
    'const o = {\n  f() {},\n  g() {},\n}\n',
    replace('o.f', 'f(x) {},'),
    'const o = {\n  f(x) {},\n  g() {},\n}\n',
  ],
  [
    'indents a flush Python body',
    'a.py',
    PYTHON,
    replace('A.f', 'def f(self):\n    return 2'),
    PYTHON.replace('1', '2'),
  ],
  [
    'leaves a Python body that is in place',
    'a.py',
    PYTHON,
    replace('A.f', 'def f(self):\n        return 2'),
    PYTHON.replace('1', '2'),
  ],
  [
    'indents a docstring, but no other string',
    'a.py',
    PYTHON,
    replace('f', 'def f(self):\n    """A\n    b"""\n    return """c\nd"""'),
    'class A:\n    def f(self):\n        """A\n        b"""\n        return """c\nd"""\n',
  ],
  [
    'inserts after',
    'a.py',
    PYTHON,
    { sourceSymbol: 'f', edit: 'insert_after', content: '\ndef g(self):\n    pass' },
    `${PYTHON}\n    def g(self):\n        pass\n`,
  ],
  [
    'uses tabs under tabs',
    'A.java',
    'class A {\n\tvoid f() {}\n}\n',
    replace('f', 'void f() {\n    go();\n}'),
    'class A {\n\tvoid f() {\n\t\tgo();\n\t}\n}\n',
  ],
  [
    'covers Rust attributes',
    'a.rs',
    '#[inline]\npub fn f() {}\nfn g() {}\n',
    { sourceSymbol: 'f', edit: 'delete' },
    'fn g() {}\n',
  ],
  [
    'is not stopped by an error elsewhere',
    'a.c',
    'int f(void) { return 1; }\nint g(void) { return 1 +; }\n',
    replace('f', 'int f(void) {\n  return 2;\n}'),
    'int f(void) {\n  return 2;\n}\nint g(void) { return 1 +; }\n',
  ],
])('%s', async (_, path, before, args, after) => {
  const { call, read } = scratchWorkspace({ [path]: before })
  await call('ff_edit', { path, reason: 'test', ...args })
  expect(read(path)).toBe(after)
})

it.each([
  ['SYNTAX_ERROR', 'a.ts', CLASS, replace('save', 'save() {')],
  [
    'SYNTAX_ERROR',
    'a.ts',
    'function e() { let = = 1 }\nfunction f() {}\n',
    replace('f', 'function f() { let = = 2 }'),
  ],
  ['SYNTAX_ERROR', 'a.py', PYTHON, { sourceSymbol: 'f', edit: 'delete' }],
  ['PLACEHOLDER', 'a.ts', CLASS, replace('save', 'save(x) {\n  // ... existing code ...\n}')],
  ['UNKNOWN_SYMBOL', 'a.ts', CLASS, replace('sav', 'x() {}')],
  ['AMBIGUOUS_SYMBOL', 'a.js', 'class A { f() {} }\nclass B { f() {} }\n', replace('f', 'f(x) {}')],
  ['SHARED_DECLARATION', 'a.js', 'const a = 1, b = 2\n', replace('a', 'const a = 3')],
  [
    'LISTED_MEMBER',
    'a.js',
    'const o = {\n  f() {},\n  g() {},\n}\n',
    { sourceSymbol: 'o.f', edit: 'delete' },
  ],
  ['UNCLEAN_SYMBOL', 'a.c', 'int g(void) { return 1 +; }\n', replace('g', 'int g(void) {}')],
  ['UNSUPPORTED_LANGUAGE', 'a.txt', 'f\n', replace('f', 'g')],
])('refuses with %s in %s', async (code, path, before, args) => {
  const { refusal, read } = scratchWorkspace({ [path]: before })
  expect((await refusal('ff_edit', { path, reason: 'test', ...args })).code).toBe(code)
  expect(read(path)).toBe(before)
})
