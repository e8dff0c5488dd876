import { traitsOf } from '@forge/symbols/languages'
import type { Binding, Confidence, Edge, Graph } from './types.ts'

/** How a declaration is spelled in a file that imports it. */
export interface Alias {
  path: string
  name: string
  /** The namespace in front of the name, as in `utils.name`. */
  qualifier?: string
  /** Set when the name only stands in the import or re-export that starts on this line. */
  statementLine?: number
  confidence: Confidence
}

/** A module offers the declaration as `name`, or as `name.member`. */
interface Offer {
  path: string
  name: string
  member?: string | undefined
  /** The line of the export that gives it this name. */
  line?: number | undefined
  confidence: Confidence
}

/** Follows the top-level declaration `name` of `path` through imports, renamings and re-exports. */
export function aliasesOf(graph: Graph, path: string, name: string): Alias[] {
  const aliases: Alias[] = []
  const offers = new Map<string, Offer>()
  const add = (found: readonly Offer[]) => {
    for (const offer of found) {
      const key = [offer.path, offer.name, offer.member].join('\0')
      if (!offers.has(key)) offers.set(key, offer)
      const { line: statementLine, member, ...alias } = offer
      if (statementLine && !member) aliases.push({ ...alias, statementLine })
    }
  }
  const declared: Alias = { path, name, confidence: 'certain' }
  add(isScript(path) ? exportsOf(graph, declared) : [declared])

  for (const offer of offers.values()) {
    for (const edge of graph.dependants(offer.path)) {
      const reached = { ...offer, confidence: weaker(offer.confidence, edge) }
      const bound = bindingsOf(graph, edge).flatMap((binding) =>
        spellings(graph, reached, edge, binding),
      )
      aliases.push(...bound)
      const passedOn = reExportsOf(graph, reached, edge)
      add(passedOn)
      for (const { path, line, member, confidence } of passedOn) {
        if (line && !member)
          aliases.push({ path, name: offer.name, statementLine: line, confidence })
      }
      add(bound.flatMap((alias) => (alias.statementLine ? [] : exportsOf(graph, alias))))
    }
  }
  return aliases
}

function isScript(path: string): boolean {
  return traitsOf(path)?.modules === 'javascript'
}

/** A submodule and a Go sibling are candidates as edges, yet a name that they bind is theirs. */
function weaker(confidence: Confidence, { evidence }: Edge): Confidence {
  const binds =
    evidence.confidence === 'certain' || /^(same_package|submodule)$/.test(evidence.basis)
  return binds ? confidence : 'candidate'
}

/** A Go import without a name binds that of the package. */
function bindingsOf(graph: Graph, edge: Edge): Binding[] {
  if (edge.bindings || traitsOf(edge.from)?.modules !== 'go') return edge.bindings ?? []
  const [local] = graph.facts(edge.to)?.declares ?? []
  return local && edge.kind === 'import' ? [{ imported: '*', local }] : []
}

function spellings(graph: Graph, offer: Offer, edge: Edge, { imported, local }: Binding): Alias[] {
  const { name, member, confidence } = offer
  const site = { path: edge.from, confidence }
  if (imported === name) {
    if (member) return local ? [{ ...site, name: member, qualifier: local }] : []
    const inStatement =
      name === local || name === 'default' ? [] : [{ ...site, name, statementLine: edge.line }]
    return local ? [...inStatement, { ...site, name: local }] : inStatement
  }

  const commonJs = isScript(offer.path) && !graph.facts(offer.path)?.esm
  if (member || (imported !== '*' && !(commonJs && imported === 'default'))) return []
  if (local === undefined || local === '.') return isScript(edge.from) ? [] : [{ ...site, name }]
  // `module.exports = f` is the whole module.
  return [
    commonJs && name === 'default' ? { ...site, name: local } : { ...site, name, qualifier: local },
  ]
}

/** What a file offers by exporting a name of its own scope. */
function exportsOf(graph: Graph, { path, name, qualifier, confidence }: Alias): Offer[] {
  const own = qualifier ?? name
  const member = qualifier && name
  if (traitsOf(path)?.passesImportsOn) return [{ path, name: own, member, confidence }]
  const exports = graph.facts(path)?.exports ?? []
  const matching = exports.filter(
    (entry) => (entry.local ?? (entry.from ? undefined : entry.name)) === own,
  )
  return matching.map((entry) => ({
    path,
    name: entry.name,
    member,
    confidence,
    line: entry.name === own ? undefined : entry.line,
  }))
}

/** What the edge's file offers with `export … from`. */
function reExportsOf(graph: Graph, offer: Offer, { from: path, spec }: Edge): Offer[] {
  const exports = graph.facts(path)?.exports ?? []
  return exports.flatMap(({ name, from, line }): Offer[] => {
    if (from?.spec !== spec) return []
    if (from.imported === offer.name) return [{ ...offer, path, name, line }]
    if (from.imported !== '*') return []
    if (name !== '*') return offer.member ? [] : [{ ...offer, path, name, member: offer.name }]
    // A file's own export, or a rival `export *`, takes the name away.
    const hidden = exports.some((entry) => entry.name === offer.name)
    return !hidden && 'path' in graph.origin(path, offer.name)
      ? [{ ...offer, path, line: undefined }]
      : []
  })
}
