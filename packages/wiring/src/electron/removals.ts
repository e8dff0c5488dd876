import type { Graph } from '@forge/graph'
import { Evaluator } from './evaluator.ts'
import { type Exposure, leafKeys, offers, readExposures } from './exposures.ts'
import { lastName } from './expression.ts'
import { sitesIn } from './globals.ts'
import { scriptFacts } from './scripts.ts'

/** What one file no longer provides. It may have moved to another file. */
export interface Removals {
  /** `member` is dotted. */
  members: { global: string; member: string }[]
  globals: string[]
}

const PROVIDES = /exposeInMainWorld|\b(window|globalThis)\b/

/** Compares two texts of a file, without looking at any other. */
export async function removedBetween(
  graph: Graph,
  path: string,
  texts: { before: string; after: string },
  isClassicScript: boolean,
): Promise<Removals> {
  // Most files provide nothing, and every edit comes through here.
  if (!isClassicScript && !PROVIDES.test(texts.before)) return { members: [], globals: [] }
  // Text that would overflow the parser's stack must end a worker, and not this process.
  await Promise.all([graph.factsOf(path, texts.before), graph.factsOf(path, texts.after)])
  const before = provided(path, texts.before, isClassicScript)
  const after = provided(path, texts.after, isClassicScript)
  const members = before.exposures.flatMap(({ global, ...shape }) => {
    const remaining = after.exposures.filter((exposure) => exposure.global === global)
    if (global === undefined) return []
    return leafKeys(shape)
      .filter(([member]) =>
        remaining.every((exposure) => offers(exposure, member.split('.')) !== 'yes'),
      )
      .map(([member]) => ({ global, member }))
  })
  return { members, globals: [...before.globals].filter((name) => !after.globals.has(name)) }
}

function provided(
  path: string,
  text: string,
  isClassicScript: boolean,
): { exposures: Exposure[]; globals: Set<string> } {
  const facts = scriptFacts(path, text)
  const constants = new Evaluator({ imported: () => undefined })
  const exposures = facts.calls
    .filter(({ callee }) => lastName(callee) === 'exposeInMainWorld')
    .flatMap(
      (call) =>
        readExposures(call, { facts: () => facts, constants, evaluator: constants }).exposures,
    )
  const defined = sitesIn(facts, isClassicScript).filter(({ kind }) => kind !== 'use')
  const names = [
    ...defined.map(({ name }) => name),
    ...exposures.flatMap(({ global }) => global ?? []),
  ]
  return { exposures, globals: new Set(names) }
}
