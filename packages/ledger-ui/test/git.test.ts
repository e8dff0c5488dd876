import { existsSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { treeOf } from '../src/react/folders.ts'
import { scratchRoutes } from './support.ts'

const GIT = '/forge-git'

async function committed(files, folder = '') {
  const routes = await scratchRoutes(files, folder)
  routes.git('init', '--initial-branch=main')
  routes.git('add', '.')
  routes.git('commit', '--message=First')
  return routes
}

it('says when there is no repository, and when there is no commit', async () => {
  const { get, git } = await scratchRoutes()
  expect((await get(GIT)).repo).toEqual({ isRepo: false })
  git('init', '--initial-branch=main')
  expect((await get(GIT)).repo).toMatchObject({ branch: { head: 'main', initial: true }, total: 0 })
})

it('groups the changes, and compares the index with the working copy', async () => {
  const { get, git, write, root } = await committed({
    'a b.txt': '1\n',
    'old.txt': 'same\n',
    'gone.txt': 'x\n',
  })
  git('mv', 'old.txt', '新.txt')
  write('a b.txt', '2\n3\n')
  write('new/big.txt', 'x'.repeat(2 ** 20 + 1))
  write('new/image.bin', '\0')
  rmSync(join(root, 'gone.txt'))

  const { repo } = await get(GIT)
  expect(repo.staged).toMatchObject([
    { path: '新.txt', origPath: 'old.txt', status: 'R', added: 0 },
  ])
  expect(repo.changes).toMatchObject([
    { path: 'a b.txt', status: 'M', added: 2, removed: 1 },
    { path: 'gone.txt', status: 'D' },
    { path: 'new/big.txt', kind: 'untracked' },
    { path: 'new/image.bin' },
  ])
  const diffOf = async (file) => (await get(GIT, { file })).diff
  expect(await diffOf('a b.txt')).toMatchObject({
    before: { text: '1\n' },
    after: { text: '2\n3\n' },
  })
  expect((await diffOf('gone.txt')).after.exists).toBe(false)
  expect(await diffOf('new/big.txt')).toMatchObject({
    before: { exists: false },
    after: { oversized: true, text: '' },
  })
  expect((await diffOf('new/image.bin')).after.binary).toBe(true)
  expect((await diffOf('*.txt')).before.exists).toBe(false)
})

it('lists a conflict, and how far the branch is from its upstream', async () => {
  const { get, git, write } = await committed({ 'a.txt': 'base\n' })
  for (const branch of ['theirs', 'ours']) {
    git('switch', '--track', '--create', branch, 'main')
    write('a.txt', `${branch}\n`)
    git('commit', '--all', `--message=${branch}`)
  }
  expect(() => git('merge', 'theirs')).toThrow()
  expect((await get(GIT)).repo).toMatchObject({
    branch: { upstream: 'main', ahead: 1, behind: 0 },
    conflicts: [{ path: 'a.txt', status: 'U' }],
    total: 1,
  })
  const { before, patch } = (await get(GIT, { file: 'a.txt' })).diff
  expect(before.text).toBe('ours\n')
  expect(patch).toContain('\n ours\n+=======\n+theirs\n')
})

it('compares HEAD with the index for a staged file, under its old name too', async () => {
  const { get, git, write } = await committed({ 'a.txt': '1\n', 'old.txt': 'a\nb\nc\nd\n' })
  write('a.txt', '2\n')
  git('mv', 'old.txt', 'new.txt')
  write('new.txt', 'a\nb\nc\ne\n')
  git('add', '.')
  write('a.txt', '3\n')
  const patchOf = async (file) => (await get(GIT, { file, staged: true })).diff.patch
  expect(await patchOf('a.txt')).toMatch(/\n-1\n\+2\n$/)
  expect(await patchOf('new.txt')).toMatch(/\n c\n-d\n\+e\n$/)
})

it.each([
  ['core.autocrlf', ({ git }) => git('config', 'core.autocrlf', 'true')],
  ['eol=crlf', ({ write }) => write('.gitattributes', '*.txt text eol=crlf\n')],
])('shows one changed line as one under %s', async (_, configure) => {
  const routes = await committed({ 'a.txt': 'a\n\nc\n' })
  configure(routes)
  routes.git('config', 'diff.suppressBlankEmpty', 'true')
  routes.write('a.txt', 'a\r\n\r\nC\r\n')
  expect((await routes.get(GIT, { file: 'a.txt' })).diff.patch).toMatch(/@@\n a\n \n-c\n\+C\n$/)
})

it('shows nothing of an ignored file, of one that was, or of a copy', async () => {
  const secret = 'KEY=a long secret\n'
  const { get, write, ledger, git } = await committed({ '.gitignore': '.env\n*.key\n' })
  write('.env', secret)
  write('a.key', 'another secret\n')
  const shown = async (file) => JSON.stringify(await get(GIT, { file }))
  expect(await shown('.env')).toContain('"sealed":true')
  await ledger.checkpoint()
  write('.gitignore', '.env\n')
  write('copy', secret)
  for (const file of ['.env', 'a.key', 'copy']) expect(await shown(file)).not.toContain('secret')
  git('add', 'a.key')
  expect(await shown('a.key')).toContain('another secret')
})

it('reads nothing outside the repository, or in .git', async () => {
  const { get, root, base } = await committed({ 'a.txt': '' })
  writeFileSync(join(base, 'private.txt'), 'private')
  symlinkSync(base, join(root, 'up'))
  symlinkSync(join(root, '.git'), join(root, 'alias'))
  symlinkSync('../private.txt', join(root, 'link'))
  const outside = ['../private.txt', join(base, 'private.txt'), 'up/private.txt', 'alias/config']
  const spellings = ['x/../.git', '.GIT', 'GIT~1', '.git. ', '.git::$INDEX_ALLOCATION']
  for (const file of [...outside, ...spellings.map((name) => `${name}/config`)]) {
    expect((await get(GIT, { file })).status, file).toBe(400)
  }
  expect((await get(GIT, { file: 'link' })).diff.after.text).toBe('../private.txt')
})

it('shows only the changed files of a repository around the workspace', async () => {
  const { get, write } = await committed({ 'app/a.txt': '', 'b.txt': '', 'c.txt': '' }, '/app')
  write('b.txt', 'changed\n')
  expect((await get(GIT)).repo).toMatchObject({ prefix: 'app/', changes: [{ path: 'b.txt' }] })
  expect((await get(GIT, { file: 'b.txt' })).status).toBe(200)
  expect((await get(GIT, { file: 'c.txt' })).status).toBe(400)
})

it('starts no program that the repository configures', async () => {
  const { get, git, write, root, base } = await committed({ 'a.txt': '1\n', 'b.txt': '1\n' })
  write('.gitattributes', '*.txt filter=a=b diff=shown\n')
  for (const key of [
    'filter.a=b.clean',
    'diff.shown.textconv',
    'diff.external',
    'core.fsmonitor',
  ]) {
    git('config', key, 'touch ../started; cat')
  }
  git('config', 'filter.a=b.required', 'true')
  write('a.txt', '2\n')
  utimesSync(join(root, 'b.txt'), 1, 1)
  expect((await get(GIT)).repo.changes).toMatchObject([
    { path: 'a.txt', added: 1 },
    { kind: 'untracked' },
  ])
  expect((await get(GIT, { file: 'a.txt' })).diff.before.text).toBe('1\n')
  expect(existsSync(join(base, 'started'))).toBe(false)
  git('-c', 'core.fsmonitor=false', 'diff', '--numstat')
  expect(existsSync(join(base, 'started'))).toBe(true)
})

it('joins chains of folders, and sorts alike in every locale', () => {
  const paths = ['b', 'Z/x', 'B', 'ä', 'a/b/c/x', 'a/b/c/d/y', '😀', 'ｚ', 'a']
  const { folders, files } = treeOf(paths.map((path) => ({ path })))
  expect(folders).toMatchObject([
    { name: 'a/b/c', count: 2, folders: [{ name: 'd' }] },
    { name: 'Z' },
  ])
  expect(files.map(({ name }) => name)).toEqual(['a', 'B', 'b', 'ä', 'ｚ', '😀'])
})
