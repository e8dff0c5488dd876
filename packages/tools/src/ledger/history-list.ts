// Batches as items, and `ff_history`'s list of them.

import type {
  AssessedVerification,
  Batch,
  BatchKind,
  HistoryPage,
  Ledger,
  Turn,
  Verdict,
} from '@forge/ledger'
import {
  asLines,
  asWords,
  type Budget,
  countFitting,
  encodeCursor,
  leading,
  nextPage,
  pathList,
  present,
  shorten,
  some,
  startOf,
} from '@forge/output-budget'
import { resolveForRead } from '@forge/workspace'
import { membershipFilter, type NodeDiff, symbolHistory } from '@forge/workspace/history'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import type { ReviewValue } from './diffs.ts'
import { withSlashes } from './range.ts'
import { DEFAULT_LIST_LIMIT, type HistoryArguments } from './tools.ts'
import { unstoredLine } from './wording.ts'

const FILES_IN_TEXT = 10
const MAX_CHECKS = 50
const DRIFTED_SHOWN = 5
/** The shares of a page that one batch's file names, and its checks, may take. */
const FILES_SHARE = 0.3
const CHECKS_SHARE = 0.4

export interface CheckSummary {
  id: string
  recorded: Verdict
  effective: Verdict
  applicable: boolean
  provenance: string
  finishedAt: string
  drifted?: string[]
  detail?: string
}

export interface HistoryItem {
  batch: number
  ts: string
  kind: BatchKind
  actor: string
  reason: string
  turn?: Turn
  /** Found on the way to something else, so nobody's action. */
  inPassing?: true
  undone?: Batch['undone']
  /** A folder's path ends with `/`. It is listed only if no file of the batch lies in it. */
  files: string[]
  /** What the batch did to things that are not stored. */
  unstored?: string
  /** Present when `files` holds only the first of them. */
  totalFiles?: number
  /** The fields that were shortened. `detail: "record"` has them whole. */
  truncated?: string[]
  diffs?: NodeDiff[]
  checks?: CheckSummary[]
}

export interface HistoryPageInfo {
  complete: boolean
  /** Batches, hunks or characters. Absent when a `content` scan has not seen every batch. */
  total?: number
  returned: number
  nextCursor?: string
  omittedNodes?: string[]
  format?: 'hunks' | 'patch' | 'record' | 'receipt' | 'review'
  offset?: number
  totalChars?: number
  record?: string
  /** SHA-256 of the whole text that the fragments make up. */
  snapshot?: string
}

export interface HistoryValue {
  items: HistoryItem[]
  review?: ReviewValue
  page?: HistoryPageInfo
  note?: string
  checksNote?: string
}

export function itemOf(batch: Batch, budget: Budget): HistoryItem {
  const { id, ts, kind, actor, nodes, folders = [], turn, inPassing, undone } = batch
  const short = (text: string) => shorten(text, Number.isFinite(budget.page) ? 240 : budget.page)
  const reason = short(batch.reason)
  const paths = nodes.map((node) => node.file)
  const above = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
  const implied = new Set(
    folders.length > 0 ? [...paths, ...folders.map(({ path }) => path)].flatMap(above) : [],
  )
  for (const { path } of folders) if (!implied.has(path)) paths.push(`${path}/`)
  const files = leading(paths, budget.page * FILES_SHARE)
  const cut = files.length < paths.length
  const truncated = [...(reason.truncated ? ['reason'] : []), ...(cut ? ['files'] : [])]
  const unstored = unstoredLine(batch.unstored)
  return {
    ...{ batch: id, ts, kind, actor, reason: reason.text, files },
    ...(turn && { turn: { ...turn, ...(turn.prompt && { prompt: short(turn.prompt).text }) } }),
    ...present({ inPassing, undone, unstored, totalFiles: cut && paths.length }),
    ...(truncated.length > 0 && { truncated }),
  }
}

/** Gives each item its newest checks, and says what was left out of which. */
export function addChecks(
  ledger: Ledger,
  items: HistoryItem[],
  budget: Budget,
): Map<number, string> {
  const byBatch = ledger.verifications.ofBatches(
    items.map((item) => item.batch),
    MAX_CHECKS,
  )
  const notes = new Map<number, string>()
  for (const item of items) {
    const { records = [], unreadable = [], total = 0 } = byBatch.get(item.batch) ?? {}
    item.checks = leading(records.map(summarize), budget.page * CHECKS_SHARE)
    if (item.checks.length === total) continue
    const damaged = unreadable.length > 0 ? `; ${unreadable.length} damaged` : ''
    notes.set(
      item.batch,
      `b${item.batch}: newest ${item.checks.length} of ${total} checks${damaged}.`,
    )
  }
  return notes
}

