// A moved declaration must still be there when its users load, and do what it did then.
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

describe('a target that loads a user', () => {
  const python = (main) => ({
    'p/__init__.py': '',
    'p/util.py': 'def esc(s): return s\n',
    'p/render.py': 'from .util import esc\ndef render(s): return esc(s)\n',
    'p/between.py': 'from .render import render\n',
    'p/main.py': main,
  })
  const move = { symbol: 'p/util.py#esc', to: 'p/main.py' }

  it.each(['from .render import render\n', 'from .between import render\n'])(
    'is refused in Python: %j',
    async (main) => {
      expect((await project(python(main)).refuses('move', move)).code).toBe('CYCLE')
    },
  )

  it.each([
    'def run():\n    from .render import render\n',
    'from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import os\n    from .render import render\n',
  ])('goes if that is not while it loads: %j', async (main) => {
    expect((await project(python(main)).run('move', move)).text).toContain('Moved')
  })

  const modules = (render) => ({
    'util.mjs': 'export const K = 1\n',
    'render.mjs': `import { K } from './util.mjs'\n${render}\n`,
    'main.mjs': "import { X } from './render.mjs'\nconsole.log(X)\n",
  })
  const toMain = { symbol: 'util.mjs#K', to: 'main.mjs' }

  it('is refused if a module would read the value before it is set', async () => {
    const { text } = await project(modules('export const X = K + 1')).refuses('move', toMain)
    expect(text).toMatch(/read before it is set.*render\.mjs:2/s)
  })

  it('is told of if the module reads it later', async () => {
    const { text } = await project(modules('export const X = () => K')).run('move', toMain)
    expect(text).toContain('This makes an import cycle between main.mjs and render.mjs.')
  })

  it('is refused if the target loads the old file through another', async () => {
    const files = {
      'a.py': 'def f(): pass\ndef g(): f()\n',
      'b.py': 'from a import g\n',
      'c.py': 'from b import g\n',
    }
    const failure = await project(files).refuses('move', { symbol: 'a.py#f', to: 'c.py' })
    expect(failure.code).toBe('CYCLE')
  })
})

describe('Python', () => {
  const counter = 'N = 0\n\n\ndef bump():\n    global N\n    N += 1\n'

  it('takes along what a function declares global', async () => {
    const space = project({ 'm.py': counter, 'main.py': 'from m import bump\nbump()\n' })
    await space.changes(
      'move',
      { symbol: 'm.py#bump', to: 'n.py' },
      { 'm.py': '', 'n.py': counter, 'main.py': 'from n import bump\nbump()\n' },
    )
  })

  it('asks before it parts a reader from such a variable', async () => {
    const space = project({ 'm.py': `${counter}\n\ndef show():\n    return N\n` })
    const { text } = await space.run('move', { symbol: 'm.py#show', to: 'n.py' })
    expect(text).toMatch(/take .*bump.* along/)
  })

  it('says that a decorator no longer runs with the old file', async () => {
    const space = project({ 'm.py': 'from lib import route\n\n\n@route\ndef page(): pass\n' })
    const { text } = await space.run('move', { symbol: 'm.py#page', to: 'n.py' })
    expect(text).toContain('Not proved: @route now runs only once n.py is loaded.')
  })

  it('takes an import along to a file that imports from that module', async () => {
    const space = project({ 'm.py': 'import os\nSEP = os.sep\n', 'n.py': 'from os import path\n' })
    await space.run('move', { symbol: 'm.py#SEP', to: 'n.py' })
    expect(space.tree()['n.py']).toMatch(/^import os$.*^SEP = os\.sep$/ms)
  })

  it('mends a user that spells the whole module', async () => {
    const space = project({
      'p/__init__.py': '',
      'p/c.py': 'def a(): pass\ndef b(): pass\n',
      'main.py': 'import p.c\np.c.a()\n',
    })
    await space.run('move', { symbol: 'p/c.py#a', to: 'p/d.py' })
    expect(space.tree()['main.py']).toBe('from p.d import a\na()\n')
  })
})

describe('a Go directive', () => {
  const files = {
    'go.mod': 'module shop\n',
    'd.txt': 'text',
    'a.go': 'package shop\n\nimport _ "embed"\n\n//go:embed d.txt\nvar Data string\n',
  }

  it('takes its import along', async () => {
    const space = project(files)
    await space.run('move', { symbol: 'a.go#Data', to: 'b.go' })
    expect(space.tree()['b.go']).toBe(files['a.go'])
  })

  it('stays in its package', async () => {
    const { text } = await project(files).refuses('move', { symbol: 'a.go#Data', to: 'sub/b.go' })
    expect(text).toContain('go:embed')
  })
})
