// What can be told of Electron code without loading a parser.
import { type Edge, type Graph, isMarkup } from '@forge/graph'

const SCRIPT = /\.[cm]?[jt]sx?$/i
const DECLARATION_FILE = /\.d\.[cm]?ts$/i

/** Whether the file can hold JavaScript that runs. */
export function holdsScripts(path: string): boolean {
  return (SCRIPT.test(path) && !DECLARATION_FILE.test(path)) || isMarkup(path)
}

/** For a `GraphIndex`'s `moreEdges`: from files that create windows to their preload scripts. */
export async function preloadEdges(graph: Graph): Promise<Edge[]> {
  if (!graph.sources.some((path) => graph.facts(path)?.mentionsPreload)) return []
  return (await import('./preload.ts')).edgesToPreloads(graph)
}
