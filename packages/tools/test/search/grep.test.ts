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
    ['ROOT/src/*.test.ts', ['src/a.test.ts']],
  ])('keeps to the path %j', async (path, files) => {
    const { root, call } = workspace()

    const { value } = await call('ff_grep', { pattern: 'needle', path: path.replace('ROOT', root) })

    expect([...new Set(value.items.map((item) => item.file))]).toEqual(files)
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
  [{ pattern: 'a\nb' }, /line break.*Send one line/],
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
