// Which tests reach a symbol.
import { kindOf } from '@forge/source'
import type { FileNames } from '../names/file-names.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Definition, definitionAt, type Place, placeOf, type Use } from '../places.ts'
import type { Project } from '../project.ts'
import { findAllUses } from './constructions.ts'
import type { UsesOptions } from './uses.ts'

export interface Test extends Place, Pick<Use, 'confidence'> {
  /** The title or function of the test. */
  title: string | undefined
  /** The symbols between the test and the subject, nearest the test first. */
  through: string[]
}

const TEST_TITLE = /\b(?:it|test|t\.Run)(?:\.\w+)*\s*(?:\([^()]*\))?\($/
/** The search goes on to the second only while it has found none. */
const TEST_DEPTH = { least: 3, most: 8 }
/** Following more symbols than this from one step to the next says little, and takes long. */
const MAX_FOLLOWED = 25

/** Tests that use the symbol come first, then those that use what uses it. */
export async function findTests(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
) {
  const tests = new Map<string, Test>()
  const seen = new Set([`${definition.file}#${definition.qualifiedName}`])
  let level = [{ definition, through: [] as string[] }]
  let isCut = false
  let basis: { server?: string | undefined; noServer?: string | undefined } = {}
  for (
    let depth = 0;
    depth < TEST_DEPTH[tests.size > 0 ? 'least' : 'most'] && level.length > 0;
    depth++
  ) {
    isCut ||= level.length > MAX_FOLLOWED
    const next: typeof level = []
    for (const { definition: reached, through } of level.slice(0, MAX_FOLLOWED)) {
      const { uses, server, noServer } = await findAllUses(project, resolver, reached, options)
      if (depth === 0) basis = { server, noServer }
      for (const use of uses) {
        if (
          /import|export|declaration/.test(use.role) ||
          (depth > 0 && use.confidence !== 'certain')
        )
          continue
        const file = resolver.file(use.file) as FileNames
        const outer = file.symbols.findLast(
          ({ from, to, local }) => !local && from <= use.from && use.from < to,
        )
        const test = testAround(file, use.from)
        if (test || (kindOf(use.file) === 'test' && !outer)) {
          const key = `${use.file}:${test?.at ?? 0}`
          const place = placeOf(file, use.from, use.name)
          if (!tests.has(key))
            tests.set(key, { ...place, title: test?.title, through, confidence: use.confidence })
        } else if (
          outer &&
          use.confidence === 'certain' &&
          !seen.has(`${use.file}#${outer.qualifiedName}`)
        ) {
          seen.add(`${use.file}#${outer.qualifiedName}`)
          next.push({
            definition: definitionAt(file, outer.nameFrom, outer.name),
            through: [outer.qualifiedName, ...through],
          })
        }
      }
    }
    level = next
  }
  isCut ||= tests.size === 0 && level.length > 0
  const rank = ({ through, confidence }: Test) =>
    through.length * 2 + Number(confidence !== 'certain')
  return { tests: [...tests.values()].sort((a, b) => rank(a) - rank(b)), isCut, ...basis }
}

function testAround(file: FileNames, at: number): { at: number; title: string } | undefined {
  const { expressions, text } = file
  const isTestFile = kindOf(file.path) === 'test'
  for (
    let open = isTestFile ? expressions.opening(at) : -1;
    open >= 0;
    open = expressions.opening(open)
  ) {
    const title =
      TEST_TITLE.test(expressions.before(open + 1, 200)) &&
      /^\s*(['"`])((?:\\.|(?!\1).)*)\1/.exec(text.slice(open + 1, open + 300))
    if (title) return { at: open, title: title[2] as string }
  }
  const symbol = file.symbols.findLast(
    ({ from, to, kind, local }) => from <= at && at < to && !local && /function|method/.test(kind),
  )
  if (!symbol) return undefined
  const isMarked = /#\[[\w:]*test\b|@\w*Test\b|\[(?:Fact|Theory|Test\w*)\b/.test(
    text.slice(symbol.from, symbol.nameFrom),
  )
  const isNamed = isTestFile && /^(?:[Tt]est|Benchmark|Fuzz|Example|set[Uu]p)/.test(symbol.name)
  return isMarked || isNamed ? { at: symbol.from, title: symbol.qualifiedName } : undefined
}
