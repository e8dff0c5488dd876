import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { joinPath, joinRelative } from '../src/paths.ts'

const pathOf = (parts, minLength) =>
  fc.array(fc.constantFrom(...parts), { minLength, maxLength: 5 }).map((list) => list.join('/'))

it('joins a relative name as any other', () => {
  const name = fc
    .tuple(fc.constantFrom('.', '..', 'a', ''), pathOf(['a', 'b.ts', '.', '..', '', '..c'], 0))
    .map(([start, rest]) => (rest === '' ? start : `${start}/${rest}`))
  const folder = pathOf(['x', 'yy', '..'], 0).map((path) => joinPath(path))
  const agree = (folder, name) => {
    expect(joinRelative(folder, name)).toBe(joinPath(folder, name))
  }
  return fc.assert(fc.property(folder, name, agree), { seed: 1, numRuns: 2000 })
})
