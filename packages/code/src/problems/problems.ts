// What a change broke. Each check says what it found and what it could not see.
import { some } from '@forge/output-budget'
import { mayBeCode, traitsOf } from '@forge/symbols/languages'
import { type Change, type CheckResult, type Finding, withoutEarlierState } from './change.ts'
import type { TypeOptions } from './types.ts'

/** `imports` covers names in other files too. `ipc` and `bridge` are Electron's. */
export type CheckName = 'syntax' | 'imports' | 'types' | 'ipc' | 'bridge'

export interface ProblemOptions extends TypeOptions {
  /** Default: `syntax`, `imports` and `types`. */
  checks?: readonly CheckName[] | undefined
  /** Whether the disk holds the new state. Default: true. */
  written?: boolean | undefined
  /** Is given each check's result as it ends. */
  onResult?: ((name: CheckName, result: CheckResult) => void) | undefined
}

export interface Problems extends Pick<CheckResult, 'findings' | 'limitations'> {
  results: Map<CheckName, CheckResult>
}

export async function findProblems(change: Change, options: ProblemOptions): Promise<Problems> {
  const { checks = ['syntax', 'imports', 'types'] } = options
  const run = async (name: CheckName) => {
    const result = await runCheck(change, name, options)
    options.onResult?.(name, result)
    return [name, result] as const
  }
  const results = new Map(await Promise.all([...new Set(checks)].map(run)))
  const all = [...results.values()]
  return {
    results,
    findings: distinct(all.flatMap(({ findings }) => findings)),
    limitations: all.flatMap(({ limitations }) => limitations),
  }
}

/** A compiler also finds the broken imports and the syntax errors, which are then told once. */
export function distinct<T extends Finding>(findings: readonly T[]): T[] {
  const place = ({ file, line }: Finding) => `${file}:${line}`
  const isType = ({ kind }: Finding) => kind === 'type_error'
  const sure = new Set(
    findings.filter((one) => !isType(one) && one.attribution === 'new').map(place),
  )
  const typed = new Set(findings.filter(isType).map(place))
  const kept = findings.filter((one) =>
    isType(one) ? !sure.has(place(one)) : one.attribution !== 'unknown' || !typed.has(place(one)),
  )
  return [...new Map(kept.map((one) => [`${place(one)} ${one.message}`, one])).values()]
}

async function runCheck(
  change: Change,
  name: CheckName,
  options: ProblemOptions,
): Promise<CheckResult> {
  if (name === 'syntax') return (await import('./syntax.ts')).checkSyntax(change)
  if (name === 'types') return (await import('./types.ts')).checkTypes(change, options)
  const unknown = change.files
    .map(({ file }) => file)
    .filter((file) => mayBeCode(file) && !traitsOf(file)?.modules)
  const limitations =
    name === 'imports' && unknown.length > 0 ? [`imports of ${some(unknown, 3)}`] : []
  if (name === 'imports' && !(await change.touchesNames()))
    return { findings: [], limitations, inputs: [] }
  const graphs = await change.graphs()
  const result =
    name === 'imports'
      ? await (await import('./imports.ts')).checkImports(change, graphs)
      : await (await import('./wiring.ts')).checkWiring(change.signal, name, graphs)
  result.limitations.push(...limitations)
  // Where there is nothing of Electron, its checks have missed nothing.
  if (graphs.unseen.length > 0 && (name === 'imports' || result.inputs.length > 0))
    result.limitations.push(withoutEarlierState(graphs.unseen))
  return result
}
