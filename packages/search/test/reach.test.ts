import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { MODES, scratch } from './support.ts'

const init = (cwd) => execFileSync('git', ['init', '--quiet'], { cwd })

async function expectFiles(search, files, scope = {}) {
  const texts = (paths) => paths.filter((path) => !path.endsWith('.gitignore'))
  expect(texts((await search.list(scope)).paths)).toEqual(files)
  expect((await search.filesContaining('needle', scope)).paths).toEqual(files)
  const { matches } = await search.find('notes', scope)
  expect(texts(matches.map((match) => match.path)).sort()).toEqual(files)
}

describe.each(Object.entries(MODES))('Git’s ignore files (%s)', (_, mode) => {
  it('do not reach into a repository from above', async () => {
    const { base, root, open } = scratch({
      '.gitignore': '*.log\n',
      'src/notes.txt': 'needle\n',
      'src/notes.log': 'needle\n',
    })
    writeFileSync(join(base, '.gitignore'), '*\n')
    init(root)
    const search = await open(mode)

    await expectFiles(search, ['src/notes.txt'])
    await expectFiles(search, ['src/notes.txt'], { path: 'src' })
    expect((await search.fuzzyGrep('neddle')).hits).toMatchObject([{ file: 'src/notes.txt' }])
  })

  it.each([true, false])('stop at a nested repository (inside another: %s)', async (isNested) => {
    const { root, at, open } = scratch({
      '.gitignore': '*.log\nhidden/\n',
      'notes.log': 'needle\n',
      'notes.txt': 'needle\n',
      'in/[ner]/.gitignore': '*.tmp\n',
      'in/[ner]/src/notes.log': 'needle\n',
      'in/[ner]/src/notes.tmp': 'needle\n',
      'hidden/notes.txt': 'needle\n',
    })
    if (isNested) init(root)
    init(at('hidden'))
    const search = await open(mode)
    await expectFiles(search, ['notes.txt'])

    init(at('in/[ner]'))

    await expectFiles(search, ['in/[ner]/src/notes.log', 'notes.txt'])
    await expectFiles(search, ['in/[ner]/src/notes.log'], { path: 'in' })
  })

  it.each([true, false])(
    'do not hide a folder by a * at home (a repository: %s)',
    async (isOne) => {
      const { base, open } = scratch({
        '.gitignore': '*.log\n',
        'src/notes.txt': 'needle\n',
        'src/notes.log': 'needle\n',
      })
      writeFileSync(join(base, '.gitignore'), '# dotfiles\r\n*\r\n!.profile\r\n')
      if (isOne) init(base)
      for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, base)
      onTestFinished(() => void vi.unstubAllEnvs())
      const search = await open(mode)

      await expectFiles(search, ['src/notes.txt'])
      await expectFiles(search, ['src/notes.txt'], { path: 'src' })
    },
  )
})
