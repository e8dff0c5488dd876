import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const FILES = {
  '.gitignore': 'dist\n',
  'dist/out.js': 'needle\n',
  'src/a.ts': 'one\nconst é = needle()\nthree\nNeedle\n',
  'src/a.test.ts': 'needle\n',
  'app/[id]/two words.ts': 'needle\r\n',
  'docs/notes.md': 'x = !done\na  b\nresolveRetryPolicy\n',
}

async function everyPage(project, args) {
  const pages = []
  while (pages.length === 0 || pages.at(-1).value.nextCursor) {
    const cursor = pages.at(-1)?.value.nextCursor
    // Each page comes from another Forge, as on the command line.
    pages.push(await project.open({ resident: false }).call('ff_grep', { ...args, cursor }))
  }
  return pages
}

describe.each([true, false])('with searchNative: %s', (searchNative) => {
  const workspace = (files = FILES) => scratchWorkspace(files, { searchNative })

  it('names each file once, and each line once', async () => {
    const { value, text } = await workspace().call('ff_grep', {
      pattern: 'needle',
      path: 'src/a.ts',
      context: 1,
    })

    expect(text).toBe('src/a.ts\n1- one\n2: const é = needle()\n3- three\n4: Needle')
    expect(value.totalMatched).toBe(2)
    expect(value.items[0]).toEqual({
      file: 'src/a.ts',
      line: 2,
      col: 11,
      text: 'const é = needle()',
      context: [
        { line: 1, text: 'one', before: true },
        { line: 3, text: 'three', before: false },
      ],
    })
  })

  it.each(['src\\a.ts', 'src\\?.ts', '**\\a.ts', '.\\src\\*.ts !src\\*.test.ts'])(
    'takes the backslashes of %s for separators',
    async (path) => {
      const { value } = await workspace().call('ff_grep', { pattern: 'needle', path })

      expect(value.items.map((item) => item.file)).toEqual(['src/a.ts', 'src/a.ts'])
    },
  )

  it.each([
    [{ pattern: 'x = !done' }, 1],
    [{ pattern: 'a  b' }, 1],
    [{ pattern: 'Needle' }, 1],
    [{ patterns: ['three', 'needle('] }, 2],
    [{ pattern: '^(one|three)$', regex: true }, 2],
    [{ pattern: 'three', patterns: [''], path: '', context: 99, limit: 0, cursor: '' }, 1],
  ])('takes %j as typed', async (args, total) => {
    const { value } = await workspace().call('ff_grep', args)

    expect(value.totalMatched).toBe(total)
    expect(value.fuzzy).toBeUndefined()
  })

  it.each([
    ['src', ['src/a.test.ts', 'src/a.ts']],
    ['src !*.test.ts', ['src/a.ts']],
    ['!*.test.ts ./src/**', ['src/a.ts']],
    ['app src/a.ts', ['app/[id]/two words.ts', 'src/a.ts']],
    ['app/[id]/two words.ts', ['app/[id]/two words.ts']],
    ['!src', ['app/[id]/two words.ts']],
    ['*.{js,test.ts}', ['src/a.test.ts']],
    ['dist', ['dist/out.js']],
    ['dist/*.js', ['dist/out.js']],
    ['src/a.ts dist', ['dist/out.js', 'src/a.ts']],
    ['{dist,app}/**/*.js', ['dist/out.js']],
    ['*.test.ts,two*', ['app/[id]/two words.ts', 'src/a.test.ts']],
    ['app/[id]/two words.ts, dist', ['app/[id]/two words.ts', 'dist/out.js']],
    ['"app/[id]/two words.ts" dist', ['app/[id]/two words.ts', 'dist/out.js']],
    ['["dist", "src", "!*.test.ts"]', ['dist/out.js', 'src/a.ts']],
    ["['dist', 'src/a.ts']", ['dist/out.js', 'src/a.ts']],
    ['dist\nsrc/a.ts|src/a.ts;', ['dist/out.js', 'src/a.ts']],
    ['ROOT/src/*.test.ts', ['src/a.test.ts']],
  ])('keeps to the path %j', async (path, files) => {
    const { root, call } = workspace()

    const { value } = await call('ff_grep', { pattern: 'needle', path: path.replace('ROOT', root) })

    expect([...new Set(value.items.map((item) => item.file))]).toEqual(files)
  })

  it('searches all of a named folder that is ignored, and says what a miss passed over', async () => {
    const { call } = workspace({
      '.gitignore': 'node_modules\ndist\nscripts/*\n!.gitkeep\n.env\n',
      '.env': 'needle\n',
      'node_modules/k/dist/k.js': 'needle\n',
      'scripts/.gitkeep': '',
      'scripts/gen.py': 'needle\n',
      'src/a.ts': '',
    })
    const filesIn = async (path) =>
      (await call('ff_grep', { pattern: 'needle', path, output: 'files' })).text

    expect(await filesIn(['node_modules/k', 'scripts'])).toBe(
      'node_modules/k/dist/k.js\nscripts/gen.py',
    )
    expect(await filesIn([])).toContain('passed over (.env, node_modules/, scripts/gen.py)')
    expect(await filesIn('src')).toBe('No match anywhere in the searched files.')
    const { text } = await call('ff_find', { pattern: 'node_modules/k/dist/k.js' })
    expect(text).toBe('node_modules/k/dist/k.js')
    expect((await call('ff_find', { pattern: 'scripts/*.py' })).text).toBe('scripts/gen.py')
  })

  it.each(['\n', '\r\n'])('matches across lines that end in %j, and looks around', async (end) => {
    const { call } = workspace({ 'a.ts': ['go(a,', '  b) { run() }', 'run = 1', ''].join(end) })
    const textOf = async (args) => (await call('ff_grep', args)).text
    const both = 'a.ts\n1: go(a,\n2:   b) { run() }'

    expect(await textOf({ pattern: 'go(a,\n  b)', multiline: false })).toBe(both)
    expect(await textOf({ pattern: 'a,\\n +b', regex: true })).toBe(both)
    expect(await textOf({ pattern: 'a,\\s+b', regex: true, multiline: true })).toBe(both)
    expect(await textOf({ pattern: 'a,\\s+b', regex: true })).toMatch(/2 lines.*multiline: true/)
    expect(await textOf({ pattern: 'run(?!\\()', regex: true })).toBe('a.ts\n3: run = 1')
  })

  it('says where look-around ran into its step limit', async () => {
    const { call } = workspace({ 'slow.txt': `${'a'.repeat(60)}!b\n`, 'b.txt': 'ab\n' })

    const { value } = await call('ff_grep', { pattern: '^(?=a)(a|aa)+b', regex: true })

    expect(value.items).toMatchObject([{ file: 'b.txt' }])
    expect(value.note).toMatch(/^Incomplete.*slow\.txt.*limit/)
  })

  it('opens a broad search with counts, and shows source first', async () => {
    const project = workspace({
      'NOTES.md': 'retry\n'.repeat(50),
      'a/retry.test.ts': 'retry\n'.repeat(40),
      'src/client.ts': 'retry\n',
      'src/policy.ts': 'retry\n'.repeat(3),
    })

    const pages = await everyPage(project, { pattern: 'retry' })

    expect(pages[0].text.split('\n').slice(0, 4)).toEqual([
      'source: 4 lines in 2 files: src/policy.ts 3, src/client.ts 1',
      'test: 40 lines in 1 file: a/retry.test.ts 40',
      'document: 50 lines in 1 file: NOTES.md 50',
      'src/policy.ts',
    ])
    expect(pages[1].value.overview).toBeUndefined()
    const counts = await everyPage(project, { pattern: 'retry', output: 'count', limit: 3 })
    expect(counts.flatMap(({ value }) => value.items).at(-1)).toEqual({
      file: 'NOTES.md',
      count: 50,
    })
    expect(
      (await project.call('ff_grep', { pattern: 'retry', output: 'count', path: 'src' })).text,
    ).toBe('src/client.ts: 1\nsrc/policy.ts: 3\n4 lines in 2 files.')
  })

  it('gives near lines beside exact ones on request, in an ignored folder too', async () => {
    const { call } = workspace({
      '.gitignore': 'out',
      'out/a.js': 'recieveMessage\nreceiveMessage\n',
    })

    const found = await call('ff_grep', { pattern: 'receiveMessage', fuzzy: true, path: 'out' })

    expect(found.text).toBe('Nearest first.\nout/a.js\n2: receiveMessage\n1: recieveMessage')
    expect(found.negative).toBeFalsy()
  })

  it('reaches every hit by paging, within the budget', async () => {
    const line = `${'語'.repeat(900)}needle${'😀'.repeat(900)}\n`
    const project = workspace({
      'a.txt': line.repeat(4),
      'b.txt': 'needle\n'.repeat(70),
      'c.txt': line.repeat(2),
    })

    const pages = await everyPage(project, { pattern: 'needle', context: 20, limit: 200 })

    const places = pages.flatMap(({ value }) =>
      value.items.map((item) => `${item.file}:${item.line}`),
    )
    expect(new Set(places).size).toBe(76)
    expect(places).toHaveLength(76)
    for (const { value, text } of pages) {
      expect(Buffer.byteLength(JSON.stringify(value))).toBeLessThanOrEqual(12_288)
      expect(text).not.toContain('cut to fit')
      expect(text).toContain(value.nextCursor ?? 'of 76 lines in 3 files')
      expect(text.isWellFormed()).toBe(true)
    }
  })
})

