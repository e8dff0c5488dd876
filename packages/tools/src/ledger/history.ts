// `ff_history`: the list, a net change, or one batch as hunks, a patch, its record or its receipt.

import { type Batch, hashOf, type Ledger } from '@forge/ledger'
import { asLines, fragmentAt, jsonBytes, nextPage, present } from '@forge/output-budget'
import { nameKey } from '@forge/source'
import { ledgerOf, resolveForRead } from '@forge/workspace'
import { batchOfCursor, diffPage, entryOf } from '@forge/workspace/history'
import { badArguments, ToolError } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { renderDiffPage, reviewOf, SEALED } from './diffs.ts'
import {
  addChecks,
  checkLines,
  type HistoryItem,
  type HistoryPageInfo,
  type HistoryValue,
  headline,
  itemOf,
  listBatches,
} from './history-list.ts'
import { authorRange, withSlashes } from './range.ts'
import type { HistoryArguments } from './tools.ts'

const MAX_NODES = 50

type Result = ToolResult<HistoryValue>

/** One batch being read, and the room that its heading leaves on a page. */
interface Reading {
  ledger: Ledger
  args: HistoryArguments
  batch: Batch
  item: HistoryItem
  room: number
}

export async function history(args: HistoryArguments, context: ToolContext): Promise<Result> {
  const ledger = await ledgerOf(context.workspace)
  if (args.receiptRef !== undefined || args.detail === 'receipt') {
    return readReceipt(ledger, args, context.budget.page)
  }
  if ((args.since ?? args.turn ?? args.session) !== undefined)
    return readReview(ledger, args, context)
  const batch = selectedBatch(ledger, args)
  if (!batch) return listBatches(args, context, ledger)

  const item = itemOf(batch, context.budget)
  const checksNote = args.checks && addChecks(ledger, [item], context.budget).get(batch.id)
  const reading = { ledger, args, batch, item, room: context.budget.page - jsonBytes(item) }
  const read = { hunks: readHunks, patch: readPatch, record: readRecord }[args.detail]
  const { value, text } = read(reading)
  const heading = [headline(item), item.unstored, ...checkLines(item), checksNote]
  return { value: { ...value, ...present({ checksNote }) }, text: asLines(heading, text) }
}

function readReview(ledger: Ledger, args: HistoryArguments, context: ToolContext): Result {
  const range = { ...authorRange(args, context.host), throughBatch: args.since }
  if ([range.turn, range.session, args.since].filter((one) => one !== undefined).length > 1) {
    throw badArguments('Send one of since, turn and session.')
  }
  const file = args.file && resolveForRead(context, args.file).file
  const part = withSlashes(args.pathContains ?? '')
  const isWanted = (path: string) =>
    nameKey(ledger.root, path).includes(nameKey(ledger.root, part)) && (!file || path === file)
  const { value: review, whole } = reviewOf(ledger, range, isWanted, context)
  const source = { format: 'review', subject: JSON.stringify([range, file, part]), whole } as const
  const room = context.budget.page - jsonBytes(review)
  const result = recordPage(ledger, source, args.cursor, room, { items: [], review })
  return { ...result, negative: review.totalFiles === 0 }
}

function selectedBatch(ledger: Ledger, args: HistoryArguments): Batch | undefined {
  if (args.node !== undefined) {
    const { batch } = ledger.node(args.node)
    if (args.batch === undefined || args.batch === batch.id) return batch
    throw badArguments(`Node ${args.node} is not in batch ${args.batch}. Send only one of them.`)
  }
  if (args.detail === 'patch') throw badArguments('detail "patch" needs node, such as "b12:n0".')
  if (args.batch !== undefined) return ledger.batch(args.batch)
  if (args.detail === 'record') throw badArguments('detail "record" needs batch.')

  // The cursor of a receipt's diff is enough by itself.
  const { cursor, detail: _, checks: __, ...filters } = args
  const id = cursor && !Object.values(filters).some(Boolean) && batchOfCursor(ledger, cursor)
  return id ? ledger.batch(id) : undefined
}

