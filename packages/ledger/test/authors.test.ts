// Sessions, turns, commands, and what each caller's "latest" means.
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { PERSON } from '../src/index.ts'
import { numbered, scratchLedger } from './support.ts'

const log = ({ ledger }) =>
  ledger
    .history()
    .batches.reverse()
    .map(({ actor, nodes }) => `${actor}: ${nodes.map((node) => node.file)}`)

describe('latest', () => {
  it('is the caller’s own, or with no caller the newest that was not recorded in passing', async () => {
    const space = scratchLedger({ a: '0', b: '0', notes: '0' })
    await space.command(() => space.write('a', '1'), 'one')
    await space.command(() => space.write('b', '1'), 'two')
    space.write('notes', 'mine')
    await space.checkpoint({ automatic: true })

    const planned = (caller) => space.ledger.planRollback({ latest: true, caller }).revertedBatch
    expect([planned('one'), planned('two'), planned()]).toEqual([1, 2, 2])
  })

  it('is refused to a session without hooks once something has changed outside', async () => {
    const space = scratchLedger({ a: '0', b: '0' })
    await space.checkpoint()
    await space.edit({ a: '1' }, { actor: 'one' })
    space.write('b', 'by sed')
    await space.checkpoint({ automatic: true })
    await expect(space.undo({ latest: true, caller: 'one' })).rejects.toMatchObject({
      code: 'LATEST_UNCLEAR',
      message: expect.stringMatching(/b2 .*: b; b1 .*: a$/),
    })
  })
})

describe('a command', () => {
  it('keeps in one batch what other callers’ checkpoints saw meanwhile', async () => {
    const space = scratchLedger({ a: '0', b: '0' })
    await space.command(async () => {
      space.remove('a')
      space.write('passing', 'through')
      await space.command(() => {}, 'other')
      space.remove('passing')
      space.remove('b')
    })
    expect(log(space)).toEqual(['agent: a,b'])
    expect(space.open().checkIntegrity().problems).toEqual([])
  })

  it('is undone whole, and alone, when another agent wrote in the middle of it', async () => {
    const space = scratchLedger({ a: '0', b: '0', c: '0' })
    await space.command(async () => {
      space.remove('a')
      await space.checkpoint({ automatic: true })
      await space.edit({ c: 'theirs' }, { actor: 'other' })
      space.remove('b')
    })
    expect(log(space)).toEqual(['agent: a', 'other: c', 'agent: b'])
    await space.undo({ latest: true })
    expect(space.tree()).toEqual({ a: '0', b: '0', c: 'theirs' })
  })

  it('that never ends takes nothing from the person', async () => {
    const space = scratchLedger({ a: '0', notes: '0' })
    await space.checkpoint({ before: { session: 'agent', id: 'refused' } })
    space.write('notes', 'mine')
    await space.command(() => space.write('a', '1'))
    expect(log(space)).toEqual([`${PERSON}: notes`, 'agent: a'])
  })

  it('that waited for approval leaves the person what they made and deleted meanwhile', async () => {
    const space = scratchLedger({ 'docs/old/page': 'p', a: 'a' })
    const command = { session: 'agent', id: 'waits' }
    await space.checkpoint({ before: command })
    space.remove('docs/old')
    space.write('notes/mine', 'mine')
    await sleep(30)
    const since = Date.now()
    await sleep(30)
    space.write('a', 'b')
    await space.checkpoint({ after: { ...command, since } })

    await space.undo({ latest: true, caller: 'agent' })

    expect(space.tree()).toEqual({ a: 'a', 'notes/mine': 'mine' })
    expect(fs.readdirSync(space.path('docs'))).toEqual([])
  })

  it('that names its files leaves the others to the person', async () => {
    const space = scratchLedger({ notes: '0' })
    const edit = { session: 'agent', id: 'edit' }
    await space.checkpoint({ before: edit })
    space.write('src/a', '1')
    await space.checkpoint({ automatic: true })
    space.write('notes', 'mine')
    await space.checkpoint({ after: { ...edit, files: ['src/a'] } })
    expect(log(space)).toEqual([`${PERSON}: notes`, 'agent: src/a'])
  })
})

