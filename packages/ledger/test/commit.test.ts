import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { hashOf, listWorkspaces } from '../src/index.ts'
import { scratchLedger } from './support.ts'

describe('a commit', () => {
  it('creates, updates and deletes in one batch, and leaves nothing else behind', async () => {
    const space = scratchLedger({ 'a.txt': '\ufeffa\r\n', 'b.txt': 'b\n' })
    const changes = { 'a.txt': '\ufeffA\r\n', 'b.txt': null, 'new/c.txt': 'c\r\nd\n' }

    const batch = space.ledger.batch(await space.edit(changes, { actor: 'ann' }))

    expect(space.tree()).toEqual({ 'a.txt': '\ufeffA\r\n', 'new/c.txt': 'c\r\nd\n' })
    expect(batch).toMatchObject({ id: 1, kind: 'edit', actor: 'ann' })
    expect(batch.nodes).toMatchObject([
      { id: 'b1:n0', op: 'update', after: hashOf('\ufeffA\r\n'), bytes: 6, eol: 'crlf', bom: true },
      { id: 'b1:n1', op: 'delete', before: hashOf('b\n'), after: null },
      { id: 'b1:n2', op: 'create', before: null, eol: 'mixed', bom: false },
    ])
  })

  it('makes no batch for unchanged content, and reading creates nothing', async () => {
    const space = scratchLedger({ a: 'a' })
    expect(space.ledger.history()).toEqual({ batches: [], total: 0 })
    expect(fs.existsSync(space.dataDir)).toBe(false)
    expect(await space.edit({ a: 'a' })).toBeUndefined()
  })

  it('is refused whole if one file changed after it was read', async () => {
    const space = scratchLedger({ a: '1', b: '1' })
    const changes = space.changesTo({ a: '2', b: '2' })
    space.write('b', 'theirs')

    await expect(space.ledger.commit({ reason: 'r', changes })).rejects.toMatchObject({
      code: 'FILE_CHANGED',
      paths: ['b'],
    })
    expect(space.tree()).toEqual({ a: '1', b: 'theirs' })
    expect(space.ledger.history().total).toBe(0)
  })

  it('records an outside change first, with both sides', async () => {
    const space = scratchLedger()
    await space.edit({ a: 'one' })
    space.write('a', 'two')

    expect(await space.edit({ a: 'three' })).toBe(3)
    expect(space.ledger.batch(2)).toMatchObject({
      kind: 'external',
      actor: 'system:external',
      nodes: [{ op: 'external', before: hashOf('one'), after: hashOf('two') }],
    })
  })

  it('keeps the mode, hard links and symbolic links', async () => {
    assume('posix')
    const space = scratchLedger({ run: 'old', shared: 'a long old text', real: 'old' })
    fs.chmodSync(space.path('run'), 0o750)
    fs.linkSync(space.path('shared'), space.path('twin'))
    fs.symlinkSync('real', space.path('alias'))

    const batch = await space.edit({ run: 'new', shared: 'new', alias: 'new' })

    expect(space.mode('run')).toBe(0o750)
    expect(space.tree()).toEqual({ run: 'new', shared: 'new', twin: 'new', real: 'new' })
    expect(fs.readlinkSync(space.path('alias'))).toBe('real')
    expect(space.ledger.batch(batch).nodes[2].file).toBe('real')
  })

  it.each([
    ['../outside', 'OUTSIDE_WORKSPACE'],
    ['exit/file', 'OUTSIDE_WORKSPACE'],
    ['.git/config', 'OUTSIDE_WORKSPACE'],
    ['sub/.GIT/hooks/x', 'OUTSIDE_WORKSPACE'],
    ['dangling', 'SYMBOLIC_LINK'],
    ['folder', 'NOT_A_FILE'],
    ['folder/file/below', 'NOT_A_FILE'],
  ])('refuses to write %s', async (file, code) => {
    const space = scratchLedger({ 'folder/file': '' })
    fs.symlinkSync(space.base, space.path('exit'))
    fs.symlinkSync(join(space.base, 'nothing'), space.path('dangling'))
    const changes = [{ file, before: null, after: Buffer.from('x') }]

    await expect(space.ledger.commit({ reason: 'r', changes })).rejects.toMatchObject({ code })
    expect(fs.readdirSync(space.base).sort()).toEqual(['data', 'workspace'])
  })

  it('needs a reason, and obeys its precondition', async () => {
    const space = scratchLedger({ a: '1' })
    const precondition = () => Promise.reject(new Error('no'))
    await expect(space.edit({ a: '2' }, { reason: ' ' })).rejects.toThrow('reason')
    await expect(space.edit({ a: '2' }, { precondition })).rejects.toThrow('no')
    expect(space.read('a')).toBe('1')
  })

  it('records a write that is on disk already', async () => {
    const space = scratchLedger()
    await space.edit({ a: 'one' })
    space.write('a', 'three')
    const changes = [{ file: 'a', before: Buffer.from('two'), after: Buffer.from('three') }]

    const { batch, externalBatch } = await space.ledger.record({ reason: 'built-in', changes })
    await space.undo({ latest: true })

    expect([externalBatch, batch.id, space.read('a')]).toEqual([2, 3, 'two'])
  })
})

