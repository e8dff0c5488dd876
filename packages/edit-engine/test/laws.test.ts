import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { applyEdit } from '../src/index.ts'
import { outcome } from './support.ts'

const check = (property) => fc.assert(property, { seed: 11, numRuns: 1000 })

const body = fc.constantFrom('a()', 'if (b) {', '}', '', 'c = “d”', 'e\u0301', '𝒳', '// f')
const line = fc
  .tuple(fc.constantFrom('', '  ', '\t'), body, fc.constantFrom('', '', ' '))
  .map((parts) => parts.join(''))
const ended = fc.tuple(line, fc.constantFrom('\n', '\r\n')).map((parts) => parts.join(''))
const stretch = fc.array(ended, { maxLength: 6 }).map((lines) => lines.join(''))
const lines = fc.array(line, { minLength: 1, maxLength: 4 }).map((each) => each.join('\n'))
const bom = fc.constantFrom('', '\ufeff')

it('never changes a byte outside the lines that it reports', async () => {
  let applied = 0
  await check(
    fc.property(bom, stretch, line, lines, lines, (mark, start, last, find, replaceWith) => {
      const text = mark + start + last
      const result = applyEdit(text, [{ find, replaceWith }], { choices: { 0: [0] } })
      if (result.status !== 'applied') return
      applied++
      const { start: first, end } = result.reports[0].originalRange
      const raw = (start + last).split(/(?<=\n)/)
      // Removing a last line that has no line end takes the end of the line before it.
      const above = (mark + raw.slice(0, first - 1).join('')).replace(
        end < raw.length ? /$/ : /\r?\n$/,
        '',
      )
      expect(result.text.startsWith(above)).toBe(true)
      expect(result.text.endsWith(raw.slice(end).join(''))).toBe(true)
    }),
  )
  expect(applied).toBeGreaterThan(20)
})

it('changes only the line meant, however that line is quoted', async () => {
  const quoted = fc.constantFrom('  key = 1', 'key = 1', '\tkey=1 ', '  key\u00a0= 1')
  await check(
    fc.property(bom, stretch, stretch, line, quoted, (mark, above, below, last, find) => {
      const around = (text) => `${mark}${above}${text}\r\n${below}${last}`
      const replaceWith = `${/^\s*/.exec(find)[0]}other = 2`
      expect(outcome(around('  key = 1'), { find, replaceWith })).toBe(around('  other = 2'))
    }),
  )
})

const step = fc.oneof(
  fc.record({ find: lines, replaceWith: lines }),
  fc.record({ after: fc.nat(8), text: lines }),
  fc.record({ start: fc.integer({ min: 1, max: 8 }), text: lines }),
  fc.record({ op: fc.constant('delete'), start: fc.integer({ min: 1, max: 8 }) }),
)
const steps = fc.array(step, { minLength: 1, maxLength: 3 })

/** Steps of every kind, each on a line of its own that only it can match, in two orders. */
const reorderedEdit = fc
  .array(fc.tuple(ended, fc.constantFrom('find', 'after', 'start', 'delete'), lines), {
    minLength: 2,
    maxLength: 5,
  })
  .chain((parts) => {
    const text = parts.map(([other], at) => `key${at} = 1\n${other}`).join('')
    const given = parts.map(([, kind, added], at) => {
      const [start, replacement] = [2 * at + 1, `new${at}\n${added}`]
      if (kind === 'find') return { find: `key${at} = 1`, replaceWith: replacement }
      return kind === 'delete' ? { op: kind, start } : { [kind]: start, text: replacement }
    })
    const others = fc
      .shuffledSubarray(given, { minLength: given.length })
      .filter((order) => order.some((each, at) => each !== given[at]))
    return fc.tuple(fc.constant(text), fc.constant(given), others)
  })

it('gives the same text for any order of the steps', async () => {
  let applied = 0
  await check(
    fc.property(reorderedEdit, ([text, given, reordered]) => {
      const result = applyEdit(text, given)
      if (result.status === 'applied') applied++
      expect(applyEdit(text, reordered).text).toBe(result.text)
    }),
  )
  expect(applied).toBeGreaterThan(950)
})

it('refuses in any order what it refuses in one', async () => {
  await check(
    fc.property(stretch, line, steps, (start, last, given) => {
      const statusOf = (order) => applyEdit(start + last, order).status
      expect(statusOf(given.toReversed())).toBe(statusOf(given))
    }),
  )
})

it('gives no text at all once one step is refused', async () => {
  await check(
    fc.property(stretch, steps, fc.nat(3), (text, others, at) => {
      const result = applyEdit(text, others.toSpliced(at, 0, { find: 'absent', replaceWith: 'x' }))
      expect(result.status).toBe('refused')
      expect(result).not.toHaveProperty('text')
    }),
  )
})

it('gives a CRLF file the result of its LF twin', async () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n')
  await check(
    fc.property(lines, lines, steps, (start, end, given) => {
      const text = `${start}\n${end}`
      expect(outcome(crlf(text), given)).toBe(crlf(outcome(text, given)))
    }),
  )
})
