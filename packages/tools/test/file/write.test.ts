import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const reason = 'test'

describe('whole files', () => {
  it('creates the bytes as given, with their folders, and overwrites only on request', async () => {
    const { call, refusal, read } = scratchWorkspace()
    const create = { action: 'create', path: 'x/y/a.txt', reason }
    const { value } = await call('ff_file', { ...create, content: '\ufeffa\r\nb' })
    expect(value).toMatchObject({ batch: 1, files: ['x/y/a.txt'], audit: { status: 'not_run' } })
    expect((await refusal('ff_file', { ...create, content: '' })).text).toContain('overwrite')
    expect(read('x/y/a.txt')).toBe('\ufeffa\r\nb')
    await call('ff_file', { ...create, content: '', overwrite: true })
    expect(read('x/y/a.txt')).toBe('')
  })

  it('moves as one batch that keeps the mode and rolls back', async () => {
    const { call, root, bytes } = scratchWorkspace({ a: Buffer.from([0, 255]) })
    chmodSync(join(root, 'a'), 0o755)
    const { mode } = statSync(join(root, 'a'))
    const { value } = await call('ff_file', { action: 'move', path: 'a', destination: 'b', reason })
    expect([value.files, statSync(join(root, 'b')).mode]).toEqual([['a', 'b'], mode])
    await call('ff_rollback', { batch: value.batch, dryRun: false, reason })
    expect([readdirSync(root), bytes('a')]).toEqual([['a'], Buffer.from([0, 255])])
  })

  it('removes', async () => {
    const { call, root } = scratchWorkspace({ a: 'a' })
    await call('ff_file', { action: 'remove', path: 'a', reason })
    expect(existsSync(join(root, 'a'))).toBe(false)
  })

  it.each([
    ['SYMBOLIC_LINK', { action: 'remove', path: 'link' }],
    ['SYMBOLIC_LINK', { action: 'create', path: 'link', content: '', overwrite: true }],
    ['NOT_A_FILE', { action: 'remove', path: 'dir' }],
    ['EEXIST', { action: 'move', path: 'a', destination: 'dir/b' }],
    ['BAD_ARGUMENTS', { action: 'move', path: 'a', destination: './a', overwrite: true }],
    ['BAD_ARGUMENTS', { action: 'remove', path: 'a', destination: 'b' }],
    ['GIT_FOLDER', { action: 'create', path: '.git/config', content: '' }],
    ['OUTSIDE_WORKSPACE', { action: 'move', path: 'a', destination: '../a' }],
  ])('refuses with %s: %j', async (code, args) => {
    const { refusal, root, read } = scratchWorkspace({ a: 'a', 'dir/b': 'b' })
    symlinkSync('a', join(root, 'link'))
    expect((await refusal('ff_file', { ...args, reason })).code).toBe(code)
    expect([readdirSync(root).sort(), read('a'), read('dir/b')]).toEqual([
      ['a', 'dir', 'link'],
      'a',
      'b',
    ])
  })
})

describe('code transfer', () => {
  const FROM = 'class A:\n    # Adds.\n    def add(self):\n        return 1\n    n = 1\n'
  const TO = '\ufeff# Old.\r\ndef old():\r\n    pass\r\n'
  const transfer = (action, more) => ({
    action,
    path: 'a.py',
    destination: 'b.py',
    reason,
    ...more,
  })

  it('moves a symbol with its comment, aligned and in the line ends of its new file', async () => {
    const { call, read } = scratchWorkspace({ 'a.py': FROM, 'b.py': TO })
    const { value } = await call(
      'ff_file',
      transfer('move_code', { sourceSymbol: 'A.add', beforeSymbol: 'old', after: 0 }),
    )
    expect(read('a.py')).toBe('class A:\n    n = 1\n')
    expect(read('b.py')).toBe(
      `\ufeff# Adds.\r\ndef add(self):\r\n    return 1\r\n\r\n\r\n${TO.slice(1)}`,
    )
    expect(value).toMatchObject({ batch: 1, note: expect.stringContaining('indentation') })
  })

  it.each(['L3-4', 'L3-L4', '3-4'])('copies lines %s into a new file', async (fromLines) => {
    const { call, read } = scratchWorkspace({ 'a.py': FROM })
    await call('ff_file', transfer('copy_code', { fromLines, after: 0 }))
    expect([read('a.py'), read('b.py')]).toEqual([FROM, 'def add(self):\n    return 1\n'])
  })

  it.each([
    ['inside an empty class', 'class B {\n}\n', { after: 1 }, 'class B {\n  f() {}\n}\n'],
    [
      'before a closing brace',
      'class B {\n    n = 1\n}\n',
      { before: 3 },
      'class B {\n    n = 1\n    f() {}\n}\n',
    ],
    [
      'as it is',
      'class B {\n    n = 1\n}\n',
      { afterSymbol: 'n', indent: 'none' },
      'class B {\n    n = 1\n  f() {}\n}\n',
    ],
  ])('places a method %s', async (_, before, anchor, after) => {
    const { call, read } = scratchWorkspace({ 'a.js': 'class A {\n  f() {}\n}\n', 'b.js': before })
    await call('ff_file', {
      action: 'copy_code',
      path: 'a.js',
      sourceSymbol: 'f',
      destination: 'b.js',
      reason,
      ...anchor,
    })
    expect(read('b.js')).toBe(after)
  })

  it('puts a function after the end of a Python file, not inside its last one', async () => {
    const { call, read } = scratchWorkspace({
      'a.py': 'def new():\n    pass\n',
      'b.py': 'def old():\n    return 1\n',
    })
    await call('ff_file', transfer('copy_code', { sourceSymbol: 'new', after: 2 }))
    expect(read('b.py')).toBe('def old():\n    return 1\ndef new():\n    pass\n')
  })

  it('moves within one file, by its lines as they were', async () => {
    const { call, read } = scratchWorkspace({ 'a.txt': 'a\nb\nc\nd' })
    await call('ff_file', {
      action: 'move_code',
      path: 'a.txt',
      destination: 'a.txt',
      fromLines: '1-2',
      after: 4,
      reason,
    })
    expect(read('a.txt')).toBe('c\nd\na\nb')
  })

  it.each([
    ['SYNTAX_ERROR', { fromLines: '1', after: 3 }],
    ['BAD_ARGUMENTS', { fromLines: '2-4', destination: 'a.py', after: 3 }],
    ['BAD_ARGUMENTS', { fromLines: '5', after: 1, before: 1 }],
    ['BAD_ARGUMENTS', { fromLines: '5', sourceSymbol: 'A', after: 1 }],
    ['OUT_OF_RANGE', { fromLines: '5', before: 5 }],
    ['OUT_OF_RANGE', { fromLines: '5-6', after: 0 }],
    ['ENOENT', { fromLines: '5', destination: 'c.py', afterSymbol: 'old' }],
  ])('refuses with %s: %j', async (code, args) => {
    const { refusal, read } = scratchWorkspace({ 'a.py': FROM, 'b.py': TO })
    expect((await refusal('ff_file', transfer('move_code', args))).code).toBe(code)
    expect([read('a.py'), read('b.py')]).toEqual([FROM, TO])
  })
})
