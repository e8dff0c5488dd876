import { expect, it } from 'vitest'
import { comparable } from '../src/compare/masks.ts'

it('compares a write the same whether its checks came early or late', () => {
  const [receipt, rows] = [
    'Edited a.ts (batch 1): line 1',
    '  b.ts:2 no such name\n  +3 more in 2 files',
  ]
  expect(comparable('ff_edit', `${receipt}\nNewly broken:\n${rows}`)).toBe(receipt)
  expect(
    comparable('ff_edit', `${receipt}\nStill checking other files and types; verify waits.`),
  ).toBe(receipt)
  expect(comparable('ff_read', `Batch 1 also broke:\n${rows}\na.ts\n1 text`)).toBe('a.ts\n1 text')
  // In a file, such lines are content.
  expect(comparable('ff_read', `a.ts\nNewly broken:\n${rows}`)).toContain('b.ts:2')
})