it('centres the excerpt of a long line on the match', async () => {
  const { call } = scratchWorkspace({ 'min.js': `${'a'.repeat(9000)}NEEDLE${'b'.repeat(9000)}` })

  const [item] = (await call('ff_grep', { pattern: 'NEEDLE' })).value.items

  expect(item).toMatchObject({ col: 9001, truncated: true })
  expect(item.text).toBe(`…${'a'.repeat(246)}NEEDLE${'b'.repeat(246)}…`)
})

it('says when lone carriage returns make its line numbers differ from a read’s', async () => {
  const { call } = scratchWorkspace({ 'mac.txt': 'first\rneedle\r' })

  const { value } = await call('ff_grep', { pattern: 'needle' })

  expect(value).toMatchObject({ items: [{ line: 1 }], note: expect.stringContaining('lone CRs') })
})

it('refuses a cursor that no longer fits', async () => {
  const { call, refusal, write } = scratchWorkspace(FILES)
  const args = { pattern: 'needle', limit: 1 }
  const cursor = (await call('ff_grep', args)).value.nextCursor
  const codeOf = async (more) => (await refusal('ff_grep', { ...args, cursor, ...more })).code

  expect(await codeOf({ pattern: 'three' })).toBe('CURSOR_INVALID')
  expect(await codeOf({ limit: 2 })).toBe('CURSOR_LIMIT')
  write('src/a.test.ts', 'needle, changed\n')
  expect(await codeOf({})).toBe('CURSOR_STALE')
})

