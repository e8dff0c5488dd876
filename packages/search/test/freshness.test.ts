import * as fs from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { CHANGES, FILES } from './changes.ts'
import { DEFAULT_FLAGS, linesOf, ripgrepFiles, ripgrepLines, scratch } from './support.ts'

describe.each([true, false])('with watch: %s', (watch) => {
  it.each(Object.entries(CHANGES))('sees %s at once', async (_, { before, change, touched }) => {
    const place = scratch(FILES)
    before?.(place)
    // A file written in the last moments is always taken as changed, which would hide a fault.
    await new Promise((resolve) => setTimeout(resolve, 25))
    const search = await place.open({ watch })
    const { mark } = await search.changesSince()
    const stale = linesOf(await search.grep('new text'))

    change(place)
    const found = await search.grep('new text')

    expect(found.source).toBe('index')
    expect(linesOf(found)).toEqual(ripgrepLines(place.root, ['new text', ...DEFAULT_FLAGS]))
    expect(linesOf(found)).not.toEqual(stale)
    expect((await search.changesSince(mark)).paths).toEqual(expect.arrayContaining(touched))
  })

  it('follows a file through links, moves and replacements', async () => {
    const { base, at, write, open } = scratch(FILES)
    const search = await open({ watch })
    const twin = join(base, 'twin')
    const steps = [
      () => fs.renameSync(at('src'), at('moved')),
      () => fs.linkSync(at('moved/a.ts'), at('inside.ts')),
      () => fs.rmSync(at('inside.ts')),
      () => {
        write('fresh.ts', '')
        fs.renameSync(at('fresh.ts'), at('moved/a.ts'))
      },
    ]
    for (const [round, step] of steps.entries()) {
      step()
      await new Promise((resolve) => setTimeout(resolve, 25))
      await search.warmUp()
      await search.warmUp()
      fs.linkSync(at('moved/a.ts'), twin)
      if (round % 2 === 1) await search.warmUp()
      fs.writeFileSync(twin, `round ${round}\n`)
      fs.rmSync(twin)
      expect((await search.filesContaining(`round ${round}`)).paths).toContain('moved/a.ts')
    }
  })

  it('stays equal to the disk through random changes', async () => {
    const { root, at, write, open } = scratch(FILES)
    const search = await open({ watch })
    const name = fc.constantFrom('src', 'src-x', 'src.ts', 'out', 'deep')
    const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'))
    const steps = {
      write: (file, _, round) => write(file, `round ${round}\n`),
      move: (from, to) => fs.renameSync(at(from), at(to)),
      remove: (file) => fs.rmSync(at(file), { recursive: true }),
      ignore: (folder, rule) => write(`${folder}/.gitignore`, rule),
    }
    const step = fc.tuple(fc.constantFrom('write', 'write', ...Object.keys(steps)), path, path)
    const rounds = await fc.sample(fc.array(step, { maxLength: 6 }), { seed: 1, numRuns: 80 })

    for (const [round, changes] of rounds.entries()) {
      for (const [kind, first, second] of changes) {
        try {
          steps[kind](first, second, round)
        } catch {
          // Many random steps are impossible, such as a file under a file.
        }
      }
      const files = ripgrepFiles(root).sort()
      expect((await search.list()).paths).toEqual(files)
      expect((await search.filesContaining(`round ${round}`)).paths).toEqual(
        files.filter((file) => fs.readFileSync(at(file), 'utf8') === `round ${round}\n`),
      )
    }
  })
})

describe('the change feed', () => {
  it('names only what changed, a change of mode included', async () => {
    assume('posix')
    const { at, write, open } = scratch(FILES)
    const search = await open()
    const first = await search.changesSince()

    fs.chmodSync(at('src/a.ts'), 0o755)
    write('out/ignored.js', '')
    const second = await search.changesSince(first.mark)

    expect(second.paths).toEqual(['src/a.ts'])
    expect((await search.changesSince(second.mark)).paths).toEqual([])
  })

  it('says "cannot tell" rather than "nothing" whenever it does not know', async () => {
    const { open } = scratch(FILES)
    const [search, other] = [await open(), await open()]
    const { mark, paths } = await search.changesSince()
    search.rescan()

    expect(paths).toBeUndefined()
    expect((await other.changesSince(mark)).paths).toBeUndefined()
    expect((await search.changesSince(mark)).paths).toBeUndefined()
    for (const mode of [{ resident: false }, { addon: { enabled: false } }]) {
      const keepsNothing = await open(mode)
      const start = await keepsNothing.changesSince()
      expect((await keepsNothing.changesSince(start.mark)).paths).toBeUndefined()
    }
  })
})

it('says what is ignored now, although no watch sees into an ignored folder', async () => {
  const { at, write, open } = scratch({ '.gitignore': 'dist\n*.log\n', 'a.ts': '' })
  fs.mkdirSync(at('dist'))
  const search = await open()
  const ignored = async () => [await search.ignored(), await search.ignored()][1].paths

  expect(await ignored()).toEqual([])
  write('dist/a.js', '')
  expect(await ignored()).toEqual(['dist/'])
  write('run.log', '')
  expect(await ignored()).toEqual(['dist/', 'run.log'])
  write('.gitignore', '')
  expect(await ignored()).toEqual([])
})
