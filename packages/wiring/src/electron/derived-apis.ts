import { append, unique } from '@forge/graph/scripts'
import type { Evaluator } from './evaluator.ts'
import type { ExposedProperty } from './exposures.ts'
import type { Call } from './expression.ts'
import type { IpcSite, TracedSite } from './ipc.ts'

/** A preload key that stands for an IPC call or subscription. */
export interface DerivedApi {
  name: string
  /** Absent when the key's way to an exposed object cannot be followed. */
  global?: string
  site: IpcSite
}

/** Names each renderer-side site after the exposed key, or else the property, that holds it. */
export function deriveApis(
  traced: readonly TracedSite[],
  exposed: readonly ExposedProperty[],
  { evaluator, exposingFiles }: { evaluator: Evaluator; exposingFiles: ReadonlySet<string> },
): DerivedApi[] {
  const calls = Map.groupBy(
    unique(traced.map(({ call }) => call)).sort((a, b) => a.at - b.at),
    ({ path }) => path,
  )
  const holders = new Map<Call, ExposedProperty[]>()
  for (const entry of exposed) {
    for (const call of callsBehind(entry, calls, evaluator)) append(holders, call, entry)
  }
  return traced.flatMap(({ site, call }): DerivedApi[] => {
    if (site.channel === undefined || (site.role !== 'call' && site.role !== 'subscribe')) return []
    const keys = holders.get(call)
    if (keys) return keys.map(({ name, global }) => ({ name, global, site }))

    const { property } = call
    const isPreload = exposingFiles.has(call.path) || /preload/i.test(call.path)
    // Elsewhere a method that happens to send something is no API, but `open: invoke('x')` is.
    return property && (isPreload || property.value.kind === 'call')
      ? [{ name: property.name, site }]
      : []
  })
}

/** The calls in the property, or in the function or constant that it names. */
function callsBehind(
  { path, property: { value, start, end } }: ExposedProperty,
  calls: ReadonlyMap<string, readonly Call[]>,
  evaluator: Evaluator,
): Call[] {
  const functions = evaluator.evaluate(value).filter((each) => each.kind === 'function')
  const named = value.kind !== 'call' && functions.length === 1 ? functions : []
  const inside = [{ path, start, end }, ...named].flatMap((span) => {
    const sorted = calls.get(span.path) ?? []
    return sorted.slice(countBefore(sorted, span.start), countBefore(sorted, span.end))
  })
  const constant = value.kind === 'name' ? value.variable?.values[0] : undefined
  return unique(constant?.kind === 'call' ? [constant, ...inside] : inside)
}

function countBefore(sorted: readonly Call[], offset: number): number {
  let low = 0
  let high = sorted.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((sorted[middle] as Call).at < offset) low = middle + 1
    else high = middle
  }
  return low
}
