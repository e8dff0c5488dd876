import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const CODE =
  '\ufeffclass A {\r\n  // Saves.\r\n  save() {}\r\n  #id = 1\r\n}\r\nclass B {\r\n  save() {}\r\n}\r\n'

it('reads files, symbols and ranges in order, as LF text', async () => {
  const { call } = scratchWorkspace({
    'a.ts': CODE,
    'n#1:2': 'odd',
    'u.txt': Buffer.from('\ufeffé\r\n', 'utf16le'),
    empty: '',
  })
  const files = [
    'a.ts#A.save',
    'a.ts:7-99',
    { path: 'a.ts', endLine: 1 },
    'a.ts#A.#id',
    'n#1:2',
    'u.txt',
    'empty',
  ]
  const { value, text } = await call('ff_read', { files })
  expect(value.read.items.map((item) => [item.startLine, item.endLine, item.text])).toEqual([
    [2, 3, '  // Saves.\n  save() {}\n'],
    [7, 8, '  save() {}\n}\n'],
    [1, 1, 'class A {\n'],
    [4, 4, '  #id = 1\n'],
    [1, 1, 'odd'],
    [1, 1, 'é\n'],
    [1, 0, ''],
  ])
  expect(text).toContain('== a.ts:2-3 (A.save)\n  // Saves.\n  save() {}\n== a.ts:7-8\n')
})

it('lets a bad selection fail alone', async () => {
  const { call, refusal } = scratchWorkspace({ 'a.ts': CODE, bin: '\0', '../secret': 'no' })
  const files = ['a.ts#save', 'a.ts:9', 'gone.ts', 'bin', '../secret', '.', 'a.ts:1']
  const { items } = (await call('ff_read', { files })).value.read
  const causes = [
    'A.save (lines 3-3), B.save',
    'past the end',
    'does not exist',
    'binary',
    'outside',
    'not a regular file',
  ]
  expect(items.map((item) => item.error)).toEqual([
    ...causes.map((cause) => expect.stringContaining(cause)),
    undefined,
  ])
  expect((await refusal('ff_read', { files: ['a.ts:9'] })).code).toBe('OUT_OF_RANGE')
})

it('reads through ff_file too, and tells the host what it showed', async () => {
  const { call, root, forge, open } = scratchWorkspace({ 'a.txt': 'a\n' })
  const seen = []
  const host = { actor: 'test', observe: async (paths) => seen.push(...paths) }
  await call('ff_file', { action: 'read', files: [{ path: 'a.txt' }, { path: 'gone' }] }, { host })
  expect(seen).toEqual([join(root, 'a.txt')])

  const actions = (each) =>
    each.listTools().find(({ name }) => name === 'ff_file').inputSchema.properties.action.enum
  expect(actions(forge)).not.toContain('read')
  expect(actions(open({ readTool: false }))).toContain('read')
})

it('gives back any range whole, in pages within the budget, across restarts', async () => {
  const { write, open } = scratchWorkspace()
  const forges = [open(), open()]
  const line = fc.tuple(
    fc.constantFrom('a', '𝒳', '"é\\', ''),
    fc.constantFrom(1, 40, 9000),
    fc.constantFrom('\n', '\r\n'),
  )
  const property = fc.asyncProperty(
    fc.array(line, { minLength: 1, maxLength: 20 }),
    fc.nat(19),
    fc.nat(19),
    async (parts, first, count) => {
      const lines = parts.map(([unit, times, end]) => unit.repeat(times) + end)
      write('f', lines.join(''))
      const startLine = (first % lines.length) + 1
      const texts = ['', '']
      let args = { files: [{ path: 'f', startLine, endLine: startLine + count }, 'f:1'] }
      for (let page = 0; args; page++) {
        const { value, text } = await forges[page % 2].call('ff_read', args)
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000)
        for (const item of value.read.items) {
          expect(item.offset).toBe(texts[item.index].length)
          texts[item.index] += item.text
        }
        args = value.read.nextCursor && { cursor: value.read.nextCursor }
      }
      const wanted = [lines.slice(startLine - 1, startLine + count).join(''), lines[0]]
      expect(texts).toEqual(wanted.map((text) => text.replaceAll('\r', '')))
    },
  )
  await fc.assert(property, { seed: 3, numRuns: 40 })
})

it('reads a CRLF that two reads of the disk split as one line end', async () => {
  const { call } = scratchWorkspace({ f: `${'a'.repeat(65_535)}\r\nb\r\n` })
  expect((await call('ff_read', { files: ['f:2'] })).value.read.items[0].text).toBe('b\n')
})

it('ends a cursor when any file of the request changes, even in disguise', async () => {
  const { call, refusal, write, root } = scratchWorkspace({
    small: 'a',
    big: 'line\n'.repeat(5000),
  })
  utimesSync(join(root, 'small'), 1, 1)
  const { nextCursor } = (await call('ff_read', { files: ['small', 'big'] })).value.read
  write('small', 'b')
  utimesSync(join(root, 'small'), 1, 1)
  expect((await refusal('ff_read', { cursor: nextCursor })).code).toBe('CURSOR_STALE')
})

it('reads a symbol by its name alone, and lists the definitions of a common one', async () => {
  const many = Array.from({ length: 6 }, (_, at) => [`m${at}.py`, 'def run():\n    pass\n'])
  const { call, refusal } = scratchWorkspace({
    'a.ts': CODE,
    '#odd': 'a file',
    ...Object.fromEntries(many),
  })
  const texts = async (name) =>
    (await call('ff_read', { files: [name] })).value.read.items.map(({ text }) => text)

  expect(await texts('#B.save')).toEqual(['  save() {}\n'])
  expect(await texts('#save')).toEqual(['  // Saves.\n  save() {}\n', '  save() {}\n'])
  expect(await texts('#odd')).toEqual(['a file'])
  expect((await refusal('ff_read', { files: ['#run'] })).text).toContain('m0.py#run, m1.py#run')
  expect((await refusal('ff_read', { files: ['#absent'] })).code).toBe('UNKNOWN_SYMBOL')
})