function summarize({ record, effective, applicable, drifted }: AssessedVerification): CheckSummary {
  const { id, status, provenance, finishedAt, detail } = record
  return {
    ...{ id, recorded: status, effective, applicable, provenance, finishedAt },
    ...(drifted.length > 0 && { drifted: drifted.slice(0, DRIFTED_SHOWN) }),
    ...(detail && { detail: shorten(detail).text }),
  }
}

export function headline({ batch, ts, kind, actor, reason, turn, undone }: HistoryItem): string {
  const author = `${actor}${turn ? ` in turn ${turn.id}` : ''}`
  const mark = undone ? ` [${undone.wholly ? '' : 'partly '}undone by b${undone.by}]` : ''
  return `b${batch} ${ts.slice(0, 19)}Z ${kind} by ${author}${mark}: ${reason.replace(/\s*\n\s*/g, ' ')}`
}

export function checkLines({ checks }: HistoryItem): string[] {
  if (checks?.length === 0) return ['  no checks']
  return (checks ?? []).map(({ id, recorded, effective, drifted, detail }) => {
    const verdict = recorded === effective ? recorded : `${recorded}→${effective}`
    const why = drifted ? ` (changed since: ${drifted.join(', ')})` : ''
    return `  check ${id} ${verdict}${why}${detail ? `: ${detail}` : ''}`
  })
}

export async function listBatches(
  args: HistoryArguments,
  context: ToolContext,
  ledger: Ledger,
): Promise<ToolResult<HistoryValue>> {
  const { budget } = context
  const { pathContains, keyword, actor, kind, content, projectId, taskId } = args
  const file = args.file && resolveForRead(context, args.file).file
  const part = pathContains && withSlashes(pathContains)
  const plain = { pathContains: part, file, keyword, actor, kind, content }
  const ofSymbol =
    args.symbol === undefined ? undefined : await symbolHistory(ledger, args.symbol, context)
  const membership = await membershipFilter(context, args)
  const { lastBatch, generation } = ledger.head()
  const query = [ledger.root, plain, args.symbol, projectId, taskId, args.unassigned === true]
  const scope = { query, content: [generation, membership] }
  const defaultLimit = context.person ? Math.max(lastBatch, 1) : DEFAULT_LIST_LIMIT
  const { offset, limit } = startOf({ ...args, ...scope, defaultLimit })
  const below = args.cursor ? offset : undefined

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

  const { total } = found
  const page = {
    complete: nextCursor === undefined && found.unsearched === undefined,
    ...(total !== undefined && { total }),
    returned: items.length,
    ...present({ nextCursor }),
  }
  const text = asLines(
    items.flatMap((item) => [
      headline(item),
      fileLine(item),
      item.unstored && `  ${item.unstored}`,
      ...checkLines(item),
    ]),
    items.some((item) => item.truncated) &&
      '{"batch":N,"detail":"record"} has what is shortened here.',
    note,
    checksNote,
    nextCursor && asWords(total && `${items.length} of ${total}.`, nextPage(nextCursor)),
  )
  return { value: { items, page, ...present({ note, checksNote }) }, text }
}

function noteOn(found: HistoryPage, lastBatch: number, ledger: Ledger): string {
  if (lastBatch === 0) return 'No ledger yet: nothing has been recorded in this workspace.'
  const notes: string[] = []
  if (found.scanLimited) notes.push('The content scan stopped at 32 MiB; the cursor continues it.')
  if (found.unsearched) {
    const ids = found.unsearched.map((id) => `b${id}`)
    notes.push(`Not searched whole, being too large or unreadable: ${some(ids, 10)}.`)
  }
  if (notes.length === 0 && found.batches.length === 0) notes.push('No batch matches.')
  if (ledger.pendingRecovery()) notes.push('A commit was interrupted; the next write recovers it.')
  return notes.join(' ')
}

function fileLine({ files, totalFiles = files.length }: HistoryItem): string {
  const shown = files.slice(0, FILES_IN_TEXT)
  const rest = totalFiles - shown.length
  const parts = [pathList(shown), rest > 0 && `${rest} more`].filter(Boolean)
  return totalFiles === 0 ? '' : `  ${parts.join(', ')}`
}
