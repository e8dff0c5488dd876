import type { Unresolved } from '@forge/graph'
import { some } from '@forge/output-budget'
import { holdsScripts } from '@forge/wiring'
import type { Change, CheckResult, Finding, Graphs } from './change.ts'
import { importersOf, missingNames } from './imported-names.ts'
import { lostNames } from './lost-names.ts'

/** The imports that the batch broke: of a file that is gone, or of a name that is. */
export async function checkImports(change: Change, graphs: Graphs): Promise<CheckResult> {
  const imported = [
    ...missingTargets(graphs),
    ...(await missingNames(graphs, change.project.parser, change.signal)),
  ]
  const lost = await lostNames(change)
  const isSure = ({ attribution }: Finding) => attribution === 'new'
  const covers = (one: Finding, other: Finding) =>
    one.file === other.file && one.line === other.line
  // Within a package nothing is imported, and the graph can only guess what a name meant.
  const isGuess = (one: Finding) =>
    !isSure(one) && lost.some((other) => other.file === one.file && isSure(other))
  const kept = imported.filter((one) => !isGuess(one))
  return {
    findings: [...kept, ...lost.filter((one) => !kept.some((other) => covers(one, other)))],
    limitations: limitationsOf(graphs),
    inputs: [...importersOf(graphs), ...targetsOf(graphs)],
  }
}

function missingTargets({ before, after, changed }: Graphs): Finding[] {
  // A moved file takes its old faults along, so those of all changed files count as one set.
  // The way to a file that was never there changes with the move, and its name stays.
  const nameOf = (spec: string) => spec.replace(/^.*\/|^\.+/, '')
  const known = new Set(
    [...changed].flatMap((path) => before.unresolved(path)).map(({ spec }) => nameOf(spec)),
  )
  const isNewlyWritten = ({ path, spec, reason }: Unresolved) =>
    changed.has(path) && reason === 'missing_target' && !known.has(nameOf(spec))

  return after.sources.flatMap((path) => {
    const unresolved = after.unresolved(path)
    const resolved = unresolved.length > 0 ? before.dependencies(path) : []
    return unresolved.flatMap((entry): Finding[] => {
      const lost = resolved.find(({ spec }) => spec === entry.spec)
      if (!lost && !isNewlyWritten(entry)) return []
      const isSure = !lost || lost.evidence.confidence === 'certain' || changed.has(lost.to)
      const problem = lost ? `no longer resolves; it was ${lost.to}` : 'resolves to no file'
      const message = `${JSON.stringify(entry.spec)} ${problem}`
      return [
        {
          kind: 'import_target_missing',
          file: path,
          line: entry.line,
          attribution: isSure ? 'new' : 'unknown',
          message,
        },
      ]
    })
  })
}

function targetsOf({ after, changed }: Graphs): string[] {
  return [...changed].flatMap((path) => after.dependencies(path).map(({ to }) => to))
}

function limitationsOf({ after, changed }: Graphs): string[] {
  // Imports are recovered around a syntax error elsewhere, but a changed file's exports are not.
  const unread = after.issues.filter(
    ({ path, reason }) => reason !== 'partial_parse' || (changed.has(path) && holdsScripts(path)),
  )
  return [
    ...(unread.length > 0
      ? [
          `incomplete scan: ${some(
            unread.map(({ path }) => path),
            3,
          )}`,
        ]
      : []),
    ...(after.coverage.truncated ? ['incomplete scan: too many files'] : []),
  ]
}
