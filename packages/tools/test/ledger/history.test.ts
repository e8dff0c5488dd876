import { hashOf } from '@forge/ledger'
import { ledgerOf } from '@forge/workspace'
import { diffPage } from '@forge/workspace/history'
import { describe, expect, it } from 'vitest'
import { lines, recordedWorkspace } from './support.ts'

const everyTenth = (at) => (at % 10 === 0 ? `changed ${at}` : undefined)

describe('the list', () => {
  it('is empty, with a note, where there is no ledger', async () => {
    const { value } = await recordedWorkspace().call('ff_history', {})
    expect(value).toMatchObject({ items: [], note: expect.stringContaining('No ledger') })
  })

  it('pages newest first within the budget, and flags what it shortens', async () => {
    const space = recordedWorkspace()
    for (let n = 1; n <= 30; n++) await space.commit({ f: `${n}` }, { reason: '长'.repeat(300) })

    const items = (await space.pages('ff_history', { limit: 100 })).flatMap((page) => page.items)

    expect(items.map((item) => item.batch)).toEqual(Array.from({ length: 30 }, (_, at) => 30 - at))
    expect(items[0]).toMatchObject({ kind: 'edit', files: ['f'], truncated: ['reason'] })
  })

  it('ties a cursor to its filters and its limit, but not to new batches', async () => {
    const space = recordedWorkspace()
    for (const text of ['1', '2']) await space.commit({ f: text })
    const cursor = (await space.call('ff_history', { limit: 1 })).value.page.nextCursor
    await space.commit({ f: '3' })

    expect((await space.call('ff_history', { cursor })).value.items).toMatchObject([{ batch: 1 }])
    expect((await space.refusal('ff_history', { cursor, file: 'f' })).code).toBe('CURSOR_INVALID')
    expect((await space.refusal('ff_history', { cursor, limit: 2 })).code).toBe('CURSOR_LIMIT')
  })

  it('drops filler', async () => {
    const space = recordedWorkspace()
    await space.commit({ f: '1' })
    const filler = {
      file: '',
      node: null,
      unassigned: false,
      limit: 20,
      detail: 'hunks',
      checks: false,
    }
    expect(
      (await space.call('ff_history', { ...filler, batch: 0 })).value.items[0].diffs,
    ).toBeUndefined()
    expect(
      (await space.call('ff_history', { ...filler, batch: 1 })).value.items[0].diffs,
    ).toHaveLength(1)
  })

  it.each([
    [{ batch: 1, keyword: 'x' }, 'keyword'],
    [{ batch: 1, detail: 'patch' }, 'node'],
    [{ detail: 'receipt' }, 'receiptRef'],
    [{ taskId: 't' }, 'projectId'],
    [{ projectId: 'p', unassigned: true }, 'exclude'],
    [{ projectId: 'p' }, 'no project'],
    [{ limit: 101 }, 'at most 100'],
    [{ batch: 2 }, 'newest is 1'],
    [{ node: '1:0' }, 'b12:n0'],
    [{ cursor: 'made up' }, 'cursor'],
  ])('refuses %j', async (args, cause) => {
    const space = recordedWorkspace()
    await space.commit({ f: '1' })
    expect((await space.refusal('ff_history', args)).text).toContain(cause)
  })
})

