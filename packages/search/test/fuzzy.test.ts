import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { has } from '../../../scripts/platforms/assume.ts'
import { Names } from '../src/fuzzy/names.ts'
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
  const kept = has('case is kept apart') ? own : own.slice(1)
  const files = Object.fromEntries([...crowd, ...kept.map((path) => [path, ''])])
  const { root, write, open } = scratch({ ...files, '.rgignore': '/docs/old/\n' })
  execFileSync('git', ['init', '--quiet'], { cwd: root })
  const search = await open()

  const found = await search.find('report', { limit: 5 })
  expect([pathsOf(found).sort(), found.total]).toEqual([kept, kept.length])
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

const PATHS = [
  'docs/user-guide.md',
  'lib/__init__.py',
  'lib/init.py',
  'packages/billing/src/index.ts',
  'packages/session/src/index.ts',
  'packages/session/src/old-session-store.ts',
  'packages/session/src/store.ts',
  'src/Überblick.md',
  'src/UserAccountService.java',
  'src/app/[id]/+page.svelte',
  'src/session_store.rs',
  'src/user-service.test.ts',
  'src/user-service.ts',
  'src/設定.ts',
]

async function ranked(paths, query) {
  const names = new Names(paths.map((path) => `${path}\0`).join(''))
  const stop = new AbortController().signal
  return pathsOf(await names.rank(query, { limit: 30, frecency: new Map(), stop }))
}

it.each([
  ['userservice', 'src/user-service.ts'],
  ['usrsvc', 'src/user-service.ts'],
  ['USER_SERVCIE', 'src/user-service.ts'],
  ['service user test', 'src/user-service.test.ts'],
  ['useraccsvc', 'src/UserAccountService.java'],
  ['billing/index', 'packages/billing/src/index.ts'],
  ['session/store.ts:12:5', 'packages/session/src/store.ts'],
  ['session_store', 'src/session_store.rs'],
  ['packages/session/src/old-sesion-store.ts', 'packages/session/src/old-session-store.ts'],
  ['__init__', 'lib/__init__.py'],
  ['__', 'lib/__init__.py'],
  ['[id]/+page', 'src/app/[id]/+page.svelte'],
  ['überblik', 'src/Überblick.md'],
  ['設定', 'src/設定.ts'],
  ['zebra crossing', undefined],
])('takes %s to mean %s', async (query, path) => {
  expect((await ranked(PATHS, query))[0]).toBe(path)
})

it('finds every path that holds the query, or does but for one slip', async () => {
  const word = (minLength) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'D'), minLength, maxLength: 40 })
  const slip = fc.tuple(fc.nat(), fc.constantFrom('', 'z', 'zz'))
  await fc.assert(
    fc.asyncProperty(word(0), word(1), word(0), slip, async (before, name, after, [at, put]) => {
      const path = `${before}/${name}${after}.ts`
      expect(await ranked([path], name.toUpperCase())).toEqual([path])
      if (name.length < 8) return
      const place = at % name.length
      const slipped =
        name.slice(0, place) + put.slice(0, 1) + name.slice(place + (put === 'zz' ? 0 : 1))
      expect(await ranked([path], slipped)).toEqual([path])
    }),
    { seed: 1, numRuns: 1000 },
  )
})
