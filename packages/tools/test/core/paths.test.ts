import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resolveForRead, resolveForWrite } from '@forge/workspace'
import { expect, it } from 'vitest'
import { readSettings } from '../../src/index.ts'
import { scratchWorkspace } from '../support.ts'

function linkedWorkspace() {
  const scratch = scratchWorkspace({ 'src/a.ts': '', '.git/config': '', '..notes': '' })
  const outside = join(scratch.base, 'workspace-other')
  mkdirSync(outside)
  writeFileSync(join(outside, 'secret'), '')
  symlinkSync(outside, join(scratch.root, 'folder-link'))
  symlinkSync(join(outside, 'secret'), join(scratch.root, 'file-link'))
  symlinkSync(join(outside, 'missing'), join(scratch.root, 'dangling'))
  symlinkSync('.git', join(scratch.root, 'git-link'))
  symlinkSync(scratch.root, join(scratch.base, 'alias'))
  return { ...scratch, outside, context: scratch.forge.context() }
}

it.each([
  '..',
  '../workspace-other/secret',
  'folder-link/secret',
  'folder-link/new/file',
  'file-link',
  'dangling',
])('neither reads nor writes %s', (path) => {
  const { context } = linkedWorkspace()
  expect(() => resolveForRead(context, path)).toThrow(/outside the workspace.*--allow-read/)
  expect(() => resolveForWrite(context, path)).toThrow(/outside the workspace/)
})

it.each([
  '.git/config',
  '.GIT/config',
  'sub/.git',
  'GIT~1/config',
  '.git./config',
  'git-link/config',
])('does not write %s', (path) => {
  expect(() => resolveForWrite(linkedWorkspace().context, path)).toThrow(/is in \.git/)
})

it('gives a relative path for every spelling of one inside', () => {
  const { context, root, base } = linkedWorkspace()
  const spellings = [
    './src/../src/a.ts',
    join(root, 'src', 'a.ts'),
    join(base, 'alias', 'src', 'a.ts'),
  ]
  for (const path of spellings) expect(resolveForWrite(context, path).file).toBe('src/a.ts')
  for (const path of ['..notes', '.github/new.yml'])
    expect(resolveForWrite(context, path).file).toBe(path)
})

it('reads a granted folder, and still does not write there', () => {
  const { open, outside } = linkedWorkspace()
  const context = open({ allowRead: [outside] }).context()
  expect(resolveForRead(context, join(outside, 'secret')).inside).toBe(false)
  expect(() => resolveForWrite(context, join(outside, 'secret'))).toThrow(/outside the workspace/)
})

it('reads settings from the first prefix that is set, and names a bad value', () => {
  const environment = { DSH_FORGE_INDEXER: 'OFF', FORGE_INDEXER: '1', FORGE_AST_WORKERS: '0' }
  expect(readSettings(environment, {}, ['DSH_FORGE_', 'FORGE_'])).toMatchObject({
    searchNative: false,
    parseNative: false,
    astWorkers: 0,
  })
  expect(readSettings(environment).searchNative).toBe(true)
  expect(() => readSettings({ FORGE_GLOBAL_INDEX: 'all' })).toThrow(
    /FORGE_GLOBAL_INDEX.*auto, everything, off/,
  )
})