function readHunks({ ledger, args: { node, cursor }, batch, item, room }: Reading): Result {
  const count = batch.nodes.length
  if (node === undefined && count > MAX_NODES && Number.isFinite(room)) {
    const range = `${batch.nodes[0]?.id} to ${batch.nodes.at(-1)?.id}`
    throw badArguments(
      `Batch ${batch.id} has ${count} files, more than ${MAX_NODES}. Select one by node (${range}); detail "record" lists them.`,
    )
  }
  const page = diffPage(ledger, { batch: batch.id, node, cursor, bytes: room })
  const { diffs, ...info } = page
  return {
    value: { items: [{ ...item, diffs }], page: { ...info, format: 'hunks' } },
    text: renderDiffPage(page, node ? { node } : { batch: batch.id }),
  }
}

function readPatch({ ledger, args, item, room }: Reading): Result {
  const { node } = ledger.node(args.node ?? '')
  const diff = ledger.diff(node)
  const entry = entryOf(node, diff)
  const source = { format: 'patch', subject: node.id, whole: diff.patch } as const
  const { page, text } = fragmentOf(ledger, source, args.cursor, room - jsonBytes(entry))
  const diffs = [{ ...entry, diff: text, truncated: text.length < diff.patch.length }]
  const value = { items: [{ ...item, diffs }], page }
  if (diff.sealed) return { value, text: `${node.file}: ${SEALED}` }
  if (diff.binary) return { value, text: `${node.file} is binary, or not UTF-8; no text patch.` }
  return { value, text: framed(page, text) }
}

function readRecord({ ledger, args, batch, item, room }: Reading): Result {
  const source = { format: 'record', subject: batch.id, whole: JSON.stringify(batch) } as const
  return recordPage(ledger, source, args.cursor, room, { items: [item] })
}

function readReceipt(ledger: Ledger, args: HistoryArguments, room: number): Result {
  const { receiptRef = '', detail, batch } = args
  if (detail === 'patch' || detail === 'record') {
    throw badArguments(`receiptRef goes with detail "receipt", not "${detail}".`)
  }
  if (!/^[0-9a-f]{64}$/.test(receiptRef)) {
    throw badArguments(
      'detail "receipt" needs the receiptRef of a shortened receipt: 64 hex digits.',
    )
  }
  const receipt = ledger.receipts.read(receiptRef)
  if (!receipt) {
    const message = `This workspace has no receipt ${receiptRef}. Check receiptRef; a purge erases receipts.`
    throw new ToolError('UNKNOWN_RECEIPT', message)
  }
  if (batch !== undefined && batch !== receipt.batch) {
    throw badArguments(`That receipt does not belong to batch ${batch}. Leave batch out.`)
  }
  const source = { format: 'receipt', subject: receiptRef, whole: receipt.json } as const
  return recordPage(ledger, source, args.cursor, room, { items: [] })
}

interface Source {
  format: NonNullable<HistoryPageInfo['format']>
  subject: string | number
  whole: string
}

function fragmentOf(ledger: Ledger, source: Source, cursor: string | undefined, bytes: number) {
  const { format, subject, whole } = source
  const snapshot = hashOf(whole)
  const request = { query: [ledger.root, format, subject], content: snapshot, cursor, bytes }
  const { text, end: _, ...place } = fragmentAt(whole, request)
  const page = { ...place, returned: text.length, format, totalChars: place.total, snapshot }
  return { page, text }
}

function recordPage(
  ledger: Ledger,
  source: Source,
  cursor: string | undefined,
  bytes: number,
  value: HistoryValue,
): Result {
  const { page, text } = fragmentOf(ledger, source, cursor, bytes)
  return { value: { ...value, page: { ...page, record: text } }, text: framed(page, text) }
}

/** The fragment comes last, so that its own last character is never in doubt. */
function framed({ offset = 0, returned, totalChars, nextCursor }: HistoryPageInfo, text: string) {
  if (offset === 0 && !nextCursor) return text
  const next = nextCursor ? nextPage(nextCursor) : 'complete'
  return `Characters ${offset}-${offset + returned} of ${totalChars}; ${next}\n${text}`
}