describe('the store', () => {
  it('is its owner’s alone, and is found by the workspace’s real path', async () => {
    assume('posix')
    const space = scratchLedger()
    await space.edit({ a: 'secret' })
    for (const name of ['', ...fs.readdirSync(space.dataDir, { recursive: true })]) {
      expect(fs.statSync(join(space.dataDir, name)).mode & 0o077, name).toBe(0)
    }
    expect(listWorkspaces(space.dataDir)).toMatchObject([{ root: space.root }])
  })

  it('holds many versions of an incompressible file in a fraction of their size', async () => {
    const lines = Array.from({ length: 1000 }, () => randomBytes(75).toString('base64'))
    const space = scratchLedger({ a: lines.join('\n') })
    for (let edit = 0; edit < 100; edit++) {
      lines[edit * 7] = `edit ${edit}`
      await space.edit({ a: lines.join('\n') })
    }
    expect(space.ledger.stats().usedBytes).toBeLessThan(1_000_000)
    expect(space.open().checkIntegrity()).toEqual({
      problems: [],
      snapshotsChecked: 101,
      complete: true,
    })
  })

  it('versions a file that looks like a compression dictionary', async () => {
    const magic = Buffer.from([0x37, 0xa4, 0x30, 0xec])
    const [first, second] = [1, 2].map(() => Buffer.concat([magic, randomBytes(200)]))
    const space = scratchLedger({ a: first })
    await space.edit({ a: second })
    expect(space.open().snapshot(hashOf(second))).toEqual(second)
  })

  it.each([
    ['garbage', (path) => fs.writeFileSync(path, 'not a database '.repeat(100))],
    ['emptied', (path) => fs.truncateSync(path)],
    ['cut short', (path) => fs.truncateSync(path, 8192)],
    ['deleted', (path) => fs.rmSync(path)],
  ])('never reads as empty, and blocks writes, when %s', async (_, damage) => {
    const space = scratchLedger()
    await space.edit({ a: '1' })
    space.ledger.close()
    damage(space.storePath)
    const remains = () => fs.existsSync(space.storePath) && fs.readFileSync(space.storePath)
    const damaged = remains()

    expect(() => space.ledger.history()).toThrow('damaged')
    await expect(space.edit({ a: '2' })).rejects.toMatchObject({ code: 'STORE_DAMAGED' })
    expect(space.ledger.checkIntegrity().problems).not.toEqual([])
    expect([space.read('a'), remains()]).toEqual(['1', damaged])

    await space.ledger.purge()
    expect(await space.edit({ a: '2' })).toBe(1)
  })

  it('blocks writes when a page that no write would read is damaged', async () => {
    const space = scratchLedger()
    await space.edit({ a: '1' })
    space.ledger.close()
    fs.writeFileSync(space.storePath, fs.readFileSync(space.storePath).fill('x', 13 * 4096))

    const changes = space.changesTo({ a: '2' })
    await expect(space.open().commit({ reason: 'r', changes })).rejects.toThrow('damaged')
  })

  it('stores a small change to a file of many megabytes as a small snapshot', async () => {
    const content = randomBytes(8 * 2 ** 20)
    const space = scratchLedger({ a: content })
    await space.edit({ a: Buffer.concat([Buffer.from('new'), content]) })
    expect(space.ledger.stats().snapshotBytes).toBeLessThan(content.length * 1.05)
    expect(space.ledger.checkIntegrity().problems).toEqual([])
  })

  it('notices that its newest batches have been lost', async () => {
    const space = scratchLedger()
    await space.edit({ a: '1' })
    space.ledger.close()
    const older = fs.readFileSync(space.storePath)
    await space.edit({ a: '2' })
    space.ledger.close()
    fs.writeFileSync(space.storePath, older)

    expect(() => space.ledger.history()).toThrow('ends at batch 1, but batch 2 was recorded')
  })

  it('refuses a newer format untouched, even to purge it', async () => {
    const space = scratchLedger()
    await space.edit({ a: '1' })
    space.ledger.close()
    space.tamper('PRAGMA user_version = 99')
    const before = fs.readFileSync(space.storePath)

    await expect(space.edit({ a: '2' })).rejects.toMatchObject({ code: 'STORE_TOO_NEW' })
    await expect(space.ledger.purge()).rejects.toMatchObject({ code: 'STORE_TOO_NEW' })
    expect(fs.readFileSync(space.storePath)).toEqual(before)
  })

  it('reports a damaged snapshot, and mends it when the content is seen again', async () => {
    const space = scratchLedger()
    await space.edit({ a: 'precious' })
    space.tamper("UPDATE snapshots SET data = x'00'")
    const restarted = space.open()
    expect(restarted.checkIntegrity().problems).toEqual([
      `snapshot ${hashOf('precious')} is damaged`,
    ])

    await restarted.commit({ reason: 'r', changes: space.changesTo({ a: 'next' }) })

    expect(restarted.snapshot(hashOf('precious')).toString()).toBe('precious')
  })

  it('starts afresh when its folder is deleted under a running process', async () => {
    assume('posix')
    const space = scratchLedger()
    await space.edit({ a: '1' })
    fs.rmSync(space.dataDir, { recursive: true })
    await space.edit({ a: '2' })
    expect(space.open().diff(space.open().batch(1).nodes[0]).patch).toContain('-1')
  })

  it('prunes by age only when asked, keeping ids and whatever later batches need', async () => {
    const space = scratchLedger({ kept: 'v0 '.repeat(50), gone: 'bulky' })
    await space.edit({ kept: 'v1 '.repeat(50), gone: null })
    await space.edit({ kept: 'v2 '.repeat(50) })
    space.tamper("UPDATE batches SET ts = '2001-01-01T00:00:00.000Z' WHERE id = 1")
    const before = new Date('2002-01-01')

    expect(await space.ledger.prune()).toMatchObject({ batches: 0, snapshots: 0 })
    const preview = await space.ledger.prune({ before, dryRun: true })
    expect(space.ledger.history().total).toBe(2)
    expect(await space.ledger.prune({ before })).toEqual(preview)

    expect(preview).toMatchObject({ batches: 1, snapshots: 1 })
    expect(() => space.ledger.batch(1)).toThrow('pruned')
    expect(() => space.ledger.planRollback({ throughBatch: 0 })).toThrow('pruned')
    expect((await space.undo({ throughBatch: 1 })).batch.id).toBe(3)
    expect(space.read('kept')).toBe('v1 '.repeat(50))
    expect(space.ledger.checkIntegrity().problems).toEqual([])
  })

  it('leaves no trace after a purge, in any process', async () => {
    const space = scratchLedger()
    const other = space.open()
    await space.edit({ a: '1' }, { reason: 'confidential' })
    expect(other.history({ keyword: 'confidential' }).total).toBe(1)

    await space.ledger.purge()
    await space.edit({ a: '2' })

    expect(other.history({ keyword: 'confidential' }).total).toBe(0)
    for (const name of fs.readdirSync(space.ledger.directory)) {
      expect(fs.readFileSync(join(space.ledger.directory, name)).includes('confidential')).toBe(
        false,
      )
    }
  })
})
