import { describe, expect, it } from 'vitest'
import { shellErrors } from '../src/checks/bash.ts'
import { bothParsers } from './support.ts'

const [[, parser]] = bothParsers()
const verdictOf = async (path, text) => {
  const problems = await parser.syntaxProblems({ path, text })
  if (problems.length === 0) return 'valid'
  return problems.every(({ unsure }) => unsure) ? 'unsure' : 'broken'
}

/** Valid code that each grammar rejects, among brackets and quotes that do not count. */
const UNREAD = {
  'a.c': `#define OPEN {\nint f(void) {\n  CHECK(a, return '}';);\n  int b = g(")"); /* ( */\n  return b;\n}\n`,
  'a.cpp': `int f() {\n  FOLD(+, =, R"x(")x");\n  int b = g(1'000);\n  return b;\n}\n`,
  'a.rs': `fn f<'a>() {\n    let a = become_(do yeet r#"")"#, '('); /* /* ( */ */\n    let b = g(1);\n    return b;\n}\n`,
  'a.scala': `object A {\n  type B[X] <: C = X match { case D => E }\n  val a = s"\${f("}")}"\n  val b = g(1)\n}\n`,
}

describe.each(Object.entries(UNREAD))('%s, of which the grammar cannot tell', (path, text) => {
  it('is not called broken, and its outline says what was not read', async () => {
    expect(await verdictOf(path, text)).toBe('unsure')
    expect(await parser.outline({ path, text })).toMatchObject({
      errors: [],
      unreadLine: expect.any(Number),
    })
  })

  it.each([
    ['a brace', /\}\n$/, ''],
    ['a parenthesis', 'b = g(', 'b = g(('],
    ['a quote', 'b = g(', 'b = g("'],
    ['a value', /b = g.*/, 'b = ;'],
  ])('is broken once it lacks %s', async (_, find, replacement) => {
    expect(await verdictOf(path, text.replace(find, replacement))).toBe('broken')
  })
})

it.each([
  ['a.c', 'int f(void) {\n  int a = 1\n  return a;\n}\n'],
  ['a.c', 'int f(void) {\n  return 1\n}\n'],
  ['a.c', 'void f(void) {\n  g(1)\n  h(2);\n}\n'],
  ['a.c', 'int a; /* open\n'],
  ['a.cpp', 'int f() {\n  return a + ;\n}\n'],
  ['a.rs', 'fn f() {\n    let a = 1\n    let b = 2;\n}\n'],
  ['a.cs', 'class A {\n  int F() {\n    var a = $"{B("}")}"\n    return 1;\n  }\n}\n'],
  ['a.kt', 'fun f() {\n  val a = "${g("(")}"\n  g(1,, 2)\n}\n'],
  ['a.swift', 'func f() {\n  let = "\\(g(")"))"\n}\n'],
  ['a.dart', "void f() {\n  var a = r'\\'\n  g(a);\n}\n"],
  ['a.zig', 'fn f() void {\n    const a = 1\n    g(a);\n}\n'],
])('is sure of the slip in %s %j', async (path, text) => {
  expect(await verdictOf(path, text)).toBe('broken')
})

it.each([
  [
    'a.c',
    'typedef void (WINAPI *call)(STACK_OF(X509) *chain);\nint a = offsetof(struct b, c[1]);\n',
  ],
  ['a.h', 'enum {\n  A,\n  B\n#define B B\n};\n'],
  ['a.cpp', 'namespace a VISIBLE(default) {\nvoid f(B b = {1, 2}, int c = 0) = delete;\n}\n'],
  ['a.rs', 'extern "C" {\n    pub type A;\n}\nfn f() { g(&raw.b, str![""]) }\n'],
])('reads all of %s %j', async (path, text) => {
  expect(await verdictOf(path, text)).toBe('valid')
})

