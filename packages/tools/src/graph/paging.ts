import {
  CursorError,
  createCursorStore,
  decodeCursor,
  encodeCursor,
  jsonBytes,
  nextPage,
} from '@forge/output-budget'
import type { ToolContext } from '../core/tool.ts'
import { type PageState, type Report, roomForRows, rowLine } from './report.ts'
import type { TraceArguments } from './tool.ts'

const DEFAULT_LIMIT = 100

/** What a cursor stands for. The rows are kept, since the workspace may change between pages. */
export interface Listing {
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

export function pageLines({ offset, returned, total, nextCursor, stale }: PageState): string[] {
  const range = `Rows ${offset + 1}-${offset + returned} of ${total}`
  return [
    ...(stale
      ? [
          'Stale: the workspace has changed, and these rows are from before. Repeat without cursor for current ones.',
        ]
      : []),
    ...(returned < total
      ? [nextCursor ? `${range}. ${nextPage(nextCursor)}` : `${range}, the last page.`]
      : []),
  ]
}
