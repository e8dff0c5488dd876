// The fixtures are the stores that commit cde4982 wrote for a repository and for its subfolder.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { join } from 'node:path'
import { hashOf } from '@forge/ledger'
import { expect, it, onTestFinished } from 'vitest'
import { openSqlite } from '../../ledger/src/store/sqlite.ts'
import { scratchLedger } from '../../ledger/test/support.ts'
import { Projects } from '../src/index.ts'

const AS_LEFT = {
  '.env': 'KEY=new-secret\n',
  '.gitignore': '.env\n',
  'made/x': 'x\n',
  'sub/a.ts': 'export const b = 1\n',
  'top.txt': 'ONE\ntwo\nthree\n',
}

function released(...stores) {
  const space = scratchLedger(AS_LEFT)
  fs.symlinkSync('top.txt', space.path('link'))
  space.git('init')
  const directoryOf = (store) => join(space.dataDir, 'ledgers', hashOf(rootOf(store)).slice(0, 32))
  const rootOf = (store) => (store === 'top' ? space.root : space.path(store))
  for (const store of stores) {
    fs.cpSync(join(import.meta.dirname, 'fixtures/format-1', store), directoryOf(store), {
      recursive: true,
    })
    fs.writeFileSync(
      join(directoryOf(store), 'workspace.json'),
      JSON.stringify({ version: 1, root: rootOf(store) }),
    )
  }
  const projectsOf = (ledger) => {
    const projects = new Projects(ledger)
    onTestFinished(() => projects.close())
    return projects
  }
  return { ...space, directoryOf, projectsOf }
}

const reasons = (ledger) =>
  ledger
    .history()
    .batches.reverse()
    .map(({ id, reason }) => `${id} ${reason.slice(0, 10)}`)
const TOP = ['1 Shout', '2 forge edit', '3 ran: sh -c', '4 forge edit', '5 undo b4']

it.each(['', 'sub'])(
  'opens both stores whole from %j, as one history that can be undone',
  async (first) => {
    const space = released('top', 'sub')
    space.open(first)
    const ledger = space.open()

    expect(reasons(ledger)).toEqual([...TOP, '6 forge edit', '7 ran: rm go'])
    expect([ledger.checkIntegrity().problems, ledger.hasBaseline]).toEqual([[], true])
    expect(ledger.batch(4).undone).toEqual({ by: 5, wholly: true })
    expect(ledger.batch(2).nodes).toMatchObject([{ file: '.env', sealed: true }])
    expect(ledger.verifications.ofBatches([6]).get(6).records[0]).toMatchObject({
      record: { batch: 6 },
      effective: 'passed',
    })

    const projects = space.projectsOf(ledger)
    const [sub, top] = projects.list()
    expect([top.name, top.tasks.length, sub.name, sub.links[0].batchId]).toEqual([
      'Top',
      1,
      'Sub',
      6,
    ])
    expect(projects.evidence(sub.id, sub.reports[0].id).batches).toHaveLength(1)

    // What format 1 did not cover is taken in without a batch.
    await ledger.checkpoint()
    for (const batch of [7, 6, 3, 2, 1]) await ledger.rollback({ batch }, { reason: 'undo' })
    expect(space.tree()).toEqual({
      '.env': 'KEY=old-secret\n',
      '.gitignore': '.env\n',
      'sub/a.ts': 'a\n',
      'sub/gone.txt': 'gone\n',
      'top.txt': 'one\ntwo\nthree\n',
    })
  },
)

it('keeps the batch ids of a subfolder whose repository had no ledger', async () => {
  const space = released('sub')
  const ledger = space.open('sub')
  expect(reasons(ledger)).toEqual(['1 forge edit', '2 ran: rm go'])
  await ledger.rollback({ latest: true }, { reason: 'undo' })
  expect(space.read('sub/gone.txt')).toBe('gone\n')
})

it('leaves a subfolder’s store of a newer format untouched', () => {
  const space = released('top', 'sub')
  const path = join(space.directoryOf('sub'), 'ledger.sqlite')
  const database = openSqlite(path)
  database.exec('PRAGMA user_version = 99')
  database.close()
  const before = fs.readFileSync(path)
  expect(reasons(space.open())).toEqual(TOP)
  expect(fs.readFileSync(path)).toEqual(before)
})

it('survives a kill at each transaction, rename and removal of the migration', () => {
  const script = (space, dieAt) => `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    import { DatabaseSync } from 'node:sqlite'
    let steps = 0
    for (const [owner, name] of [[DatabaseSync.prototype, 'exec'], [fs, 'renameSync'], [fs, 'rmSync']]) {
      const real = owner[name]
      owner[name] = function (...args) {
        const counts = name !== 'exec' || args[0].includes('COMMIT')
        if (counts && ++steps === ${dieAt}) process.kill(process.pid, 'SIGKILL')
        return real.apply(this, args)
      }
    }
    syncBuiltinESMExports()
    const { Ledger } = await import('@forge/ledger')
    const { Projects } = await import('./src/index.ts')
    new Projects(new Ledger(${JSON.stringify({ root: space.root, dataDir: space.dataDir })}))`
  let kills = 0
  for (let isDone = false; !isDone; kills++) {
    const space = released('top', 'sub')
    const args = [
      '--conditions=forge-source',
      '--input-type=module',
      '--eval',
      script(space, kills + 1),
    ]
    const { status, signal, stderr } = spawnSync(process.execPath, args, {
      cwd: join(import.meta.dirname, '..'),
    })
    isDone = signal === null
    if (isDone) expect(status, String(stderr)).toBe(0)

    const ledger = space.open()
    expect(reasons(ledger)).toEqual([...TOP, '6 forge edit', '7 ran: rm go'])
    expect(
      space
        .projectsOf(ledger)
        .list()
        .map(({ links }) => links.length && links[0].batchId),
    ).toEqual([6, 0])
  }
  expect(kills).toBeGreaterThan(10)
})