it.each([
  'lib_export size_t f(void);',
  'void lib_cdecl f(void) lib_noexcept lib_alloc_size(1);',
  'EXPORT STACK_OF(X509) *f(int a);',
  'typedef int CALLBACK(f)(int a);',
  'typedef struct { _Atomic(int) a; } ALIGNED f;',
  'void f(void) { ROUND(1, +, ^); }',
  '__global__ void __launch_bounds__(256) f(int *a) {}',
])('finds the name among the macros of %s', async (text) => {
  const { symbols, flaws } = await parser.outline({ path: 'a.h', text })

  expect(symbols.filter(({ level }) => level === 1).map(({ name }) => name)).toEqual(['f'])
  expect(flaws).toEqual([])
})

it('names a function whose name stands in parentheses, and a conversion', async () => {
  const text = 'struct A { static B (min)() { return 0; } };\ninline A::operator int() const {}\n'
  const { symbols } = await parser.outline({ path: 'a.cpp', text })

  expect(symbols.map(({ name }) => name)).toEqual(['A', 'min', 'operator int'])
})

it('gives a verdict on holes that nest without end', async () => {
  expect(await verdictOf('a.dart', `var a = ${'"${'.repeat(5000)}`)).toBe('broken')
})

describe('a shell script', () => {
  it.each([
    'for arg do echo "${@:$from}" $((0${a} + 1)); done',
    'f()\ncase $1 in (a|b) ;; @(c|d)) x ;& *) ;; esac',
    'a=$((echo 1 >b) |& cat); list[(i + 1) % 2]=x; more=(1 # )\n 2)',
    '[[ $a =~ ^(b|c#)$ && ! -f $d ]] || { echo }; }',
    "cat <<-'A' <<B; echo $(cat <<C\n)\nC\n)\n\t\"\n\tA\n'\nB",
    'function f { while ((i++ < 3)); do ! time g 2>&1 <(h); done; }',
  ])('is valid as %j', (text) => {
    expect(shellErrors(text)).toEqual([])
  })

  it.each([
    ['if a; then b', 'Missing `fi` for this'],
    ['if a; then fi', 'Unexpected `fi`'],
    ['for a in b; c; done', 'Unexpected `c`'],
    ['case a in b) c\nd) e ;; esac', 'Unexpected `)`'],
    ['echo "a', 'Missing `"` for this'],
    ['a |', 'Unexpected end of line'],
    ['cat <<END\na\n END', 'Missing the line `END` for this'],
  ])('is broken as %j', (text, message) => {
    expect(shellErrors(text)).toMatchObject([{ message }])
  })

  it('of another shell is not judged', async () => {
    expect(await verdictOf('a.sh', '#!/bin/zsh\nfor a (b c) { echo ${(U)a} }\n')).toBe('unsure')
  })
})

it.each([
  ['a.toml', 'a = 1\n"a" = 2\n', 2],
  ['a.toml', '[a]\nb = 1\n[c]\n[a]\n', 4],
  ['a.toml', 'a.b.c = 1\n[a.b]\nc = 2\n', 3],
  ['a.toml', 'a = { b = 1, b = 2 }\n', 1],
  ['a.toml', '[[a]]\nb = 1\nb = 2\n', 3],
  ['a.toml', '[[a]]\nb = 1\n[a.c]\n[[a.d]]\ne = 1\n[[a]]\nb = 2\n[a.c]\n[[a.d]]\ne = 1\n', 0],
  ['a.toml', '"a.b" = 1\na.b = 2\nc = [{ d = 1 }, { d = 2 }]\n[e.f]\n[e]\n', 0],
  ['a.yml', 'a:\r\n  b: 1\r\n  c: 2\r\n  b: 3\r\n', 4],
  ['a.yml', 'a:\n  - b: 1\n    b: 2\n', 3],
  ['a.yml', 'a:\n  - b: 1\n  - b: 2\nc:\n  b: [{d: 1}, {d: 2}]\n---\na: 1\n', 0],
  ['a.yml', 'a:\n  - - b: 1\n    - b: 2\n  - &x\n    b: 1\n  - !t\n    b: 1\n', 0],
])('finds the key that %s %j gives twice, on line %i', async (path, text, line) => {
  const { errors, symbols } = await parser.outline({ path, text })

  expect(errors.map((error) => error.line)).toEqual(line ? [line] : [])
  expect(await parser.syntaxErrors({ path, text })).toEqual(errors)
  expect(symbols.every(({ clean }) => clean)).toBe(true)
})
