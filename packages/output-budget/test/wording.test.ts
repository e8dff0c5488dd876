import { expect, it } from 'vitest'
import { pageLine, pathList } from '../src/index.ts'

it.each([
  [['src/a.ts', 'src/b.ts'], 'src/a.ts, src/b.ts'],
  [['one/very/long/folder/of/source/files/a.ts'], 'one/very/long/folder/of/source/files/a.ts'],
  [
    ['packages/shop/src/cart/a.ts', 'packages/shop/src/card/b.ts', 'packages/shop/src/c/'],
    'packages/shop/src/{cart/a.ts, card/b.ts, c/}',
  ],
  [['/outside/a.ts', 'inside/b.ts'], '/outside/a.ts, inside/b.ts'],
  [[], ''],
])('says a folder once only where that saves much: %j', (paths, text) => {
  expect(pathList(paths)).toBe(text)
})

it('gives a page line only to a part of a list', () => {
  expect(pageLine(0, 3, 3)).toBeUndefined()
  expect(pageLine(0, 2, '3 files', 'c1')).toBe('1-2 of 3 files. Next: cursor "c1"')
  expect(pageLine(2, 1, 3)).toBe('3-3 of 3, the last page.')
})
