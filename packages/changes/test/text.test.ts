import { describe, expect, it } from 'vitest'
import { applyPatch, ChangeSet, editText, preview } from '../src/index.ts'
import { scratchFolder } from './support.ts'

const block = (find, replaceWith) =>
  `<<<<<<< SEARCH\n${find}\n=======\n${replaceWith}\n>>>>>>> REPLACE\n`
const codeOf = (promise) =>
  promise.then(
    () => 'written',
    (error) => error.code,
  )

describe('a check', () => {
  it('sees the changes while the disk is as it was, and its findings join the receipt', async () => {
    const { change, read } = scratchFolder({ a: 'old' })
    const check = async ({ files }) => [
      { kind: 'seen', file: 'a', message: `${read('a')} ${files[0].after}` },
    ]
    const { findings } = await change((changes) => changes.write('a', 'new'), { checks: [check] })
    expect([findings[0].message, read('a')]).toEqual(['old new', 'new'])
  })

  it('can refuse a commit and a preview', async () => {
    const { change, read, root } = scratchFolder({ a: 'old' })
    const checks = [
      async () => [{ kind: 'frozen', file: 'a', message: 'a is frozen', refuses: true }],
    ]
    const changes = new ChangeSet({ root })
    changes.remove('a')
    expect(await codeOf(preview(changes, { checks }))).toBe('FROZEN')
    expect([await codeOf(change((own) => own.remove('a'), { checks })), read('a')]).toEqual([
      'FROZEN',
      'old',
    ])
  })
})

describe('the block after one for a.py', () => {
  const FILES = { 'a.py': 'x = 1\nimport os\n', 'b.py': 'import os\n', 'lib/c.py': 'import os\n' }

  it.each([
    ['b.py', 'Then in `b.py`, swap the import:\n```python\n'],
    ['b.py', '```python:b.py\n'],
    ['b.py', '### b.py\nThis is short. See lib/c.py:\n'],
    ['a.py', 'Then:\n'],
    ['a.py', 'Now do as in `b.py`, which needs Node.js and os.path:\n'],
    ['b.py', '然后修改b.py：\n'],
    ['b.py', '[b.py](b.py)\n'],
    ['b.py', '`b.py:1-3`\n'],
    ['b.py', '<file path="b.py">\n'],
    [undefined, 'Remove the import from `b.py`:\n'],
    [undefined, 'Same thing with b.py:\n'],
    [undefined, 'Do the same in b:\n'],
    [undefined, 'Now the cart module:\n'],
    [undefined, 'The import is stale in b.py too:\n'],
    [undefined, 'The same goes for c.py:\n'],
    [undefined, 'Now the tests:\n'],
    [undefined, '### Tests\n'],
    [undefined, 'The docs need it too.\n'],
    [undefined, 'In the worker, do likewise:\n'],
    [undefined, 'And the client:\n'],
    [undefined, '```ts\n'],
    ['a.py', 'Now the imports:\n'],
    ['a.py', 'Then update the caller:\n'],
    ['a.py', 'In the same file, for the tests:\n'],
    ['b.py', 'Now the tests, in this order.\n\nb.py\n'],
    [undefined, 'And in the other file:\n'],
    [undefined, 'b.py\n```python:lib/c.py\n'],
  ])('goes to %s after %j', async (file, prose) => {
    for (const [first, second] of [
      [`a.py\n${block('x = 1', 'x = 2')}`, block('import os', 'import sys')],
      ['```diff\n--- a.py\n+++ a.py\n@@\n-x = 1\n+x = 2\n```', '@@\n-import os\n+import sys\n'],
    ]) {
      const { change, read } = scratchFolder(FILES)
      const code = await codeOf(
        change((changes) => applyPatch(changes, `${first}\n${prose}${second}`)),
      )
      expect(Object.keys(FILES).filter((each) => read(each).includes('sys'))).toEqual(
        file ? [file] : [],
      )
      expect(code).toBe(file ? 'written' : 'BAD_ARGUMENTS')
    }
  })
})

