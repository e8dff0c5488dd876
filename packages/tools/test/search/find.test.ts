import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { gitChanges } from '../../../repl/src/shell/git-changes.ts'
import { scratchWorkspace } from '../support.ts'

const FILES = {
  '.gitignore': 'dist\n',
  'dist/session-store.js': '',
  'src/session-store.ts': 'export const a = 1\n',
  'src/session-stores.ts': 'export const b = 1\n',
  'src/deep/other.ts': '',
  'README.md': '',
}

const pathsOf = ({ value }) => value.items.map((item) => item.path)

it('finds a file by a misspelt name', async () => {
  const { value, text } = await scratchWorkspace(FILES).call('ff_find', {
    pattern: 'sesionstore',
    limit: 1,
  })

  expect(value.items).toEqual([
    {
      path: 'src/session-store.ts',
      name: 'session-store.ts',
      size: 19,
      modified: expect.closeTo(Date.now() / 1000, -3),
      git: 'none',
      score: expect.any(Number),
      match: 'fuzzy',
      frecency: 0,
    },
  ])
  expect(text).toMatch(/^src\/session-store.ts\nThe best 1 of 2;/)
})

it('shows no distant names behind an exact one, unless a limit asks for them', async () => {
  const { call } = scratchWorkspace({ 'fs/edit.ts': '', 'ui/ProviderEditor.tsx': '' })

  expect(pathsOf(await call('ff_find', { pattern: 'edit.ts' }))).toEqual(['fs/edit.ts'])
  expect(pathsOf(await call('ff_find', { pattern: 'edit.ts', limit: 5 }))).toHaveLength(2)
})

it('says warming until the file list is in memory, and answers in full meanwhile', async () => {
  const { call, open } = scratchWorkspace(FILES)
  const args = { pattern: '*.ts' }

  const first = await call('ff_find', args)
  await expect
    .poll(async () => (await call('ff_find', args)).value, { timeout: 20_000 })
    .not.toHaveProperty('warming')
  const later = await call('ff_find', args)

  expect(first.value).toEqual({ ...later.value, warming: true })
  expect((await open({ resident: false }).call('ff_find', args)).value).toEqual(later.value)
})

it('calls weak matches coincidences, and points to ff_grep', async () => {
  const { call } = scratchWorkspace({ 'arch/mips/lantiq/xway/vmmc.c': '' })

  expect((await call('ff_find', { pattern: 'amlxy' })).value.note).toMatch(/coincidences.*ff_grep/)
  expect((await call('ff_find', { pattern: 'vmmc' })).value.note).toBeUndefined()
})

it.each([
  [{ pattern: '*.ts' }, ['src/deep/other.ts', 'src/session-store.ts', 'src/session-stores.ts']],
  [{ pattern: 'src/*' }, ['src/session-store.ts', 'src/session-stores.ts']],
  [{ pattern: '*.{js,md}' }, ['README.md']],
  [{ pattern: 'deep/*', path: 'src' }, ['src/deep/other.ts']],
  [{ pattern: '*.ts', path: '!session*' }, ['src/deep/other.ts']],
  [{ pattern: '*.ts', path: 'README.md' }, []],
])('takes %j as an exact glob', async (args, paths) => {
  expect(pathsOf(await scratchWorkspace(FILES).call('ff_find', args))).toEqual(paths)
})

it('takes brackets as a folder’s name where there is such a folder', async () => {
  const { call } = scratchWorkspace({ 'app/[id]/a.ts': '', 'app/i/b.ts': '', 'app/c.ts': '' })
  const find = async (pattern, path) => pathsOf(await call('ff_find', { pattern, path }))

  expect(await find('app/[id]/*')).toEqual(['app/[id]/a.ts'])
  expect(await find('*', 'app/[id]/*.ts')).toEqual(['app/[id]/a.ts'])
  expect(await find('*', '!app/[id]/**')).toEqual(['app/c.ts', 'app/i/b.ts'])
  expect(await find('*', '!app/[id]')).toEqual(['app/c.ts', 'app/i/b.ts'])
  expect(await find('app/[ij]/*')).toEqual(['app/i/b.ts'])
})

it('pages through a glob to its last file', async () => {
  const names = Array.from({ length: 250 }, (_, n) => `folder/file-${1000 + n}.txt`)
  const { call, refusal } = scratchWorkspace(Object.fromEntries(names.map((name) => [name, ''])))

  const pages = [await call('ff_find', { pattern: '*.txt', limit: 500 })]
  for (let cursor = pages[0].value.nextCursor; cursor; cursor = pages.at(-1).value.nextCursor) {
    expect(pages.at(-1).text).toContain(cursor)
    pages.push(await call('ff_find', { pattern: '*.txt', cursor }))
  }

  expect(pages.flatMap(pathsOf)).toEqual(names)
  const { text } = await refusal('ff_find', { pattern: 'file', cursor: pages[0].value.nextCursor })
  expect(text).toMatch(/Only a glob/)
})

it('counts the files that path filtered out', async () => {
  const { value } = await scratchWorkspace(FILES).call('ff_find', { pattern: '*.md', path: 'src' })

  expect(value.note).toMatch(/filtered out 1 file/)
})

