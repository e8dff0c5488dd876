import { rmSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { checkpoint, recordWrite } from '@forge/workspace/history'
import { describe, expect, it } from 'vitest'
import { Forge } from '../../src/index.ts'
import { aroundCommand } from '../../src/ledger/checkpoint.ts'
import { lines, recordedWorkspace } from './support.ts'

const APPLY = { dryRun: false, reason: 'undo' }

describe('the host', () => {
  it('guards and is shown every write, rollbacks included', async () => {
    const space = recordedWorkspace({ a: '1' })
    const guarded = []
    const cards = []
    const guardWrite = (files, write) => guarded.push(...files) && write()
    const options = {
      host: { actor: 'session', guardWrite },
      showDiffs: (diffs) => cards.push(...diffs),
    }

    await space.commit({ a: '2' }, {}, options)
    await space.call('ff_rollback', { latest: true, ...APPLY }, options)

    const write = { path: join(space.root, 'a'), op: 'update' }
    // A session that undoes its own batch need not read the file again.
    expect(guarded).toEqual([write, { ...write, unseen: true }])
    expect(cards).toEqual([
      { path: 'a', oldText: '1', newText: '2' },
      { path: 'a', oldText: '2', newText: '1' },
    ])
    expect((await space.call('ff_history', { actor: 'session' })).value.page.total).toBe(2)
  })

  it('can refuse a write, a rollback and a change to a project', async () => {
    const space = recordedWorkspace()
    await space.commit({ a: '1' })
    const host = { actor: 'x', guardWrite: () => Promise.reject(new Error('read-only')) }

    await expect(space.commit({ a: '2' }, {}, { host })).rejects.toThrow('read-only')
    await space.refusal('ff_rollback', { latest: true, ...APPLY }, { host })
    await space.refusal('ff_project', { action: 'create', name: 'p' }, { host })

    expect([space.read('a'), (await space.project({ action: 'list' })).total]).toEqual(['1', 0])
  })

  it('can have its own write recorded', async () => {
    const space = recordedWorkspace({ a: 'new' })
    const change = {
      file: join(space.root, 'a'),
      before: Buffer.from('old'),
      after: Buffer.from('new'),
    }
    await recordWrite(space.forge.context(), { reason: 'built-in edit', ...change })
    await space.call('ff_rollback', { latest: true, ...APPLY })
    expect(space.read('a')).toBe('old')
  })
})

describe('ff_rollback', () => {
  it('only plans by default, and needs a reason to apply', async () => {
    const space = recordedWorkspace({ a: '1' })
    await space.commit({ a: '2' })
    const filler = { throughBatch: 0, latest: false, version: 'before', node: '', force: false }

    const { value: plan, text } = await space.call('ff_rollback', { batch: 1, ...filler })
    expect(plan).toMatchObject({
      status: 'plan',
      revertedBatch: 1,
      dryRun: true,
      items: [{ file: 'a', action: 'restore' }],
    })
    expect(text).toContain(plan.planId)
    expect((await space.refusal('ff_rollback', { batch: 1, dryRun: false })).text).toContain(
      'reason',
    )
    expect(space.read('a')).toBe('2')

    const { value } = await space
      .open()
      .call('ff_rollback', { batch: 1, planId: plan.planId, ...APPLY })
    expect([value.status, value.newBatch, space.read('a')]).toEqual(['applied', 2, '1'])
  })

  it('never lets a guard’s own plan stand in for one that the caller must have seen', async () => {
    const space = recordedWorkspace()
    await space.commit({ a: '1' })
    const host = { actor: 'x', guardWrite: (_, write) => write() }
    for (const args of [{ throughBatch: 0 }, { batch: 1, force: true }]) {
      expect((await space.refusal('ff_rollback', { ...args, ...APPLY }, { host })).text).toContain(
        'planId',
      )
    }
  })

  it('shows conflicts first when the files do not fit a page', async () => {
    const space = recordedWorkspace()
    await space.commit(
      Object.fromEntries(
        lines(300)
          .trim()
          .split('\n')
          .map((name) => [name, 'x']),
      ),
    )
    space.write('line 299', 'later')

    const [value] = await space.pages('ff_rollback', { latest: true }, () => undefined)

    expect(value).toMatchObject({ status: 'conflict', totalItems: 300 })
    expect(value.items[0]).toMatchObject({ file: 'line 299', action: 'conflict' })
  })
})

describe('checkpoints around a command', () => {
  it('keep its changes apart from earlier ones, even if it fails', async () => {
    const space = recordedWorkspace({ '.gitignore': 'out\n', 'src/a': '1', b: '1' })
    const context = space.forge.context()
    await checkpoint(context)
    space.write('b', 'by hand')
    const run = async () => {
      rmSync(join(space.root, 'src'), { recursive: true })
      space.write('out', 'ignored')
      throw new Error('exit 1')
    }

    await expect(aroundCommand(context, { command: 'make' }, run)).rejects.toThrow('exit 1')

    expect((await space.call('ff_history', {})).value.items).toMatchObject([
      { kind: 'external', reason: 'ran: make', files: ['out', 'src/a'] },
      { kind: 'external', files: ['b'] },
    ])
  })

  it('say when the quota has been reached', async () => {
    const space = recordedWorkspace({}, { ledgerQuotaBytes: 1 })
    await space.commit({ a: '1' })
    const outcome = await aroundCommand(space.forge.context(), { command: 'x' }, async () => 7)
    expect(outcome).toEqual({ result: 7, note: expect.stringContaining('quota') })
  })

  it('never copy a home folder unasked', async () => {
    const { settings } = recordedWorkspace().forge.workspace
    await using forge = new Forge({ root: homedir(), settings })
    const { note } = await aroundCommand(forge.context(), { command: 'x' }, async () => {})
    expect(note).toContain('home folder')
  })
})

it('counts the many files that an undo put back, and names a few', async () => {
  const many = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`notes/${at}.txt`, 'x']))
  const space = recordedWorkspace({ 'a.txt': '1' })
  await space.commit({ ...many, 'a.txt': '2' })
  const { text } = await space.call('ff_rollback', { latest: true, dryRun: false, reason: 'r' })
  expect(text.split('\n').sort()).toEqual(['Undid b1 as b2.', 'delete 300 files', 'restore a.txt'])
})
