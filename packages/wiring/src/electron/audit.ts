// Who still calls what an edit took from a bridge or a page's globals.
import type { Graph } from '@forge/graph'
import { counted } from '@forge/output-budget'
import { offers } from './exposures.ts'
import type { Place } from './expression.ts'
import { globalView, isClassic } from './globals.ts'
import { removedBetween } from './removals.ts'
import { wiringOf } from './wiring.ts'

export interface EditedText {
  file: string
  before: string | null
  after: string | null
}

interface Callers {
  sites: number
  files: number
  sample: string[]
}

/** A hint, never a verdict: at best its status is `partial`. */
export interface Audit {
  status: 'partial' | 'not_run' | 'stale'
  reason: 'heuristic' | 'no_baseline' | 'not_applicable' | 'audit_error' | 'stale'
  detail?: string
  verdict: 'callers_remain' | 'none_found' | 'unknown'
  coverage: 'complete' | 'incomplete' | 'none'
  /** The fingerprint of the graph that was consulted. */
  baseline: string | null
  rows: (Callers & { object: string; member: string })[]
  globals: (Callers & { name: string })[]
}

const MAX_ROWS = 10
const SAMPLES = 3

export async function audit(
  graph: Graph,
  { file, before, after }: EditedText & { before: string },
  signal: AbortSignal,
): Promise<{ audit: Audit; text?: string }> {
  const removed = await removedBetween(
    graph,
    file,
    { before, after: after ?? '' },
    isClassic(graph, file),
  )
  const rows =
    removed.members.length > 0 ? await memberRows(graph, file, removed.members, signal) : []
  const globals = await globalRows(graph, file, removed.globals)
  const result: Audit = {
    status: 'partial',
    reason: 'heuristic',
    verdict: rows.length + globals.length > 0 ? 'callers_remain' : 'none_found',
    coverage: graph.coverage.incomplete ? 'incomplete' : 'complete',
    baseline: graph.fingerprint,
    rows: rows.slice(0, MAX_ROWS),
    globals: globals.slice(0, MAX_ROWS),
  }
  const lines = [
    ...result.rows.map((row) => lineOf(`${row.object}.${row.member}`, row)),
    ...result.globals.map((row) => lineOf(`window.${row.name}`, row)),
  ]
  return lines.length > 0 ? { audit: result, text: lines.join('\n') } : { audit: result }
}

async function memberRows(
  graph: Graph,
  file: string,
  members: readonly { global: string; member: string }[],
  signal: AbortSignal,
): Promise<Audit['rows']> {
  const wiring = await wiringOf(graph, { globals: members.map(({ global }) => global), signal })
  return members.flatMap(({ global, member }) => {
    const keys = member.split('.')
    const others = wiring.providers.get(global)?.filter(({ path }) => path !== file) ?? []
    if (others.some((exposure) => offers(exposure, keys) === 'yes')) return []
    const uses = wiring.uses.filter(
      (use) => use.global === global && keys.every((key, at) => use.keys[at] === key),
    )
    return uses.length > 0 ? [{ object: global, member, ...callersOf(uses) }] : []
  })
}

async function globalRows(
  graph: Graph,
  file: string,
  names: readonly string[],
): Promise<Audit['globals']> {
  const rows: Audit['globals'] = []
  for (const name of names.slice(0, MAX_ROWS)) {
    const { definitions, uses } = await globalView(graph, name)
    if (uses.length > 0 && definitions.every(({ path }) => path === file))
      rows.push({ name, ...callersOf(uses) })
  }
  return rows
}

function callersOf(places: readonly Place[]): Callers {
  return {
    sites: places.length,
    files: new Set(places.map(({ path }) => path)).size,
    sample: places.slice(0, SAMPLES).map(({ path, line }) => `${path}:${line}`),
  }
}

function lineOf(name: string, { sites, files, sample }: Callers): string {
  return `audit: ${name} was removed, but is used at ${counted(sites, 'site')} in ${counted(files, 'file')}: ${sample.join(', ')}`
}