it.each([
  ['That goes in `b.py`.', 'BAD_ARGUMENTS'],
  ['b.py', 'BAD_ARGUMENTS'],
  ['(in lib/gone.py)', 'BAD_ARGUMENTS'],
  [`The block above is for b.py.\n\nb.py\n${block('y', 'z')}`, 'BAD_ARGUMENTS'],
  [`b.py\n${block('y', 'z')}`, 'written'],
  ['Run `c.py` to check.', 'written'],
])('judges a block with no name that is followed by %j', async (after, code) => {
  const { change, read } = scratchFolder({ 'a.py': 'x\nos\n', 'b.py': 'os\ny\n', 'c.py': 'c\n' })
  const patch = `a.py\n${block('x', 'w')}\nAnd:\n${block('os', 'sys')}\n${after}`
  expect(await codeOf(change((changes) => applyPatch(changes, patch)))).toBe(code)
  expect(read('a.py')).toBe(code === 'written' ? 'w\nsys\n' : 'x\nos\n')
})

describe('a patch', () => {
  it.each([
    [
      'names a new file in a sentence',
      {},
      `Now create u.py:\n\`\`\`python\n${block('', 'x').replace('\n\n', '\n')}`,
      { 'u.py': 'x\n' },
    ],
    [
      'builds on its own blocks',
      { a: 'x = 1\n' },
      `a\n${block('x = 1', 'x = 2')}${block('x = 2', 'x = 2\ny')}`,
      { a: 'x = 2\ny\n' },
    ],
    [
      'renames an underlined heading',
      { a: 'Install\n=======\n' },
      `a\n${block('Install\n=======', 'Setting\n=======')}`,
      { a: 'Setting\n=======\n' },
    ],
    [
      'settles a merge conflict',
      { a: '<<<<<<< A\nx\n=======\ny\n>>>>>>> B\n' },
      `a\n${block('<<<<<<< A\nx\n=======\ny\n>>>>>>> B', 'z')}`,
      { a: 'z\n' },
    ],
    [
      'has a padded heading',
      { a: 'x\n' },
      '*** Begin Patch\n  *** Update File: a \n@@\n-x\n+y\n*** End Patch',
      { a: 'y\n' },
    ],
    [
      'deletes an empty file with no prefixes',
      { 'a b': '' },
      'diff --git a b a b\ndeleted file mode 100644\nindex e69de29..0000000\n',
      { 'a b': null },
    ],
  ])('%s', async (_, files, patch, after) => {
    const changes = new ChangeSet({ root: scratchFolder(files).root })
    await applyPatch(changes, patch)
    expect(
      Object.fromEntries(changes.files.map((each) => [each.file, each.after && `${each.after}`])),
    ).toEqual(after)
  })

  it.each([
    `a\n${block('x', 'y')}\n--- b\n+++ b\n@@\n-x\n+y\n`,
    '```diff\n--- a\n+++ a\n@@\n-x\n+y\n```\n```diff\n--- b\n+++ b\n-x\n+y\n```\n',
    '```diff\n--- a\n+++ a\n@@\n-x\n+y\n```\nAnd in b:\n```diff\n-x\n+y\n```\n',
  ])('is not applied in part: %j', async (patch) => {
    const { change } = scratchFolder({ a: 'x\n', b: 'x\n' })
    expect(await codeOf(change((changes) => applyPatch(changes, patch)))).toBe('BAD_ARGUMENTS')
  })

  it('adds a hunk with no old lines where Codex does, in a replay', async () => {
    const { change, read } = scratchFolder({ a: 'x\ny\n' })
    const patch = '*** Begin Patch\n*** Update File: a\n@@ x\n+z\n*** End Patch\n'
    await change((changes) => applyPatch(changes, patch, { firstHunkMatch: true }))
    expect(read('a')).toBe('x\ny\nz\n')
  })
})

