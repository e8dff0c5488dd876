import type { HistoryFilter, HistoryPage, Ledger } from '@forge/ledger'
import {
  CursorError,
  countFitting,
  decodeCursor,
  encodeCursor,
  nextPage,
} from '@forge/output-budget'
import { projectsOf, resolveForRead } from '@forge/workspace'
import { type AttributionFields, symbolHistory } from '@forge/workspace/history'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import {
  addChecks,
  checkLines,
  type HistoryItem,
  type HistoryValue,
  headline,
  itemOf,
} from './history-item.ts'
import { withSlashes } from './range.ts'
import { DEFAULT_LIST_LIMIT, type HistoryArguments } from './tools.ts'

const FILES_IN_TEXT = 10

/** The ledger filter for `projectId`, `taskId` and `unassigned`. */
export async function membershipFilter(
  { workspace }: ToolContext,
  { projectId, taskId, unassigned }: AttributionFields & { unassigned?: boolean | undefined },
): Promise<HistoryFilter> {
  if (projectId === undefined) {
    if (taskId !== undefined) throw badArguments('taskId needs projectId. Send both.')
    return unassigned ? (await projectsOf(workspace)).unassignedFilter() : {}
  }
  if (unassigned) throw badArguments('projectId and unassigned exclude each other. Send one.')
  return (await projectsOf(workspace)).filterFor({ projectId, taskId })
}

export async function listBatches(
  args: HistoryArguments,
  context: ToolContext,
  ledger: Ledger,
): Promise<ToolResult<HistoryValue>> {
  const { budget } = context
  const { pathContains, keyword, actor, kind, content, projectId, taskId } = args
  const file = args.file && resolveForRead(context, args.file).file
  const plain = {
    pathContains: pathContains && withSlashes(pathContains),
    file,
    keyword,
    actor,
    kind,
    content,
  }
  const ofSymbol =
    args.symbol === undefined ? undefined : await symbolHistory(ledger, args.symbol, context)
  const membership = await membershipFilter(context, args)
  const { lastBatch, generation } = ledger.head()
  const scope = {
    query: [
      ledger.root,
      'ff_history',
      plain,
      args.symbol,
      projectId,
      taskId,
      args.unassigned === true,
    ],
    content: [generation, membership],
  }
  const everything = context.person ? Math.max(lastBatch, 1) : DEFAULT_LIST_LIMIT
  const [below, limit = args.limit ?? everything] = args.cursor
    ? decodeCursor(scope, args.cursor)
    : []
  if (args.limit !== undefined && args.limit !== limit) throw new CursorError('CURSOR_LIMIT')

  const found = ledger.history({ ...plain, ...membership, ids: ofSymbol?.ids }, { limit, below })
  if (ofSymbol?.unsearched.length)
    found.unsearched = [...(found.unsearched ?? []), ...ofSymbol.unsearched]
  const candidates = found.batches.map((batch) => itemOf(batch, budget))
  const checkNotes = args.checks ? addChecks(ledger, candidates, budget) : undefined
  const items = candidates.slice(0, Math.max(1, countFitting(candidates, budget)))
  const next = items.length < candidates.length ? items.at(-1)?.batch : found.next
  const nextCursor = next === undefined ? undefined : encodeCursor(scope, [next, limit])
  const note = noteOn(found, lastBatch, ledger)
  const checksNote = items.flatMap((item) => checkNotes?.get(item.batch) ?? []).join(' ')

  const value: HistoryValue = {
    items,
    page: {
      complete: nextCursor === undefined && found.unsearched === undefined,
      ...(found.total !== undefined && { total: found.total }),
      returned: items.length,
      ...(nextCursor && { nextCursor }),
    },
    ...(note && { note }),
    ...(checksNote && { checksNote }),
  }
  return { value, text: render(value) }
}

function noteOn(found: HistoryPage, lastBatch: number, ledger: Ledger): string {
  if (lastBatch === 0) return 'No ledger yet: nothing has been recorded in this workspace.'
  const notes: string[] = []
  if (found.scanLimited) notes.push('The content scan stopped at 32 MiB; the cursor continues it.')
  if (found.unsearched) {
    const ids = found.unsearched.slice(0, 10).map((id) => `b${id}`)
    notes.push(`Not searched whole, being too large or unreadable: ${ids.join(', ')}.`)
  }
  if (notes.length === 0 && found.batches.length === 0) notes.push('No batch matches.')
  if (ledger.pendingRecovery()) notes.push('A commit was interrupted; the next write recovers it.')
  return notes.join(' ')
}

function render({ items, page, note, checksNote }: HistoryValue): string {
  const lines = items.flatMap((item) => [
    headline(item),
    fileLine(item),
    item.unstored && `  ${item.unstored}`,
    ...checkLines(item),
  ])
  if (items.some((item) => item.truncated)) {
    lines.push('{"batch":N,"detail":"record"} has what is shortened here.')
  }
  const count = page?.total === undefined ? '' : `${page.returned} of ${page.total}. `
  const more = page?.nextCursor && `${count}${nextPage(page.nextCursor)}`
  return [...lines, note, checksNote, more].filter(Boolean).join('\n')
}

function fileLine({ files, totalFiles = files.length }: HistoryItem): string {
  const shown = files.slice(0, FILES_IN_TEXT)
  const rest = totalFiles - shown.length
  if (totalFiles === 0) return ''
  return `  ${[...shown, ...(rest > 0 ? [`${rest} more`] : [])].join(', ')}`
}
