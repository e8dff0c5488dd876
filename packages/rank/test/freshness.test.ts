import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { filesBelow } from '@forge/source'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { pathsOf, scratch, settled } from './support.ts'

const WORDS = ['ledger', 'invoice', 'zebra', 'quota', 'harbor']
const MANY = Object.fromEntries(
  Array.from({ length: 200 }, (_, at) => [`f${at}.txt`, WORDS[at % 5]]),
)

it.each([true, false])(
  'answers as a fresh index does after any changes (feed: %s)',
  async (hasFeed) => {
    const { root, cacheDir, at, write, open, rank } = scratch()
    let changed = []
    const changesSince = async (mark) => ({ mark: '1', paths: mark && changed.splice(0) })
    const files = { ...filesBelow(root), ...(hasFeed && { changesSince }) }
    let ranker = open({ files, cacheDir })
    const text = fc
      .array(fc.constantFrom(...WORDS), { maxLength: 5 })
      .map((words) => words.join(' '))
    const round = fc.array(fc.tuple(fc.nat(24), text), { maxLength: 3 })

    for (const [number, writes] of (await fc.sample(round, { seed: 1, numRuns: 70 })).entries()) {
      for (const [name, content] of writes) {
        if (content === '') rmSync(at(`${name}.txt`), { force: true })
        else write(`${name}.txt`, content)
        changed.push(`${name}.txt`)
      }
      if (number % 25 === 24) {
        changed = []
        ranker = open({ files, cacheDir })
      }
      expect(await ranker.rank('zebra quota')).toEqual(await rank('zebra quota'))
    }
    expect(readdirSync(cacheDir).length).toBeLessThanOrEqual(10)
  },
)

it('indexes nothing again after a restart, but a rewrite that keeps size and time', async () => {
  const { at, cacheDir, write, open } = scratch({ ...MANY, 'a.txt': 'otter' })
  utimesSync(at('a.txt'), 5, 5)
  await settled()
  await open({ cacheDir }).rank('otter')
  write('a.txt', 'camel')
  utimesSync(at('a.txt'), 5, 5)
  const progress = []

  const found = await open({ cacheDir }).rank('camel otter', {
    onProgress: (one) => progress.push(one),
  })

  expect(found).toMatchObject({ files: [{ path: 'a.txt' }], unknownWords: ['otter'] })
  expect(progress).toEqual([])
})

it('answers although its cache is damaged, or no folder', async () => {
  const { at, cacheDir, open } = scratch(MANY)
  await settled()
  const expected = await open({ cacheDir }).rank('zebra')
  for (const name of readdirSync(cacheDir)) {
    const file = join(cacheDir, name)
    writeFileSync(file, 'x'.repeat(statSync(file).size))
  }

  expect(await open({ cacheDir }).rank('zebra')).toEqual(expected)
  expect(await open({ cacheDir: at('f0.txt') }).rank('zebra')).toEqual(expected)
})

it('says when it ran out of time, can be cancelled, and goes on from there', async () => {
  const { open } = scratch(MANY)
  await settled()
  const ranker = open()
  const cancel = new AbortController()

  const partial = await ranker.rank('zebra', { timeoutMs: 0 })
  const cancelled = ranker.rank('zebra', {
    signal: cancel.signal,
    onProgress: () => cancel.abort(),
  })
  await expect(cancelled).rejects.toThrow(/aborted/)
  const progress = []
  const whole = await ranker.rank('zebra', { onProgress: (one) => progress.push(one) })

  expect(partial.complete).toBe(false)
  expect(progress.at(-1).done).toBeLessThan(partial.pending)
  expect(whole).toMatchObject({ complete: true, pending: 0, total: 40 })
})

it('names a file that it cannot read', async () => {
  const { open } = scratch({ 'a.txt': 'zebra' })
  const tooLong = 'x'.repeat(5000)

  const found = await open({ files: { list: async () => ['a.txt', 'gone.txt', tooLong] } }).rank(
    'zebra',
  )

  expect(found).toMatchObject({ complete: false, total: 1, unreadable: [{ path: tooLong }] })
})

it('ranks some of the files alike before and after all are indexed, and files outside the set', async () => {
  const { open } = scratch({ ...MANY, 'node_modules/k.txt': 'zebra' })
  const ranker = open()
  const among = ['f1.txt', 'f2.txt', 'f7.txt']

  const before = await ranker.rank('zebra invoice', { among })
  await ranker.rank('zebra')

  expect(pathsOf(before).sort()).toEqual(among)
  expect(await ranker.rank('zebra invoice', { among })).toEqual(before)
  expect(pathsOf(await ranker.rank('zebra', { among: ['node_modules/k.txt'] }))).toEqual([
    'node_modules/k.txt',
  ])
})
