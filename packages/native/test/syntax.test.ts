import { expect, it } from 'vitest'
import { loadAddon } from '../src/index.ts'

const pool = new (loadAddon().addon.SyntaxPool)(1)

// The first of each pair is just under the number of tokens that the addon takes.
it.each([
  ['(', 130_000],
  ['(', 4_000_000],
  ['new ', 130_000],
  ['new ', 2_000_000],
  ['(")",', 130_000],
  ['(")",', 1_000_000],
  ['if(a);else ', 700_000],
])('outlives a script that nests by %j, %i times', async (level, depth) => {
  const text = level.repeat(depth)

  expect(await pool.scriptExcerpt('a.ts', text, [])).toBeNull()
  expect(await pool.skimScripts('require', [{ syntax: 'ts', text }])).toBe('[null]')
})
