import {
  type Edge,
  type Graph,
  indirectImporters,
  originsOf,
  pagesLoading,
  type Unresolved,
} from '@forge/graph'
import { counted, shorten, some } from '@forge/output-budget'
import { type WiringQuery, wiringOfFile } from '@forge/wiring'
import {
  type Analysis,
  type EdgeItem,
  type EdgeMode,
  edgeDetails,
  edgeItem,
  type WalkAnswer,
  within,
} from './analysis.ts'
import { unknownFile } from './subject.ts'

export async function answerFile(
  source: string,
  edgeMode: EdgeMode,
  query: WiringQuery,
): Promise<WalkAnswer> {
  const { graph } = query
  const miss = unknownFile(graph, source)
  if (miss) return miss
  const dependencies = graph
    .dependencies(source)
    .filter(within(edgeMode))
    .map((edge) => withOrigins(graph, edge))
  const dependants = graph.dependants(source).filter(within(edgeMode)).map(edgeItem)
  const pages = pagesLoading(graph, source, { edgeMode })
  const wiring = await wiringOfFile(source, query)

  const edges = [...dependencies, ...dependants]
  const neighbours = (list: readonly EdgeItem[]) => [
    ...new Set(list.map(({ from, to }) => (from === source ? to : from))),
  ]
  const counts = [neighbours(dependencies).length, neighbours(dependants).length] as const
  return {
    ...wiring,
    found: true,
    headline: headlineOf(graph, source, counts, pages),
    sections: [
      { title: 'Dependencies', rows: dependencies.map(dependencyRow) },
      {
        title: 'Dependants',
        rows: dependants.map((edge) => `${edge.from}:${edge.line}${edgeDetails(edge)}`),
      },
      { title: 'Dependants through re-exports', rows: indirectRows(graph, source, edgeMode) },
      { title: 'Unresolved', rows: unresolvedRows(graph.unresolved(source)) },
      ...wiring.sections,
    ],
    analysis(start, end): Analysis {
      const shown = edges.slice(start, end)
      const totalFiles = neighbours(edges).length
      return {
        kind: 'file',
        source,
        edgeMode,
        complete: true,
        truncated: shown.length < edges.length,
        visitedFiles: totalFiles + 1,
        totalFiles,
        totalPages: pages.length,
        files: neighbours(shown).map((path) => ({ path, depth: 1 })),
        edges: shown,
        pages,
      }
    },
  }
}

function headlineOf(
  graph: Graph,
  source: string,
  [dependencies, dependants]: readonly [number, number],
  pages: readonly string[],
): string {
  const problem = graph.issues.find(({ path }) => path === source)
  const own = graph.facts(source)
    ? `depends on ${counted(dependencies, 'file')}`
    : `not parsed for references${problem ? ` (${problem.message})` : ''}`
  const lines = [`${source}: ${own}; ${counted(dependants, 'file refers', 'files refer')} to it.`]
  if (pages.length > 0) lines.push(`Loaded by pages: ${some(pages, 10)}`)
  return lines.join('\n')
}

function withOrigins(graph: Graph, edge: Edge): EdgeItem {
  const origins = originsOf(graph, edge).map(({ name, path, line }) => ({ name, path, line }))
  return origins.length > 0 ? { ...edgeItem(edge), origins } : edgeItem(edge)
}

function dependencyRow(edge: EdgeItem): string {
  const byFile = Map.groupBy(edge.origins ?? [], ({ path }) => path)
  const places = [...byFile].map(
    ([path, origins]) =>
      `${some(
        origins.map(({ name }) => name),
        3,
      )} in ${path}`,
  )
  return `L${edge.line} ${edge.to}${edgeDetails(edge)}${places.length > 0 ? `; declared: ${some(places, 3)}` : ''}`
}

function indirectRows(graph: Graph, source: string, edgeMode: EdgeMode): string[] {
  const found = indirectImporters(graph, source).filter(({ edge }) => within(edgeMode)(edge))
  return [...Map.groupBy(found, ({ edge }) => edge)].map(([edge, names]) => {
    const details = edgeDetails({ ...edgeItem(edge), imports: names.map(({ name }) => name) })
    return `${edge.from}:${edge.line}${details} via ${edge.to}`
  })
}

/** External packages are expected, and share one row. */
function unresolvedRows(unresolved: readonly Unresolved[]): string[] {
  const isExternal = ({ reason }: Unresolved) => reason === 'external_package'
  const packages = [...new Set(unresolved.filter(isExternal).map(({ spec }) => spec))]
  const rows = unresolved.filter((entry) => !isExternal(entry)).map(unresolvedRow)
  return packages.length > 0 ? [...rows, `external_package: ${some(packages, 30)}`] : rows
}

function unresolvedRow({ line, within, spec, reason, detail, config }: Unresolved): string {
  const why = [detail, config && `see ${config}`].filter(Boolean).join('; ')
  const place = within ? ` in ${within}` : ''
  return `L${line} ${shorten(spec).text}${place}: ${reason}${why && ` (${why})`}`
}
