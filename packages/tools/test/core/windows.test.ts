// What differs on Windows. `scripts/test-on wine` runs it from Linux.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, closeSync, openSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { scratchWorkspace } from '../support.ts'

const reason = 'test'
const UNDO = { latest: true, dryRun: false, reason }
const FILES = { 'src/a.ts': 'let old\n', 'src/deep/b.ts': 'let old\n', 'c.ts': 'let old\n' }
const EDIT = { path: 'src\\a.ts', find: 'old', replaceWith: 'fresh', reason }

describe('a backslash', () => {
  it('separates folders in a glob, also in an absolute one', async () => {
    const space = scratchWorkspace(FILES)
    for (const path of ['src\\*.ts', join(space.root, 'src', '*.ts')]) {
      const found = await space.call('ff_find', { pattern: path })
      expect(found.value.items.map((item) => item.path)).toEqual(['src/a.ts'])
      const { text } = await space.call('ff_grep', { pattern: 'old', path, output: 'files' })
      expect(text.match(/\S+\.ts/g)).toEqual(['src/a.ts'])
    }
  })

  it('separates them in an edit, in history and in an undo', async () => {
    assume('windows')
    const space = scratchWorkspace(FILES)
    await space.call('ff_edit', EDIT)
    expect((await space.call('ff_history', { pathContains: 'src\\a' })).value.items).toHaveLength(1)
    await space.call('ff_rollback', { ...UNDO, path: 'src\\a' })
    expect(space.read('src/a.ts')).toBe('let old\n')
  })
})

it('takes a drive letter in either case', async () => {
  assume('windows')
  const space = scratchWorkspace(FILES)
  const path = join(space.root, 'c.ts').replace(/^\w/, (drive) => drive.toLowerCase())
  expect((await space.call('ff_edit', { ...EDIT, path })).text).toMatch(/(^|\s)c\.ts/)
})

it.each(['nul', 'src/aux.ts', 'COM1/a.ts', 'dot.', 'space /a', 'c.ts:stream', 'a?.ts'])(
  'makes no file %s',
  async (path) => {
    assume('windows')
    const space = scratchWorkspace({ 'c.ts': '' })
    for (const args of [
      { action: 'create', path, content: 'text' },
      { action: 'move', path: 'c.ts', destination: path },
    ]) {
      expect((await space.refusal('ff_file', { ...args, reason })).text).toContain('Windows')
    }
    expect(readdirSync(space.root)).toEqual(['c.ts'])
  },
)

it('searches a file that has a device’s name, and removes it', async () => {
  const space = scratchWorkspace({ ...FILES, 'con.ts': 'let old\n' })
  expect((await space.call('ff_grep', { pattern: 'old' })).text).toContain('con.ts')
  await space.call('ff_file', { action: 'remove', path: 'con.ts', reason })
  expect(readdirSync(space.root).sort()).toEqual(['c.ts', 'src'])
})

it('edits a file that another program keeps open, and undoes that', async () => {
  const space = scratchWorkspace(FILES)
  const descriptor = openSync(join(space.root, 'src/a.ts'), 'r')
  onTestFinished(() => closeSync(descriptor))

  await space.call('ff_edit', { ...EDIT, path: 'src/a.ts' })
  expect(space.read('src/a.ts')).toBe('let fresh\n')
  await space.call('ff_rollback', UNDO)
  expect(space.read('src/a.ts')).toBe('let old\n')
  expect(readdirSync(join(space.root, 'src')).sort()).toEqual(['a.ts', 'deep'])
})

it('changes nothing if another program has locked one of the files', async () => {
  assume('windows')
  const space = scratchWorkspace(FILES)
  // cmd.exe lets others read the file that it sends output to, but not write it.
  const holding = 'node --eval "console.error(1), process.stdin.resume()" >> src\\a.ts'
  const holder = spawn(holding, { cwd: space.root, shell: true })
  onTestFinished(() => once(holder.stdin.end() && holder, 'exit'))
  await once(holder.stderr, 'data')

  const replace = { action: 'replace', find: 'old', replaceWith: 'fresh', path: 'c.ts src/a.ts' }
  const { text } = await space.refusal('ff_refactor', { ...replace, reason })
  expect(text).toMatch(/locked by another program.*a\.ts/)
  expect([space.read('c.ts'), space.read('src/a.ts')]).toEqual(['let old\n', 'let old\n'])
})

it('undoes a command’s change to a read-only file', async () => {
  const space = scratchWorkspace(FILES)
  const path = join(space.root, 'c.ts')
  await space.forge.perform('checkpoint', {})
  space.write('c.ts', 'let fresh\n')
  chmodSync(path, 0o444)
  const { value } = await space.forge.perform('checkpoint', { reason })

  await space.call('ff_rollback', { batch: value.batch, dryRun: false, reason })
  expect([space.read('c.ts'), statSync(path).mode & 0o200]).toEqual(['let old\n', 0o200])
})

it('sees no change after a patch has made an executable file', async () => {
  const space = scratchWorkspace(FILES)
  await space.forge.perform('checkpoint', {})
  const header = 'diff --git a/run b/run\nnew file mode 100755\n--- /dev/null\n+++ b/run\n'
  await space.call('ff_edit', { patch: `${header}@@ -0,0 +1 @@\n+echo\n`, reason })
  expect((await space.forge.perform('checkpoint', {})).value.batch).toBeUndefined()
})
