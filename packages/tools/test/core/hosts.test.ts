import { expect, it } from 'vitest'
import { describeTools, readSettings } from '../../src/index.ts'
import { scratchWorkspace } from '../support.ts'

it.each([
  [{ path: 'a.txt' }, 'one'],
  [{ file_path: 'a.txt', wait_for_previous: true }, 'one'],
  [{ paths: ['a.txt'] }, 'two'],
  [{ path: 'a.txt', startLine: 2, endLine: 2 }, /^(?!.*one).*two/s],
])('reads %j, which has one meaning', async (args, shown) => {
  const { call } = scratchWorkspace({ 'a.txt': 'one\ntwo\n' })
  expect((await call('ff_read', args)).text).toMatch(shown)
})

it('edits under the names of a host’s own tool, but not with two values for one name', async () => {
  const { call, refusal, read } = scratchWorkspace({ 'a.txt': 'a a\n' })
  const edit = { filePath: 'a.txt', old_string: 'a', new_string: 'b', replace_all: true }
  const { text } = await refusal('ff_edit', { ...edit, reason: 'r', path: 'b.txt' })
  expect(text).toContain('does not take "filePath"')
  await call('ff_edit', { ...edit, reason: 'r' })
  expect(read('a.txt')).toBe('b b\n')
})

it.each([true, false])('keeps to OpenAI’s and Gemini’s rules (ff_read: %s)', (readTool) => {
  const check = (schema, at) => {
    if (schema.anyOf) {
      // Gemini takes nothing beside a union.
      expect(Object.keys(schema), at).toEqual(['anyOf'])
      for (const option of schema.anyOf) check(option, at)
      return
    }
    const { type, description: _, properties, required = [], items, enum: values, ...rest } = schema
    expect(rest, at).toEqual({})
    expect(['object', 'array', 'string', 'integer', 'number', 'boolean'], at).toContain(type)
    if (values) expect(type, at).toBe('string')
    if (type === 'array') check(items, `${at}[]`)
    if (type !== 'object') return
    expect(Object.keys(properties), at).not.toEqual([])
    expect(Object.keys(properties), at).toEqual(expect.arrayContaining(required))
    for (const [name, inner] of Object.entries(properties)) check(inner, `${at}.${name}`)
  }
  for (const tool of describeTools(readSettings({}, { readTool, allowEval: true }))) {
    expect(tool.inputSchema.type).toBe('object')
    check(tool.inputSchema, tool.name)
  }
})
