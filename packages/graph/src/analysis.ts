// What a graph says of a file, of a change to it, or of the way between two, as plain JSON.

import { isPage } from './languages/markup-files.ts'
import { indirectImporters, originsOf } from './re-exports.ts'
import type { Edge, Evidence, Graph, Issue, Unresolved } from './types.ts'
import { unanalysedMentions } from './unanalysed.ts'
import {
  dependencyClosure,
  impactOf,
  pagesLoading,
  shortestPath,
  type WalkOptions,
} from './walk.ts'

export type EdgeMode = NonNullable<WalkOptions['edgeMode']>

export interface EdgeItem {
  from: string
  to: string
  line: number
  /** The enclosing function. */
  within?: string
  kind: string
  imports?: string[]
  /** Where the imported names are declared, if `to` only passes them on. */
  origins?: { name: string; path: string; line: number }[]
  evidence: Evidence
}

export interface Analysis {
  kind: 'file' | 'impact' | 'path'
  source: string
  destination?: string
  edgeMode: EdgeMode
  /** The traversal finished, and no file that was not analysed names the source. */
  complete: boolean
  unanalysed?: string[]
  /** The lists here hold less than the traversal found. */
  truncated: boolean
  visitedFiles: number
  totalFiles: number
  totalPages: number
  distance?: number
  files: { path: string; depth: number }[]
  edges: EdgeItem[]
  pages: string[]
}

export interface Diagnostics {
  unresolved: Unresolved[]
  issues: Issue[]
  /** External packages included, although only a file's own are listed. */
  unresolvedTotal: number
  externalTotal: number
  issuesTotal: number
  truncated: boolean
}

function edgeItem({ from, to, line, within, kind, bindings, evidence }: Edge): EdgeItem {
  // An answer may have thousands, and spreading is slow in code that has not warmed up.
  const item: EdgeItem = { from, to, line, kind, evidence }
  if (within) item.within = within
  if (bindings?.length) item.imports = bindings.map(({ imported }) => imported)
  return item
}

function within(edgeMode: EdgeMode): (edge: Edge) => boolean {
  return ({ evidence }) => edgeMode === 'all' || evidence.confidence === 'certain'
}

/** The fields of a whole analysis that follow from its lists. */
function whole(lists: Pick<Analysis, 'files' | 'edges' | 'pages'>) {
  const [totalFiles, totalPages] = [lists.files.length, lists.pages.length]
  return {
    complete: true,
    truncated: false,
    visitedFiles: totalFiles + 1,
    totalFiles,
    totalPages,
    ...lists,
  }
}

function neighbours(source: string, edges: readonly EdgeItem[]) {
  const paths = new Set(edges.map(({ from, to }) => (from === source ? to : from)))
  return Array.from(paths, (path) => ({ path, depth: 1 }))
}

/** A file's edges both ways. Those of `indirect` lead to a file that re-exports its names. */
export function analyseFile(graph: Graph, source: string, edgeMode: EdgeMode) {
  const isWanted = within(edgeMode)
  const dependencies = graph
    .dependencies(source)
    .filter(isWanted)
    .map((edge): EdgeItem => {
      const origins = originsOf(graph, edge).map(({ name, path, line }) => ({ name, path, line }))
      return origins.length > 0 ? { ...edgeItem(edge), origins } : edgeItem(edge)
    })
  const dependants = graph.dependants(source).filter(isWanted).map(edgeItem)
  const passedOn = indirectImporters(graph, source).filter(({ edge }) => isWanted(edge))
  const indirect = Array.from(
    Map.groupBy(passedOn, ({ edge }) => edge),
    ([edge, names]) => ({ ...edgeItem(edge), imports: names.map(({ name }) => name) }),
  )
  const edges = [...dependencies, ...dependants]
  const pages = pagesLoading(graph, source, { edgeMode })
  const lists = whole({ files: neighbours(source, edges), edges, pages })
  const analysis: Analysis = { kind: 'file', source, edgeMode, ...lists }
  return { analysis, dependencies, dependants, indirect }
}

