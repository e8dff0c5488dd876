import { globSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { judge } from './generator/case.ts'
import { generatePatch } from './generator/patches.ts'
import { generateSymbolEdit } from './generator/symbols.ts'
import { scratchFolder } from './support.ts'

function sources(folder, pattern) {
  const cwd = realpathSync(join(import.meta.dirname, '../../..', folder))
  return globSync(pattern, { cwd })
    .sort()
    .map((path) => ({ path, text: readFileSync(join(cwd, path), 'utf8') }))
    .filter(({ text }) => text.length < 15_000)
}

// Pinned packages, so that the cases do not change with this project's own code.
const languages = [
  sources('packages/tools/node_modules/zod', 'src/v4/{core,classic,locales}/*.ts'),
  sources('node_modules/typescript', 'lib/lib.es20*.d.ts'),
]

it.each([
  ['patches in prose', generatePatch],
  ['symbol edits', generateSymbolEdit],
])('applies nearly all %s exactly, and writes nothing wrong', async (_, generate) => {
  const { root } = scratchFolder()
  const verdicts = { right: [], missed: [], wrong: [] }
  for (let seed = 0; seed < 300; seed++) {
    const each = await generate(languages, seed)
    verdicts[(await judge(root, each)).verdict].push(`${seed}: ${each.labels}`)
  }
  expect(verdicts.wrong).toEqual([])
  expect(verdicts.missed.length).toBeLessThanOrEqual(3)
})
