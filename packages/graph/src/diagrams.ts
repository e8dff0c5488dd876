import { remember } from './collections.ts'
import type { Edge } from './types.ts'

type Arrow = Pick<Edge, 'from' | 'to' | 'evidence'>

/** A Mermaid flowchart. Candidate edges are dotted, and `files` are drawn even without an edge. */
export function toMermaid(edges: readonly Arrow[], files: readonly string[] = []): string {
  const ids = new Map<string, string>()
  const idOf = (path: string) => remember(ids, path, () => `n${ids.size}`)
  for (const path of files) idOf(path)
  const arrows = distinct(edges).map(
    ({ from, to, evidence }) =>
      `  ${idOf(from)} ${evidence.confidence === 'certain' ? '-->' : '-.->'} ${idOf(to)}`,
  )
  const label = (path: string) =>
    path.replace(/[^\p{L}\p{N} ./_@+-]/gu, (mark) => `#${mark.codePointAt(0)};`)
  const nodes = [...ids].map(([path, id]) => `  ${id}["${label(path)}"]`)
  return ['flowchart LR', ...nodes, ...arrows].join('\n')
}

/** A Graphviz graph. Candidate edges are dashed, and `files` are drawn even without an edge. */
export function toDot(edges: readonly Arrow[], files: readonly string[] = []): string {
  const quote = (path: string) => JSON.stringify(path)
  const arrows = distinct(edges).map(({ from, to, evidence }) => {
    const style = evidence.confidence === 'certain' ? '' : ' [style=dashed]'
    return `  ${quote(from)} -> ${quote(to)}${style};`
  })
  const nodes = files.map((path) => `  ${quote(path)};`)
  return ['digraph forge {', '  rankdir=LR;', '  node [shape=box];', ...nodes, ...arrows, '}'].join(
    '\n',
  )
}

/** One arrow for each pair of files: the certain one, if there is one. */
function distinct(edges: readonly Arrow[]): Arrow[] {
  const byPair = new Map<string, Arrow>()
  for (const edge of edges) {
    const pair = `${edge.from}\0${edge.to}`
    if (byPair.get(pair)?.evidence.confidence !== 'certain') byPair.set(pair, edge)
  }
  return [...byPair.values()]
}

/** From here on a row states its depth, since indenting a chain takes the square of its length. */
const DEEPEST_INDENT = 40

/**
 * A tree's lines, growing toward each edge's `end`. Each file is expanded once.
 * The walk keeps its own stack, as a chain can be very long.
 */
export function toTree<Twig extends Arrow>(
  root: string,
  edges: readonly Twig[],
  end: 'from' | 'to',
  label: (edge: Twig) => string,
): string[] {
  const edgesAt = Map.groupBy(edges, (edge) => (end === 'to' ? edge.from : edge.to))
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
