// Patches as models and other harnesses really write them.
import { expect, it } from 'vitest'
import { applyPatch } from '../src/index.ts'
import { scratchFolder } from './support.ts'

const OLD = 'x = 1\ny = 2\n'
const HUNK = ' x = 1\n-y = 2\n+y = 3\n'
const BLOCK = '<<<<<<< SEARCH\ny = 2\n=======\ny = 3\n>>>>>>> REPLACE\n'
const begin = (body) => `*** Begin Patch\n${body}*** End Patch\n`
const update = (head) => `*** Update File: src/a.py\n${head}\n${HUNK}`
const json = (...edits) => edits.map((edit) => JSON.stringify(edit)).join('\n')

function patching(patch) {
  const folder = scratchFolder({ 'src/a.py': OLD, 'src/b.py': OLD })
  return { ...folder, done: folder.change((changes) => applyPatch(changes, patch)) }
}

it.each([
  `*** Begin Patch ***\n${update('@@')}*** End Patch ***`,
  `${update('@@')}*** End Patch`,
  begin(update('--- a/src/a.py\n+++ b/src/a.py\n@@ -1,2 +1,2 @@')),
  begin(update('@@ ... @@')),
  begin('*** Update File: `src\\a.py`\n@@ x = 1 @@\n-y = 2\n+y = 3\n'),
  json({ input: begin(update('@@')) }),
  `--- a/src/a.py\n+++ a/src/a.py\n@@\n${HUNK}`,
  `--- old/src/a.py\n+++ new/src/a.py\n@@\n${HUNK}`,
  `--- src/a.py\n+++ src/a.py.new\n@@\n${HUNK}`,
  `--- src/a.py (original)\n+++ src/a.py (modified)\n@@\n${HUNK}`,
  `\`\`\`diff\n--- a/src/a.py\n+++ b/src/a.py\n${HUNK}\`\`\``,
  `src/a.py\n${BLOCK.replace('SEARCH', 'ORIGINAL').replace('REPLACE', 'UPDATED')}`,
  `src/a.py\n${BLOCK.replace('\n', '\n:start_line:2\n-------\n')}`,
  `<replace_in_file>\n<path>src/a.py</path>\n<diff>\n${BLOCK}</diff>\n</replace_in_file>`,
  `src/a.py\n\`\`\`py\n${BLOCK}\`\`\`\n\nThen run:\n\`\`\`sh\npytest\n\`\`\`\n`,
  json({ command: 'str_replace', path: 'src/a.py', old_str: '2', new_str: '3' }),
  json({ path: 'src/a.py', edits: [{ oldText: '2', newText: '3' }] }),
  json({ filePath: 'src/a.py', oldString: '2', newString: '3', instruction: 'Raise it' }),
  json(...['24', '43'].map(([old, now]) => ({ path: 'src/a.py', old_str: old, new_str: now }))),
])('updates a file by %j', async (patch) => {
  const { done, read } = patching(patch)
  expect([(await done).files, read('src/a.py')]).toEqual([['src/a.py'], 'x = 1\ny = 3\n'])
})

it.each([
  begin('*** Add File: `src/c.py`\n@@\n+z\n*** End of File\n'),
  begin('*** Add File: src\\c.py\n+z\n'),
  '--- a/src/c.py\n+++ b/src/c.py\n@@ -0,0 +1 @@\n+z\n',
  '--- a/dev/null\n+++ b/src/c.py\n@@ -0,0 +1 @@\n+z\n',
  '--- /dev/null\n+++ b/src/c.py\n+z\n',
])('creates a file by %j', async (patch) => {
  const { done, read } = patching(patch)
  expect([(await done).files, read('src/c.py')]).toEqual([['src/c.py'], 'z\n'])
})

it('deletes a file by its header alone', async () => {
  const { done, bytes } = patching('--- a/src/a.py\n+++ /dev/null\n')
  await done
  expect(() => bytes('src/a.py')).toThrow(/ENOENT/)
})

it.each([
  [update('@@'), /cut off/],
  ['--- /dev/null\n+++ b/c.py\nimport os\n', /new file starts/],
  ['```diff\n--- /dev/null\n+++ b/c.py\n@@\n+a\nb\n```\n', /new file starts/],
  [`--- a/src/a.py\n+++ b/src/b.py\n@@\n${HUNK}`, /two files/],
  [`src/a.py\n${BLOCK.replace('>>>', '=======\n>>>')}`, /exactly one/],
  [`src/a.py\n${BLOCK}${BLOCK.replace('SEARCH', 'SEARCH src/b.py')}`, /left out/],
  [
    `src/a.py\n\`\`\`py\n${BLOCK}\`\`\`\n\nsrc/c.py\n\`\`\`py\nz\n\`\`\`\n`,
    /src\/c.py would be left out/,
  ],
  [`\`\`\`py:src/c.py\nz\n\`\`\`\n--- a/src/a.py\n+++ b/src/a.py\n@@\n${HUNK}`, /left out/],
  [json({ path: 'src/a.py', old_str: '2', new_str: '3', expected_replacements: 2 }), /each edit/],
])('refuses %j', async (patch, cause) => {
  await expect(patching(patch).done).rejects.toThrow(cause)
})

it('makes a notebook of a new file that is written as cells', async () => {
  const { done, read } = patching(
    begin('*** Add File: a.ipynb\n+# %% [markdown]\n+Hi\n+# %%\n+x\n'),
  )
  await done
  expect(JSON.parse(read('a.ipynb'))).toMatchObject({
    nbformat: 4,
    cells: [
      { cell_type: 'markdown', source: ['Hi'] },
      { cell_type: 'code', source: ['x'], outputs: [] },
    ],
  })
})
