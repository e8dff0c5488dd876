// After a move, the imports are resolved again on the overlay. Each must lead where it led before.
import type { ChangeSet } from '@forge/changes'
import type { Edge, Graph } from '@forge/graph'
import { type Plan, refusal } from '../plan.ts'

export async function refuseLostImports(plan: Plan, changes: ChangeSet): Promise<void> {
  const { graph, moves } = plan
  const moved = new Set(moves.keys())
  const referrers = [...moved]
    .flatMap((file) => graph.referrers(file))
    .filter((file) => !moved.has(file))
  const edges = [
    ...[...moved].flatMap((file) => graph.dependencies(file)),
    ...[...new Set(referrers)].flatMap((file) => graph.dependencies(file, moved)),
  ]
  // Elsewhere an import may rightly come to name another file, as a package's `__init__.py`.
  const isExact = ({ from, at, kind }: Edge) =>
    at && (kind === 'include' || !/^(?:python|go|java|rust)$/.test(graph.modulesOf(from) ?? ''))
  const only = new Set(edges.flatMap(({ from, to }) => [plan.placeOf(from), plan.placeOf(to)]))
  const isListed = (file: string) => graph.files.has(file)
  const overlay = changes.files.filter(({ file, before, movedFrom }) =>
    movedFrom === undefined ? !before || isListed(file) : isListed(movedFrom),
  )
  const after = await graph.withContents(
    new Map(overlay.map(({ file, after: bytes }) => [file, bytes])),
    only,
  )

  const missing = (side: Graph, file: string) =>
    side.unresolved(file).filter(({ reason }) => reason === 'missing_target')
  const sites = [...Map.groupBy(edges, ({ from }) => from)].flatMap(([from, own]) => {
    const file = plan.placeOf(from)
    if (!own.some(isExact)) {
      const now = plan.removals.has(from) ? [] : missing(after, file)
      return now.length > missing(graph, from).length
        ? now.map(({ line, spec }) => ({ file, line, text: `${spec} leads to no file` }))
        : []
    }
    const reached = new Set(after.dependencies(file).map(({ to }) => to))
    const lost = own.filter(
      (edge) => isExact(edge) && isListed(edge.to) && !reached.has(plan.placeOf(edge.to)),
    )
    return lost.map(({ line, spec, to }) => ({
      file,
      line,
      text: `${spec} would not lead to ${plan.placeOf(to)}`,
    }))
  })
  if (sites.length > 0) throw refusal('ADDS_PROBLEM', 'It would break:', sites)
}
