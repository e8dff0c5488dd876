import * as fs from 'node:fs'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { MODES, scratch } from './support.ts'

const FILES = {
  '.gitignore': '.env\nout\n',
  '.env': 'KEY=1\n',
  'src/a.ts': '',
  'src/deep/b.ts': '',
  'out/c.js': '',
}

it.each([
  ['an ignored file', ({ write }) => write('.env', 'KEY=2\n'), ['.env']],
  ['a new link', ({ at }) => fs.symlinkSync('a.ts', at('src/link')), ['src/link']],
  ['a mode', ({ at }) => fs.chmodSync(at('.env'), 0o600), ['.env']],
  ['new folders', ({ at }) => fs.mkdirSync(at('x/y'), { recursive: true }), ['x', 'x/y']],
  ['a removed ignored folder', ({ at }) => fs.rmSync(at('out'), { recursive: true }), ['out']],
  [
    'a folder that is no longer ignored',
    ({ write }) => write('.gitignore', ''),
    ['.gitignore', 'out'],
  ],
  [
    'a moved folder',
    ({ at }) => fs.renameSync(at('src'), at('lib')),
    ['lib', 'lib/deep', 'src', 'src/deep'],
  ],
  ['nothing inside a folder without a watch', ({ write }) => write('out/c.js', '1'), []],
])('tells of %s', async (_, change, paths) => {
  assume('linux')
  const place = scratch(FILES)
  await new Promise((resolve) => setTimeout(resolve, 25))
  const search = await place.open()
  const { mark } = await search.eventsSince()

  change(place)
  await search.grep('a query in between takes no event away')
  const events = await search.eventsSince(mark)

  expect(events.paths).toEqual(paths)
  expect((await search.eventsSince(events.mark)).paths).toEqual([])
})

it('lists the watched folders, as one object until they change', async () => {
  assume('linux')
  const { write, open } = scratch(FILES)
  const search = await open()
  const { watched } = await search.eventsSince()
  expect(watched).toEqual(new Set(['', 'src', 'src/deep']))

  write('src/new.ts', '')
  expect((await search.eventsSince()).watched).toBe(watched)
  write('.gitignore', 'deep\n')
  expect((await search.eventsSince()).watched).toEqual(new Set(['', 'src', 'out']))
})

it('cannot tell without watches, after a rescan, or from a mark of the other feed', async () => {
  const { open } = scratch(FILES)
  for (const name of ['index, sweeping', 'one-shot', 'no addon']) {
    const search = await open(MODES[name])
    const events = await search.eventsSince((await search.eventsSince()).mark)
    expect(events).toMatchObject({ paths: undefined, watched: new Set() })
  }
  const search = await open()
  const { mark } = await search.eventsSince()
  expect((await search.eventsSince((await search.changesSince()).mark)).paths).toBeUndefined()
  search.rescan()
  expect((await search.eventsSince(mark)).paths).toBeUndefined()
})
