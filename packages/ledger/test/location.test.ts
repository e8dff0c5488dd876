// History belongs to the repository, and follows it.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Ledger, repositoryOf } from '../src/index.ts'
import { labelLedger } from '../src/store/location.ts'
import { scratchLedger } from './support.ts'

it.each(['Git', 'a ledger'])(
  'shares the history of a folder above that has %s, and shows only its own part',
  async (what) => {
    const space = scratchLedger({ top: '0', 'sub/a': '0', 'sub-b/a': '0' })
    if (what === 'Git') space.git('init')
    else await space.checkpoint()
    const sub = space.open('sub')
    await sub.commit({
      reason: 'inside',
      changes: [{ file: 'a', before: Buffer.from('0'), after: Buffer.from('1') }],
    })
    await space.edit({ top: '1', 'sub/a': '2' })
    await space.edit({ 'sub-b/a': '1' })

    expect(space.ledger.batch(1).nodes).toMatchObject([{ file: 'sub/a' }])
    expect(
      sub.history().batches.map(({ id, nodes }) => [id, nodes.map((node) => node.file)]),
    ).toEqual([
      [2, ['a']],
      [1, ['a']],
    ])
    expect(sub.history({ pathContains: 'sub' }).total).toBe(0)
    expect(() => sub.batch(3)).toThrow('nothing in this folder')
    expect(() => sub.node('b2:n0')).toThrow('does not exist')
    await expect(
      sub.commit({
        reason: 'r',
        changes: [{ file: '../top', before: Buffer.from('1'), after: null }],
      }),
    ).rejects.toMatchObject({ code: 'OUTSIDE_WORKSPACE' })

    expect(await sub.rollback({ latest: true }, { reason: 'r' })).toMatchObject({
      revertedBatch: 2,
      partly: 'lost',
      elsewhere: 1,
    })
    expect(space.tree()).toEqual({ top: '1', 'sub/a': '1', 'sub-b/a': '1' })
  },
)

it('takes a subfolder’s older batches out last, though their ids are the newest', async () => {
  const space = scratchLedger({ 'sub/a': '0' })
  const sub = space.open('sub')
  const change = { file: 'a', before: Buffer.from('0'), after: Buffer.from('1') }
  await sub.commit({ reason: 'first', actor: 'cli', changes: [change] })
  sub.close()
  await sleep(5)
  await space.edit({ 'sub/a': '2' }, { actor: 'cli' })
  space.ledger.close()
  space.git('init')
  labelLedger(space.ledger.directory, space.root, 1)

  const ledger = space.open()
  expect(ledger.batch(2).reason).toBe('first')
  expect(ledger.review({ session: 'cli' }).files[0].diff().patch).toMatch(/-0\n.*\+2\n/s)
  const selection = { throughBatch: 0 }
  await ledger.rollback(selection, { ...ledger.planRollback(selection), reason: 'r' })
  expect(space.read('sub/a')).toBe('0')
})

it('never shares the history of a home folder, even one that is a repository', () => {
  const space = scratchLedger({ 'project/src/a': '0' })
  space.git('init')
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, space.root)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(repositoryOf(space.path('project'), space.dataDir)).toBe(space.path('project'))
})

async function withHistory() {
  const space = scratchLedger({ 'src/a': '0' })
  await space.edit({ 'src/a': '1' })
  space.ledger.close()
  const batchesAt = (root) => {
    const ledger = new Ledger({ root, dataDir: space.dataDir })
    onTestFinished(() => ledger.close())
    return ledger.history().total
  }
  return { ...space, batchesAt, moved: join(space.base, 'moved') }
}

it('follows a renamed folder, from inside it too', async () => {
  const space = await withHistory()
  fs.renameSync(space.root, space.moved)
  expect(space.batchesAt(join(space.moved, 'src'))).toBe(1)
})

it('stays with a renamed folder when a new one takes its name', async () => {
  const space = await withHistory()
  fs.renameSync(space.root, space.moved)
  fs.mkdirSync(space.root)
  expect([space.batchesAt(space.root), space.batchesAt(space.moved)]).toEqual([0, 1])
})

it('follows a repository to another disk, but not into a copy', async () => {
  assume('posix')
  const space = await withHistory()
  space.git('init')
  expect(space.batchesAt(space.root)).toBe(1)
  execFileSync('cp', ['-a', space.root, space.moved])
  expect(space.batchesAt(space.moved)).toBe(0)
  fs.rmSync(space.root, { recursive: true })
  expect(space.batchesAt(space.moved)).toBe(1)
})
