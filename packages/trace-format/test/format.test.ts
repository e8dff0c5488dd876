import { readFileSync, statSync } from 'node:fs'
import { Ajv2020 } from 'ajv/dist/2020.js'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { asKept } from '../../../scripts/platforms/assume.ts'
import schema from '../schema.json' with { type: 'json' }
import {
  formatRecord,
  openTraceWriter,
  readTrace,
  sessionOf,
  stepsOf,
  traceJsonSchema,
} from '../src/index.ts'
import { jsonl, readAll, scratch } from './support.ts'

const call = (tool, more = {}) => ({ kind: 'tool_call', tool, ...more })
const event = (kind, source) => ({ kind: 'forge_event', event: { kind, source } })
const read = (text) => readAll(readTrace, scratch()('t.jsonl', text))

describe('reading', () => {
  it('fills in seq, kind, arguments and is_error', async () => {
    const first = call('Read', { result: { content: 'x' } })
    const { records } = await read(jsonl(first, { seq: 7, meta: {} }, call('Glob', { seq: 0 })))
    expect(records).toEqual([
      { seq: 1, ...first, arguments: {}, result: { content: 'x', is_error: false } },
      { seq: 7, kind: 'meta', meta: {} },
      { seq: 8, kind: 'tool_call', tool: 'Glob', arguments: {} },
    ])
  })

  it('reads a BOM, CRLF, blank lines, comments and a missing last newline', async () => {
    const clean = await read(jsonl(call('a'), call('b')))
    const [a, b] = jsonl(call('a'), call('b')).split('\n')
    expect(await read(`\ufeff# note\r\n${a}\r\n\r\n  \r\n${b}`)).toEqual(clean)
  })

  it('warns of a torn last line', async () => {
    const { records, warnings } = await read(`${jsonl(call('a'))}{"kind":"tool_ca`)
    expect(records).toHaveLength(1)
    expect(warnings).toEqual([expect.stringMatching(/line 2: the last line is torn/)])
  })

  it.each([
    ['{"kind":', /not JSON/],
    ['[1]', /must be a JSON object/],
    ['{"kind":"tool_call"}', /tool: /],
    ['{"kind":"tool_call","tool":"a","result":{"content":3}}', /result\.content/],
    ['{"seq":1}', /seq 1 does not rise/],
    ['{"meta":{"format_version":2}}', /version 2 is newer/],
  ])('names the line of %s', async (line, message) => {
    const reading = read(`${jsonl(call('a'))}\n${line}\n`)
    await expect(reading).rejects.toMatchObject({ code: 'BAD_LINE', line: 3 })
    await expect(reading).rejects.toThrow(message)
  })

  it.each(['latin1', 'utf16le'])('refuses %s rather than alter the text', async (encoding) => {
    const bytes = Buffer.from(jsonl(call('Write', { arguments: { content: 'é' } })), encoding)
    await expect(read(bytes)).rejects.toThrow(/line 1: not UTF-8/)
  })

  it('reads both spellings of a session', async () => {
    const state = { tokens_remaining: 5, plan: [{ step: 'a', status: 'pending' }] }
    const text = jsonl({ kind: 'session', ...state }, { kind: 'session', session: state })
    expect((await read(text)).records.map(sessionOf)).toEqual([state, state])
  })

  it.each([
    ['before', (events, itself) => [...events, itself]],
    ['after', (events, itself) => [itself, ...events]],
    ['around', (events, itself) => [events[0], itself, events[1]]],
  ])('gives each call the events that stand %s it', async (_, arrange) => {
    const records = ['Read', 'Read', 'Glob'].flatMap((tool) =>
      arrange([event('tool_begin', tool), event('tool_end', tool)], call(tool)),
    )
    const steps = await stepsOf((await read(jsonl(...records))).records)
    expect(steps.map((step) => step.events.map(({ kind, source }) => `${kind} ${source}`))).toEqual(
      ['Read', 'Read', 'Glob'].map((tool) => [`tool_begin ${tool}`, `tool_end ${tool}`]),
    )
  })
})

describe('writing', () => {
  it('keeps unknown kinds and fields, whatever they hold', async () => {
    const save = scratch()
    let run = 0
    const value = fc.jsonValue({ stringUnit: 'binary' }).map((v) => JSON.parse(JSON.stringify(v)))
    const property = fc.asyncProperty(value, async (extra) => {
      const result = { content: '', is_error: false, extra }
      const given = [{ kind: 'future', extra }, call('a', { arguments: { extra }, result, extra })]
      const writer = await openTraceWriter(save(`new/${run++}.jsonl`))
      writer.append(...given)
      writer.close()
      const { records } = await readAll(readTrace, writer.file)
      expect(records.slice(1)).toEqual(given.map((record, at) => ({ seq: at + 2, ...record })))
    })
    await fc.assert(property, { seed: 1, numRuns: 50 })
  })

  it('writes no raw control character, to a file that only its owner reads', async () => {
    expect(formatRecord({ seq: 1, kind: '\x1b[2J\x9b2J\x7f' })).not.toMatch(/\p{Cc}/u)
    const writer = await openTraceWriter(scratch()('t.jsonl'))
    writer.close()
    expect(statSync(writer.file).mode & 0o777).toBe(asKept(0o600))
  })

  it.each(['{"kind":"to', ''])('continues a trace that ends in %j', async (end) => {
    const file = scratch()('t.jsonl', jsonl(call('a', { seq: 4 })).trim() + (end && `\n${end}`))
    const writer = await openTraceWriter(file)
    writer.append(call('b'))
    const { records, warnings } = await readAll(readTrace, file)
    writer.close()
    expect(records.map(({ seq }) => seq)).toEqual([4, 5, 6])
    expect(warnings).toEqual([])
  })

  it('stays readable when two writers share the file', async () => {
    const file = scratch()('t.jsonl')
    const writers = [await openTraceWriter(file), await openTraceWriter(file)]
    for (const writer of [...writers, ...writers]) writer.append(call('a'))
    for (const writer of writers) writer.close()
    expect((await readAll(readTrace, file)).calls).toHaveLength(4)
  })

  it.each(['notes', '{"name":"a"}', '{"name":', '{\n  "name": "a"\n}\n', '# Title\n'])(
    'leaves the other file %j untouched',
    async (text) => {
      const file = scratch()('other', text)
      await expect(openTraceWriter(file)).rejects.toMatchObject({ name: 'TraceError' })
      expect(readFileSync(file, 'utf8')).toBe(text)
    },
  )
})

describe('schema.json', () => {
  it('is the schema that the reader holds records to', async () => {
    expect(schema).toEqual(traceJsonSchema())
    const accepts = new Ajv2020({ strict: false }).compile(schema)
    const good = [call('a'), event('x', null), { kind: 'session' }, {}, { kind: 'future', a: 1 }]
    const bad = [{ kind: 'tool_call' }, { kind: 'forge_event' }, { kind: 'session', plan: 1 }]
    expect(good.filter((record) => !accepts(record))).toEqual([])
    expect(bad.filter((record) => accepts(record))).toEqual([])
  })
})
