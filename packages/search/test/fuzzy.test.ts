import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { nearestPart, spellingScorer } from '../src/fuzzy/spelling.ts'
import { MODES, scratch } from './support.ts'

const FILES = {
  '.rgignore': 'secret\n',
  '.github/workflows/release.yml': '',
  'secret/session-store.ts': 'resolveRetryPolicy()\n',
  'src/session-store.ts': '\ufeffé resolveRetryPolicy()\r\n',
  'src/store.ts': 'resolveReconnectPolicy()\n',
  'two words/session-stores.md': '',
}

const pathsOf = ({ matches }) => matches.map((match) => match.path)

describe.each(['index', 'no addon'])('%s', (name) => {
  it.each([true, false])(
    'ranks ripgrep’s files, no more and no fewer (repository: %s)',
    async (isRepository) => {
      const { root, open } = scratch(FILES)
      if (isRepository) execFileSync('git', ['init', '--quiet'], { cwd: root })
      const search = await open(MODES[name])
      const found = async (...query) => pathsOf(await search.find(...query))

      expect((await found('sesionstore'))[0]).toBe('src/session-store.ts')
      expect(await found('session-store.ts')).not.toContain('secret/session-store.ts')
      expect((await found('store'))[0]).toBe('src/store.ts')
      expect((await found('relaese'))[0]).toBe('.github/workflows/release.yml')
      expect(await found('y')).toEqual(['.github/workflows/release.yml'])
      expect(await found('sesionstore', { path: 'two words' })).toEqual([
        'two words/session-stores.md',
      ])
      expect(await found('sesionstore', { path: 'secret' })).toEqual(['secret/session-store.ts'])
      expect(await found('sesionstore', { globs: ['!*.ts'] })).toEqual([
        'two words/session-stores.md',
      ])
    },
  )

  it('sees a new, a changed and a removed file at once', async () => {
    const { at, write, open } = scratch(FILES)
    const search = await open(MODES[name])
    await search.find('store')

    write('lib/invoice-printer.ts', '')
    rmSync(at('src/store.ts'))
    expect(pathsOf(await search.find('invoiceprnter'))).toEqual(['lib/invoice-printer.ts'])
    expect(pathsOf(await search.find('store'))).not.toContain('src/store.ts')

    write('lib/invoice-printer.ts', 'computeGrandTotal()\n')
    expect((await search.fuzzyGrep('computeGrndTotal')).hits).toMatchObject([{ line: 1 }])
  })
})

it('leaves out an ignored folder that crowds the ranking, until it is no longer ignored', async () => {
  const crowd = Array.from({ length: 60 }, (_, at) => [`docs/old/${at}/report.md`, ''])
  const own = [
    'docs/Old/reports-one.md',
    'docs/older/reports-two.md',
    'lib/docs/old/reports-three.md',
  ]
  // Where letter case does not count, `Old` is `old`.
  const kept = process.platform === 'linux' ? own : own.slice(1)
  const files = Object.fromEntries([...crowd, ...kept.map((path) => [path, ''])])
  const { root, write, open } = scratch({ ...files, '.rgignore': '/docs/old/\n' })
  execFileSync('git', ['init', '--quiet'], { cwd: root })
  const search = await open()

  for (const _round of ['learning', 'knowing']) {
    const found = await search.find('report', { limit: 5 })
    expect([pathsOf(found).sort(), found.total]).toEqual([kept, kept.length])
  }
  // A name with a slash at its end is still a name.
  expect(pathsOf(await search.find('lder/', { limit: 5 }))[0]).toBe('docs/older/reports-two.md')
  expect(pathsOf(await search.find('old/', { limit: 5 }))).toEqual(expect.arrayContaining(kept))
  write('.rgignore', '')
  expect((await search.find('report', { limit: 5 })).total).toBe(kept.length + crowd.length)
})

it('gives the nearest lines first, with offsets in UTF-16 units', async () => {
  const search = await scratch(FILES).open()

  const { hits } = await search.fuzzyGrep('resolveRetyPolicy')

  expect(hits[0]).toEqual({
    file: 'src/session-store.ts',
    line: 1,
    from: 2,
    to: 19,
    text: 'é resolveRetryPolicy()',
  })
  expect(hits.map((hit) => hit.file)).not.toContain('secret/session-store.ts')
})

it('finds a line by any one typo, and by two in a longer text', async () => {
  const search = await scratch({ 'a.txt': 'ledger\nresolveRetryPolicy\n' }).open()
  const typosOf = (word) =>
    [...word].flatMap((letter, at) => {
      const [before, after] = [word.slice(0, at), word.slice(at + 1)]
      const middles = ['', '#', `${letter}#`].map((middle) => before + middle + after)
      return [...middles, before + after.slice(0, 1) + letter + after.slice(1)]
    })
  const lineOf = async (text) => (await search.fuzzyGrep(text)).hits[0]?.line

  for (const text of typosOf('ledger')) expect(await lineOf(text), text).toBe(1)
  for (const start of typosOf('resolve')) expect(await lineOf(`${start}RetyrPolicy`), start).toBe(2)
  expect(await lineOf('lodgar')).toBeUndefined()
})

it('shows a near match that lies far into a long line', async () => {
  const search = await scratch({
    'min.js': `x\n${'0 '.repeat(200)}resolveRetryPolicy${' 1'.repeat(900)}`,
  }).open()

  const { hits } = await search.fuzzyGrep('resolveRetyPolicy', { maxLineLength: 21 })

  expect(hits).toMatchObject([{ line: 2, from: 400, text: '0 resolveRetryPolicy ' }])
})

it('remembers a credit across runs', async () => {
  const { open } = scratch(FILES)
  const first = await open()
  first.credit('sesionstore', 'two words/session-stores.md')
  await first.find('sesionstore')
  await first.dispose()

  const [best] = (await (await open()).find('sesionstore')).matches

  expect(best.path).toBe('two words/session-stores.md')
  expect(best.frecency).toBeGreaterThan(0)
})

it('finds files although its data folder cannot be used', async () => {
  const { base, open } = scratch(FILES)
  writeFileSync(join(base, 'data'), 'not a folder')

  expect(pathsOf(await (await open()).find('sesionstore'))[0]).toBe('src/session-store.ts')
})

it('outlives a crash of fff', async () => {
  const { root, open } = scratch(FILES)
  const search = await open()
  await search.find('store')
  const children = execFileSync('pgrep', ['-P', `${process.pid}`, '-f', root], { encoding: 'utf8' })

  process.kill(Number(children), 'SIGKILL')

  expect(pathsOf(await search.find('sesionstore'))[0]).toBe('src/session-store.ts')
})

it('scores by spelling every path that is within the allowed typos', () => {
  const word = (minLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 12 })
  fc.assert(
    fc.property(word(1), word(0), (query, path) => {
      const isNear = nearestPart(path, query, Math.min(query.length >> 2, 2)) !== undefined
      expect(spellingScorer(query)(path) > 0).toBe(isNear)
    }),
    { seed: 1, numRuns: 3000 },
  )
})
