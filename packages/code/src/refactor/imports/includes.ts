// Files that name another by its path: C's and cgo's `#include`, and Rust's `include!` and `#[path]`.
import type { Edge } from '@forge/graph'
import { isIn, type Move } from '../move.ts'
import { dottedWayTo, folderOf, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'

const KINDS = ['include', 'include_next', 'header_unit', 'mod_path']

export function mendIncludes(move: Move): void {
  const { plan } = move
  for (const file of ['c', 'go', 'rust'].flatMap((modules) => move.affectedIn(modules))) {
    for (const edge of plan.graph.dependencies(file)) {
      if (KINDS.includes(edge.kind) && (move.isMoved(file) || move.isMoved(edge.to)))
        mend(move, edge)
    }
  }
  const names = new Set(move.movedIn('c').map(nameOf))
  for (const file of names.size > 0 ? plan.graph.sources.filter((path) => isIn('c', path)) : []) {
    for (const { spec, line, reason } of plan.graph.unresolved(file)) {
      if (reason !== 'ambiguous_target' || !names.has(nameOf(spec))) continue
      const target = [...plan.moves.keys()].find((path) => `/${path}`.endsWith(`/${spec}`))
      const reference = plan.graph.facts(file)?.references.find((one) => one.line === line)
      if (!target || !reference) continue
      const span = move.specifierOf(file, reference)
      const text =
        below(move, spec, target) ?? wayTo(folderOf(move.placeOf(file)), move.placeOf(target))
      if (text !== spec)
        plan.ask(plan.sheet(file), span, () => plan.sheet(file).replace(span, text))
    }
  }
}

function mend(move: Move, edge: Edge): void {
  const { from: file, to: target, spec } = edge
  const sheet = move.plan.sheet(file)
  const span = move.specifierOf(file, edge)
  const isAngled = sheet.text[span.from - 1] === '<'
  const isBeside = !isAngled && joined(folderOf(file), spec) === target
  const searched = isBeside ? undefined : move.isMoved(target) ? below(move, spec, target) : spec
  if (searched === undefined && (isAngled || (!isBeside && edge.kind === 'mod_path'))) {
    const cause = `${move.placeOf(target)} would lie outside the folder in which it is looked for.`
    throw refusal('UNREACHABLE', cause, [siteOf(sheet, span.from)])
  }
  const [folder, place] = [folderOf(move.placeOf(file)), move.placeOf(target)]
  if (searched === undefined && isBeside && wayTo(folder, place) === wayTo(folderOf(file), target))
    return
  sheet.replace(span, searched ?? (spec.startsWith('./') ? dottedWayTo : wayTo)(folder, place))
}

/** The name of the target's new place, from the search folder in which `spec` found it. */
function below(move: Move, spec: string, target: string): string | undefined {
  if (!`/${target}`.endsWith(`/${spec}`)) return undefined
  const folder = joined(target.slice(0, -spec.length))
  if (move.isMoved(folder)) {
    move.plan.notes.add(
      `Not proved: the build must now search ${move.placeOf(folder)} for includes, in place of ${folder}.`,
    )
  }
  const [home, place] = [move.placeOf(folder), move.placeOf(target)]
  return isWithin(home, place) ? wayTo(home, place) : undefined
}
