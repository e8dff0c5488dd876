import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, it, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Ledger } from '../src/index.ts'
import { scratchLedger } from './support.ts'

it('records changes, creations, deletions and modes as one batch that rolls back', async () => {
  assume('posix')
  const files = { 'src/run': '#!', 'src/deep/empty': '', same: '1', changed: '1', moded: '1' }
  const space = scratchLedger(files)
  fs.chmodSync(space.path('src/run'), 0o755)
  fs.chmodSync(space.path('moded'), 0o640)
  expect(await space.checkpoint()).toMatchObject({ status: 'baseline', examined: 5 })

  fs.rmSync(space.path('src'), { recursive: true })
  space.write('changed', '2')
  space.write('created', '2')
  fs.chmodSync(space.path('moded'), 0o666)
  expect(await space.checkpoint()).toMatchObject({ batch: 1, created: 1, changed: 2, deleted: 2 })
  expect((await space.checkpoint()).status).toBe('unchanged')

  await space.undo({ latest: true })
  expect([space.tree(), space.mode('src/run'), space.mode('moded')]).toEqual([files, 0o755, 0o640])
  expect((await space.checkpoint()).status).toBe('unchanged')
})

it('sees a change that keeps the size and the modification time', async () => {
  const space = scratchLedger({ a: 'one' })
  fs.utimesSync(space.path('a'), 1000, 1000)
  await sleep(50)
  await space.checkpoint()
  space.write('a', 'two')
  fs.utimesSync(space.path('a'), 1000, 1000)
  expect((await space.checkpoint()).changed).toBe(1)
})

it('knows a file that was moved and changed, though it was fresh when last seen', async () => {
  const space = scratchLedger({ '.gitignore': '.env\n', old: 'one', '.env': 'KEY=1' })
  const before = space.tree()
  await sleep(50)
  for (const file of ['old', '.env']) fs.utimesSync(space.path(file), 1000, 1000)
  // The clock stands still, so that a slow machine too finds the files fresh.
  vi.useFakeTimers({ toFake: ['Date'], now: fs.statSync(space.path('.env')).ctimeMs })
  await space.checkpoint().finally(vi.useRealTimers)

  for (const [from, to] of Object.entries({ old: 'new', '.env': 'settings' })) {
    space.move(from, to)
    fs.appendFileSync(space.path(to), '!')
  }
  const { batch } = await space.checkpoint()
  const { nodes } = space.ledger.batch(batch)
  expect(nodes.find(({ file }) => file === 'settings')).toMatchObject({ sealed: true })
  expect(await space.undo({ batch })).not.toHaveProperty('partly')
  expect(space.tree()).toEqual(before)
})

it('undoes a renamed folder, and a file and a folder trading places', async () => {
  const files = { 'src/a': 'a', file: 'f', 'folder/inner/b': 'b' }
  const space = scratchLedger(files)
  await sleep(50)
  await space.checkpoint()
  fs.renameSync(space.path('src'), space.path('lib'))
  fs.rmSync(space.path('file'))
  fs.rmSync(space.path('folder'), { recursive: true })
  space.write('file/child', 'c')
  space.write('folder', 'now a file')
  await space.checkpoint()
  const changed = space.tree()

  await space.undo({ latest: true })
  expect(space.tree()).toEqual(files)
  await space.undo({ latest: true })
  expect(space.tree()).toEqual(changed)
})

it('brings folders back with their modes', async () => {
  assume('posix')
  const space = scratchLedger({ 'src/keys/a': 'secret' })
  fs.chmodSync(space.path('src/keys'), 0o700)
  fs.chmodSync(space.path('src'), 0o775)
  await space.checkpoint()
  fs.rmSync(space.path('src'), { recursive: true })
  await space.undo({ batch: (await space.checkpoint()).batch })
  expect([space.mode('src'), space.mode('src/keys')]).toEqual([0o775, 0o700])
})

it('undoes the folders that came with new files, and keeps those that were there', async () => {
  const space = scratchLedger({ 'src/deep/a': 'a' })
  fs.mkdirSync(space.path('logs'))
  await space.checkpoint()
  fs.renameSync(space.path('src'), space.path('lib'))
  space.write('logs/today', 'x')
  await space.checkpoint()
  await space.edit({ 'logs/old/b': 'b', 'shared/c': 'c' })
  space.write('shared/later', 'by hand')

  await space.undo({ batches: [1, 2] })

  expect(fs.readdirSync(space.root).sort()).toEqual(['logs', 'shared', 'src'])
  expect(fs.readdirSync(space.path('logs'))).toEqual([])
})

