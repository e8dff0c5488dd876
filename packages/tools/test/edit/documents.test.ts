import { expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const JSON_TEXT = '{\n  "a": 1, // one, two\n  "b": { "c": 2, "d": 3 }\n}\n'

it.each([
  ['a.jsonc', JSON_TEXT, 'b', 'delete', undefined, '{\n  "a": 1 // one, two\n}\n'],
  ['a.jsonc', JSON_TEXT, 'a', 'delete', undefined, '{\n  "b": { "c": 2, "d": 3 }\n}\n'],
  ['a.jsonc', JSON_TEXT, 'b.c', 'delete', undefined, JSON_TEXT.replace('"c": 2, ', '')],
  ['a.jsonc', JSON_TEXT, 'b.d', 'delete', undefined, JSON_TEXT.replace(', "d": 3', '')],
  [
    'a.jsonc',
    JSON_TEXT,
    'b',
    'insert_after',
    '"e": [\n  4\n]',
    JSON_TEXT.replace('3 }', '3 },\n  "e": [\n    4\n  ]'),
  ],
  [
    'a.jsonc',
    JSON_TEXT,
    'a',
    'insert_after',
    '"e": 4,',
    JSON_TEXT.replace('two\n', 'two\n  "e": 4,\n'),
  ],
  ['a.jsonc', JSON_TEXT, 'b.c', 'insert_before', '"e": 4', JSON_TEXT.replace('"c"', '"e": 4, "c"')],
  [
    'a.json',
    '{\r\n\t"a": 1\r\n}\r\n',
    'a',
    'replace',
    '"a": {\n\t"b": 2\n}',
    '{\r\n\t"a": {\r\n\t\t"b": 2\r\n\t}\r\n}\r\n',
  ],
  ['a.json', '{"a": 1}', 'a', 'delete', undefined, '{}'],
  [
    'a.yml',
    'a:\n  b: 1\n  c: 2\n',
    'a.b',
    'insert_after',
    'd:\n  - 3',
    'a:\n  b: 1\n  d:\n    - 3\n  c: 2\n',
  ],
  ['a.yml', '- a: 1\n  b: 2\n', '0.a', 'delete', undefined, '- b: 2\n'],
  ['a.yml', '- a: 1\n  b: 2\n', '0.a', 'replace', 'a:\n  c: 1', '- a:\n    c: 1\n  b: 2\n'],
  ['a.yml', '- a: 1\n  b: 2\n', '0.a', 'insert_after', 'c: 3', '- a: 1\n  c: 3\n  b: 2\n'],
  ['a.yml', '- a: 1\n  b: 2\n', '0.a', 'insert_before', 'c: 3', '- c: 3\n  a: 1\n  b: 2\n'],
  ['a.toml', '[a]\nb = 1\n\n# c\n[c]\nd = 2\n', 'a', 'delete', undefined, '# c\n[c]\nd = 2\n'],
  [
    'a.md',
    '# A [![b](c)](d)\n\n## B\n\nx\n\n## C\n',
    'A.B',
    'replace',
    '## B\n\n    y',
    '# A [![b](c)](d)\n\n## B\n\n    y\n\n## C\n',
  ],
  ['a.md', '# A\n\n## B\n\nx\n\n### D\n\n## C\n', 'B', 'delete', undefined, '# A\n\n## C\n'],
  [
    'a.vue',
    '<script>function a() {}</script><template>{{ a }}</template>\n',
    'a',
    'replace',
    'const a = 1',
    '<script>const a = 1</script><template>{{ a }}</template>\n',
  ],
  [
    'tool',
    '#!/usr/bin/env python3\ndef a(): pass\n',
    'a',
    'replace',
    '# New.\ndef a(): return 1',
    '#!/usr/bin/env python3\n# New.\ndef a(): return 1\n',
  ],
])('edits %s %j by name: %s %s', async (path, text, sourceSymbol, edit, content, expected) => {
  const workspace = scratchWorkspace({ [path]: text })
  await workspace.call('ff_edit', { path, sourceSymbol, edit, content, reason: 'test' })
  expect(workspace.read(path)).toBe(expected)
})

it('says when the end of a symbol that it reads is in doubt', async () => {
  const workspace = scratchWorkspace({ 'a.kt': 'fun a() {\n  val b = = 1\n}\n' })
  expect((await workspace.call('ff_read', { path: 'a.kt#a' })).text).toContain(
    'does not parse cleanly',
  )
})

it('finds, reads, edits and traces the code of a notebook', async () => {
  const cell = (cell_type, ...source) => ({ cell_type, metadata: {}, source })
  const cells = [
    cell('markdown', "Don't clean it (yet"),
    cell('code', '%matplotlib inline\n', 'from a import clean\n', 'if True:\n', '    !ls clean'),
    cell('code', '%%bash\n', 'clean $('),
    cell('code', 'def run():\n', '    %time clean()'),
  ]
  const workspace = scratchWorkspace({
    'a.py': 'def clean(): pass\n',
    'n.ipynb': JSON.stringify({ cells, nbformat: 4, metadata: {} }, null, 1),
  })
  const { value } = await workspace.call('ff_symbols', { symbol: 'clean', view: 'references' })
  expect(value.items.map(({ file, line }) => `${file}:${line}`)).toEqual([
    'n.ipynb:5',
    'n.ipynb:13',
  ])
  // The name is also in the Bash cell, which is not read.
  expect(value.stats.complete).toBe(false)
  expect((await workspace.call('ff_trace', { target: 'impact:a.py' })).text).toContain('n.ipynb:5')
  expect((await workspace.call('ff_read', { path: 'n.ipynb#run' })).text).toMatch(
    /:12-13.*\ndef run/,
  )

  const content = 'def run():\n    return 1'
  await workspace.call('ff_edit', {
    path: 'n.ipynb',
    sourceSymbol: 'run',
    edit: 'replace',
    content,
    reason: 'test',
  })
  expect(JSON.parse(workspace.read('n.ipynb')).cells).toEqual(
    cells.with(3, cell('code', 'def run():\n', '    return 1')),
  )
})