async function twoTurns() {
  const space = scratchLedger({ f: numbered(20), old: numbered(10, { 1: 'moved' }) })
  const lines = {}
  const change = (line, text) => {
    lines[line] = text
    return numbered(20, lines)
  }
  const turn = (prompt) => space.ledger.beginTurn({ session: 'agent', prompt, key: prompt })
  turn('first')
  await space.command(() => space.write('f', change(1, 'first')))
  turn('second')
  await space.edit({ f: change(5, 'second') }, { actor: 'agent' })
  space.write('f', change(10, 'by hand'))
  await space.edit({ f: change(15, 'other') }, { actor: 'other' })
  turn('second')
  await space.edit(
    { f: change(20, 'second'), old: null, new: numbered(10, { 1: 'moved', 9: 'x' }) },
    { actor: 'agent' },
  )
  turn('no changes')
  return space
}

it('takes out the newest turn, then the one before, and only their batches', async () => {
  const space = await twoTurns()
  const kept = { 10: 'by hand', 15: 'other' }
  expect(await space.undo({ turn: 'latest' })).toMatchObject({ turn: 2, batches: 2 })
  expect(space.read('f')).toBe(numbered(20, { ...kept, 1: 'first' }))
  expect(space.ledger.batch(2)).toMatchObject({
    turn: { prompt: 'second' },
    undone: { by: 6, wholly: true },
  })

  await space.undo({ turn: 'latest' })
  expect(space.read('f')).toBe(numbered(20, kept))
  await space.undo({ batch: 7 })
  expect(space.ledger.batch(1).undone).toBeUndefined()
})

it('reviews a session without the others’ lines, and sees a rename with changes', async () => {
  const space = await twoTurns()
  const { files } = space.ledger.review({ session: 'ag' })
  expect(files).toMatchObject([
    { file: 'f', status: 'modified', batches: [1, 2, 5] },
    { file: 'new', status: 'renamed', from: 'old' },
  ])
  expect(files.map((file) => file.diff().patch.match(/^\+[^+].*/gm))).toEqual([
    ['+first', '+second', '+second'],
    ['+x'],
  ])
})

it('marks the person’s work in a plan that takes everything out', async () => {
  const { items } = (await twoTurns()).ledger.planRollback({ throughBatch: 1 })
  expect(items.map((item) => [item.file, item.personal])).toEqual([
    ['f', [3]],
    ['new', undefined],
    ['old', undefined],
  ])
})

it('holds a plan while other files change', async () => {
  const space = scratchLedger()
  await space.edit({ a: '1' })
  const { planId } = space.ledger.planRollback({ batch: 1 })
  await space.edit({ b: '1' })
  await space.undo({ batch: 1 }, { planId })
  expect(space.tree()).toEqual({ b: '1' })
})

it('names the batch that a conflict is with, shows its lines, and can undo the rest', async () => {
  const space = scratchLedger({ f: numbered(9), g: '0' })
  await space.edit({ f: numbered(9, { 4: 'mine' }), g: '1' })
  await space.edit({ f: numbered(9, { 4: 'mine', 1: 'harmless' }) })
  await space.edit({ f: numbered(9, { 4: 'theirs', 1: 'harmless' }) }, { actor: 'other' })
  await space.edit({ f: numbered(9, { 4: 'theirs' }) })

  const { items, planId } = await space.undo({ batch: 1 })
  expect(items[0].collision).toMatchObject({
    with: { id: 3, actor: 'other' },
    places: [{ start: 4, lines: ['theirs'] }],
  })

  expect(await space.undo({ batch: 1 }, { planId, skipConflicts: true })).toMatchObject({
    partly: 'lost',
  })
  expect(space.tree()).toEqual({ f: numbered(9, { 4: 'theirs' }), g: '0' })
  expect(space.ledger.batch(1).undone).toEqual({ by: 5, wholly: false })
})
