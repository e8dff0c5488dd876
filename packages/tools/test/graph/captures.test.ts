import { existsSync, rmSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { scratchWorkspace } from '../support.ts'

async function captured(files = {}) {
  const workspace = scratchWorkspace({ 'a.ts': 'export const port = 80\n', 'b.ts': '', ...files })
  const capture = async () =>
    (await workspace.call('ff_trace', { target: 'file:a.ts', capture: true })).value
  const value = await capture()
  const { snapshotId } = value.snapshot
  const edit = (more = {}) => ({
    path: 'a.ts',
    find: '80',
    replaceWith: '81',
    reason: 'move',
    snapshotId,
    ...more,
  })
  return { ...workspace, capture, value, snapshotId, edit }
}

it('lets an edit through after a restart, whatever became of other files', async () => {
  const { value, open, edit, write, read, snapshotId } = await captured()
  expect(value).toMatchObject({
    snapshot: { strength: 'content-bound' },
    capture: { files: 2, persisted: true },
  })
  write('b.ts', 'changed')

  const result = await open().call('ff_edit', edit())

  expect(result.value.beforeEvidence).toEqual({ snapshotId, verified: true })
  expect(read('a.ts')).toBe('export const port = 81\n')
})

it('writes nothing to a file that changed after the capture', async () => {
  const { refusal, edit, write, read } = await captured()
  write('a.ts', 'export const host = 80\n')
  expect((await refusal('ff_edit', edit())).code).toBe('drift')
  expect(read('a.ts')).toBe('export const host = 80\n')
})

it('does not cover a new file or an oversized one, and lists the latter', async () => {
  const { value, refusal, edit, write } = await captured({ 'big.js': `80\n${' '.repeat(2 ** 23)}` })
  write('new.ts', '80')
  expect(value.capture).toMatchObject({ persisted: true, omitted: ['big.js'] })
  for (const path of ['new.ts', 'big.js'])
    expect((await refusal('ff_edit', edit({ path }))).code).toBe('not_covered')
})

it('lets a file be created only if the capture did not see it', async () => {
  const { call, refusal, root, snapshotId } = await captured()
  const create = (path) => ({ action: 'create', path, content: '', reason: 'add', snapshotId })
  rmSync(join(root, 'b.ts'))
  expect((await refusal('ff_file', create('b.ts'))).code).toBe('drift')
  await call('ff_file', create('constructor'))
  expect(existsSync(join(root, 'constructor'))).toBe(true)
})

it('refuses an observed, unknown, foreign, corrupt or expired id', async () => {
  const { call, refusal, edit, value, capture } = await captured()
  const codeFor = async (snapshotId) => (await refusal('ff_edit', edit({ snapshotId }))).code
  expect(
    await codeFor((await call('ff_trace', { target: 'file:a.ts' })).value.snapshot.snapshotId),
  ).toBe('observed_only')
  expect(await codeFor('../../x')).toBe('unavailable')
  expect(await codeFor((await captured()).snapshotId)).toBe('unavailable')

  truncateSync(value.capture.path, 20)
  expect((await refusal('ff_edit', edit())).text).toContain('corrupt')

  const { snapshot } = await capture()
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 25 * 3_600_000)
  onTestFinished(() => vi.restoreAllMocks())
  expect(await codeFor(snapshot.snapshotId)).toBe('unavailable')
})

it('keeps the newest 20 captures', async () => {
  const { capture, refusal, edit } = await captured()
  for (let count = 1; count < 20; count++) expect((await capture()).capture.evicted).toBeUndefined()
  expect((await capture()).capture.evicted).toBe(1)
  expect((await refusal('ff_edit', edit())).code).toBe('unavailable')
})
