// What runs while a module loads.
import type { Edge, Graph } from '@forge/graph'

const FOR_TYPES = /^(?:import|export) type\b/
const UNDER_TYPE_CHECKING = /\bTYPE_CHECKING:.*\n(?:[ \t].*\n|\n)*[ \t]+$/

/** The files that loading `file` loads, but for those behind the edges that `isGone`. */
export function loadedBy(graph: Graph, file: string, isGone: (edge: Edge) => boolean): Set<string> {
  const loaded = new Set([file])
  for (const path of loaded) {
    for (const edge of graph.dependencies(path))
      if (!loaded.has(edge.to) && !isGone(edge) && runsAtLoad(graph, edge)) loaded.add(edge.to)
  }
  loaded.delete(file)
  return loaded
}

function runsAtLoad(graph: Graph, { from, kind, within, at, evidence }: Edge): boolean {
  if (within || !at || kind === 'dynamic_import' || evidence.confidence !== 'certain') return false
  const text = graph.read(from)?.text ?? ''
  const [, , start] = at
  return from.endsWith('.py')
    ? !UNDER_TYPE_CHECKING.test(text.slice(Math.max(0, start - 2000), start))
    : !FOR_TYPES.test(text.slice(start, start + 12))
}