describe('indentation that has to be inferred', () => {
  const LOOP = 'def f():\n    for x in y:\n        a()\n    if ok:\n        b()\n'

  it.each([
    [
      'a string among new lines',
      'a.php',
      '<?php\nif ($a) {\n    f();\n}\n',
      'f();',
      'g("a\nb");\nf();',
    ],
    ['a heredoc', 'a.tf', 'a {\n  x = 1\n  y = 2\n}\n', 'x = 1\ny = 2', 'x = <<E\nq\nE\ny = 2'],
    ['a string in SQL', 'a.sql', 'begin\n  a;\n  b;\nend\n', 'a;\nb;', "a 'x\ny';\nb;"],
    [
      'a string in TOML',
      'a.toml',
      '[a]\n  x = 1\n  y = 2\n',
      'x = 1\ny = 2',
      'x = """\nq"""\ny = 2',
    ],
    ['a script', 'run', '#!/bin/sh\nf() {\n  a\n  b\n}\n', 'a\nb', 'echo "x\ny"\nb'],
    ['a template', 'a.ts', 'if (a) {\n  f()\n  g()\n}\n', 'f()\ng()', 'f()\nh(`a\nb`)\ng()'],
    [
      'another level size in YAML',
      'a.yml',
      'z:\n  y: 1\na:\n  b:\n      c: 1\n',
      'b:',
      'b:\n  new: 2',
    ],
    [
      'another level size in Python',
      'a.py',
      `${LOOP}    if x:\n          d()\n`,
      'if x:',
      'if x:\n    c()',
    ],
    ['a first line that may move or stay', 'a.py', LOOP, 'a()\n    if ok:', 'if ok:'],
    ['a line that may leave its block', 'a.py', LOOP, 'if ok:\n        b()', 'b()'],
  ])('is refused for %s', async (_, file, text, find, replaceWith) => {
    const { change } = scratchFolder({ [file]: text })
    const editing = change((changes) => editText(changes, file, [{ find, replaceWith }]))
    expect(await codeOf(editing)).toBe('UNCLEAR_INDENTATION')
  })

  it.each([
    [
      'a docstring',
      'a.py',
      'if a:\n    pass\n',
      'pass',
      'def f():\n    """A\n    b"""',
      'if a:\n    def f():\n        """A\n        b"""\n',
    ],
    [
      'a string whose margin find lacks too',
      'a.ts',
      '{\n  f(`\n    a\n  `)\n}\n',
      'f(`\n  a\n`)',
      'f(`\n  b\n`)',
      '{\n  f(`\n    b\n  `)\n}\n',
    ],
    [
      'a key in a list’s item',
      'a.yml',
      'a:\n  - b: 1\n    c: 2\n',
      'c: 2',
      'c: 2\nd: 3',
      'a:\n  - b: 1\n    c: 2\n    d: 3\n',
    ],
  ])('is applied to %s', async (_, file, text, find, replaceWith, after) => {
    const { change, read } = scratchFolder({ [file]: text })
    await change((changes) => editText(changes, file, [{ find, replaceWith }]))
    expect(read(file)).toBe(after)
  })
})

const SWAP = block('x', 'y')
const CREATE = '<<<<<<< SEARCH\n=======\ny\n>>>>>>> REPLACE\n'

it.each([
  [`lib/a.py\n${block('z', 'w')}Now in a.py:\n${SWAP}`, { 'lib/a.py': 'w\nx\n', 'a.py': 'y\n' }],
  [`lib/a.py\n${block('z', 'w')}Now in BUILD:\n${SWAP}`, { 'lib/a.py': 'w\nx\n', BUILD: 'y\n' }],
  [`a.py\nUse the helper from c.py:\n${SWAP}`, { 'a.py': 'y\n' }],
  [`创建u.py：\n${CREATE}`, { 'u.py': 'y\n' }],
  [`"u.py"\n${CREATE}`, { 'u.py': 'y\n' }],
  [`Write u.py\n${CREATE}`, 'BAD_ARGUMENTS'],
  [
    '--- a.py\n+++ a.py\t1970-01-01 01:00:00.000000000 +0100\n@@ -1 +0,0 @@\n-x\n',
    { 'a.py': null },
  ],
  ['--- u.py\t1970-01-01 00:00:00 +0000\n+++ u.py\n@@ -0,0 +1 @@\n+y\n', { 'u.py': 'y\n' }],
  ['--- lib/a.py\n+++ lib/a.py\n@@\n-z\n+w\n+++ a.py\n@@\n-x\n+y\n', 'BAD_ARGUMENTS'],
  [
    'diff --git a/a.py b/a.py\nindex 1a..2b\n--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,3 @@\n-x\n+y\n',
    'BAD_ARGUMENTS',
  ],
])('writes only the files that %j means', async (patch, expected) => {
  const { root } = scratchFolder({ 'a.py': 'x\n', 'lib/a.py': 'z\nx\n', BUILD: 'x\n' })
  const changes = new ChangeSet({ root })
  const outcome = await applyPatch(changes, patch).then(
    () => Object.fromEntries(changes.files.map(({ file, after }) => [file, after && `${after}`])),
    ({ code }) => code,
  )
  expect(outcome).toEqual(expected)
})
