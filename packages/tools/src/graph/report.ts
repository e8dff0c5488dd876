// An answer of `ff_trace` as a value, and its rows cut into pages.

import type { Analysis, Coverage, Diagnostics, EdgeMode } from '@forge/graph'
import {
  type Budget,
  CursorError,
  createCursorStore,
  decodeCursor,
  encodeCursor,
  fitLists,
  jsonBytes,
  shorten,
  textBytes,
} from '@forge/output-budget'
import type { Section } from '@forge/wiring'
import type { CaptureReport, GraphSnapshot } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import type { TraceArguments } from './tool.ts'

interface PageState {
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
  snapshot: GraphSnapshot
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

/** What a cursor stands for. The rows are kept, since the workspace may change between pages. */
interface Listing {
  args: TraceArguments
  /** Of the graph that the rows come from. */
  fingerprint: string
  report: Report
}

export interface Position {
  listing: Listing
  offset: number
  /** Set once the listing is stored. */
  id?: string
}

const DEFAULT_LIMIT = 100
const LIST_ITEMS = 100
const SECTION_ROWS = 30
const ROW_LENGTH = 1000
/** Room for the titles of sections and the line with the cursor. */
const FRAME_BYTES = 600

/** The bytes of text that rows may take. */
function roomForRows({ opening, closing }: Report, budget: Budget): number {
  return budget.text - FRAME_BYTES - textBytes([...opening, ...closing].join('\n'))
}

function rowLine(row: string): string {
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
export function fitValue<Value extends Report['value']>(whole: Value, budget: Budget): Value {
  if (!Number.isFinite(budget.value)) return whole
  const { analysis, ffi, capture } = whole
  const value = {
    ...whole,
    diagnostics: { ...whole.diagnostics },
    ...(analysis && { analysis: { ...analysis } }),
    ...(ffi && { ffi: { ...ffi } }),
    ...(capture?.omitted && { capture: { ...capture, omitted: capture.omitted.slice(0, 10) } }),
  }
  // The diagnostics give way first: each of their bytes weighs four.
  const owners = [
    [value.diagnostics, 4],
    [value.analysis, 1],
    [value.ffi, 1],
  ] as const
  fitLists(value, owners, { bytes: budget.value, most: LIST_ITEMS })
  return value
}

function storeOf({ workspace }: ToolContext) {
  return createCursorStore<Listing>(workspace.cacheDir('trace-cursors'))
}

/** Where a cursor points. Arguments may be repeated or left out, but not changed. */
export function resume(args: TraceArguments, cursor: string, context: ToolContext): Position {
  const [id = '', place = ''] = cursor.split('-')
  const [offset = 0] = decodeCursor({ query: [id, args.target] }, place)
  const listing = storeOf(context).load(args.target, id)
  const first = { edgeMode: 'all', format: 'auto', limit: DEFAULT_LIMIT, ...listing.args }
  const differs = (name: keyof TraceArguments) =>
    args[name] !== undefined && args[name] !== first[name]
  if (differs('limit')) throw new CursorError('CURSOR_LIMIT')
  if ((['edgeMode', 'format', 'declarations', 'compileCommands'] as const).some(differs)) {
    throw new CursorError('CURSOR_INVALID')
  }
  return { listing, offset, id }
}

/** The page at a position; undefined when no limit was given and all rows fit on one. */
export function pageAt(
  { listing, offset, id }: Position,
  stale: boolean,
  context: ToolContext,
): PageState | undefined {
  const { args, report } = listing
  const rows = report.sections.flatMap((section) => section.rows)
  const limit = args.limit ?? (context.person ? rows.length : DEFAULT_LIMIT)
  const returned = countRows(
    rows.slice(offset, offset + limit),
    roomForRows(report, context.budget),
  )
  if (args.limit === undefined && returned === rows.length) return undefined

  const next = offset + returned
  const cursorTo = (stored: string) =>
    `${stored}-${encodeCursor({ query: [stored, args.target] }, [next])}`
  const { incomplete, snapshot } = report.value
  return {
    offset,
    returned,
    total: rows.length,
    limit,
    ...(next < rows.length && {
      nextCursor: cursorTo(id ?? storeOf(context).save(args.target, listing)),
    }),
    stale,
    snapshotId: snapshot.snapshotId,
    traversalComplete: true,
    resultComplete: next >= rows.length,
    limitations: [...(incomplete ? ['incomplete_scan'] : []), ...(stale ? ['stale_snapshot'] : [])],
  }
}

/** How many of the rows fit, in the text and in its copy inside the value. At least one does. */
function countRows(rows: readonly string[], room: number): number {
  let used = 0
  const overflowing = rows.findIndex((row) => {
    used += jsonBytes(rowLine(row))
    return used > room
  })
  return overflowing === -1 ? rows.length : Math.max(1, overflowing)
}