/** All that a change reaches, nearest first. Each file has the edge of the same index. */
export async function analyseImpact(
  graph: Graph,
  source: string,
  edgeMode: EdgeMode,
  signal?: AbortSignal,
): Promise<Analysis> {
  const reached = impactOf(graph, source, { edgeMode })
  const unanalysed = await unanalysedMentions(graph, source, signal && { signal })
  const lists = whole({
    files: reached.map(({ path, depth }) => ({ path, depth })),
    edges: reached.map(({ edge }) => edgeItem(edge)),
    pages: reached.map(({ path }) => path).filter(isPage),
  })
  const doubt = unanalysed.length > 0 && { complete: false, unanalysed }
  return { kind: 'impact', source, edgeMode, ...lists, ...doubt }
}

/** One shortest chain. Without `distance` there is none. */
export function analysePath(
  graph: Graph,
  source: string,
  destination: string,
  edgeMode: EdgeMode,
): Analysis {
  const { chain, visited } = shortestPath(graph, source, destination, { edgeMode })
  const edges = (chain ?? []).map(edgeItem)
  const paths = chain ? [source, ...edges.map(({ to }) => to)] : []
  const files = paths.map((path, depth) => ({ path, depth }))
  const lists = { ...whole({ files, edges, pages: paths.filter(isPage) }), visitedFiles: visited }
  const distance = chain && { distance: chain.length }
  return { kind: 'path', source, destination, edgeMode, ...lists, ...distance }
}

/** An analysis with only its edges from `start` to `end`, and their files. */
export function partOf(analysis: Analysis, start: number, end: number): Analysis {
  const { kind, source } = analysis
  const edges = analysis.edges.slice(start, end)
  const files = kind === 'file' ? neighbours(source, edges) : analysis.files.slice(start, end)
  return { ...analysis, truncated: edges.length < analysis.edges.length, files, edges }
}

/** The edges from all files of a folder (the root is `.`), or from a file and all that it depends on. */
export function edgesFrom(
  graph: Graph,
  start: { folder: string } | { file: string },
  options: WalkOptions,
) {
  const files =
    'file' in start
      ? [start.file, ...dependencyClosure(graph, start.file, options).map(({ path }) => path)]
      : graph.sources.filter((file) => start.folder === '.' || file.startsWith(`${start.folder}/`))
  const edges = files.flatMap((file) => graph.dependencies(file))
  return { files, edges: edges.filter(within(options.edgeMode ?? 'all')).map(edgeItem) }
}

/** `file` narrows the unresolved references to one file. Issues always cover the whole scan. */
export function diagnosticsOf(
  graph: Graph,
  file: string | undefined,
  more: readonly Issue[] = [],
): Diagnostics {
  const { shown, total, external } = file === undefined ? everywhere(graph) : inFile(graph, file)
  const keyOf = ({ path, reason }: Issue) => `${reason} ${path}`
  const known = new Set(more.length > 0 ? graph.issues.map(keyOf) : [])
  const issues = [...more.filter((issue) => !known.has(keyOf(issue))), ...graph.issues]
  return {
    unresolved: [...shown],
    // The file that was asked about comes first, so that no cut hides its own problem.
    issues: issues.sort((a, b) => Number(b.path === file) - Number(a.path === file)),
    unresolvedTotal: total,
    externalTotal: external,
    issuesTotal: issues.length,
    truncated: false,
  }
}

const isInside = ({ reason }: Unresolved) => reason !== 'external_package'

function inFile(graph: Graph, file: string) {
  const shown = graph.unresolved(file)
  return { shown, total: shown.length, external: shown.length - shown.filter(isInside).length }
}

/** A graph lasts for as long as nothing changes, and this visits all its references. */
const unresolvedByGraph = new WeakMap<Graph, ReturnType<typeof inFile>>()

function everywhere(graph: Graph) {
  const known = unresolvedByGraph.get(graph)
  if (known) return known
  const all = graph.sources.flatMap((path) => graph.unresolved(path))
  const shown = all.filter(isInside)
  const counted = { shown, total: all.length, external: all.length - shown.length }
  unresolvedByGraph.set(graph, counted)
  return counted
}
