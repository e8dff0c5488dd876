import { existsSync, mkdirSync, symlinkSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { DEFAULT_FLAGS, linesOf, MODES, ripgrepFiles, ripgrepLines, scratch } from './support.ts'
import { FILLER, GLOBS, REGEXES, tree, WORDS } from './trees.ts'

const query = fc.record({
  search: fc.oneof(
    fc.record({ patterns: fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }) }),
    fc.record({ patterns: fc.tuple(fc.constantFrom(...REGEXES)), regex: fc.constant(true) }),
  ),
  letterCase: fc.constantFrom('smart', 'smart', 'sensitive', 'insensitive'),
  hidden: fc.boolean(),
  ignore: fc.constantFrom('always', 'in-repository', 'never'),
  overrides: fc.array(fc.constantFrom(...GLOBS), { maxLength: 2 }),
  path: fc.constantFrom(undefined, undefined, 'src', 'lib', 'folder-link'),
})

/** What `ask` gives for ripgrep's flags, with each repository judged by its own rules alone. */
function expectedOf(root, { hidden, ignore, overrides, path }, ask) {
  const flags = [
    ...(hidden ? ['--hidden', '--glob=!.git'] : []),
    ...overrides.map((glob) => `--glob=${glob}`),
  ]
  const start = path ? ['--', path] : []
  const isSeen = (file) =>
    file.startsWith(path === 'lib' ? 'lib/' : 'src/') && !file.endsWith('.gitignore')
  const whole = { hidden: true, ignore, overrides: [] }
  const isWhollyIgnored =
    path &&
    ignore === 'always' &&
    !expectedOf(root, whole, (all) => ripgrepFiles(root, all)).some(isSeen)
  if (ignore === 'never' || isWhollyIgnored) return ask(['--no-ignore', ...flags, ...start]).sort()
  const isInRepository = ['', path ?? ''].some((folder) => existsSync(join(root, folder, '.git')))
  if (ignore === 'in-repository' || isInRepository) return ask([...flags, ...start]).sort()

  const marks = ['--glob=.git', '--glob=**/.git/**']
  const tops = ripgrepFiles(root, ['--no-require-git', ...flags, ...marks, ...start])
    .filter((file) => file.includes('/.git/'))
    .map((file) => file.split('/.git/')[0])
  const isUnderTop = (row) => tops.some((top) => row.startsWith(`${top}/`))
  return [
    ...ask(['--no-require-git', ...flags, ...start]).filter((row) => !isUnderTop(row)),
    ...tops.filter((top) => !isUnderTop(top)).flatMap((top) => ask([...flags, '--', top])),
  ].sort()
}

function queryFlags({ search, letterCase }) {
  return [
    { smart: '-S', sensitive: '-s', insensitive: '-i' }[letterCase],
    ...(search.regex ? [] : ['-F']),
    ...search.patterns.map((pattern) => `--regexp=${pattern}`),
  ]
}

async function plant({ files, ignoreFiles, repositories }) {
  const place = scratch(Object.fromEntries([...files, ...ignoreFiles, ...repositories]))
  for (const name of ['src', 'lib']) mkdirSync(place.at(name), { recursive: true })
  symlinkSync('src', place.at('folder-link'))
  symlinkSync(files[0][0], place.at('file-link.ts'))
  symlinkSync('missing', place.at('broken-link.ts'))
  const searches = await Promise.all(Object.values(MODES).map(place.open))
  // Each view of the tree is loaded by its first query.
  for (const hidden of [true, false]) {
    for (const ignore of ['always', 'in-repository', 'never']) {
      await Promise.all(searches.slice(0, 3).map((search) => search.list({ hidden, ignore })))
    }
  }
  await Promise.all(searches.map((search) => search.warmUp()))
  return { ...place, searches }
}

const seed = Number(process.env.SEED ?? 1)
const trees = await fc.sample(tree, { seed, numRuns: 6 })

it.each([...trees.entries()])(
  'gives ripgrep’s files and lines in every mode, on random tree %i',
  async (number, shape) => {
    const { root, searches } = await plant(shape)
    const sources = new Set()
    for (const asked of await fc.sample(query, { seed: seed + number, numRuns: 25 })) {
      const { search: wanted, letterCase, ...scope } = asked
      const options = { ...scope, regex: wanted.regex, case: letterCase }
      const files = expectedOf(root, asked, (flags) => ripgrepFiles(root, flags))
      const lines = expectedOf(root, asked, (flags) =>
        ripgrepLines(root, [...queryFlags(asked), ...flags]),
      )

      const answers = []
      for (const [index, search] of searches.entries()) {
        const about = `${Object.keys(MODES)[index]}: ${JSON.stringify(asked)}`
        const { source, ...answer } = await search.grep(wanted.patterns, options)
        expect((await search.list(scope)).paths.sort(), about).toEqual(files)
        expect(linesOf(answer), about).toEqual(lines)
        answers.push(answer)
        expect(answer, about).toEqual(answers[0])
        sources.add(source)
      }
    }
    expect([...sources].sort()).toEqual(['disk', 'index', 'memory', 'ripgrep'])
  },
  60_000,
)

