// Names that differ only in case or composition. Most of this holds on any file system, and
// `scripts/test-on` runs it on two that join them.
import fs from 'node:fs'
import { sep } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { FILE_STEPS, failure, withSteps } from './steps.ts'
import { scratchLedger } from './support.ts'

const [COMPOSED, DECOMPOSED] = ['caf\u00e9', 'cafe\u0301']

/** In two steps, since some systems pass over a rename of a thing to itself. */
function respell(space, from, to) {
  space.move(from, 'aside')
  space.move('aside', to)
}

const entriesOf = ({ root }) =>
  fs
    .readdirSync(root, { recursive: true })
    .map((path) => path.replaceAll(sep, '/'))
    .sort()

describe.each([
  ['case', 'Button', 'button'],
  ['composition', DECOMPOSED, COMPOSED],
])('a change of %s', (_, old, now) => {
  it('in a file’s name is undone with the rest of its command, and redone', async () => {
    const space = scratchLedger({ [`${old}.ts`]: 'one', other: 'old' })
    const batch = await space.command(() => {
      respell(space, `${old}.ts`, `${now}.ts`)
      space.write(`${now}.ts`, 'two')
      space.write('other', 'new')
    })
    expect(
      space.ledger
        .batch(batch)
        .nodes.map(({ file }) => file)
        .sort(),
    ).toEqual([`${old}.ts`, `${now}.ts`, 'other'].sort())

    const undone = await space.undo({ batch })
    expect(space.tree()).toEqual({ [`${old}.ts`]: 'one', other: 'old' })
    await space.undo({ batch: undone.batch.id })
    expect(space.tree()).toEqual({ [`${now}.ts`]: 'two', other: 'new' })
    expect((await space.checkpoint()).batch).toBeUndefined()
  })

  it('in a folder’s name is undone, also if the folder is empty', async () => {
    const space = scratchLedger({ [`${old}/a`]: 'a', [`${old}/deep/b`]: 'b' })
    for (const folder of [`${old}/empty`, `${old}2`]) fs.mkdirSync(space.path(folder))
    const before = entriesOf(space)
    const batch = await space.command(() => {
      respell(space, old, now)
      respell(space, `${old}2`, `${now}2`)
    })

    expect(await space.undo({ batch })).not.toHaveProperty('partly')
    expect(entriesOf(space)).toEqual(before)
    expect((await space.checkpoint()).batch).toBeUndefined()
  })
})

it('gives a folder its spelling back with what is not stored in it', async () => {
  const files = { '.gitignore': 'cache\n', 'Web/a': 'a', 'Web/cache/CACHEDIR.TAG': '' }
  const space = scratchLedger(files)
  const batch = await space.command(() => respell(space, 'Web', 'web'))

  expect(await space.undo({ batch })).not.toHaveProperty('partly')
  expect(space.tree()).toEqual(files)
  expect((await space.checkpoint()).batch).toBeUndefined()
})

it.each([
  ['a file', 'Button', 'button'],
  ['a folder', 'Src/a', 'src/a'],
])('changes the spelling of %s wholly or not at all, wherever it fails', async (_, old, now) => {
  for (let failing = 1, count = 0; failing <= count + 1; failing++) {
    const space = scratchLedger({ [old]: 'text' })
    await space.checkpoint()
    const changes = [
      { file: old, before: Buffer.from('text'), after: null },
      { file: now, before: null, after: Buffer.from('text') },
    ]
    const fail = (step) => {
      if (step >= failing) throw failure({ code: 'EIO' })
    }
    const run = await withSteps(FILE_STEPS, fail, () =>
      space.ledger.commit({ reason: 'r', changes }),
    )
    count = run.count
    await space.ledger.recover()
    expect(space.tree()).toEqual({ [run.error ? old : now]: 'text' })
    if (failing > count) expect(run.error).toBeUndefined()
  }
})

describe('where the file system joins names', () => {
  it('records a write under the name on disk', async () => {
    assume('case is joined')
    const space = scratchLedger({ 'Src/Button': 'old' })
    await space.edit({ 'src/BUTTON': 'new', 'SRC/made': 'made' })

    expect(space.ledger.batch(1).nodes.map(({ file }) => file)).toEqual(['Src/Button', 'Src/made'])
    expect(space.tree()).toEqual({ 'Src/Button': 'new', 'Src/made': 'made' })
  })

  it.each([
    [{ old: '1', OLD: '2' }, /appears twice/],
    [{ new: '1', NEW: '2' }, /takes new and NEW for one name/],
    [{ 'new/a': '1', 'NEW/b': '2' }, /takes new and NEW for one name/],
  ])('refuses %j', async (contents, message) => {
    assume('case is joined')
    const space = scratchLedger({ old: '' })
    await expect(space.edit(contents)).rejects.toThrow(message)
    expect(entriesOf(space)).toEqual(['old'])
  })

  it('never restores a file over a later one of another spelling, even by force', async () => {
    assume('case is joined')
    const space = scratchLedger({ Notes: 'old' })
    const batch = await space.edit({ Notes: null })
    space.write('notes', 'later work')

    const { planId } = await space.ledger.planRollback({ batch })
    const result = await space.undo({ batch }, { force: true, planId })
    expect(result.items).toMatchObject([
      { action: 'conflict', detail: expect.stringContaining('notes is in the way of Notes') },
    ])
    expect(space.tree()).toEqual({ notes: 'later work' })
  })

  it('does not delete a file that was made, once somebody has respelled it', async () => {
    const space = scratchLedger()
    const batch = await space.edit({ Notes: 'text' })
    respell(space, 'Notes', 'notes')

    await space.undo({ batch })
    expect(space.tree()).toEqual({ notes: 'text' })
  })
})
