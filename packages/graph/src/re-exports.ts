import { remember } from './collections.ts'
import type { Edge, Graph } from './types.ts'

/** A name that an import gets from another file than the one that it names. */
export interface IndirectImport {
  edge: Edge
  name: string
  /** The file that declares it, the line there, and its name there. */
  path: string
  line: number
  declared: string
}

const knownByGraph = new WeakMap<Graph, Map<string, Omit<IndirectImport, 'edge'> | undefined>>()

/** The names of an edge that its target only passes on. */
export function originsOf(graph: Graph, edge: Edge): IndirectImport[] {
  if (!edge.bindings || !reExports(graph, edge.to)) return []
  const known = remember(knownByGraph, graph, () => new Map())
  return edge.bindings.flatMap(({ imported: name }) => {
    const found = remember(known, `${edge.to}\0${name}`, () => {
      const origin = name === '*' ? undefined : graph.origin(edge.to, name)
      if (origin?.kind !== 'found' || origin.path === edge.to) return undefined
      const { line, local, name: exported } = origin.export
      return { name, path: origin.path, line, declared: local ?? exported }
    })
    return found ? [{ edge, ...found }] : []
  })
}

/** The imports that reach a declaration of `path` through other files' re-exports. */
export function indirectImporters(graph: Graph, path: string): IndirectImport[] {
  const passers = new Set([path])
  for (const passer of passers) {
    const among = new Set([passer])
    for (const from of graph.referrers(passer)) {
      if (!passers.has(from) && passesOn(graph, from, among)) passers.add(from)
    }
  }
  passers.delete(path)
  const importers = new Set([...passers].flatMap((passer) => graph.referrers(passer)))
  const edges = [...importers].flatMap((from) => graph.dependencies(from, passers))
  return edges.flatMap((edge) => originsOf(graph, edge)).filter((found) => found.path === path)
}

function passesOn(graph: Graph, path: string, sources: ReadonlySet<string>): boolean {
  if (!reExports(graph, path)) return false
  const specs = new Set(graph.dependencies(path, sources).map(({ spec }) => spec))
  return graph.facts(path)?.exports?.some(({ from }) => from && specs.has(from.spec)) ?? false
}

export function reExports(graph: Graph, path: string): boolean {
  return graph.facts(path)?.exports?.some(({ from }) => from) ?? false
}
