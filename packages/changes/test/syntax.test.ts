import { createParser } from '@forge/symbols'
import { afterAll, expect, it } from 'vitest'
import { syntaxChange } from '../src/index.ts'

const parser = createParser({ workers: 1 })
afterAll(() => parser.close())

/** Valid, but only to one who knows the macro. */
const before =
  'int f(void) {\n  CHECK(a, return 1;);\n  return 0;\n}\nint g(void) {\n  return h(a, b);\n}\n'
const edit = (find, replacement) =>
  syntaxChange(parser, 'a.c', { before, after: before.replace(find, replacement) })

it('says nothing of an unread line that an edit leaves alone', async () => {
  expect(await edit('h(a, b)', 'h(b, a)')).toEqual({ added: [], kept: [], wasBroken: false })
})

it('reports a new error beside it', async () => {
  const { added, wasBroken } = await edit('h(a, b)', 'h(a, b')

  expect(added.map(({ line, unsure }) => [line, unsure])).toEqual([[6, undefined]])
  expect(wasBroken).toBe(false)
})

it('reports a line that ceases to parse, though nothing proves it wrong', async () => {
  expect((await edit('h(a, b)', 'h(a b)')).added).toMatchObject([{ line: 6, unsure: true }])
})

it('cannot tell of a new file with such a line', async () => {
  expect(await syntaxChange(parser, 'a.c', { before: '', after: before })).toMatchObject({
    added: [],
    unchecked: 'could not tell whether a.c:2 is valid',
  })
})
