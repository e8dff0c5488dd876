import { createParser } from '@forge/symbols'
import { describe, expect, it } from 'vitest'
import { replaceInFiles } from '../src/index.ts'
import { scratchFolder } from './support.ts'

function replacing(files, find, replaceWith, more = {}) {
  const folder = scratchFolder(files)
  // As a search would, so that a wrong required word loses the file.
  const holding = async (word, ignoreCase) =>
    Object.keys(files).filter((file) => {
      const text = files[file].toString().replaceAll('\0', '')
      return ignoreCase ? text.toLowerCase().includes(word.toLowerCase()) : text.includes(word)
    })
  const done = folder.change((changes) =>
    replaceInFiles(changes, holding, { find, replaceWith, ...more }),
  )
  return { ...folder, done }
}

describe('text', () => {
  it('crosses lines, keeps each file’s encoding and line ends, and is undone as one', async () => {
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
    const files = { a: 'x\ny $1\n', b: '\ufeffx\r\ny\r\nx\ny', c: utf16('é x\r\ny'), d: 'x y\n' }
    const { done, read, bytes, ledger } = replacing(files, 'x\ny', '$&\nz\ny')
    const { batch, files: changed, result } = await done
    expect([changed, result.places]).toEqual([['a', 'b', 'c'], 4])
    expect([read('a'), read('b')]).toEqual(['$&\nz\ny $1\n', '\ufeff$&\r\nz\r\ny\r\n$&\nz\ny'])
    expect(bytes('c')).toEqual(utf16('é $&\r\nz\r\ny'))

    await ledger.rollback({ batch }, { reason: 'test' })
    for (const [file, content] of Object.entries(files))
      expect(bytes(file)).toEqual(Buffer.from(content))
  })

  it('names the files that match and cannot be changed, and takes their encoding', async () => {
    const latin = Buffer.from('é old', 'latin1')
    const files = { a: 'é old', b: latin, c: '\0old', d: Buffer.from('é', 'latin1') }
    expect((await replacing(files, 'old', 'new').done).result.skipped).toEqual([
      { file: 'b', reason: expect.stringContaining('encoding') },
      { file: 'c', reason: 'binary' },
    ])
    const { done, read, bytes } = replacing(files, 'é old', 'è', { encoding: 'latin1' })
    await done
    expect([read('a'), bytes('b')]).toEqual(['è', Buffer.from('è', 'latin1')])
  })

  it('writes no file if one would gain a syntax error', async () => {
    const { done, read } = replacing({ 'a.txt': 'f(1)', 'b.py': 'f(1)\n' }, 'f(', 'g((')
    await expect(done).rejects.toMatchObject({ code: 'SYNTAX_ERROR', message: /b\.py/ })
    expect(read('a.txt')).toBe('f(1)')
  })

  it.each([
    ['func f()', 'type f struct'],
    ['a(1)', '}\ntype T struct {'],
    ['a(1)', 'a(1'],
    ['/*', ''],
  ])('refuses %j to %j, which breaks Go beyond its own line', async (find, replaceWith) => {
    const text = 'package a\nfunc f() {\n\ta(1)\n\treturn\n\t/*\n\t? ?\n\t// */\n}\nfunc g() {}\n'
    await expect(replacing({ 'a.go': text }, find, replaceWith).done).rejects.toMatchObject({
      code: 'SYNTAX_ERROR',
    })
  })

  it.each(['newName(', 'new name', '1stName', 'new-Name'])(
    'checks a name that becomes %s',
    async (name) => {
      const { done } = replacing(
        { 'a.py': 'import oldName\noldName.x: int = 1\ndef oldName(): ...\n' },
        'oldName',
        name,
      )
      await expect(done).rejects.toMatchObject({ code: 'SYNTAX_ERROR' })
    },
  )

  it('shows a match inside a longer word, however rare', async () => {
    const text = `${'(id) [id] {id} .id, id;\n'.repeat(3)}valid\n`
    const { result } = await replacing({ a: text }, 'id', 'key').done
    expect(result.examples).toContainEqual({ file: 'a', line: 4, before: 'valid', after: 'valkey' })
  })
})

