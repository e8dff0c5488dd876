// Fails each system call and each database statement of a commit in turn.
import fs from 'node:fs'
import { DatabaseSync, StatementSync } from 'node:sqlite'
import { describe, expect, it } from 'vitest'
import { FILE_STEPS, failure, withSteps } from './steps.ts'
import { scratchLedger } from './support.ts'

const BEFORE = { edited: 'old', linked: 'old and long', twin: 'old and long', removed: 'old' }
const AFTER = { edited: 'new', linked: 'new', twin: 'new', 'made/deep/file': 'new' }
const CHANGES = { edited: 'new', linked: 'new', 'made/deep/file': 'new', removed: null }

const STORE_STEPS = [
  [DatabaseSync.prototype, 'exec'],
  [StatementSync.prototype, 'run'],
]

async function prepared() {
  const space = scratchLedger()
  await space.edit(BEFORE)
  fs.rmSync(space.path('twin'))
  fs.linkSync(space.path('linked'), space.path('twin'))
  const changes = space.changesTo(CHANGES)
  return { ...space, commit: () => space.ledger.commit({ reason: 'r', changes }) }
}

function expectWholeOrAbsent(space, landed) {
  const ledger = space.open()
  expect(space.tree()).toEqual(landed ? AFTER : BEFORE)
  expect(fs.existsSync(space.path('made'))).toBe(landed)
  expect(fs.statSync(space.path('twin')).nlink).toBe(2)
  expect(ledger.history().total).toBe(landed ? 2 : 1)
  expect(ledger.pendingRecovery()).toBeUndefined()
  expect(ledger.checkIntegrity().problems).toEqual([])
  ledger.close()
  space.ledger.close()
}

describe.each([
  ['a full disk', FILE_STEPS, { code: 'ENOSPC' }],
  ['a denied write', FILE_STEPS, { code: 'EACCES' }],
  ['a full store', STORE_STEPS, { errcode: 13 }],
  ['a damaged store', STORE_STEPS, { errcode: 11 }],
])('%s', (_, steps, fields) => {
  it.each(['once', 'from then on'])(
    'at any step, %s, leaves the batch whole or absent',
    async (how) => {
      const { count } = await withSteps(steps, () => {}, (await prepared()).commit)
      expect(count).toBeGreaterThan(15)

      for (let failing = 1; failing <= count; failing++) {
        const space = await prepared()
        const fail = (step) => {
          if (how === 'once' ? step === failing : step >= failing) throw failure(fields)
        }
        const { error } = await withSteps(steps, fail, space.commit)
        // A refusal means that nothing changed, unless it says that a recovery is pending.
        if (error?.code !== 'RECOVERY_PENDING')
          expect(space.tree()).toMatchObject(error ? BEFORE : AFTER)

        await space.ledger.recover()
        expectWholeOrAbsent(space, error === undefined)
      }
    },
  )
})

it('never reaches through a link that an undo trades for a folder, wherever it fails', async () => {
  const shared = { 'shared/deep/a': 'a' }
  for (let failing = 1, count = 0; failing <= count + 1; failing++) {
    const space = scratchLedger({ 'lib/deep/a': 'a', ...shared })
    const batch = await space.command(() => {
      space.remove('lib')
      fs.symlinkSync('shared', space.path('lib'))
    })
    const fail = (step) => {
      if (step === failing) throw failure({ code: 'EIO' })
    }
    ;({ count } = await withSteps(FILE_STEPS, fail, () => space.undo({ batch })))
    await space.ledger.recover()
    await space.undo({ batch })
    expect([fs.lstatSync(space.path('lib')).isDirectory(), space.tree()]).toEqual([
      true,
      { 'lib/deep/a': 'a', ...shared },
    ])
  }
})

it('never overwrites what another program writes in the middle of a commit', async () => {
  const space = await prepared()
  const interfere = (_, name) => name === 'unlinkSync' && space.write('edited', 'theirs')

  const { error } = await withSteps(FILE_STEPS, interfere, space.commit)

  expect(error.code).toBe('FILE_CHANGED')
  expect(space.tree()).toEqual({ ...BEFORE, edited: 'theirs' })
  expect(space.ledger.history().total).toBe(1)
})

describe('a commit that was interrupted after its batch was recorded', () => {
  async function interrupted(at = 'renameSync') {
    const space = await prepared()
    let dead = false
    const die = (_, name) => {
      dead ||= name === at
      if (dead) throw failure({ code: 'EIO' })
    }
    await withSteps([...FILE_STEPS, [StatementSync.prototype, 'run']], die, space.commit)
    return space
  }

  it('is finished by the next write', async () => {
    const space = await interrupted()
    expect(space.open().pendingRecovery()).toMatchObject({
      action: 'finish',
      batch: 2,
      blockedBy: [],
    })
    await expect(space.ledger.purge()).rejects.toMatchObject({ code: 'RECOVERY_PENDING' })

    expect(await space.edit({ other: 'x' })).toBe(3)
    expect(space.tree()).toEqual({ ...AFTER, other: 'x' })
  })

  it('is finished from a half-written hard link', async () => {
    const space = await interrupted('ftruncateSync')
    expect(space.read('linked')).toBe('new and long')
    await space.ledger.recover()
    expectWholeOrAbsent(space, true)
  })

  it('stops at a file that matches neither side, until told to keep it', async () => {
    const space = await interrupted()
    space.write('linked', 'by hand')
    const found = space.tree()

    await expect(space.edit({ other: 'x' })).rejects.toMatchObject({
      code: 'RECOVERY_BLOCKED',
      paths: ['linked', 'twin'],
    })
    expect(space.tree()).toEqual(found)

    await space.ledger.recover({ keepChanged: true })
    expect(space.tree()).toEqual({ ...AFTER, linked: 'by hand', twin: 'by hand' })
  })
})
