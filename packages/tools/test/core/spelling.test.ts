// Names that differ only in case or composition, as a model meets them. `scripts/test-on` runs this
// on two file systems that join them.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { scratchWorkspace } from '../support.ts'

const [COMPOSED, DECOMPOSED] = ['caf\u00e9', 'cafe\u0301']
const reason = 'test'
const UNDO = { latest: true, dryRun: false, reason }
const BUTTON = 'export const button = 1\n'

const namesIn = ({ root }, folder = '') => readdirSync(join(root, folder)).sort()
const patchOf = (...lines) => ({
  patch: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'),
  reason,
})

describe.each([
  ['case', 'Button.ts', 'button.ts'],
  ['composition', `${DECOMPOSED}.ts`, `${COMPOSED}.ts`],
])('a change of %s in a name, and its undo', (_, old, now) => {
  it.each([
    ['a move', 'ff_file', { action: 'move', path: old, destination: now, reason }],
    ['a refactoring', 'ff_refactor', { action: 'move', path: old, to: now, reason }],
    [
      'a patch that moves',
      'ff_edit',
      { patch: `diff --git a/${old} b/${now}\nrename from ${old}\nrename to ${now}\n`, reason },
    ],
    [
      'a patch that deletes and adds',
      'ff_edit',
      patchOf(`*** Delete File: ${old}`, `*** Add File: ${now}`, `+${BUTTON.trim()}`),
    ],
  ])('by %s', async (_, tool, args) => {
    const space = scratchWorkspace({ [old]: BUTTON })
    await space.call(tool, args)
    expect([namesIn(space), space.read(now)]).toEqual([[now], BUTTON])
    expect((await space.call('ff_grep', { pattern: 'const' })).text).toContain(now)

    await space.call('ff_rollback', UNDO)
    expect([namesIn(space), space.read(old)]).toEqual([[old], BUTTON])
    expect((await space.call('ff_grep', { pattern: 'const' })).text).toContain(old)
  })
})

it.each([
  ['file', 'Ui/Button.ts', 'Ui/button.ts', 'Ui/button'],
  ['folder', 'Ui', 'ui', 'ui/Button'],
])('mends the imports of a %s whose case changes', async (_, path, to, imported) => {
  const main = (from) => `import { button } from './${from}'\nconsole.log(button)\n`
  const space = scratchWorkspace({ 'Ui/Button.ts': BUTTON, 'main.ts': main('Ui/Button') })
  const [folder, name] = imported.split('/')

  await space.call('ff_refactor', { action: 'move', path, to, reason })
  expect(space.read('main.ts')).toBe(main(imported))
  expect(namesIn(space)).toContain(folder)
  expect(namesIn(space, folder)).toEqual([`${name}.ts`])

  await space.call('ff_rollback', UNDO)
  expect(space.read('main.ts')).toBe(main('Ui/Button'))
  expect([namesIn(space), namesIn(space, 'Ui')]).toEqual([['Ui', 'main.ts'], ['Button.ts']])
})

describe.each([
  ['case', 'Src/Cart.ts', 'sRC/cART.ts'],
  ['composition', `${DECOMPOSED}/${DECOMPOSED}.ts`, `${COMPOSED}/${COMPOSED}.ts`],
])('where %s is joined', (what, onDisk, typed) => {
  const workspace = (files = { [onDisk]: 'let a\nlet b\n' }) => {
    assume(`${what} is joined`)
    return scratchWorkspace(files)
  }
  const [folder, name] = onDisk.split('/')

  it('every tool answers with the name on disk', async () => {
    const space = workspace()
    const edit = await space.call('ff_edit', { path: typed, find: 'a', replaceWith: 'c', reason })
    const answers = [
      edit,
      await space.call('ff_grep', { pattern: 'let', path: typed.split('/')[0] }),
      await space.call('ff_symbols', { path: typed }),
      await space.call('ff_history', { pathContains: typed }),
    ]
    for (const { value } of answers) expect(JSON.stringify(value)).toContain(onDisk)
    expect(namesIn(space, folder)).toEqual([name])
  })

  it('a patch that names one file in two ways keeps both changes', async () => {
    const space = workspace()
    await space.call(
      'ff_edit',
      patchOf(
        ...[`*** Update File: ${onDisk}`, '@@', '-let a', '+let c'],
        ...[`*** Update File: ${typed}`, '@@', '-let b', '+let d'],
      ),
    )
    expect(space.read(onDisk)).toBe('let c\nlet d\n')
  })

  it('a patch’s new files and folders keep their first spelling', async () => {
    const space = workspace({})
    await space.call(
      'ff_edit',
      patchOf(
        ...[`*** Add File: ${onDisk}`, '+let a'],
        ...[`*** Update File: ${typed}`, '@@', '-let a', '+let b'],
        ...[`*** Add File: ${typed.split('/')[0]}/z.ts`, '+let z'],
      ),
    )
    expect([namesIn(space), namesIn(space, folder)]).toEqual([[folder], [name, 'z.ts']])
    expect(space.read(onDisk)).toBe('let b\n')
  })

  it('a new file does not replace one of another spelling', async () => {
    const space = workspace()
    const { code } = await space.refusal('ff_file', {
      action: 'create',
      path: typed,
      content: '',
      reason,
    })
    expect([code, space.read(onDisk)]).toEqual(['EEXIST', 'let a\nlet b\n'])
  })
})

it('keeps apart the names that the file system does', async () => {
  assume('case is kept apart')
  const space = scratchWorkspace()
  await space.call('ff_edit', patchOf('*** Add File: a', '+1', '*** Add File: A', '+2'))
  expect([space.read('a'), space.read('A')]).toEqual(['1\n', '2\n'])
})

it('finds a decomposed name by what a keyboard types', async () => {
  const space = scratchWorkspace({ [`${DECOMPOSED}.ts`]: 'text', 'cafe.ts': 'text' })
  const find = async (pattern) =>
    (await space.call('ff_find', { pattern })).value.items.map(({ path }) => path)

  expect(await find(`${COMPOSED}*`)).toEqual([`${DECOMPOSED}.ts`])
  expect(await find(`${COMPOSED}.ts`)).toContain(`${DECOMPOSED}.ts`)
  const { text } = await space.call('ff_grep', { pattern: 'text', path: `${COMPOSED}.*` })
  expect(text).toContain(DECOMPOSED)
})