describe('a regular expression', () => {
  it.each([
    ['f\\((\\w+),\\s+(\\w+)\\)', 'g($2, ${1}0)', 'f(a,\n  b)', 'g(b, a0)'],
    ['^', '> ', 'a\n\nb\n', '> a\n> \n> b\n'],
    [' +$', '', 'a \r\nb  \r\n', 'a\r\nb\r\n'],
    ['\\Aa|b\\z', '-', 'a\na b\nb', '-\na b\n-'],
    ['(?s)<.*?>', '[$&]', '<a\nb>', '[<a\nb>]'],
    ['(?i)Old', 'new', 'OLD', 'new'],
    ['(?x) a \\  b # why', 'c', 'a b', 'c'],
    ['(?P<w>[[:alpha:]]+)\\-(?P=w)', '${w} ${other} $$1', 'ab-ab', 'ab ${other} $1'],
    ['(a)b\\K(c)\\2', '\\2\\1$&', 'abcc', 'abcacc'],
    ['_(\\w)(\\w*)', '\\u$1\\U$2\\E!\\n\\.', 'a_bc', 'aBC!\n.'],
    ['f{a}\\Q(*)\\E[\\w-.\\]]+', 'x', 'f{a}(*)a-.]', 'x'],
    ['\\s+$|[^\\S ]', '', 'a\u00a0\tb\u00a0 ', 'a\u00a0b\u00a0'],
    ['^|$', '|', 'a\u2028b', '|a\u2028b|'],
    ['a(?s:.)b.', 'x', 'a\nbc a\nb\n', 'x a\nb\n'],
    ['(?s)a(?-s:.)b.', 'x', 'a\nbc a-b\n', 'a\nbc x'],
    ['[a\\-\\w]{1, 3}\\v', 'x', 'a-b\n', 'x'],
    ['(a)\\1|(?<n>b)', '\\g<1>$n\\x21$other', 'aab', 'a!$otherb!$other'],
    ['colou?r|hue', 'x', 'color', 'x'],
    ['abc?d{0,1}f{,2}e', 'x', 'abe', 'x'],
    ['(?!no)a(?:long word)?.', 'x', 'a𝒳', 'x'],
  ])('%s becomes %s', async (find, replaceWith, before, after) => {
    const { done, read } = replacing({ a: before }, find, replaceWith, { match: 'regex' })
    await done
    expect(read('a')).toBe(after)
  })

  it.each([
    ['BAD_ARGUMENTS', '(a', 'x'],
    ['BAD_ARGUMENTS', '\\Ga', 'x'],
    ['BAD_ARGUMENTS', '(a)', '$2'],
    ['BAD_ARGUMENTS', '(")?a\\1', 'x'],
    ['BAD_ARGUMENTS', 'a', '\\r'],
    ['PATTERN_TOO_SLOW', '(a+)+$', 'x'],
  ])('refuses with %s: %s to %s', async (code, find, replaceWith) => {
    const files = { a: 'a', b: `${'a'.repeat(60)}!` }
    const { done, read } = replacing(files, find, replaceWith, { match: 'regex' })
    await expect(done).rejects.toMatchObject({ code })
    expect(read('a')).toBe('a')
  })
})

