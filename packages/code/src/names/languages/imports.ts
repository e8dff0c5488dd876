import type { Edge, Graph } from '@forge/graph'
import type { Binding } from '../scopes.ts'

/** The graph's edges for the import that holds this binding, and what they call the name there. */
export function edgesOf(
  graph: Graph,
  { file, at }: Binding,
  fits: (local: string | undefined, imported: string) => boolean,
) {
  const line = file.lines.lineOf(at)
  const distance = (edge: { line: number }) =>
    edge.line <= line ? line - edge.line : 1000 + edge.line - line
  const binds = ({ bindings }: Pick<Edge, 'bindings'>) =>
    bindings?.find(({ local, imported }) => fits(local, imported))
  const [reference] = (graph.facts(file.path)?.references ?? [])
    .filter(binds)
    .sort((a, b) => distance(a) - distance(b))
  const isOwn = ({ line: start, spec }: { line: number; spec: string }) =>
    start === reference?.line && spec === reference.spec
  return {
    edges: graph.dependencies(file.path).filter(isOwn),
    imported: reference && binds(reference)?.imported,
    /** What it means if no edge leads anywhere. */
    otherwise:
      graph.unresolved(file.path).find(isOwn)?.reason === 'external_package'
        ? ('foreign' as const)
        : undefined,
  }
}