describe('a diff', () => {
  it('comes in pages of whole hunks that join into the patch', async () => {
    const space = recordedWorkspace({ a: lines(3000), b: 'x\0' })
    await space.commit({ a: lines(3000, everyTenth), b: 'y\0' })
    space.write('a', 'later changes alter nothing')

    const pages = await space.pages('ff_history', { batch: 1 })
    const fragments = await space.pages('ff_history', { node: 'b1:n0', detail: 'patch' })

    const diffs = pages.flatMap((page) => page.items[0].diffs)
    const header = '--- a/a\n+++ b/a\n'
    const hunks = diffs.filter(({ file }) => file === 'a').map(({ diff }) => diff.split(header)[1])
    expect(header + hunks.join('')).toBe(
      fragments.map((page) => page.items[0].diffs[0].diff).join(''),
    )
    expect(diffs[0]).toMatchObject({ node: 'b1:n0', before: hashOf(lines(3000)), truncated: true })
    expect(diffs.at(-1)).toMatchObject({ file: 'b', binary: true, diff: '', truncated: false })
    expect(pages.map(({ page }) => page.complete).indexOf(true)).toBe(pages.length - 1)
    expect(pages.reduce((sum, { page }) => sum + page.returned, 0)).toBe(300)
  })

  it('leaves out a hunk with a very long line, and is then never complete', async () => {
    const space = recordedWorkspace({ a: lines(3000) })
    const long = '😀'.repeat(5000)
    await space.commit({ a: lines(3000, (at) => (at === 0 ? long : everyTenth(at))) })

    const pages = await space.pages('ff_history', { batch: 1 })
    const fragments = await space.pages('ff_history', { node: 'b1:n0', detail: 'patch' })

    expect(pages[0].page.omittedNodes).toEqual(['b1:n0'])
    expect(pages.some(({ page }) => page.complete)).toBe(false)
    const pieces = fragments.map((page) => page.items[0].diffs[0].diff)
    expect(pieces.every((piece) => piece.isWellFormed())).toBe(true)
    expect(pieces.join('')).toContain(`+${long}\n`)
  })

  it('asks for a node above 50 files, whose record lists them all', async () => {
    const space = recordedWorkspace()
    await space.commit(
      Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`folder/file-${n}`, 'x'])),
    )

    expect((await space.refusal('ff_history', { batch: 1 })).text).toContain('b1:n299')
    const pages = await space.pages('ff_history', { batch: 1, detail: 'record' })
    expect(JSON.parse(pages.map(({ page }) => page.record).join('')).nodes).toHaveLength(300)
    expect(pages[0].items[0]).toMatchObject({ totalFiles: 300, truncated: ['files'] })
  })

  it('continues from the first page of a receipt', async () => {
    const space = recordedWorkspace({ a: lines(300) })
    await space.commit({ a: lines(300, everyTenth) })
    const diff = diffPage(await ledgerOf(space.forge.workspace), { batch: 1, bytes: 1000 })

    for (const selector of [{ batch: 1 }, {}]) {
      const { page } = (await space.call('ff_history', { ...selector, cursor: diff.nextCursor }))
        .value
      expect(page).toMatchObject({ complete: true, returned: 30 - diff.returned })
    }
  })
})

it('reads an archived receipt back in fragments', async () => {
  const space = recordedWorkspace()
  const receipt = { reports: lines(3000).split('\n') }
  const receiptRef = (await ledgerOf(space.forge.workspace)).receipts.archive(receipt)

  const pages = await space.pages('ff_history', { detail: 'receipt', receiptRef })

  expect(JSON.parse(pages.map(({ page }) => page.record).join(''))).toEqual(receipt)
  expect((await space.refusal('ff_history', { receiptRef, batch: 3 })).text).toContain('batch 3')
})

it('shows a check’s recorded and present verdicts apart', async () => {
  const space = recordedWorkspace()
  const { batch } = await space.commit({ a: '1' })
  const { verifications } = await ledgerOf(space.forge.workspace)
  const record = {
    batch,
    status: 'passed',
    provenance: 'test',
    inputs: { a: hashOf('1') },
    result: {},
  }
  for (let n = 0; n < 60; n++) verifications.add(record)
  space.write('a', '2')

  const { value, text } = await space.call('ff_history', { batch, checks: true })

  expect(value.items[0].checks[0]).toMatchObject({
    recorded: 'passed',
    effective: 'stale',
    applicable: false,
    drifted: ['a'],
  })
  expect(value.checksNote).toContain('of 60')
  expect(text).toContain('passed→stale')
})
