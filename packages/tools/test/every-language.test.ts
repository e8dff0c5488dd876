// Every language, in every encoding, through every tool. A new language joins by its sample.
import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from './support.ts'

const SAMPLES = join(import.meta.dirname, '../../symbols/test/fixtures')
const samples = readdirSync(SAMPLES).filter((name) => /^shop\.\w+$/i.test(name))
const reason = 'test'

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
function utf32(text) {
  const points = [...`\ufeff${text}`].map((character) => character.codePointAt(0))
  return Buffer.from(Uint32Array.from(points).buffer)
}
const crlf = (text) => text.replaceAll('\n', '\r\n')

/** Each gives the bytes of a text, and the `encoding` that a write must be told. */
const ENCODINGS = {
  'UTF-8': [(text) => Buffer.from(text)],
  'UTF-8 with a BOM and CRLF': [(text) => Buffer.from(`\ufeff${crlf(text)}`)],
  'UTF-16LE with CRLF': [(text) => utf16(crlf(text))],
  'UTF-16BE': [(text) => utf16(text).swap16()],
  'UTF-32LE': [utf32],
  'UTF-32BE': [(text) => utf32(text).swap32()],
  'Latin-1': [(text) => Buffer.from(text, 'latin1'), 'latin1'],
}

describe.each(samples)('%s', (sample) => {
  const plain = readFileSync(join(SAMPLES, sample), 'utf8').replace(/[^\0-\x7f]/gu, 'e')
  const mark =
    { '.py': '#', '.rb': '#', '.sh': '#', '.ex': '#', '.lua': '--' }[extname(sample)] ?? '//'
  const original = `${plain}\n${mark} café: first\n`

  it('gives the same answers and the same text in every encoding', async () => {
    const encodings = Object.entries(ENCODINGS)
    const pathOf = (at) => `in${at}/${sample}`
    const { call, bytes } = scratchWorkspace(
      Object.fromEntries(encodings.map(([, [encode]], at) => [pathOf(at), encode(original)])),
      { types: false },
    )
    let expected: object | undefined
    for (const [at, [name, [encode, encoding]]] of encodings.entries()) {
      const path = pathOf(at)
      const value = async (tool, args) => (await call(tool, args)).value
      const read = async (file) => (await value('ff_read', { files: [file] })).read.items[0].text
      const { items } = await value('ff_symbols', { path })
      const isOnly = (item) =>
        items.filter((each) => each.qualifiedName === item.qualifiedName).length === 1
      const { qualifiedName: symbol } = items.findLast(
        (item) => /function|method/.test(item.kind) && isOnly(item),
      )
      const source = await read(`${path}#${symbol}`)
      const answers = {
        found: (await value('ff_find', { pattern: sample, path: `in${at}` })).items.length,
        symbols: items.map(({ qualifiedName, startLine }) => [qualifiedName, startLine]),
        traced: (await call('ff_trace', { target: `file:${path}` })).text.includes(path),
        source,
      }
      expected ??= { ...answers, found: 1, traced: true }
      expect(answers, name).toEqual(expected)
      // Like ripgrep, grep takes UTF-32 for binary.
      const hits = (await value('ff_grep', { pattern: ': first', path })).items
      const last = name.startsWith('UTF-32') ? [] : [original.split('\n').length - 1]
      expect(
        hits.map(({ line }) => line),
        name,
      ).toEqual(last)

      const batches = []
      let text = original
      const write = async (tool, args, after) => {
        batches.push((await value(tool, { path, reason, ...args })).batch)
        expect(`${bytes(path)}`, `${name}: ${JSON.stringify(args)}`).toBe(`${encode(after)}`)
        expect(bytes(path).equals(encode(after))).toBe(true)
        text = after
      }
      const word = (from, to) => text.replace(`café: ${from}`, `café: ${to}`)
      await write(
        'ff_edit',
        { find: 'café: first', replaceWith: 'café: second', encoding },
        word('first', 'second'),
      )
      const patch = `@@\n-${mark} café: second\n+${mark} café: third\n`
      await write('ff_edit', { patch, encoding }, word('second', 'third'))
      const replace = {
        action: 'replace',
        find: 'café: third',
        replaceWith: 'café: fourth',
        encoding,
      }
      await write('ff_refactor', replace, word('third', 'fourth'))
      const content = source.replace(/\n$/, ` ${mark} é\n`)
      const edit = { sourceSymbol: symbol, edit: 'replace', content, encoding }
      await write(
        'ff_edit',
        edit,
        text.replace(source, () => content),
      )
      if (!encoding) {
        const count = text.split('\n').length - 1
        const copy = {
          action: 'copy_code',
          fromLines: `${count}`,
          destination: path,
          after: count,
          indent: 'none',
        }
        await write('ff_file', copy, `${text}${mark} café: fourth\n`)
      }
      batches.push(
        (await value('ff_file', { action: 'move', path, destination: `out/${path}`, reason }))
          .batch,
      )
      expect(bytes(`out/${path}`), name).toEqual(encode(text))

      expect(
        (await value('ff_history', { pathContains: path })).items.map(({ batch }) => batch),
      ).toEqual(batches.toReversed())
      const through = { throughBatch: batches[0] - 1 }
      const { planId } = await value('ff_rollback', through)
      await call('ff_rollback', { ...through, planId, dryRun: false, reason })
      expect(bytes(path), name).toEqual(encode(original))
    }
  })
})