it('follows Git’s state through edits, stages and commits', async () => {
  const { root, call, write } = scratchWorkspace(FILES)
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args],
      { cwd: root },
    )
  const state = async () => (await call('ff_find', { pattern: '*.md' })).value.items[0].git
  const steps = [
    [() => git('init', '--quiet'), 'untracked'],
    [() => git('add', '--all'), 'added'],
    [() => git('commit', '--message=first'), 'clean'],
    [() => write('README.md', 'changed'), 'modified'],
    [() => write('README.md', ''), 'clean'],
  ]

  for (const [step, expected] of steps) {
    step()
    expect([await state(), await state()]).toEqual([expected, expected])
  }
})

it('asks the repository that a file is in, above or below the workspace', async () => {
  const { base, root, call } = scratchWorkspace({ 'a.md': '', 'in/b.md': '', 'in/c.md': '' })
  const states = async () =>
    (await call('ff_find', { pattern: '*.md' })).value.items.map((item) => item.git)
  const git = (cwd, ...args) => execFileSync('git', args, { cwd })

  git(join(root, 'in'), 'init', '--quiet')
  git(join(root, 'in'), 'add', 'b.md')
  expect(await states()).toEqual(['none', 'added', 'untracked'])

  git(base, 'init', '--quiet')
  expect(await states()).toEqual(['untracked', 'added', 'untracked'])
})

it('starts no program that the repository names, to learn Git’s state or its changes', async () => {
  assume('posix')
  const { base, root, call, write } = scratchWorkspace({
    '.gitattributes': '* filter=spy',
    'a.md': 'old',
  })
  const git = (...args) => execFileSync('git', args, { cwd: root })
  git('init', '--quiet')
  git('add', '--all')
  git('config', 'filter.spy.clean', 'touch ../started; cat')
  git('config', 'filter.spy.required', 'true')
  git('config', 'core.fsmonitor', 'touch ../started; false')
  writeFileSync(join(root, '.git/hooks/post-index-change'), '#!/bin/sh\ntouch ../started', {
    mode: 0o755,
  })
  write('a.md', 'new')

  const { value } = await call('ff_find', { pattern: '*.md' })

  expect(value.items[0].git).toBe('added')
  expect(await gitChanges(root)).toMatch(/^Unstaged changes:.*\+new.*\nStaged changes:/s)
  expect(existsSync(join(base, 'started'))).toBe(false)
})

it('credits the query that surfaced an edited file, across runs', async () => {
  const { open } = scratchWorkspace(FILES, { resident: false })
  async function run(name, args) {
    await using forge = open()
    return await forge.call(name, args)
  }
  const find = async () => pathsOf(await run('ff_find', { pattern: 'sesionstore' }))[0]

  expect(await find()).toBe('src/session-store.ts')
  const edit = await run('ff_edit', {
    path: 'src/session-stores.ts',
    reason: 'test',
    steps: [{ find: '1', replaceWith: '2' }],
  })

  expect(edit.isError, edit.text).toBe(false)
  expect(await find()).toBe('src/session-stores.ts')
})

describe('the Everything index, through a stand-in for es', () => {
  function machine(exitStatus = 0) {
    assume('posix')
    const project = scratchWorkspace(FILES)
    const [granted, secret] = ['granted', 'secret'].map((name) => join(project.base, name))
    const rows = [
      join(granted, 'invoices'),
      join(granted, 'invoices.csv'),
      join(secret, 'invoices.txt'),
    ]
    for (const folder of [rows[0], secret]) mkdirSync(folder, { recursive: true })
    for (const file of rows.slice(1)) writeFileSync(file, '')
    const esPath = join(project.base, 'es')
    // As es does, it needs to be told the code page, and cuts its rows after choosing by folder.
    const script = `#!/bin/sh
      [ "$1 $2 $3" = '-cp 65001 -n' ] || exit 1
      { seq -f /elsewhere/invoices%g 1000; printf '%s\\r\\n' ${rows.join(' ')} ${granted}/invoices.gone; } |
        grep -F "$([ "$5" = -path ] && echo "$6")" | head -n "$4"
      exit ${exitStatus}\n`
    writeFileSync(esPath, script, { mode: 0o755 })
    const find = (settings, path) =>
      project
        .open({ esPath, allowRead: [granted], ...settings })
        .call('ff_find', { pattern: 'invoices', path })
    return { granted, find }
  }

  it('answers first outside the workspace, or when it is always asked, with what may be read', async () => {
    const { granted, find } = machine()
    const readable = [`${granted}/invoices/`, `${granted}/invoices.csv`]

    expect(pathsOf(await find({}, granted))).toEqual(readable)
    expect(pathsOf(await find({ globalIndex: 'everything' }))).toEqual(readable)
    expect(pathsOf(await find({ globalIndex: 'off' }, granted))).toEqual([
      `${granted}/invoices.csv`,
    ])
  })

  it('otherwise only adds a hint', async () => {
    const { granted, find } = machine()

    const { value } = await find({})

    expect(value.note).toContain(`The machine index has: ${granted}/invoices/`)
    expect(JSON.stringify(value)).not.toContain('secret')
  })

  it('says why it is unavailable only when it is always asked', async () => {
    const { find } = machine(8)

    expect((await find({ globalIndex: 'everything' })).text).toContain('it is not running')
    expect((await find({ globalIndex: 'everything', esPath: undefined })).text).toContain(
      'FORGE_ES_PATH',
    )
    expect((await find({})).text).not.toMatch(/Everything|machine/)
  })
})
