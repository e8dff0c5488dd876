import type { Graph } from '@forge/graph'
import { Evaluator } from './evaluator.ts'
import { offers, shapeOf } from './exposures.ts'
import { keyOf } from './expression.ts'
import { Scripts } from './scripts.ts'

/** What a file reads from whole modules: the `b` of `a.b`, after `import * as a` or `require`. */
export function moduleMembers(
  graph: Graph,
  path: string,
): { spec: string; name: string; line: number }[] {
  const facts = new Scripts(graph).facts(path)
  if (!facts) return []
  return facts.reads.flatMap((read) => {
    const values =
      read.object.kind === 'name' ? (read.object.variable?.values ?? []) : [read.object]
    const [module] = values
    const name = keyOf(read)
    if (module?.kind !== 'module' || values.length > 1 || name === undefined) return []
    return [{ spec: module.spec, name, line: facts.lineOf(read.at) }]
  })
}

/** Whether a CommonJS module exports `name`. `maybe` where its exports are built at run time. */
export function commonJsOffers(graph: Graph, path: string, name: string): 'yes' | 'no' | 'maybe' {
  const scripts = new Scripts(graph)
  const facts = scripts.facts(path)
  if (!facts || scripts.issues.length > 0) return 'maybe'
  const constants = new Evaluator(scripts)
  const reader = { facts: (file: string) => scripts.facts(file), constants, evaluator: constants }
  const exported = { ...facts.exports, parts: [...facts.exports.parts, ...facts.replacedExports] }
  return offers(shapeOf(exported, reader), [name])
}
