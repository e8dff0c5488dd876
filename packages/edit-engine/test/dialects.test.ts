import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it, onTestFinished } from 'vitest'
import { applyEdit, PatchSyntaxError, parsePatch } from '../src/index.ts'
import { outcome } from './support.ts'

const patched = (text, patch, options = {}) => outcome(text, parsePatch(patch)[0].steps, options)
const begin = (body) => `*** Begin Patch\n*** Update File: f\n${body}\n*** End Patch\n`
const TWINS = 'def f():\n    return 1\n\ndef g():\n    return 1\n'
const SECOND = 'def f():\n    return 1\n\ndef g():\n    return 2\n'

describe.each([
  [
    'old and new strings',
    '{"file_path": "src/a.py", "old_string": "x = 1", "new_string": "x = 2"}',
  ],
  [
    'a list of them',
    '{"file_path": "src/a.py", "edits": [{"old_string": "x = 1", "new_string": "x = 2"}]}',
  ],
  [
    'SEARCH/REPLACE',
    'Here you are.\n\nsrc/a.py\n```python\n<<<<<<< SEARCH\nx = 1\n=======\nx = 2\n>>>>>>> REPLACE\n```\n',
  ],
  ['its dashed form', 'src/a.py\n------- SEARCH\nx = 1\n=======\nx = 2\n+++++++ REPLACE\n'],
  [
    'a diff with wrong numbers',
    '--- a/src/a.py\n+++ b/src/a.py\n@@ -70,9 +70,1 @@\n if a:\n-    x = 1\n+    x = 2\n',
  ],
  [
    'a diff with none',
    '```diff\n--- src/a.py\n+++ src/a.py\n@@ ... @@\n-    x = 1\n+    x = 2\n```\n',
  ],
  [
    'Begin Patch',
    '*** Begin Patch\n*** Update File: src/a.py\n@@ if a:\n-  x = 1\n+  x = 2\n*** End Patch',
  ],
])('%s', (_, patch) => {
  it.each([
    ['as typed', patch],
    ['with lone CRs', patch.replaceAll('\n', '\r')],
    ['saved on Windows', `\ufeff${patch.replaceAll('\n', '\r\n')}`],
  ])('gives the same edit %s', (_how, saved) => {
    expect(parsePatch(saved)).toMatchObject([{ kind: 'update', path: 'src/a.py' }])
    expect(patched('if a:\r\n    x = 1\r\n', saved)).toBe('if a:\r\n    x = 2\r\n')
  })
})

describe('hunks', () => {
  const hunk = '-    return 1\n+    return 2'

  it('are placed by their heading, their line or the end of the file', () => {
    expect(patched(TWINS, begin(`@@ def g():\n${hunk}`))).toBe(SECOND)
    expect(patched(TWINS, begin(`@@\n${hunk}\n*** End of File`))).toBe(SECOND)
    expect(patched(TWINS, `@@ -5 +5 @@\n${hunk}\n`)).toBe(SECOND)
  })

  it('are placed by their order', () => {
    expect(patched(TWINS, begin(`@@\n-    return 1\n+    return 0\n@@\n${hunk}`))).toBe(
      SECOND.replace('1', '0'),
    )
  })

  it('are ambiguous with nothing to place them, unless the first match is asked for', () => {
    expect(patched(TWINS, `@@ -40 +40 @@\n${hunk}\n`)).toBe('<ambiguous>')
    expect(patched(TWINS, begin(`@@\n${hunk}`))).toBe('<ambiguous>')
    expect(patched(TWINS, begin(`@@\n${hunk}`), { firstHunkMatch: true })).toBe(
      TWINS.replace('1', '2'),
    )
  })

  it('match whole lines only', () => {
    expect(patched('max = 1\nf(x = 1\n', begin('-x = 1\n+x = 2'))).toBe('<no_match>')
  })

  it('fail under a heading that is not there', () => {
    expect(patched(TWINS, begin(`@@ def h():\n${hunk}`))).toBe('<no_match>')
  })

  it('add to the end when they have no context', () => {
    expect(patched('a\n', begin('@@\n+b'))).toBe('a\nb\n')
  })
})

it('keeps the line ends and the mode of a file that Git adds', () => {
  const patch =
    'diff --git a/x b/x\nnew file mode 100755\n--- /dev/null\n+++ b/x\n@@ -0,0 +1 @@\n+a\r\n'
  expect(parsePatch(patch)).toEqual([
    { kind: 'create', path: 'x', content: 'a\r\n', executable: true },
  ])
})

it('reads files that are added, deleted and moved', () => {
  const expected = [
    { kind: 'create', path: 'né w.txt', content: 'a\n' },
    { kind: 'delete', path: 'old.txt' },
    { kind: 'update', path: 'x.txt', moveTo: 'y.txt', steps: [] },
  ]
  const codex =
    '*** Begin Patch\n*** Add File: né w.txt\n+a\n*** Delete File: old.txt\n*** Update File: x.txt\n*** Move to: y.txt\n*** End Patch'
  const git = [
    'diff --git "a/n\\303\\251 w.txt" "b/n\\303\\251 w.txt"\nnew file mode 100644\n--- /dev/null\n+++ "b/n\\303\\251 w.txt"\n@@ -0,0 +1 @@\n+a',
    'diff --git a/old.txt b/old.txt\ndeleted file mode 100644',
    'diff --git a/x.txt b/y.txt\nrename from x.txt\nrename to y.txt\n',
  ].join('\n')
  expect(parsePatch(codex)).toEqual(expected)
  expect(parsePatch(git)).toEqual(expected)
})

