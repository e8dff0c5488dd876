import { statSync } from 'node:fs'
import { dependencyClosure, toDot, toMermaid } from '@forge/graph'
import { graphOf, resolveForRead } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { type EdgeItem, type EdgeMode, edgeDetails, edgeItem, within } from './analysis.ts'
import type { TraceValue } from './report.ts'
import { graphPath } from './subject.ts'

export type DrawingFormat = 'tree' | 'mermaid' | 'dot'

/** Files and edges to draw. A tree grows from `root`, along the edges or against them. */
export interface Drawing {
  root: string
  files: string[]
  edges: EdgeItem[]
}

export interface DrawingRequest {
  path: string
  format: DrawingFormat
  edgeMode?: EdgeMode | undefined
  depth?: number | undefined
  compileCommands?: string | undefined
}

/** All that a file depends on, up to `depth` steps away; or all edges from the files of a folder. */
export async function runDrawing(
  options: DrawingRequest,
  context: ToolContext,
): Promise<ToolResult<Drawing>> {
  const { path, format, edgeMode = 'all', depth = Number.POSITIVE_INFINITY } = options
  const root = graphPath(context, path)
  const isFolder = statSync(`${context.workspace.root}/${root}`).isDirectory()
  const compileCommands =
    options.compileCommands && resolveForRead(context, options.compileCommands).file
  const graph = await (await graphOf(context.workspace)).current({
    compileCommands,
    signal: context.signal,
  })

  const files = isFolder
    ? graph.sources.filter((file) => root === '.' || file.startsWith(`${root}/`))
    : [
        root,
        ...dependencyClosure(graph, root, { edgeMode, maxDepth: depth - 1 }).map(
          (reached) => reached.path,
        ),
      ]
  const edges = files.flatMap((file) => graph.dependencies(file)).filter(within(edgeMode))
  const value = { root, files, edges: edges.map(edgeItem) }
  return { value, text: draw(value, format) }
}

function draw({ root, files, edges }: Drawing, format: DrawingFormat): string {
  if (format !== 'tree') return (format === 'dot' ? toDot : toMermaid)(edges, files)
  const outgoing = Map.groupBy(edges, ({ from }) => from)
  const label = (edge: EdgeItem) => `${edge.to} L${edge.line}${edgeDetails(edge)}`
  if (files.includes(root)) return [root, ...branches(root, outgoing, 'to', label)].join('\n')
  return [...outgoing].flatMap(([file, own]) => [file, ...withTwigs(own.map(label))]).join('\n')
}

/** A result of `ff_trace` for a person, or for a program that draws graphs. */
export function drawResult({ analysis, text, target }: TraceValue, format: DrawingFormat): string {
  if (format !== 'tree') {
    if (analysis)
      return draw(
        { root: analysis.source, files: [analysis.source], edges: analysis.edges },
        format,
      )
    throw badArguments(
      `${target} has no edges to draw. Use a file, a folder, or an impact: or path: target.`,
    )
  }
  // The rows of each list are the runs of indented lines.
  return text.replace(/(?:^ {2}.*\n?)+/gm, (run) => {
    const rows = run
      .trimEnd()
      .split('\n')
      .map((row) => row.slice(2))
    if (analysis?.kind !== 'impact') return `${withTwigs(rows).join('\n')}\n`
    const incoming = Map.groupBy(analysis.edges, ({ to }) => to)
    const label = (edge: EdgeItem) => `${edge.from}:${edge.line}${edgeDetails(edge)}`
    return `${branches(analysis.source, incoming, 'from', label).join('\n')}\n`
  })
}

function withTwigs(rows: readonly string[]): string[] {
  return rows.map((row, index) => `${index === rows.length - 1 ? '└─' : '├─'} ${row}`)
}

/** From here on a row states its depth, since indenting a chain takes the square of its length. */
const DEEPEST_INDENT = 40

/** Each file is expanded once. The walk keeps its own stack, as a chain can be very long. */
function branches(
  root: string,
  edgesAt: ReadonlyMap<string, EdgeItem[]>,
  end: 'from' | 'to',
  label: (edge: EdgeItem) => string,
): string[] {
  const lines: string[] = []
  const expanded = new Set([root])
  const below = (path: string, indent: string, depth: number) =>
    (edgesAt.get(path) ?? [])
      .map((edge, index, all) => ({ edge, indent, depth, isLast: index === all.length - 1 }))
      .reverse()
  const stack = below(root, '', 1)
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { edge, indent, depth, isLast } = next
    const path = edge[end]
    const repeated = expanded.has(path) && edgesAt.has(path)
    const isFlat = depth >= DEEPEST_INDENT
    const notes = `${isFlat ? ` (depth ${depth})` : ''}${repeated ? ' (see above)' : ''}`
    lines.push(`${indent}${isLast ? '└─' : '├─'} ${label(edge)}${notes}`)
    const inner = isFlat ? indent : `${indent}${isLast ? '   ' : '│  '}`
    if (!repeated) for (const row of below(path, inner, depth + 1)) stack.push(row)
    expanded.add(path)
  }
  return lines
}