const MODE_CASES = [
  ...[
    ['alpha\nALPHA', ['-U', 'alpha\\r?\\nALPHA']],
    ['\nstar', ['-U', '\\r?\\nstar']],
    ['here\nnothing to', ['-U', 'here\\r?\\nnothing to']],
  ].map(([pattern, flags]) => [pattern, {}, flags]),
  ...['(?s)class.{0,60}404', 'kelvin[\\s\\S]{0,30}?star', '(?s)alpha.*ab'].map((pattern) => [
    pattern,
    { regex: true },
    ['-U', pattern],
  ]),
  ['\\w\\n+école', { regex: true }, ['-U', '\\w(\\r?\\n)+école']],
  ['(404|ab)\\s+a', { regex: true, multiline: true }, ['-U', '(404|ab)\\s+a']],
  ['^$', { regex: true, multiline: true }, ['-U', '^$']],
  ['[^\\n]star', { regex: true }, ['[^\\n]star']],
  ...['alpha(?! )', '(?<=class )Retry', '\\b(\\w+) \\1\\b'].map((pattern) => [
    pattern,
    { regex: true },
    ['-P', pattern],
  ]),
  ['ab\\s*\\n(?!star)', { regex: true }, ['-PU', 'ab\\s*\\r?\\n(?!star)']],
  ['a', { word: true }, ['-w', 'a']],
  ['beta', { word: true }, ['-w', 'beta']],
  ['kelvin', { binary: true }, ['--text', 'kelvin']],
  ['e', { invert: true }, ['-v', 'e']],
  ['a', { maxPerFile: 2 }, ['-m2', 'a']],
  ['alpha', { types: ['ts', 'md', '!md'] }, ['-tts', '-tmd', '-Tmd', 'alpha']],
]

it.each([0, 1])(
  'gives ripgrep’s lines across lines, looking around and with its flags, on tree %i',
  async (number) => {
    const { root, searches } = await plant(trees[number])
    const scope = { hidden: true, ignore: 'always', overrides: [] }
    let matched = 0
    for (const [pattern, options, flags] of MODE_CASES) {
      const lines = expectedOf(root, scope, (all) => ripgrepLines(root, ['-S', ...flags, ...all]))
      const answers = []
      for (const search of [searches[0], ...searches.slice(-2)]) {
        const { source, ...answer } = await search.grep(pattern, {
          ...options,
          allMatches: true,
          limit: 300,
        })
        answers.push(answer)
        expect(answer.total, pattern).toBe(lines.length)
        expect(linesOf(answer), pattern).toEqual(
          linesOf(answer).filter(Set.prototype.has, new Set(lines)),
        )
        expect(answer, `${source}: ${pattern}`).toEqual(answers[0])
      }
      matched += Number(lines.length > 0)
    }
    expect(matched).toBeGreaterThan(MODE_CASES.length / 2)
  },
  60_000,
)

it('pages through several paths and another order as through one list', async () => {
  const { searches } = await plant(trees[1])
  const asked = {
    paths: ['src', { path: '.', globs: ['*.md'] }, 'file-link.ts'],
    order: 'source-first',
  }
  const whole = await searches.at(-1).grep('a', asked)
  const parts = await Promise.all(
    asked.paths.map((path) => searches[0].grep('a', { paths: [path] })),
  )
  expect(linesOf(whole)).toEqual([...new Set(parts.flatMap(linesOf))].sort())

  for (const [offset, limit] of await fc.sample(fc.tuple(fc.nat(30), fc.nat(12)), {
    seed,
    numRuns: 6,
  })) {
    for (const search of searches) {
      const { hits, files, digest } = await search.grep('a', { ...asked, offset, limit })
      expect(hits).toEqual(whole.hits.slice(offset, offset + limit))
      expect({ files, digest }).toEqual({ files: whole.files, digest: whole.digest })
    }
  }
}, 60_000)