it.each([
  ['prose', 'Please change x to 2.'],
  ['a patch that is cut off', '*** Begin Patch\n*** Update File: f\n-a\n+b'],
  ['a block that is cut off', 'f\n<<<<<<< SEARCH\na\n=======\nb\n'],
  ['a block with two dividers', 'f\n<<<<<<< SEARCH\na\n=======\nb\n=======\nc\n>>>>>>> REPLACE\n'],
  ['an unmarked line in a hunk', '@@ -1,3 +1,3 @@\n-a\n+b\nc\n-d\n+e\n'],
  ['an insertion that nothing places', '@@ -4,2 +4,9 @@\n+a\n'],
  ['an unknown field', '{"old_string": "a", "new_string": "b", "all": true}'],
  ['a binary diff', 'diff --git a/x b/x\nBinary files a/x and b/x differ\n'],
])('refuses %s', (_, patch) => {
  expect(() => parsePatch(patch)).toThrow(PatchSyntaxError)
})

it('reproduces whatever git diff describes', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'forge-diff-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const line = fc.constantFrom('a', 'b', '  a', '', '}', '-- c', '++ d', '...', '// ...', '1: x')
  const file = fc
    .tuple(fc.array(line, { maxLength: 25, size: 'max' }), fc.constantFrom('\n', '\n', ''))
    .map(([lines, end]) => lines.join('\n') + end)
  const property = fc.property(file, file, fc.constantFrom(0, 1, 3), (before, after, context) => {
    fc.pre(before !== after)
    writeFileSync(join(folder, 'before'), before)
    writeFileSync(join(folder, 'after'), after)
    const args = [
      '-c',
      'core.autocrlf=false',
      'diff',
      '--no-index',
      '--no-color',
      `-U${context}`,
      'before',
      'after',
    ]
    const { stdout } = spawnSync('git', args, { cwd: folder, encoding: 'utf8' })
    // Lines added beside their own copies look like a patch that is sent a second time.
    expect([after, '<already_applied>']).toContain(patched(before, stdout))
  })
  await fc.assert(property, { seed: 7, numRuns: 200 })
})

it('puts a hunk that comes out of order at its stated line', () => {
  const [file] = parsePatch('--- a/f\n+++ b/f\n@@ -2 +2 @@\n-b\n+B\n@@ -1 +1 @@\n-a\n+A\n')
  expect(applyEdit('a\nb\na\n', file.steps).text).toBe('A\nB\na\n')
})

const GIT = 'diff --git i/f w/f\nindex 1a..2b 100644\n--- i/f\n+++ w/f\n@@ -1,2 +1,2 @@\n'

it.each([
  ['a new line in a mixed file', 'a\r\nb\n', ' a\r\n b\n+c\r\n', 'a\r\nb\nc\r\n'],
  ['a change of line ends', 'a\r\nb\r\n', '-a\r\n-b\r\n+a\n+b\n', 'a\nb\n'],
  ['the removal of a BOM', '\ufeffa\nb\n', '-\ufeffa\n+a\n b\n', 'a\nb\n'],
  ['an LF change to a CRLF checkout', 'a\r\nb\r\n', ' a\n-b\n+c\n', 'a\r\nc\r\n'],
])('writes %s as Git does', (_, text, hunk, expected) => {
  const [file] = parsePatch(GIT + hunk)
  expect(file.path).toBe('f')
  expect(applyEdit(text, file.steps).text).toBe(expected)
})

it.each([
  ['context that lost its mark', '    if a:\n+        c()\n        b()\n'],
  ['such context beside a removal', '    if a:\n-        b()\n+        c()\n+        b()\n'],
  ['a hunk that is all one column short', '    if a:\n+       c()\n        b()\n'],
])('indents the new line rightly in %s', (_, hunk) => {
  const text = 'def f():\n    if a:\n        b()\n'
  expect(patched(text, `@@\n${hunk}`)).toBe('def f():\n    if a:\n        c()\n        b()\n')
})

describe('a bullet after a diff', () => {
  it.each([
    ['@@ -1 +1 @@\n-a\n+b\n\n+ Renamed it\n- Dropped a\n  and more\n', 'b\n\n'],
    ['@@ -1,2 +1,3 @@\n-a\n+b\n\n+ its own\n', 'b\n\n its own\n'],
    ['```diff\n@@\n-a\n+b\n\n+ its own\n```\n+ Renamed it\n', 'b\n\n its own\n'],
    ['@@\n-a\n+/**\n+ * b\n+ */\n', '/**\n * b\n */\n\n'],
  ])('is told from the lines of %j', (patch, after) => {
    expect(patched('a\n\n', patch)).toBe(after)
  })

  it.each([
    '@@\n-a\n+b\n\n+ Renamed it\n',
    '@@\n-a\n+b\n+ Renamed it\n',
    '@@\n-a\n+b\n+ b() now comes first\n',
    '@@\n-a\n+b\n+ 2 callers remain\n',
    '@@\n- a\n+ b\n+ Renamed it\n',
    '@@\n  * a\n+ * b\n+ renamed it (see above)\n',
    '@@ -1 +1 @@\n-a\n+b\n+ Renamed it\n',
    '@@ -1,7 +1,7 @@\n-a\n+b\n\n- Renamed it\n\n```sh\nmake\n```\n',
  ])('is refused where it may be a line of %j', (patch) => {
    expect(() => parsePatch(patch)).toThrow(/bullet of prose/)
  })
})
