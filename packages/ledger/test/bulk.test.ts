// Batches that are large enough for the addon to write.

import fs from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { loadAddon } from '@forge/native'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { scratchLedger } from './support.ts'

const tree = (word) =>
  Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`d${at % 3}/${at}`, `${word} ${at}`]))

it('has the addon that these tests are about', () => {
  expect(loadAddon().addon?.swapFiles).toBeTypeOf('function')
})

describe.each([true, false])('a large batch, addon: %s', (enabled) => {
  const scratch = () => scratchLedger(tree('old'), { native: { enabled } })

  it('writes, creates and removes files, and is undone', async () => {
    const space = scratch()
    const { 'd0/0': _, ...after } = { ...tree('new'), 'made/file': 'new' }
    const batch = await space.edit({ ...after, 'd0/0': null })
    expect(space.tree()).toEqual(after)
    expect(space.ledger.checkIntegrity().problems).toEqual([])
    await space.undo({ batch })
    expect(space.tree()).toEqual(tree('old'))
  })

  it('keeps modes, attributes and links', async () => {
    assume('posix')
    const { getAttributeSync, setAttributeSync } = await import('@napi-rs/xattr')
    const space = scratch()
    fs.chmodSync(space.path('d1/1'), 0o751)
    setAttributeSync(space.path('d2/2'), 'user.note', 'kept')
    fs.linkSync(space.path('d0/3'), space.path('twin'))
    await space.edit(tree('new'))
    expect(space.tree()).toEqual({ ...tree('new'), twin: 'new 3' })
    expect(space.mode('d1/1')).toBe(0o751)
    expect(`${getAttributeSync(space.path('d2/2'), 'user.note')}`).toBe('kept')
  })

  it('builds on stored versions, shares equal ones, and mends one that is damaged', async () => {
    const space = scratch()
    await space.edit({ ...tree('new'), 'd0/0': 'old 1', 'd1/1': 'old 0', 'd2/2': 'old 0' })
    const [before, { nodes }] = [space.tree(), space.ledger.batch(1)]
    const damaged = nodes.find(({ file }) => file === 'd0/9').after
    space.tamper("UPDATE snapshots SET data = x'00' WHERE hash = ?", damaged)
    const ledger = space.open()
    const { batch } = await ledger.commit({ reason: 'r', changes: space.changesTo(tree('newer')) })
    expect(ledger.checkIntegrity().problems).toEqual([])
    await ledger.rollback({ batch: batch.id }, { reason: 'undo' })
    expect(space.tree()).toEqual(before)
  })

  it('writes nothing if a file changes while the batch is being recorded', async () => {
    const space = scratch()
    const { exec } = DatabaseSync.prototype
    const spy = vi.spyOn(DatabaseSync.prototype, 'exec').mockImplementation(function (sql) {
      const isStaged = fs.readdirSync(space.path('d1')).some((name) => name.endsWith('.tmp'))
      if (isStaged && sql.includes('FULL')) space.write('d1/7', 'our 7')
      return exec.call(this, sql)
    })
    onTestFinished(() => spy.mockRestore())
    await expect(space.edit(tree('new'))).rejects.toMatchObject({ code: 'FILE_CHANGED' })
    expect(space.tree()).toEqual({ ...tree('old'), 'd1/7': 'our 7' })
  })
})
