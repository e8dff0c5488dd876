import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ledgerOf } from '@forge/workspace'
import { expect, it } from 'vitest'
import { runStatus } from '../../src/index.ts'
import { recordedWorkspace } from '../ledger/support.ts'

const status = (space, ...words) => runStatus(space.forge.context(), words)

it('creates nothing by being shown', async () => {
  const space = recordedWorkspace()
  expect((await status(space)).text).toContain(`Data directory: ${space.dataDir}`)
  expect(existsSync(space.dataDir)).toBe(false)
})

it('previews a purge, and erases history and projects only when confirmed', async () => {
  const space = recordedWorkspace()
  await space.commit({ a: '1' })
  await space.project({ action: 'create', name: 'p' })

  expect((await status(space, 'purge')).value).toMatchObject({ batches: 1, projects: 1 })
  expect((await status(space)).value.ledger.batches).toBe(1)
  await status(space, 'purge', 'confirm=yes')

  expect((await status(space, 'purge')).value).toMatchObject({
    batches: 0,
    snapshots: 0,
    projects: 0,
  })
  expect(space.read('a')).toBe('1')
})

it('deletes old history, and the data of a vanished workspace, only when confirmed', async () => {
  const space = recordedWorkspace()
  const gone = recordedWorkspace({}, { dataDir: space.dataDir })
  await space.commit({ a: '1' })
  await gone.commit({ a: '1' })
  const cache = gone.forge.workspace.cacheDir('test')
  await gone.forge.dispose()
  rmSync(gone.root, { recursive: true })

  const { value } = await status(space, 'prune', 'older-than=0d')
  expect(value).toMatchObject({ preview: { batches: 1 }, missingWorkspaces: [gone.root] })
  expect((await status(space)).value).toMatchObject({
    ledger: { batches: 1 },
    otherLedgers: [{ batches: 1 }],
  })

  await status(space, 'prune', 'older-than=1d', 'confirm=yes')
  expect((await status(space)).value).toMatchObject({ ledger: { batches: 1 }, otherLedgers: [] })
  expect(existsSync(cache)).toBe(false)
  await status(space, 'prune', 'older-than=0d', 'confirm=yes')
  expect((await status(space)).value.ledger.batches).toBe(0)
})

it('reports a damaged store, which blocks writes until it is purged', async () => {
  const space = recordedWorkspace()
  await space.commit({ a: '1' })
  const ledger = await ledgerOf(space.forge.workspace)
  ledger.close()
  writeFileSync(join(ledger.directory, 'ledger.sqlite'), 'garbage '.repeat(100))

  expect(await status(space)).toMatchObject({
    negative: true,
    text: expect.stringContaining('damaged'),
  })
  const edit = { path: 'a', find: '1', replaceWith: '2', reason: 'test' }
  expect((await space.refusal('ff_edit', edit)).text).toContain('forge status purge')
  expect((await space.refusal('ff_history', {})).code).toBe('STORE_DAMAGED')

  await status(space, 'purge', 'confirm=yes')
  expect((await space.commit({ a: '2' })).batch).toBe(1)
})

it.each([['wipe'], ['purge', 'confirm=no'], ['purge', 'older-than=1d']])(
  'refuses %s %s',
  async (...words) => {
    await expect(status(recordedWorkspace(), ...words)).rejects.toMatchObject({
      code: 'BAD_ARGUMENTS',
    })
  },
)
