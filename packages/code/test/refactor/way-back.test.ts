import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { project } from './support.ts'

const JAVA = {
  'src/a/Cart.java':
    'package a;\r\n\r\npublic class Cart {\r\n  int total() { return 1; }\r\n}\r\n',
  'src/a/Shop.java':
    'package a;\n\nclass Shop {\n  int sum(Cart cart) { return cart.total(); }\n}\n',
}

async function movedJava() {
  const space = project(JAVA)
  const { value } = await space.run('move', { path: 'src/a/Cart.java', to: 'src/b/' })
  await space.run('move', { ticket: value.ticket, choice: 'all' })
  expect(space.tree()['src/b/Cart.java']).toContain('public int total')
  return space
}

describe('the way back', () => {
  it('closes again what a move had to open', async () => {
    const space = await movedJava()
    await space.run('move', { path: 'src/b/Cart.java', to: 'src/a' })
    expect(space.tree()).toEqual(JAVA)
    const again = await space.run('move', { path: 'src/a/Cart.java', to: 'src/b/' })
    expect(again.value.status).toBe('ambiguous')
  })

  it('leaves it open once other code may depend on that', async () => {
    const space = await movedJava()
    const user = 'package b;\n\nclass Till {\n  int sum(Cart cart) { return cart.total(); }\n}\n'
    writeFileSync(join(space.root, 'src/b/Till.java'), user)
    await space.run('move', { path: 'src/b/Cart.java', to: 'src/a' })
    expect(space.tree()['src/a/Cart.java']).toContain('public int total')
    expect(space.tree()['src/b/Till.java']).toContain('import a.Cart;')
  })

  it('takes several steps back, the last first', async () => {
    const files = {
      'a.js':
        'const rate = 2\nexport function tax(n) {\n  return n * rate\n}\nexport const total = 1\n',
      'b.js': "import { total } from './a.js'\nexport const both = { total: total }\n",
      'c.js': "import { tax } from './a.js'\ntax(1)\n",
    }
    const space = project(files, { types: false })
    for (const [action, args] of [
      ['move', { symbol: 'tax', to: 'tax.js' }],
      ['rename', { symbol: 'a.js#total', to: 'sum' }],
      ['move', { path: 'b.js', to: 'lib/b.js' }],
      ['move', { path: 'lib/b.js', to: 'b.js' }],
      ['rename', { symbol: 'sum', to: 'total' }],
      ['move', { symbol: 'tax', to: 'a.js' }],
    ])
      expect((await space.run(action, args)).value.status).toBe('applied')
    expect(space.tree()).toEqual(files)
  })

  it('leaves no empty folder, and lists what has come to name the new path', async () => {
    const space = project({ 'a/c/x.ts': 'export {}\n' })
    await space.run('move', { path: 'a', to: 'lib/b' })
    expect(readdirSync(space.root)).toEqual(['lib'])
    writeFileSync(join(space.root, 'README.md'), 'See lib/b/c/x.ts\n')
    const { text } = await space.run('move', { path: 'lib/b', to: 'a' })
    expect(text).toContain('README.md:1')
    expect(readdirSync(space.root)).toEqual(['README.md', 'a'])
    await space.call('ff_rollback', { latest: true, dryRun: false, reason: 'test' })
    expect(readdirSync(space.root)).toEqual(['README.md', 'lib'])
  })

  it('is planned afresh once a script without imports has changed', async () => {
    const space = project({ 'lib.sh': 'greet() { echo hi; }\ngreet\n' })
    await space.run('rename', { symbol: 'greet', to: 'hello' })
    writeFileSync(join(space.root, 'new.sh'), '. ./lib.sh\nhello\n')
    expect((await space.run('rename', { symbol: 'hello', to: 'greet' })).text).toContain('new.sh')
  })

  it('takes along what has been put into a moved folder', async () => {
    const space = project({ 'a/x.ts': 'export {}\n' })
    await space.run('move', { path: 'a', to: 'b' })
    writeFileSync(join(space.root, 'b/notes.md'), 'new')
    await space.run('move', { path: 'b', to: 'a' })
    expect(space.tree()).toEqual({ 'a/x.ts': 'export {}\n', 'a/notes.md': 'new' })
  })
})