it('narrows by globs, pages and cuts lines alike in every mode', async () => {
  const { searches } = await plant(trees[0])
  const page = fc.record({
    globs: fc.array(fc.constantFrom(...GLOBS), { maxLength: 2 }),
    offset: fc.nat(20),
    limit: fc.nat(20),
    context: fc.nat(2),
    maxLineLength: fc.integer({ min: 4, max: 30 }),
  })
  for (const options of await fc.sample(page, { seed, numRuns: 20 })) {
    const { offset, limit, ...unpaged } = options
    const whole = await searches.at(-1).grep('a', unpaged)
    const names = await searches.at(-1).glob('*.{ts,md}', unpaged)
    for (const search of searches) {
      const { hits, total, digest } = await search.grep('a', options)
      expect({ hits, total, digest }).toEqual({
        hits: whole.hits.slice(offset, offset + limit),
        total: whole.total,
        digest: whole.digest,
      })
      expect((await search.glob('*.{ts,md}', unpaged)).paths).toEqual(names.paths)
    }
  }
}, 60_000)

it.each([
  'src/lib/*',
  '/src/*.ts',
  'sr?/l*/**',
  '{src,lib}/lib/*',
  'src/**/a.ts',
  '**/lib/a.ts',
  's[r]c/lib/*',
])('passes over no folder in which %s matches', async (glob) => {
  const folders = ['src', 'src/lib', 'src/lib/src', 'src/library', 'src2/lib', 'lib/lib']
  const { open } = scratch(Object.fromEntries(folders.map((name) => [`${name}/a.ts`, ''])))
  const answers = []

  for (const mode of Object.values(MODES)) answers.push((await (await open(mode)).glob(glob)).paths)

  expect(answers[0]).not.toEqual([])
  for (const paths of answers) expect(paths).toEqual(answers[0])
})

it('matches any glob of stars and names as ripgrep does', async () => {
  const folders = ['', 'src/', 'src/lib/', 'src/src/', 'src2/', 'lib/src/', 'src/b.ts/']
  const files = folders.flatMap((name) =>
    ['a.ts', '.ts', 'a.md', 'srcs'].map((file) => name + file),
  )
  const { root, open } = scratch(Object.fromEntries(files.map((file) => [file, ''])))
  const searches = [await open(), await open(MODES['one-shot'])]
  const start = fc.constantFrom('', '/', 'src/', '/src/', 'src', '{src,lib}/', 'src/lib/', '*/')
  const stars = fc.constantFrom('', '*', '**/*', '**/', '**', '*/*', '**/**/*', '?')
  const ending = fc.constantFrom('', '.ts', 'a.ts', '.{ts,md}', 's', '.ts ', '/a.md')
  const glob = fc.tuple(start, stars, ending).map((parts) => parts.join(''))
  // Releases of ripgrep differ on a lone slash.
  const globs = fc.array(
    glob.filter((text) => text !== '' && text !== '/'),
    { minLength: 1, maxLength: 2 },
  )

  for (const asked of await fc.sample(globs, { seed, numRuns: 200 })) {
    const expected = ripgrepFiles(root, [
      '--hidden',
      ...asked.map((glob) => `--glob=${glob}`),
    ]).sort()
    for (const search of searches) {
      expect((await search.glob(asked)).paths, asked.join(' ')).toEqual(expected)
      expect((await search.list({ overrides: asked })).paths, asked.join(' ')).toEqual(expected)
    }
  }
})

it.each(Object.entries(MODES))('searches to the end of a 12 MB file (%s)', async (_, mode) => {
  const { root, open } = scratch({ 'big.txt': `needle\n${FILLER.repeat(150)}the last needle` })

  const found = await (await open(mode)).grep('needle')

  expect(linesOf(found)).toEqual(ripgrepLines(root, ['needle', ...DEFAULT_FLAGS]))
  expect(found.hits.at(-1)).toMatchObject({ line: 600_002, from: 9, to: 15 })
})

it.each(Object.entries(MODES))('lists ignored files too, oldest first (%s)', async (_, mode) => {
  const { at, open } = scratch({ '.gitignore': 'out', 'out/a.js': '', 'b.js': '', '.c.js': '' })
  for (const [age, file] of ['b.js', 'out/a.js', '.c.js'].entries()) utimesSync(at(file), age, age)
  const search = await open(mode)
  const list = async () =>
    (await search.list({ ignore: 'never', overrides: ['*.js'], order: 'modified' })).paths

  expect(await list()).toEqual(['b.js', 'out/a.js', '.c.js'])
  utimesSync(at('out/a.js'), 9, 9)
  expect(await list()).toEqual(['b.js', '.c.js', 'out/a.js'])
})
