import { some } from '@forge/output-budget'
import { holdsScripts } from '@forge/wiring'
import { compareBridge, compareIpc, type Gap, wiringOf } from '@forge/wiring/electron'
import type { CheckResult, Graphs } from './change.ts'

const GAPS: Record<Gap['kind'], string> = {
  dynamic_channel: 'dynamic channel',
  dynamic_member: 'dynamic member',
  reassigned_alias: 'reassigned alias',
  several_providers: 'second provider',
  open_object: 'use beyond the known keys',
}

/** `ipc` compares channels; `bridge` also the exposed globals and their members. */
export async function checkWiring(
  signal: AbortSignal,
  name: 'bridge' | 'ipc',
  graphs: Graphs,
): Promise<CheckResult> {
  const { changed } = graphs
  if (![...changed].some(holdsScripts)) return { findings: [], limitations: [], inputs: [] }
  const before = await wiringOf(graphs.before, { signal })
  // A global that the batch stopped exposing must still be looked for.
  const after = await wiringOf(graphs.after, { globals: [...before.providers.keys()], signal })
  const comparisons = [compareIpc, ...(name === 'bridge' ? [compareBridge] : [])].map((compare) =>
    compare({ before, after, changed }),
  )

  const findings = comparisons.flatMap((each) => each.findings)
  const unread = new Set([...before.issues, ...after.issues].map(({ path }) => path))
  // A file that does not parse has lost all its handlers to the analysis, but not to the program.
  const isBlind = after.issues.some(({ path }) => changed.has(path))
  return {
    findings: findings.map(({ kind, path, line, within, attribution, message }) => ({
      kind,
      file: path,
      line,
      attribution: isBlind && attribution === 'new' ? 'unknown' : attribution,
      message,
      ...(within && { symbol: within }),
    })),
    limitations: [
      ...(unread.size > 0 ? [`incomplete scan: ${some([...unread], 3)}`] : []),
      ...gapLines(comparisons.flatMap((each) => each.gaps)),
    ],
    inputs: [...after.files.keys()],
  }
}

function gapLines(gaps: readonly Gap[]): string[] {
  const groups = Map.groupBy(gaps, ({ kind, subject }) =>
    subject ? `${GAPS[kind]} of ${subject}` : GAPS[kind],
  )
  return [...groups].map(
    ([what, group]) =>
      `${what} at ${some(
        group.map(({ path, line }) => `${path}:${line}`),
        2,
      )}`,
  )
}
