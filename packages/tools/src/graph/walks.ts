import { type Graph, impactOf, isPage, shortestPath, unanalysedMentions } from '@forge/graph'
import { counted, some } from '@forge/output-budget'
import { badArguments } from '../core/error.ts'
import { type Analysis, type EdgeMode, edgeDetails, edgeItem, type WalkAnswer } from './analysis.ts'
import { unknownFile } from './subject.ts'

const MAX_UNANALYSED = 40

export async function answerImpact(
  graph: Graph,
  source: string,
  edgeMode: EdgeMode,
  signal: AbortSignal | undefined,
): Promise<WalkAnswer> {
  const miss = unknownFile(graph, source)
  if (miss) return miss
  const reached = impactOf(graph, source, { edgeMode })
  const unanalysed = await unanalysedMentions(graph, source, signal && { signal })
  const pages = reached.map(({ path }) => path).filter(isPage)
  const direct = reached.filter(({ depth }) => depth === 1).length
  const rows = reached.map(
    ({ depth, edge }) =>
      `${depth} ${edge.from}:${edge.line}${depth > 1 ? ` -> ${edge.to}` : ''}${edgeDetails(edge)}`,
  )

  const summary = `A change to ${source} reaches ${counted(reached.length, 'file')} (${direct} directly).`
  const lines = [
    reached.length > 0 ? summary : `No analysed file depends on ${source}.`,
    ...(pages.length > 0 ? [`Pages affected: ${some(pages, 10)}`] : []),
  ]
  return {
    found: true,
    headline: lines.join('\n'),
    unanalysed,
    caveats:
      unanalysed.length > 0
        ? [
            `Incomplete: ${counted(unanalysed.length, 'file')} may depend on it in a way that was not analysed: ${some(unanalysed, MAX_UNANALYSED)}`,
          ]
        : [],
    sections: [{ title: 'Dependants by distance', rows }],
    analysis(start, end): Analysis {
      const shown = reached.slice(start, end)
      return {
        kind: 'impact',
        source,
        edgeMode,
        complete: unanalysed.length === 0,
        ...(unanalysed.length > 0 && { unanalysed: unanalysed.slice(0, MAX_UNANALYSED) }),
        truncated: shown.length < reached.length,
        visitedFiles: reached.length + 1,
        totalFiles: reached.length,
        totalPages: pages.length,
        files: shown.map(({ path, depth }) => ({ path, depth })),
        edges: shown.map(({ edge }) => edgeItem(edge)),
        pages,
      }
    },
  }
}

export function endsOf(value: string): [string, string] {
  const [source, destination, ...rest] = value.split(' -> ').map((end) => end.trim())
  if (source && destination && rest.length === 0) return [source, destination]
  throw badArguments(
    'A path target is "path:<a> -> <b>", with one arrow and a space on each side of it.',
  )
}

export function answerPath(
  graph: Graph,
  [source, destination]: [string, string],
  edgeMode: EdgeMode,
): WalkAnswer {
  const miss = unknownFile(graph, source) ?? unknownFile(graph, destination)
  if (miss) return miss
  const { chain, visited } = shortestPath(graph, source, destination, { edgeMode })
  const edges = (chain ?? []).map(edgeItem)
  const files = chain ? [source, ...edges.map(({ to }) => to)] : []
  const pages = files.filter(isPage)

  return {
    found: chain !== undefined,
    headline: chain
      ? `${source} reaches ${destination} in ${counted(chain.length, 'step')}.`
      : noChain(graph, source, destination, edgeMode),
    sections: [
      {
        title: 'Chain',
        rows: edges.map((edge) => `${edge.from}:${edge.line} -> ${edge.to}${edgeDetails(edge)}`),
      },
    ],
    analysis: () => ({
      kind: 'path',
      source,
      destination,
      edgeMode,
      complete: true,
      truncated: false,
      visitedFiles: visited,
      totalFiles: files.length,
      totalPages: pages.length,
      ...(chain && { distance: chain.length }),
      files: files.map((path, depth) => ({ path, depth })),
      edges,
      pages,
    }),
  }
}

function noChain(graph: Graph, source: string, destination: string, edgeMode: EdgeMode): string {
  const none = `No chain of ${edgeMode === 'certain' ? 'certain' : 'analysed'} references leads from ${source} to ${destination}.`
  if (edgeMode === 'certain' && shortestPath(graph, source, destination).chain) {
    return `${none} There is one through candidates.`
  }
  return shortestPath(graph, destination, source, { edgeMode }).chain
    ? `${none} There is one the other way.`
    : none
}