it('tells the kinds of empty result apart', async () => {
  const { call } = scratchWorkspace(FILES)
  const noteOf = async (args) => (await call('ff_grep', args)).value.note

  expect(await noteOf({ pattern: 'needle', path: 'docs' })).toMatch(/filtered out 4 hits/)
  expect(await noteOf({ pattern: 'zzqqxx', path: 'docs' })).toMatch(/^No match anywhere/)
  expect(await noteOf({ pattern: 'zzq.*qxx' })).toMatch(/add regex: true/)
  expect(await noteOf({ pattern: 'needle$', regex: true, path: 'app' })).toMatch(/CRLF/)
})

it('answers by fuzzy matching only for literal text that is nowhere', async () => {
  const { call } = scratchWorkspace(FILES)

  const { value, text } = await call('ff_grep', { pattern: 'resolveRetyPolicy' })

  expect(value).toMatchObject({ fuzzy: true, items: [{ file: 'docs/notes.md', line: 3 }] })
  expect(text).toMatch(/^No exact match/)
  expect(
    (await call('ff_grep', { pattern: 'resolveRetyPolicy', regex: true })).value.items,
  ).toEqual([])
})

it.each([
  [{}, /Send pattern/],
  [{ pattern: 'a', patterns: ['b'] }, /not both/],
  [{ patterns: ['a', ''] }, /empty string/],
  [{ pattern: 'a(', regex: true }, /unclosed group\. Send/],
  [{ pattern: 'a', regex: true, fuzzy: true }, /one plain text/],
  [{ pattern: '(?<=a+)b', regex: true }, /lookbehind.*Send/],
  [{ pattern: 'a', path: 'gone' }, /"gone" does not exist/],
  [{ pattern: 'a', path: 'gone *.ts' }, /"gone" does not exist/],
  [{ pattern: 'a', path: '*.{ts' }, /Close each/],
  [{ pattern: 'a', path: '..' }, /outside the workspace/],
  [{ pattern: 'a', path: '../*.txt' }, /outside the workspace/],
])('refuses %j in one line', async (args, message) => {
  const { text } = await scratchWorkspace(FILES).refusal('ff_grep', args)

  expect(text).toMatch(message)
  expect(text).not.toContain('\n')
})

it('searches outside the workspace only where that is granted', async () => {
  const { base, root, call, refusal, open } = scratchWorkspace(FILES)
  const outside = join(base, 'outside')
  mkdirSync(outside)
  for (const name of ['a.txt', 'b.md']) writeFileSync(join(outside, name), 'private\n')
  symlinkSync(outside, join(root, 'link'))

  expect((await call('ff_grep', { pattern: 'private' })).value.items).toEqual([])
  expect((await refusal('ff_grep', { pattern: 'private', path: 'link' })).code).toBe(
    'OUTSIDE_WORKSPACE',
  )
  const granted = await open({ allowRead: [outside] }).call('ff_grep', {
    pattern: 'private',
    path: '../outside/*.txt',
  })
  expect(granted.value.items).toMatchObject([{ file: join(outside, 'a.txt') }])
})
