import type { Coverage } from '@forge/graph'
import { type Budget, jsonBytes, shorten, textBytes } from '@forge/output-budget'
import type { Section } from '@forge/wiring'
import type { CaptureReport } from '@forge/workspace'
import type { Analysis, EdgeMode } from './analysis.ts'
import type { Diagnostics } from './diagnostics.ts'

export interface Snapshot {
  snapshotId: string
  configKey: string
  strength: 'observed' | 'content-bound'
  provider: string
  providerVersion: string
  files: number
}

export interface PageState {
  offset: number
  returned: number
  total: number
  limit: number
  nextCursor?: string
  stale: boolean
  snapshotId: string
  traversalComplete: boolean
  resultComplete: boolean
  limitations: string[]
}

export interface TraceValue extends Coverage {
  found: boolean
  target: string
  edgeMode: EdgeMode
  text: string
  analysis?: Analysis
  ffi?: { matches: unknown[]; truncated: boolean }
  page?: PageState
  snapshot: Snapshot
  capture?: CaptureReport
  decls: 'ok' | 'absent' | 'failed'
  diagnostics: Diagnostics
}

/** An answer before it is cut into pages. It is plain JSON, since a cursor stores it. */
export interface Report {
  /** The text before the lists and after them. */
  opening: string[]
  closing: string[]
  sections: readonly Section[]
  value: Omit<TraceValue, 'text'>
}

const LIST_ITEMS = 100
const SECTION_ROWS = 30
const ROW_LENGTH = 1000
/** Room for the titles of sections and the line with the cursor. */
const FRAME_BYTES = 600

/** The bytes of text that rows may take. */
export function roomForRows({ opening, closing }: Report, budget: Budget): number {
  return budget.text - FRAME_BYTES - textBytes([...opening, ...closing].join('\n'))
}

export function rowLine(row: string): string {
  return `  ${shorten(row, ROW_LENGTH).text}`
}

/** The rows from `start` to `end`, counted through all sections, under their titles. */
export function rowRange(sections: readonly Section[], start: number, end: number): string[] {
  let passed = 0
  return sections.flatMap(({ title, rows }) => {
    const shown = rows.slice(Math.max(0, start - passed), Math.max(0, end - passed))
    passed += rows.length
    return shown.length > 0 ? [`${title} (${rows.length}):`, ...shown.map(rowLine)] : []
  })
}

/** The first rows of each section, with a count of the rest: for answers that have no pages. */
export function leadingRows(report: Report, budget: Budget): string[] {
  const room = roomForRows(report, budget)
  const linesFor = (most: number) =>
    report.sections.flatMap((section) => {
      const rest = section.rows.length - most
      return [...rowRange([section], 0, most), ...(rest > 0 ? [`  … ${rest} more`] : [])]
    })
  if (!Number.isFinite(room)) return linesFor(room)
  let most = SECTION_ROWS
  while (most > 1 && textBytes(linesFor(most).join('\n')) > room) most--
  return linesFor(most)
}

/** Cuts the value's lists to 100 items and then to the budget, and flags each cut. */
export function fitValue(whole: TraceValue, budget: Budget): TraceValue {
  if (!Number.isFinite(budget.value)) return whole
  const { analysis, ffi, capture } = whole
  const value = {
    ...whole,
    diagnostics: { ...whole.diagnostics },
    ...(analysis && { analysis: { ...analysis } }),
    ...(ffi && { ffi: { ...ffi } }),
    ...(capture?.omitted && { capture: { ...capture, omitted: capture.omitted.slice(0, 10) } }),
  }
  const lists = [
    // The diagnostics give way first: each of their bytes weighs four.
    ...listsOf(value.diagnostics, 4),
    ...listsOf(value.analysis, 1),
    ...listsOf(value.ffi, 1),
  ]
  for (let excess = jsonBytes(value) - budget.value; excess > 0; ) {
    const [heaviest] = lists
      .filter(({ items }) => items.length > 0)
      .sort((a, b) => b.bytes * b.weight - a.bytes * a.weight)
    if (!heaviest) break
    const freed = jsonBytes(heaviest.items.pop())
    heaviest.bytes -= freed
    heaviest.owner.truncated = true
    excess -= freed
  }
  return value
}

/** Gives `owner` its own copy of each of its lists, of at most 100 items. */
function listsOf(owner: { truncated: boolean } | undefined, weight: number) {
  return Object.entries(owner ?? {}).flatMap(([key, list]: [string, unknown]) => {
    if (!owner || !Array.isArray(list)) return []
    const items = list.slice(0, LIST_ITEMS)
    Object.assign(owner, { [key]: items, truncated: owner.truncated || items.length < list.length })
    return [{ owner, items, weight, bytes: jsonBytes(items) }]
  })
}
