import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createParser } from '@forge/symbols'
import { expect, onTestFinished } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Code } from '../src/index.ts'

const parser = createParser()

/** In a source, `§` stands before a declaration, `✓` before a certain use and `¿` before a candidate. */
const MARKS = /[§✓¿]/g

export function scratchCode(files, options = {}) {
  // Only TypeScript's server comes with Forge.
  const isOtherLanguage = (file) => /\.(py|go|rs|java|c|cc|cpp|h)$/.test(file)
  if (options.types && Object.keys(files).some(isOtherLanguage)) assume('a whole system')
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'forge-code-')))
  const root = join(base, 'workspace')
  mkdirSync(root)
  const write = (file, text) => {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), text.replace(MARKS, ''), {
      mode: text.startsWith('#!') ? 0o755 : 0o644,
    })
  }
  for (const [file, text] of Object.entries(files)) write(file, text)
  const code = new Code({
    root,
    parser,
    types: false,
    ...(typeof options === 'function' ? options(root) : options),
  })
  onTestFinished(async () => {
    await code.close()
    rmSync(base, { recursive: true, force: true, maxRetries: 3 })
  })

  /** Replaces text in one file, and gives what that newly broke. */
  async function edit(file, find, replacement, more = {}) {
    const before = readFileSync(join(root, file))
    expect(before.toString()).toContain(find)
    write(file, before.toString().replace(find, replacement))
    return code.problems([{ file, before, after: readFileSync(join(root, file)) }], more)
  }
  return { base, root, code, write, edit }
}

/** The sources, marked as Forge sees `symbol`, must equal those given. */
export async function expectMarks(symbol, files, options = {}, leave = {}) {
  const { code } = scratchCode(files, options)
  const all = await code.definitions(symbol)
  const definitions = all.filter(({ kind }) => all.length === 1 || kind === 'method')
  expect(definitions).toHaveLength(1)
  const found = await code.uses(definitions[0], leave)
  const marks = [
    ...found.declarations.map((place) => ({ ...place, mark: '§' })),
    ...found.uses.map((use) => ({ ...use, mark: use.confidence === 'certain' ? '✓' : '¿' })),
  ].sort((a, b) => b.from - a.from)
  const marked = Object.entries(files).map(([file, source]) => [
    file,
    marks
      .filter((one) => one.file === file)
      .reduce(
        (text, { from, mark }) => text.slice(0, from) + mark + text.slice(from),
        source.replace(MARKS, ''),
      ),
  ])
  expect(Object.fromEntries(marked), found.noServer).toEqual(files)
  return found
}

export const places = ({ findings }) => findings.map(({ file, line }) => `${file}:${line}`)
