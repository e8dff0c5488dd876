import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { PAGE } from '../src/index.ts'
import { numbered, scratchLedger } from './support.ts'

const AGENT = { actor: 'agent' }

it('lists sessions and their turns, but not the person or one who only undid', async () => {
  const { ledger, edit, undo, write, checkpoint } = scratchLedger({ 'a.txt': '0\n' })
  await checkpoint()
  ledger.beginTurn({ session: 'agent', prompt: 'First' })
  await edit({ 'a.txt': '1\n' }, AGENT)
  await edit({ 'b.txt': '1\n' }, AGENT)
  ledger.beginTurn({ session: 'agent', prompt: 'Only a question' })
  ledger.beginTurn({ session: 'agent', prompt: 'Second' })
  await edit({ 'c.txt': '1\n' }, AGENT)
  await edit({ 'd.txt': '1\n' }, { actor: 'other' })
  write('e.txt', 'by hand\n')
  await checkpoint()
  await undo({ batch: 2 }, { actor: PAGE })
  await undo({ batch: 3 }, { actor: 'cli' })

  expect(ledger.sessions()).toMatchObject([
    { id: 'other', batches: 1, turns: 0 },
    { id: 'agent', batches: 3, turns: 2, first: 1, last: 3, prompt: 'First' },
  ])
  expect(ledger.turns('agent')).toMatchObject([
    { prompt: 'First', batches: [1, 2], undone: 'partly' },
    { prompt: 'Second', batches: [3], undone: 'wholly' },
  ])
  const item = ledger.planRollback({ throughBatch: 2 }).items.find(({ file }) => file === 'b.txt')
  expect(item.personal).toEqual([6])
})

it('takes back one hunk around later work, and the review then lacks just that hunk', async () => {
  const { ledger, edit, undo, read, write } = scratchLedger({ 'a.txt': numbered(40) })
  await edit({ 'a.txt': numbered(40, { 5: 'five' }) }, AGENT)
  await edit({ 'a.txt': numbered(40, { 5: 'five', 30: 'thirty' }) }, AGENT)
  write('a.txt', `top\n${numbered(40, { 5: 'five', 30: 'thirty' })}`)
  const [file] = ledger.review({ session: 'agent' }).files
  const [first, second] = file.hunks()
  await undo(file.selectHunk(second.id), { actor: PAGE })

  expect(read('a.txt')).toBe(`top\n${numbered(40, { 5: 'five' })}`)
  expect([1, 2].map((id) => ledger.batch(id).undone?.wholly)).toEqual([undefined, false])
  const [left] = ledger.review({ session: 'agent' }).files
  expect(left.hunks().map(({ id }) => id)).toEqual([first.id])
  expect(() => left.selectHunk(second.id)).toThrow('no hunk')
})

it('gives the old bytes back once every hunk is taken back, in any order', async () => {
  const line = fc.constantFrom('a', 'b', '}', '')
  const edits = fc.dictionary(fc.integer({ min: 1, max: 60 }).map(String), line, { minKeys: 1 })
  const law = fc.asyncProperty(edits, fc.boolean(), fc.nat(), async (changed, isOdd, seed) => {
    const dressed = (text) => (isOdd ? `\uFEFF${text.replaceAll('\n', '\r\n').slice(0, -2)}` : text)
    const { ledger, edit, undo, read } = scratchLedger({ 'a.txt': dressed(numbered(60)) })
    await edit({ 'a.txt': dressed(numbered(60, changed)) }, AGENT)
    for (let left = Number.POSITIVE_INFINITY; ; ) {
      const [file] = ledger.review({ session: 'agent' }).files
      if (!file) break
      const hunks = file.hunks()
      expect(hunks.length).toBeLessThan(left)
      left = hunks.length
      await undo(file.selectHunk(hunks[seed % left].id))
    }
    expect(read('a.txt')).toBe(dressed(numbered(60)))
  })
  await fc.assert(law, { seed: 1, numRuns: 12 })
})

it('tells which batch wrote or removed a line, across a rename', async () => {
  const { ledger, edit } = scratchLedger({ 'a.txt': numbered(10) })
  await edit({ 'a.txt': numbered(10, { 2: 'two' }) })
  await edit({ 'a.txt': null, 'b.txt': `top\n${numbered(10, { 2: 'two' })}` })
  await edit({ 'b.txt': `top\n${numbered(10, { 2: 'two', 9: 'nine' })}` })
  const [file] = ledger.review({ throughBatch: 0 }).files
  expect(file.origins('after', [1, 3, 5, 10, 99])).toEqual([2, 1, undefined, 3, undefined])
  expect(file.origins('before', [2, 5, 9])).toEqual([1, undefined, 3])
})

it('previews each diff and both sides of a conflict, but nothing of a sealed file', async () => {
  const files = {
    '.gitignore': '.env\n',
    '.env': 'KEY=old secret\n',
    'a.txt': '1\n',
    'b.txt': '1\n',
  }
  const { ledger, edit, write, path } = scratchLedger(files)
  await edit({ '.env': 'KEY=new secret\n', 'a.txt': '2\n', 'b.txt': '2\n' })
  write('b.txt', '3\n')
  const shown = ledger.previewRollback({ batch: 1 }).files
  expect(shown.map(({ file, diff, since }) => [file, diff().hunks, since?.().hunks])).toEqual([
    ['a.txt', ['@@ -1,1 +1,1 @@\n-2\n+1\n'], undefined],
    ['b.txt', ['@@ -1,1 +1,1 @@\n-2\n+1\n'], ['@@ -1,1 +1,1 @@\n-2\n+3\n']],
  ])
  const [sealed] = ledger.review({ batch: 1 }).files
  expect([sealed.hunks(), sealed.origins('after', [1])]).toEqual([[], [undefined]])
  expect((await ledger.search('secret')).hits).toEqual([])
  expect(ledger.seals(path('.env'))).toBe(true)
  expect(ledger.seals(path('copy'), Buffer.from('KEY=new secret\n'))).toBe(true)
  expect(ledger.seals(path('a.txt'), Buffer.from('2\n'))).toBe(false)
})

it('searches everything that a batch is, with the words in any order', async () => {
  const { ledger, edit } = scratchLedger({ 'util/x.ts': 'kept\nold words\n', 'gone.txt': 'bye\n' })
  ledger.beginTurn({ session: 'agent', prompt: 'Make checkout faster' })
  await edit({ 'util/x.ts': 'kept\nnew Words\n' }, { ...AGENT, reason: 'Round the total' })
  await edit({ 'gone.txt': null }, { actor: 'cli', reason: 'Tidy' })
  const symbolsAt = async (file, _, lines) =>
    lines.map(() => (file === 'util/x.ts' ? 'new.kept' : undefined))
  const found = async (query, options) =>
    (await ledger.search(query, options)).hits.map(({ batch }) => batch.id)

  for (const query of ['total round', 'FASTER', './util/x', 'util\\x', '#1', 'b1', '"old words"'])
    expect(await found(query), query).toEqual([1])
  for (const query of ['CLI', 'delete', 'bye tidy']) expect(await found(query), query).toEqual([2])
  for (const query of ['kept', '"words old"', '#2 round']) expect(await found(query)).toEqual([])
  expect((await ledger.search('kept words', { symbolsAt })).hits[0].matches).toEqual([
    { file: 'util/x.ts', symbol: 'new.kept', line: 'new Words' },
  ])
  expect(await ledger.search('edit', { limit: 1 })).toMatchObject({ next: 2 })
  expect(await found('edit', { below: 2 })).toEqual([1])
})