describe('a syntax pattern', () => {
  const syntax = { match: 'syntax' }

  it.each([
    ['a.ts', 'let é = "𝒳"\nlet b = 2\nlet c = CALL'],
    ['a.tsx', 'let a = <b c={CALL} />'],
    ['a.js', 'function f() { a(); return [0, CALL] }'],
    ['a.py', 'a = "𝒳"\nb = CALL'],
    ['a.go', 'package a\nfunc f() { CALL }'],
    ['a.rs', 'fn f() { CALL; }'],
    ['a.c', 'void f() { CALL; }'],
    ['a.cpp', 'void f() { int a = CALL; }'],
    ['A.java', 'class A { void f() { CALL; } }'],
    ['A.cs', 'class A { void F() { var a = CALL; } }'],
    ['a.lua', 'local a = CALL'],
    ['a.rb', 'a = CALL'],
    ['a.php', '<?php $a = CALL;'],
    ['a.kt', 'val a = CALL'],
    ['a.swift', 'let a = CALL'],
    ['a.scala', 'val a = CALL'],
    ['a.dart', 'void f() { CALL; }'],
    ['a.zig', 'const a = CALL;'],
    ['a.ex', 'a = CALL'],
  ])('swaps arguments in %s', async (file, code) => {
    const text = (call) => `${code.replace('CALL', call)}\r\n`
    const { done, read } = replacing(
      { [file]: text('old(g(1, "old(a, b)"),\r\n  2)') },
      'old($A, $B)',
      'fresh($B, $A)',
      syntax,
    )
    await done
    expect(read(file)).toBe(text('fresh(2, g(1, "old(a, b)"))'))
  })

  it.each([true, false])('finds the same places in an excerpt, addon: %s', async (enabled) => {
    await using parser = createParser({ native: { enabled } })
    const files = {
      'a.go':
        "package a\nvar s = `}\n`\nfunc f() {\n\tswitch x {\n\tcase 1:\n\t\ta()\n\t\told(func() {\n\t\t\tb('}')\n\t\t}, 2)\n\t}\n\tc()\n}\n",
      'a.c':
        '#if A\nint a;\n#endif\nvoid f() {\n  if (a) b();\n  else\n    old("}", 2);\n  c();\n}\n',
      'a.rs':
        'fn f<\'a>(x: &\'a str) {\n    a(r#"}"#);\n    old(|| {\n        b();\n    }, 2);\n}\n',
      'A.java':
        'class A {\n  int a;\n  void f() {\n    do {\n      b();\n    }\n    while (old(1, 2));\n  }\n}\n',
    }
    const { change, read } = scratchFolder(files, { parser: () => parser })
    const replacement = { find: 'old($A, 2)', replaceWith: 'fresh($A)', ...syntax }
    await change((changes) => replaceInFiles(changes, Object.keys(files), replacement))
    for (const [file, text] of Object.entries(files))
      expect(read(file)).toBe(text.replace('old(', 'fresh(').replace(', 2)', ')'))
  })

  it('sees every statement of a block that the pattern spells out', async () => {
    const text =
      'package a\nfunc f() {\n\tif ok {\n\t\told()\n\t}\n\tif ok {\n\t\ta()\n\t\told()\n\t}\n}\n'
    const { done } = replacing({ 'a.go': text }, 'if $C { old() }', 'fresh($C)', syntax)
    expect((await done).result).toMatchObject({ places: 1, skipped: [] })
  })

  it('moves the lines of a capture, but not those in a string', async () => {
    const before = 'function f() {\n  old(() => {\n    a()\n    return `x\ny`\n  })\n}\n'
    const { done, read } = replacing(
      { 'a.ts': before },
      'old($$$ARGS)',
      'fresh(\n  $$$ARGS\n)',
      syntax,
    )
    await done
    expect(read('a.ts')).toBe(
      'function f() {\n  fresh(\n    () => {\n      a()\n      return `x\ny`\n    }\n  )\n}\n',
    )
  })

  it.each([
    ['def f():\n\told(1)\n', 'a($A)\nb($A)', 'def f():\n\ta(1)\n\tb(1)\n'],
    ['if x: old(1)\nold(2)\n', 'a($A)\nb($A)', 'if x: old(1)\na(2)\nb(2)\n'],
    ['def f():\n  old(1)\n', 'a($A, """x\ny""")', 'def f():\n  a(1, """x\ny""")\n'],
  ])('keeps the nesting and strings of %j', async (before, replaceWith, after) => {
    const { done, read } = replacing({ 'a.py': before }, 'old($A)', replaceWith, syntax)
    await done
    expect(read('a.py')).toBe(after)
  })

  it('names a comment that goes with a match', async () => {
    const text = 'old(a(/* kept */), 1)\nold(a, /* why */ 1)\nold(" // ", 1)\n'
    const { findings } = await replacing({ 'a.js': text }, 'old($A, $B)', 'f($B, $A)', syntax).done
    expect(findings).toMatchObject([{ message: expect.stringMatching(/ at a\.js:2\.$/) }])
  })

  it('names what it leaves: inner matches, code that would be lost, and unknown languages', async () => {
    const files = {
      'a.js': 'if (old) { a }\nif (old) { if (old) { b } }\nif (old) { c } else { d }\n',
      b: 'old',
    }
    const { done, read } = replacing(files, 'if (old) { $A }', 'while (fresh) { $A }', syntax)
    expect((await done).result.skipped).toMatchObject([
      { file: 'a.js', line: 2 },
      { file: 'a.js', line: 3, reason: '"else" would be lost' },
      { file: 'b', reason: 'no grammar' },
    ])
    expect(read('a.js')).toContain('while (fresh) { if (old) { b } }\nif (old) { c } else { d }')
  })

  it.each([
    ['old($ARG)', 'fresh($ARGS)'],
    ['old(', 'fresh('],
  ])('refuses %s to %s', async (find, replaceWith) => {
    const { done } = replacing({ 'a.js': 'old(1)' }, find, replaceWith, syntax)
    await expect(done).rejects.toMatchObject({ code: 'BAD_ARGUMENTS' })
  })
})

it('starts each line of a notebook anew, and keeps the cell after an empty one', async () => {
  const notebook = (...sources) =>
    JSON.stringify({ cells: sources.map((source) => ({ cell_type: 'code', source })), nbformat: 4 })
  const { done, read } = replacing({ 'a.ipynb': notebook('a', '', 'b') }, '^', '#', {
    match: 'regex',
  })
  await done
  expect(read('a.ipynb')).toBe(notebook('#a', '', '#b'))
})

