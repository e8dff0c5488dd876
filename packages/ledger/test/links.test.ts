import fs from 'node:fs'
import { dirname } from 'node:path'
import { expect, it } from 'vitest'
import { scratchLedger } from './support.ts'

function scratchWithLinks(files, links) {
  const space = scratchLedger(files)
  const link = (file, target) => {
    fs.mkdirSync(dirname(space.path(file)), { recursive: true })
    fs.rmSync(space.path(file), { force: true, recursive: true })
    fs.symlinkSync(target, space.path(file))
  }
  for (const [file, target] of Object.entries(links)) link(file, target)
  return { ...space, link, target: (file) => fs.readlinkSync(space.path(file)) }
}

it('brings back the links of a deleted folder, wherever they point', async () => {
  const links = {
    'src/file': 'deep/a',
    'src/deep/folder': '..',
    'src/outside': '../../elsewhere',
    'src/only-links/dangling': 'nowhere',
  }
  const space = scratchWithLinks({ 'src/deep/a': 'a' }, links)
  await space.checkpoint()
  fs.rmSync(space.path('src'), { recursive: true })
  expect((await space.checkpoint()).deleted).toBe(5)

  await space.undo({ latest: true })

  expect(Object.keys(links).map(space.target)).toEqual(Object.values(links))
  expect((await space.checkpoint()).status).toBe('unchanged')
  await space.undo({ latest: true })
  expect(fs.readdirSync(space.root)).toEqual([])
})

it.each([{ batch: 1 }, { throughBatch: 0 }])(
  'undoes links that were made, moved or replaced, and never writes through one (%j)',
  async (selection) => {
    const files = { a: 'a', b: 'b', wasFile: 'file' }
    const space = scratchWithLinks(files, { moved: 'a', wasLink: 'a' })
    await space.checkpoint()
    for (const file of ['made', 'moved', 'wasFile']) space.link(file, 'b')
    fs.rmSync(space.path('wasLink'))
    space.write('wasLink', 'a')
    expect(await space.checkpoint()).toMatchObject({ created: 1, changed: 3 })

    await space.undo(selection, space.ledger.planRollback(selection))

    expect(space.tree()).toEqual(files)
    expect([space.target('moved'), space.target('wasLink')]).toEqual(['a', 'a'])
    expect(space.read('made')).toBeNull()
  },
)

it('brings back a folder that a link has replaced, and never writes through the link', async () => {
  const files = { 'lib/a': 'a', 'lib/deep/b': 'b' }
  const shared = { 'shared/a': 'theirs', 'shared/deep/b': 'b' }
  const space = scratchWithLinks({ ...files, ...shared }, {})
  const batch = await space.command(() => space.link('lib', 'shared'))

  expect((await space.undo({ batch })).partly).toBeUndefined()
  expect(space.tree()).toEqual({ ...files, ...shared })
  expect((await space.checkpoint()).status).toBe('unchanged')

  expect((await space.undo({ latest: true })).partly).toBeUndefined()
  expect([space.target('lib'), space.read('shared/a')]).toEqual(['shared', 'theirs'])
  expect((await space.checkpoint()).status).toBe('unchanged')
})

it('leaves a link alone that has been moved again since', async () => {
  const space = scratchWithLinks({}, { link: 'a' })
  await space.checkpoint()
  space.link('link', 'b')
  await space.checkpoint()
  space.link('link', 'c')
  expect((await space.undo({ batch: 1 })).status).toBe('conflict')
  expect(space.target('link')).toBe('c')
})

it('names an unrecorded link as the cause of a refusal, even one that leads outside', async () => {
  const space = scratchWithLinks({}, {})
  await space.edit({ a: 'a' })
  space.link('a', space.base)
  await expect(space.undo({ batch: 1 })).rejects.toMatchObject({ code: 'SYMBOLIC_LINK' })
})
