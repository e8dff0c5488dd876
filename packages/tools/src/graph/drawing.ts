// Dependencies as a tree for a person, or for a program that draws graphs.

import { statSync } from 'node:fs'
import { type EdgeItem, type EdgeMode, edgesFrom, toDot, toMermaid, toTree } from '@forge/graph'
import { graphOf, graphPath, resolveForRead } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { edgeDetails, importerRow } from './answers.ts'
import type { TraceValue } from './report.ts'

export type DrawingFormat = 'tree' | 'mermaid' | 'dot'

const DIAGRAMS = { dot: toDot, mermaid: toMermaid }

export interface DrawingRequest {
  path: string
  format: DrawingFormat
  edgeMode?: EdgeMode | undefined
  depth?: number | undefined
  compileCommands?: string | undefined
}

/** All that a file depends on, up to `depth` steps away; or all edges from the files of a folder. */
export async function runDrawing(options: DrawingRequest, context: ToolContext) {
  const { workspace, signal } = context
  const { path, format, edgeMode = 'all', depth = Number.POSITIVE_INFINITY } = options
  const root = graphPath(context, path)
  const isFolder = statSync(`${workspace.root}/${root}`).isDirectory()
  const compileCommands =
    options.compileCommands && resolveForRead(context, options.compileCommands).file
  const graph = await (await graphOf(workspace)).current({ compileCommands, signal })
  const start = isFolder ? { folder: root } : { file: root }
  const { files, edges } = edgesFrom(graph, start, { edgeMode, maxDepth: depth - 1 })
  const value = { root, files, edges }
  if (format !== 'tree') return { value, text: DIAGRAMS[format](edges, files) }
  const label = (edge: EdgeItem) => `${edge.to} L${edge.line}${edgeDetails(edge)}`
  const lines = isFolder
    ? [...Map.groupBy(edges, ({ from }) => from)].flatMap(([file, own]) => [
        file,
        ...withTwigs(own.map(label)),
      ])
    : [root, ...toTree(root, edges, 'to', label)]
  return { value, text: lines.join('\n') }
}

/** Draws a result of `ff_trace`. */
export function drawResult({ analysis, text, target }: TraceValue, format: DrawingFormat): string {
  if (format !== 'tree') {
    if (analysis) return DIAGRAMS[format](analysis.edges, [analysis.source])
    throw badArguments(
      `${target} has no edges to draw. Use a file, a folder, or an impact: or path: target.`,
    )
  }
  // The rows of each list are the runs of indented lines.
  return text.replace(/(?:^ {2}.*\n?)+/gm, (run) => {
    const rows =
      analysis?.kind === 'impact'
        ? toTree(analysis.source, analysis.edges, 'from', importerRow)
        : withTwigs(run.trimEnd().slice(2).split('\n  '))
    return `${rows.join('\n')}\n`
  })
}

function withTwigs(rows: readonly string[]): string[] {
  return rows.map((row, index) => `${index === rows.length - 1 ? '└─' : '├─'} ${row}`)
}