describe('a syntax template whose text would mean something else', () => {
  const swapped = async (file, text, find, replaceWith) => {
    const { done, read } = replacing({ [file]: text }, find, replaceWith, { match: 'syntax' })
    return [(await done).result.skipped[0]?.reason, read(file)]
  }

  it.each([
    ['a.js', 'x = add(1, 2) * 3', 'add($A, $B)', '$A + $B', /brackets/],
    ['a.js', 'x = 9 - add(1, 2)', 'add($A, $B)', '$A + $B', /brackets/],
    ['a.js', 'x = add(c ? 1 : 2, 4)', 'add($A, $B)', '$A + $B', /brackets/],
    ['a.js', 'x = !empty(a)', 'empty($A)', '$A.length === 0', /brackets/],
    ['a.js', 'x = empty(a || b)', 'empty($A)', '!$A', /brackets/],
    ['a.js', 'x = size(await a)', 'size($A)', '$A.length', /brackets/],
    ['a.js', 'x = get(a).b', 'get($A)', 'await fetch($A)', /brackets/],
    ['a.py', 'x = size(a if b else c)', 'size($A)', '$A.size', /brackets/],
    ['a.js', 'x = sub(a, b-c)', 'sub($A, $B)', '$A-$B', /brackets/],
    ['a.js', 'x = 2*add(a, b)', 'add($A, $B)', '$A + $B', /brackets/],
    ['a.js', 'x = div(a, b*c)', 'div($A, $B)', '$A / $B', /brackets/],
    ['a.js', 'x = mul(a, b % c)', 'mul($A, $B)', '$A * $B', /brackets/],
    ['a.js', 'x = neg(-a)', 'neg($A)', '-$A', /brackets/],
    ['a.js', 'x = none(a & b)', 'none($A)', '$A === 0', /brackets/],
    ['a.js', 'x = mask(a | b)', 'mask($A)', '$A & 7', /brackets/],
    ['a.js', 'x = text(a in b)', 'text($A)', '$A.toString()', /brackets/],
    ['a.go', 'package a\n\nvar x = twice(a + b)\n', 'twice($A)', '$A << 1', /brackets/],
    ['a.py', 'x = square(-a)', 'square($A)', '$A ** 2', /brackets/],
    ['a.py', 'x = square(a ** b)', 'square($A)', '$A**2', /brackets/],
    ['a.py', 'x = half(a<<2)', 'half($A)', '$A / 2', /brackets/],
    ['a.py', 'x = half(a>b)', 'half($A)', '$A//2', /brackets/],
    ['a.js', 'if (x) log(1)\nb()', 'log($$$A)', '', /braces/],
    ['a.c', 'void f() {\n  if (x)\n    log(1);\n}', 'log($A)', 'a();\nb($A)', /braces/],
    ['a.js', 'var a = b;\n[c] = d', 'var $A = $B', 'let $A = $B', /semicolon/],
  ])('leaves %s: %j', async (file, text, find, replaceWith, reason) => {
    expect(await swapped(file, text, find, replaceWith)).toEqual([
      expect.stringMatching(reason),
      text,
    ])
  })

  it.each([
    ['x = add(a * 2, g(b || c)) + 3', 'add($A, $B)', '$A + $B', 'x = a * 2 + g(b || c) + 3'],
    ['x = a && empty(b["- 1"])', 'empty($A)', '$A.length === 0', 'x = a && b["- 1"].length === 0'],
    ['x = flag(a|b)', 'flag($A)', '$A | 4', 'x = a|b | 4'],
    ['x = sub(a-b, c*d)', 'sub($A, $B)', '$A-$B', 'x = a-b-c*d'],
    ['x = mul(a / b, c * d)', 'mul($A, $B)', '$A * $B', 'x = a / b * c * d'],
    ['for (k in f(a || b));', 'f($A)', '$A', 'for (k in a || b);'],
    ['f(a + b, () => c)', 'f($A, $B)', 'g($B).h($A)', 'g(() => c).h(a + b)'],
    ['if (x) f(1);\nb()', 'f($$$A)', '', 'if (x) ;\nb()'],
    ['f(1,)\nf()\nf(1)', 'f($$$A)', 'g($$$A, 0)', 'g(1, 0)\ng(0)\ng(1, 0)'],
    ['x = [f(1 // one\n), 2,\n]', 'f($$$A)', '$$$A', 'x = [1 // one\n, 2,\n]'],
    ['f("//")', 'f($$$A)', 'g($$$A)', 'g("//")'],
  ])('writes %j', async (text, find, replaceWith, after) => {
    expect(await swapped('a.js', text, find, replaceWith)).toEqual([undefined, after])
  })
})
