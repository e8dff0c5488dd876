import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const OVERLOADED = [
  {
    path: 'a.ts',
    head: 'const a = 1\n',
    signatures:
      '/** One. */\nexport function f(a: 1): 1\n// Loose.\n\n/** Two. */\nexport function f(a: 2): 2;\n',
    body: 'export function f(a) {\n  return a\n}\n',
    tail: 'const z = 1\n',
  },
  {
    path: 'method.ts',
    head: 'class A {\n',
    signatures: '  f(a: 1): 1\n  f(a: 2): 2\n',
    body: '  @log\n  f(a) {\n    return a\n  }\n',
    tail: '  z = 1\n}\n',
  },
  {
    path: 'a.py',
    head: 'a = 1\n',
    signatures: '@overload\ndef f(a: 1): ...\n\n@typing.overload\n@log\ndef f(a: 2): ...\n',
    body: 'def f(a):\n    return a\n',
    tail: 'z = 1\n',
  },
]

describe.each(OVERLOADED)('overloads in $path', ({ path, head, signatures, body, tail }) => {
  const group = signatures + body
  const before = head + group + tail
  const newBody = body.replace('return a', 'return 0')
  const newGroup = signatures.replaceAll('2', '3') + newBody
  const renamed = body.replace('f(', 'g(')
  const other = renamed.replace('  @log\n', '')

  it('are read together', async () => {
    const { call } = scratchWorkspace({ [path]: before })
    expect((await call('ff_read', { files: [`${path}#f`] })).text).toContain(group.trimEnd())
  })

  it.each([
    ['delete', undefined, ''],
    ['insert_before', other, other + group],
    ['insert_after', other, group + other],
    ['replace', newBody, signatures + newBody],
    ['replace', newGroup, newGroup],
    ['replace', newGroup.replaceAll(' f(', ' g('), newGroup.replaceAll(' f(', ' g(')],
  ])('%s with %j', async (edit, content, after) => {
    const { call, read } = scratchWorkspace({ [path]: before })
    await call('ff_edit', { path, sourceSymbol: 'f', edit, content, reason: 'test' })
    expect(read(path)).toBe(head + after + tail)
  })

  it('are not parted from the implementation', async () => {
    const { refusal } = scratchWorkspace({ [path]: before })
    const args = { path, sourceSymbol: 'f', edit: 'replace', content: other + body, reason: 'test' }
    expect((await refusal('ff_edit', args)).text).toContain('overload signatures')
  })

  it.each(['move_code', 'copy_code'])('travel together in %s', async (action) => {
    const destination = `to-${path}`
    const { call, read } = scratchWorkspace({ [path]: before, [destination]: head + tail })
    const args = { action, path, sourceSymbol: 'f', destination, beforeSymbol: 'z' }
    await call('ff_file', { ...args, reason: 'test' })
    expect(read(destination)).toContain(group)
    expect(read(destination).replace(/\n+/g, '\n')).toBe(before.replace(/\n+/g, '\n'))
    expect(read(path)).toBe(action === 'move_code' ? head + tail : before)
  })
})

it.each([
  ['a.ts', 'class A {\n  get f() { return 1 }\n  set f(a) {}\n}\n'],
  ['a.py', 'class A:\n  @property\n  def f(s): ...\n  @f.setter\n  def f(s, a): ...\n'],
  ['a.py', '@overload\ndef f(a: 1): ...\nrun()\ndef f(a): ...\n'],
  ['a.py', 'if A:\n  x = 1\n  @overload\n  def f(a: 1): ...\ndef f(a): ...\n'],
])('deletes no half of f in %s %j', async (path, text) => {
  const { refusal } = scratchWorkspace({ [path]: text })
  const args = { path, sourceSymbol: 'f', edit: 'delete', reason: 'test' }
  expect((await refusal('ff_edit', args)).code).toBe('AMBIGUOUS_SYMBOL')
})

describe.each([
  ['const', '= 1'],
  ['var', '= 1'],
  ['type', '= int'],
])('a Go %s group', (keyword, rest) => {
  const file = (members) => `package a\n\n${keyword} (\n${members})\n\n${keyword} C ${rest}\n`
  const before = file(`\tA ${rest}\n\tB ${rest}\n`)
  const move = { action: 'move_code', path: 'a.go', destination: 'a.go', reason: 'test' }

  it.each([
    { sourceSymbol: 'A', afterSymbol: 'C' },
    { sourceSymbol: 'A', action: 'copy_code', destination: 'b.go', after: 1 },
    { fromLines: '4', afterSymbol: 'C' },
    { sourceSymbol: 'C', afterSymbol: 'A' },
  ])('refuses a transfer across its edge: %j', async (args) => {
    const { refusal, read } = scratchWorkspace({ 'a.go': before, 'b.go': 'package a\n' })
    expect((await refusal('ff_file', { ...move, ...args })).code).toBe('SYNTAX_ERROR')
    expect(read('a.go')).toBe(before)
  })

  it('lets a member move inside it', async () => {
    const { call, read } = scratchWorkspace({ 'a.go': before })
    await call('ff_file', { ...move, sourceSymbol: 'A', afterSymbol: 'B' })
    expect(read('a.go')).toBe(file(`\tB ${rest}\n\tA ${rest}\n`))
  })
})