it('passes over an unwatched folder only while nothing in it has changed', async () => {
  const space = scratchLedger()
  space.write('quiet/deep/a', 'one')
  const feed = { eventsSince: async () => ({ mark: 'm', paths: [], watched }) }
  const watched = new Set([''])
  const settle = async () => {
    await new Promise((resolve) => globalThis.setTimeout(resolve, 25))
    await space.checkpoint({ feed })
    await space.checkpoint({ feed })
    expect(await space.checkpoint({ feed })).toMatchObject({ examined: 0 })
  }

  for (const [file, found] of [
    ['quiet/deep/a', { changed: 1 }],
    ['quiet/deep/new/b', { created: 1 }],
    ['quiet/deep/new/b', { changed: 1 }],
  ]) {
    await settle()
    space.write(file, JSON.stringify(found))
    expect(await space.checkpoint({ feed })).toMatchObject(found)
  }
})

it('looks only at what the feed names or does not watch, and at everything when it cannot tell', async () => {
  const space = scratchLedger({ a: '1', b: '1', c: '1', 'unwatched/d': '1' })
  let paths: string[] | undefined
  const watched = new Set([''])
  const feed = { eventsSince: async () => ({ mark: 'm', paths, watched }) }
  await space.checkpoint({ feed })

  for (const file of ['a', 'c', 'unwatched/d']) space.write(file, '2')
  fs.rmSync(space.path('b'))
  paths = ['a', 'b', 'came and went']
  expect(await space.checkpoint({ feed })).toMatchObject({ examined: 3, changed: 2, deleted: 1 })

  paths = undefined
  expect(await space.checkpoint({ feed })).toMatchObject({ examined: 3, changed: 1 })

  await space.open().purge()
  paths = []
  expect(await space.checkpoint({ feed })).toMatchObject({ status: 'baseline', examined: 3 })
})

it('takes in only the files that a caller lists, and no older file for new', async () => {
  assume('a whole system')
  const space = scratchLedger({ first: '1', second: '1' })
  await sleep(50)
  await space.checkpoint({ files: { list: async () => ['first'] } })
  space.write('second', '2')
  expect((await space.checkpoint({ files: { list: async () => ['first'] } })).status).toBe(
    'unchanged',
  )

  const result = await space.undo({ batch: (await space.checkpoint()).batch })

  expect(result).toMatchObject({ partly: 'lost', items: [{ file: 'second', action: 'skip' }] })
  expect(space.read('second')).toBe('2')
})

it('leaves large new files out at the quota, names them, and still records small changes', async () => {
  const large = randomBytes(300_000).toString('hex')
  const space = scratchLedger({ small: '1', large }, { quotaBytes: 600_000 })
  await space.checkpoint()
  space.write('small', '2')
  space.write('large', `${large}!`)
  space.write('download', randomBytes(500_000))

  expect(await space.checkpoint({ automatic: true })).toMatchObject({
    batch: 1,
    changed: 2,
    skipped: [{ file: 'download', why: 'no room' }],
  })
  expect(await space.undo({ batch: 1 })).toMatchObject({ partly: 'lost' })
  expect([space.read('small'), space.read('large')]).toEqual(['1', large])

  const roomy = new Ledger({ root: space.root, dataDir: space.dataDir })
  expect(await roomy.checkpoint()).toMatchObject({ status: 'unchanged', skipped: [] })
  roomy.close()
})

it('lets an edit in while it builds a baseline, and does not take a change meanwhile for old', async () => {
  assume('a whole system')
  const space = scratchLedger(
    Object.fromEntries(Array.from({ length: 50 }, (_, at) => [`f${at}`, `${at}`])),
  )
  let meanwhile: Promise<unknown> | undefined
  const onProgress = () => {
    space.write('f0', 'by hand')
    meanwhile ??= space.edit({ f1: 'edited' })
  }
  await space.checkpoint({ onProgress, automatic: true })
  await meanwhile

  const selection = { throughBatch: 0 }
  await space.undo(selection, space.ledger.planRollback(selection))
  expect([space.read('f0'), space.read('f1')]).toEqual(['0', '1'])
})

it('records the birth of a file that is edited before the next checkpoint', async () => {
  const space = scratchLedger({ a: '1' })
  await space.checkpoint()
  space.write('b', 'by a command')
  await space.edit({ b: 'edited' })
  expect(space.ledger.batch(1)).toMatchObject({ kind: 'external', nodes: [{ op: 'create' }] })
})

it('leaves out its own store, when that lies in the workspace', async () => {
  const space = scratchLedger({ a: '1' })
  const ledger = new Ledger({ root: space.root, dataDir: space.path('data') })
  await ledger.checkpoint()
  expect(await ledger.checkpoint()).toMatchObject({ status: 'unchanged', examined: 1 })
  ledger.close()
})
