import fs from 'node:fs'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { asKept } from '../../../scripts/platforms/assume.ts'
import { merge } from '../src/text/merge.ts'
import { numbered, scratchLedger } from './support.ts'

const actions = ({ items }) => Object.fromEntries(items.map((item) => [item.file, item.action]))

describe('a rollback', () => {
  it('restores bytes and modes as one batch, and doing it twice is a redo', async () => {
    const space = scratchLedger({ a: 'a\r\n', b: 'b' })
    fs.chmodSync(space.path('b'), 0o700)
    await space.edit({ a: 'A\r\n', b: null, 'new/c': 'c' })
    const edited = space.tree()

    const result = await space.undo({ latest: true })

    expect(actions(result)).toEqual({ a: 'restore', b: 'restore', 'new/c': 'delete' })
    expect(result.batch).toMatchObject({ id: 2, kind: 'rollback', reverted: 1 })
    expect([space.tree(), space.mode('b')]).toEqual([{ a: 'a\r\n', b: 'b' }, asKept(0o700)])
    await space.undo({ latest: true })
    expect(space.tree()).toEqual(edited)
  })

  it.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['CRLF and a BOM', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['CR', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
    ['Latin-1', (text) => Buffer.from(`é${text}`, 'latin1')],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('keeps later work, recorded or not, in %s', async (_, encode) => {
    const space = scratchLedger({ f: encode(numbered(9)) })
    await space.edit({ f: encode(numbered(9, { 4: 'undo me' })) })
    await space.edit({ f: encode(numbered(9, { 4: 'undo me', 5: 'later' })) })
    space.write('f', encode(numbered(9, { 2: 'by\nhand', 4: 'undo me', 5: 'later' })))
    fs.chmodSync(space.path('f'), 0o600)

    expect(actions(await space.undo({ batch: 1 }))).toEqual({ f: 'merge' })

    expect(space.bytes('f')).toEqual(encode(numbered(9, { 2: 'by\nhand', 5: 'later' })))
    expect(space.mode('f')).toBe(asKept(0o600))
  })

  it('names a collision and writes no file, until it is forced', async () => {
    const space = scratchLedger({ f: numbered(9), g: 'g' })
    await space.edit({ f: numbered(9, { 4: 'mine' }), g: 'G' })
    space.write('f', numbered(9, { 1: 'one\nmore', 4: 'theirs' }))
    const found = space.tree()

    const { status, items, planId } = await space.undo({ batch: 1 })
    expect([status, items[0].detail]).toEqual([
      'conflict',
      'later changes collide at line 5 (a hand edit that is not recorded yet)',
    ])
    expect(space.tree()).toEqual(found)
    await expect(space.undo({ batch: 1 }, { force: true })).rejects.toThrow('planId')

    await space.undo({ batch: 1 }, { force: true, planId })
    expect(space.tree()).toEqual({ f: numbered(9), g: 'g' })
    await space.undo({ latest: true })
    expect(space.tree()).toEqual(found)
  })

  it.each([
    ['a created file was changed', null, 'new', 'newer'],
    ['a deleted file is back', 'old', null, 'other'],
    ['a changed file is gone', 'old', 'new', null],
    ['a binary file changed again', 'a\0\n1\n2\n', 'b\0\n1\n2\n', 'b\0\n1\n3\n'],
    ['a line is back, beside a change', 'a\nb\nc\n', 'a\nc\n', 'a\nb\nC\n'],
    ['a removed repeat fits on either side of a change', '1\n}\n}\n2\n', '1\n}\n2\n', '1\n]\n2\n'],
    ['a change fits either of two equal lines', 'x\no\ny\n', 'x\ne\ny\n', 'x\ne\ni\ne\ny\n'],
    ['lines would fuse', 'a\nb', 'a\nb\n', 'a\nb\nc\n'],
  ])('is a conflict when %s', async (_, before, after, now) => {
    const space = scratchLedger(before === null ? {} : { f: before })
    await space.edit({ f: after })
    await space.edit({ f: now })
    expect((await space.undo({ batch: 1 })).status).toBe('conflict')
    expect(space.read('f')).toBe(now)
  })

  it('takes out one of two functions that were appended in turn', async () => {
    const [a, b, c] = ['a', 'b', 'c'].map((name) => `\nfunction ${name}() {\n  run()\n}\n`)
    const space = scratchLedger({ f: a })
    await space.edit({ f: a + b })
    await space.edit({ f: a + b + c })
    await space.undo({ batch: 1 })
    expect(space.read('f')).toBe(a + c)
  })

  it('is held to its plan', async () => {
    const space = scratchLedger({ f: numbered(9) })
    await space.edit({ f: numbered(9, { 1: 'x' }) })
    const { planId } = space.ledger.planRollback({ batch: 1 })
    space.write('f', numbered(9, { 1: 'x', 9: 'y' }))
    await expect(space.undo({ batch: 1 }, { planId })).rejects.toMatchObject({
      code: 'PLAN_CHANGED',
    })
  })

  it('returns to a boundary, and to the start only with a plan', async () => {
    const space = scratchLedger({ a: 'a0', b: 'b0' })
    await space.edit({ a: 'a1' })
    await space.edit({ a: 'a2', b: 'b2' })
    await space.edit({ c: 'c3' })
    space.write('b', 'by hand')

    const { externalBatch } = await space.undo({ throughBatch: 1 })
    expect(space.tree()).toEqual({ a: 'a1', b: 'b0' })
    expect(space.ledger.snapshot(space.ledger.batch(externalBatch).nodes[0].after).toString()).toBe(
      'by hand',
    )

    await expect(space.undo({ throughBatch: 0 })).rejects.toThrow('planId')
    await space.undo({ throughBatch: 0 }, space.ledger.planRollback({ throughBatch: 0 }))
    expect(space.tree()).toEqual({ a: 'a0', b: 'b0' })
  })

  it('restores either side of one node, or only matching paths', async () => {
    const space = scratchLedger({ 'src/a': '0', b: '0' })
    await space.edit({ 'src/a': '1', b: '1' })
    await space.undo({ batch: 1, pathContains: 'src/' })
    expect(space.tree()).toEqual({ 'src/a': '0', b: '1' })
    await space.undo({ batch: 1, node: 'b1:n0', version: 'after' })
    await space.undo({ batch: 1, node: 'b1:n1' })
    expect(space.tree()).toEqual({ 'src/a': '1', b: '0' })
  })

  it('gives a node’s exact side over later work only when forced', async () => {
    const space = scratchLedger({ f: numbered(9) })
    await space.edit({ f: numbered(9, { 1: 'first' }) })
    await space.edit({ f: numbered(9, { 1: 'first', 9: 'later' }) })
    const selection = { batch: 1, node: 'b1:n0', version: 'after' }

    const { status, planId } = await space.undo(selection)
    await space.undo(selection, { planId, force: true })

    expect([status, space.read('f')]).toEqual(['conflict', numbered(9, { 1: 'first' })])
  })

  it('takes several batches out as one, around the work between them', async () => {
    const space = scratchLedger({ f: numbered(9) })
    await space.edit({ f: numbered(9, { 1: 'mine' }), made: '1' })
    await space.edit({ f: numbered(9, { 1: 'mine', 5: 'theirs' }) })
    await space.edit({ f: numbered(9, { 1: 'mine again', 5: 'theirs' }), made: '2' })

    expect((await space.undo({ batches: [1, 3] })).batch.id).toBe(4)
    expect(space.tree()).toEqual({ f: numbered(9, { 5: 'theirs' }) })
  })

  it.each([
    [{ batch: 9 }, 'UNKNOWN_BATCH'],
    [{ throughBatch: 9 }, 'UNKNOWN_BATCH'],
    [{ throughBatch: 2 }, 'NOTHING_MATCHES'],
    [{ batch: 1, pathContains: 'zzz' }, 'NOTHING_MATCHES'],
    [{ batch: 1, node: 'b2:n0' }, 'UNKNOWN_NODE'],
    [{ batch: 1, latest: true }, 'INVALID_ARGUMENT'],
    [{ latest: true, node: 'b2:n0', version: 'after' }, 'INVALID_ARGUMENT'],
    [{ batch: 1 }, 'SYMBOLIC_LINK'],
    [{ batch: 2 }, 'SNAPSHOT_UNREADABLE'],
  ])('refuses %j', async (selection, code) => {
    const space = scratchLedger({ b: 'lost' })
    await space.edit({ a: '1' })
    await space.edit({ b: '2' })
    fs.rmSync(space.path('a'))
    fs.symlinkSync('b', space.path('a'))
    space.tamper('DELETE FROM snapshots WHERE size = 4')

    await expect(space.undo(selection)).rejects.toMatchObject({ code })
    expect(space.read('b')).toBe('2')
  })
})

it('merges any two sets of changes to different lines, and no two changes to one line', async () => {
  const change = fc.constantFrom('keep', 'keep', 'keep', 'replace', 'delete', 'grow')
  const apply = (changes) => {
    const lines = changes.map(([what, who], at) => {
      const mine = `${who} ${at}\n`
      return { keep: `line ${at}\n`, replace: mine, delete: '', grow: mine + mine }[what]
    })
    return Buffer.from(lines.join(''))
  }
  const rows = fc.array(fc.tuple(change, fc.constantFrom('ours', 'theirs')), {
    minLength: 1,
    maxLength: 30,
  })
  const property = fc.property(rows, (changes) => {
    const only = (owner) => changes.map(([what, who]) => [who === owner ? what : 'keep', who])
    const [base, ours, theirs] = ['nobody', 'ours', 'theirs'].map((who) => apply(only(who)))
    expect(merge(base, ours, theirs)).toEqual({ kind: 'merged', bytes: apply(changes) })

    const [first, second] = ['ours', 'theirs'].map((who) =>
      apply(only(who).with(0, ['replace', who])),
    )
    expect(merge(base, first, second).kind).toBe('conflict')
  })
  await fc.assert(property, { seed: 2, numRuns: 1000 })
})
