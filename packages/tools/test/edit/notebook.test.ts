import { expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const reason = 'test'
const path = 'n.ipynb'
const code = (id, source, outputs = []) => ({
  cell_type: 'code',
  execution_count: 3,
  id,
  metadata: { tags: ['hello'] },
  outputs,
  source,
})
const printed = [{ name: 'stdout', output_type: 'stream', text: ['hello 1\n'] }]
const HELLO = code('a', ['def hello():\n', '    print("é", 1)'], printed)
const TITLE = { cell_type: 'markdown', id: 'b', metadata: {}, source: '# Say hello' }
const EMPTY = code('c', [])
/** As Python writes it: one space a level, `\u00e9`, and a float that JavaScript would shorten. */
const notebook = (...cells) =>
  `${JSON.stringify({ cells, metadata: { scale: 7 }, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`
    .replace('é', '\\u00e9')
    .replace('"scale": 7', '"scale": 7.0')
const BEFORE = notebook(HELLO, TITLE, EMPTY)
const withFirst = (line) => ({ ...HELLO, source: [line, HELLO.source[1]] })

it('is read as the source of its cells', async () => {
  const { call } = scratchWorkspace({ [path]: BEFORE })
  expect((await call('ff_read', { files: [path] })).value.read.items[0].text).toBe(
    '# %% cell 1\ndef hello():\n    print("é", 1)\n# %% [markdown] cell 2\n# Say hello\n# %% cell 3\n',
  )
})

const quoted = notebook(withFirst('def hello(a="x"):\n'), TITLE, EMPTY)
const edit = { find: 'def hello():', replaceWith: 'def hello(a="x"):' }

it.each([
  ['a text edit', 'ff_edit', edit, quoted],
  ['a literal edit', 'ff_edit', { ...edit, match: 'literal' }, quoted],
  ['a patch', 'ff_edit', { patch: '@@\n-def hello():\n+def hello(a="x"):\n' }, quoted],
  [
    'a diff of the JSON',
    'ff_edit',
    { patch: '@@\n-    "def hello():\\n",\n+    "def hello(a=\\"x\\"):\\n",\n' },
    quoted,
  ],
  [
    'a literal edit of metadata',
    'ff_edit',
    { find: '7.0', replaceWith: '8.0', match: 'literal' },
    BEFORE.replace('7.0', '8.0'),
  ],
  [
    'lines in an empty cell',
    'ff_edit',
    { steps: [{ after: 6, text: 'a\nb' }] },
    notebook(HELLO, TITLE, code('c', ['a\n', 'b'])),
  ],
  [
    'a replacement, in no output, tag or heading',
    'ff_refactor',
    { action: 'replace', match: 'regex', find: '(h|c)ell', replaceWith: 'Hall' },
    notebook(withFirst('def Hallo():\n'), { ...TITLE, source: '# Say Hallo' }, EMPTY),
  ],
  [
    'the removal of a cell',
    'ff_edit',
    { steps: [{ op: 'delete', start: 4, end: 5 }] },
    notebook(HELLO, EMPTY),
  ],
])('takes %s, and keeps every other byte', async (_, tool, args, after) => {
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  const { call, read } = scratchWorkspace({ [path]: BEFORE, 'crlf.ipynb': crlf(BEFORE) })
  for (const file of [path, 'crlf.ipynb']) await call(tool, { ...args, path: file, reason })
  expect([read(path), read('crlf.ipynb')]).toEqual([after, crlf(after)])
})

it('adds a cell, and leaves outputs with their code although the headings are renumbered', async () => {
  const { call, read } = scratchWorkspace({ [path]: BEFORE })
  const args = { find: '# %% cell 1', replaceWith: '# %% cell 1\nimport os\n# %% cell 2' }
  await call('ff_edit', { ...args, path, reason })
  const added = {
    ...code(JSON.parse(read(path)).cells[0].id, ['import os']),
    execution_count: null,
    metadata: {},
  }
  expect(read(path)).toBe(notebook(added, HELLO, TITLE, EMPTY))
})

it.each([
  { find: 'cell 3', replaceWith: 'item 3' },
  { find: '"nbformat": 4', replaceWith: '"nbformat" 4', match: 'literal' },
])('refuses to be broken by %j', async (args) => {
  const { refusal, read } = scratchWorkspace({ [path]: BEFORE })
  expect((await refusal('ff_edit', { ...args, path, reason })).code).toBe('BAD_NOTEBOOK')
  expect(read(path)).toBe(BEFORE)
})
