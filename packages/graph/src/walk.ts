import { remember } from './collections.ts'
import { isPage } from './languages/markup-files.ts'
import type { Edge, Graph } from './types.ts'

export interface WalkOptions {
  /** `certain` leaves out candidate edges. Default: `all`. */
  edgeMode?: 'all' | 'certain'
  /** Stop at this distance from the start. */
  maxDepth?: number
}

/** A file that a walk reached, with the edge by which it was first reached. */
export interface Reached {
  path: string
  depth: number
  edge: Edge
}

/** The edges that lead on from the files last reached. */
type Step = (frontier: readonly string[], seen: ReadonlySet<string>) => Iterable<Edge>

/** Every file that depends on `path`, directly or not, nearest first. */
export function impactOf(graph: Graph, path: string, options: WalkOptions = {}): Reached[] {
  return [...walk(path, incoming(graph), 'from', options)]
}

/** The file and those of `impactOf`, found without making an edge. */
export function withDependants(graph: Graph, path: string): Set<string> {
  const above = new Set([path])
  for (const file of above) for (const from of graph.referrers(file)) above.add(from)
  return above
}

const FEW_FILES = 200
const loadedByGraph = new WeakMap<Graph, ReadonlySet<string> | undefined>()

/** All that pages load. Beside code in another language that is little, and spares a long walk. */
function loadedIfFew(graph: Graph): ReadonlySet<string> | undefined {
  const loaded = new Set(graph.coverage.pages > 0 ? graph.sources.filter(isPage) : [])
  for (const file of loaded) {
    if (loaded.size > FEW_FILES) return undefined
    for (const { to } of graph.dependencies(file)) loaded.add(to)
  }
  return loaded
}

/** The pages among the files that `impactOf` gives. */
export function pagesLoading(
  graph: Graph,
  path: string,
  options: Pick<WalkOptions, 'edgeMode'> = {},
): string[] {
  if (remember(loadedByGraph, graph, () => loadedIfFew(graph))?.has(path) === false) return []
  // Most files are below no page, and that is told without making a single edge.
  const above = withDependants(graph, path)
  above.delete(path)
  const pages = [...above].filter(isPage)
  if (pages.length === 0 || (pages.length === 1 && options.edgeMode !== 'certain')) return pages
  return impactOf(graph, path, options)
    .map((reached) => reached.path)
    .filter(isPage)
}

/** Every file that `path` depends on, directly or not, nearest first. */
export function dependencyClosure(
  graph: Pick<Graph, 'dependencies'>,
  path: string,
  options: WalkOptions = {},
): Reached[] {
  return [...walk(path, outgoing(graph), 'to', options)]
}

/** One shortest chain of edges, or no chain; and how many files the search saw. */
export function shortestPath(
  graph: Graph,
  source: string,
  destination: string,
  options: WalkOptions = {},
): { chain: Edge[] | undefined; visited: number } {
  if (source === destination) return { chain: [], visited: 1 }
  const arrivals = new Map<string, Edge>()
  for (const { path, edge } of walk(source, outgoing(graph), 'to', options)) {
    arrivals.set(path, edge)
    if (path === destination) break
  }
  const chain: Edge[] = []
  for (let edge = arrivals.get(destination); edge; edge = arrivals.get(edge.from)) chain.push(edge)
  return { chain: chain.length > 0 ? chain.reverse() : undefined, visited: arrivals.size + 1 }
}

function* walk(
  start: string,
  step: Step,
  end: 'from' | 'to',
  { edgeMode = 'all', maxDepth = Number.POSITIVE_INFINITY }: WalkOptions,
): Generator<Reached> {
  const seen = new Set([start])
  let frontier = [start]
  for (let depth = 1; frontier.length > 0 && depth <= maxDepth; depth++) {
    const level = new Map<string, Edge>()
    for (const edge of step(frontier, seen)) {
      const path = edge[end]
      const isCertain = edge.evidence.confidence === 'certain'
      if (seen.has(path) || (edgeMode === 'certain' && !isCertain)) continue
      // Of two ways to a file, the certain one is the better witness.
      const rival = level.get(path)
      if (!rival || (isCertain && rival.evidence.confidence !== 'certain')) level.set(path, edge)
    }
    frontier = [...level.keys()].sort()
    for (const path of frontier) {
      seen.add(path)
      yield { path, depth, edge: level.get(path) as Edge }
    }
  }
}

function outgoing(graph: Pick<Graph, 'dependencies'>): Step {
  return function* (frontier) {
    for (const path of frontier) yield* graph.dependencies(path)
  }
}

/** Edges are made on demand, so only those of referrers not yet reached are asked for. */
function incoming(graph: Graph): Step {
  return (frontier, seen) => {
    const targets = new Set(frontier)
    const referrers = new Set<string>()
    for (const path of frontier) {
      for (const from of graph.referrers(path)) if (!seen.has(from)) referrers.add(from)
    }
    return [...referrers].flatMap((from) => graph.dependencies(from, targets))
  }
}
