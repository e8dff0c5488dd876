import { diffFile } from '@forge/ledger'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { slicePatch } from '../src/react/diff/slices.ts'

function slicesOf(before, after) {
  const [old, changed] = [before, after].map((text) => ({ bytes: Buffer.from(text), mode: 0o644 }))
  const { patch, added, deleted } = diffFile('a.txt', old, changed)
  return { ...slicePatch(patch), added, deleted }
}

it('shows every changed line, each under its own number', async () => {
  const line = fc.constantFrom('a', 'b', '', '-- a', '++ b', '@@ -1 +1 @@', '\\ c')
  const run = fc
    .tuple(line, fc.integer({ min: 1, max: 90 }))
    .map(([text, n]) => Array(n).fill(text))
  const file = fc.array(run, { maxLength: 8 }).map((runs) => runs.flat())
  const law = fc.property(file, file, fc.constantFrom('\n', '\r\n'), (before, after, end) => {
    const textOf = (lines) => lines.map((text) => text + end).join('')
    const { slices, added, deleted } = slicesOf(textOf(before), textOf(after))
    for (const { lines, offsets } of slices) {
      const side = (other) => lines.filter((text) => text[0] !== other).map((text) => text.slice(1))
      expect(side('+')).toEqual(before.slice(offsets.old, offsets.old + side('+').length))
      expect(side('-')).toEqual(after.slice(offsets.new, offsets.new + side('-').length))
    }
    expect(slices.flatMap(({ lines }) => lines).filter((text) => text[0] !== ' ')).toHaveLength(
      added + deleted,
    )
  })
  await fc.assert(law, { seed: 1, numRuns: 200 })
})

it('makes a change of line ends visible', () => {
  expect(slicesOf('a\r\n', 'a\n').slices[0].lines).toEqual(['-a␍', '+a'])
  expect(slicesOf('a\rb\r\n', 'ab\r\n').slices[0].lines).toEqual(['-a␍b', '+ab'])
  expect(slicesOf('a', 'a\n').unterminated).toEqual(['before'])
})
