import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { joinPath, joinRelative } from '../src/paths.ts'

const pathOf = (parts, minLength) =>
  fc.array(fc.constantFrom(...parts), { minLength, maxLength: 5 }).map((list) => list.join('/'))

it('joins a relative name as any other', () => {
  const name = fc
    .tuple(fc.constantFrom('.', '..'), pathOf(['a', 'b.ts', '.', '..', '', '..c'], 0))
    .map(([start, rest]) => (rest === '' ? start : `${start}/${rest}`))
  const agree = (folder, name) => {
    expect(joinRelative(folder, name)).toBe(joinPath(folder, name))
  }
  return fc.assert(fc.property(pathOf(['x', 'yy'], 0), name, agree), { seed: 1, numRuns: 2000 })
})
