import { statSync } from 'node:fs'
import { posix } from 'node:path'
import type { Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { displayPath } from '@forge/source'
import { type Answer, isBinaryPath } from '@forge/wiring'
import { resolveForRead } from '@forge/workspace'
import { ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'

/** A target's path as the graph spells it. Links are followed, as resolvers follow them. */
export function graphPath(context: ToolContext, written: string): string {
  const { real, inside } = resolveForRead(context, written)
  if (inside) return displayPath(context.workspace.root, real)
  throw new ToolError(
    'OUTSIDE_WORKSPACE',
    `${JSON.stringify(written)} is outside the workspace, and so outside the graph. Name a file inside it.`,
  )
}

/** The miss for a path of which the graph knows nothing; undefined if it does know it. */
export function unknownFile(graph: Graph, path: string): Answer | undefined {
  if (graph.files.has(path) || graph.referrers(path).length > 0) return undefined
  const stats = statSync(`${graph.root}/${path}`, { throwIfNoEntry: false })
  // Binaries are built, so they are nearly always ignored.
  if (stats?.isFile() && isBinaryPath(path)) return undefined
  const miss = (headline: string) => ({ found: false, headline, sections: [] })
  if (stats?.isDirectory())
    return miss(`${path} is a folder. Name a file, or map the folder with ff_symbols.`)
  if (stats)
    return miss(`${path} is ignored, so it was not analysed, and no analysed file refers to it.`)

  const stem = (file: string) => posix.parse(file).name.toLowerCase()
  const wanted = stem(path)
  const namesakes = [...graph.files].filter((file) => stem(file) === wanted)
  return miss(
    `There is no file ${path}. ${namesakes.length > 0 ? `Similar: ${some(namesakes, 5)}` : 'ff_find locates a file by an approximate name.'}`,
  )
}
