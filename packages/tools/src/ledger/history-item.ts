import type {
  AssessedVerification,
  Batch,
  BatchKind,
  Ledger,
  ReviewedFile,
  Turn,
  Verdict,
} from '@forge/ledger'
import { type Budget, countFitting, shorten } from '@forge/output-budget'
import { unstoredLine } from './wording.ts'

const MAX_CHECKS = 50
const DRIFTED_SHOWN = 5
/** The shares of a page that one batch's file names, and its checks, may take. */
const FILES_SHARE = 0.3
const CHECKS_SHARE = 0.4

export interface NodeDiff {
  node: string
  file: string
  before: string | null
  after: string | null
  diff: string
  binary: boolean
  /** Only part of the file's diff is on this page. */
  truncated: boolean
  coarse: boolean
  /** A snapshot is missing or damaged. */
  unreadable?: true
  sealed?: true
}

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

export interface ReviewValue {
  turn?: number
  session?: string
  batches: number
  totalFiles: number
  added: number
  deleted: number
  /** The first of `totalFiles`. */
  files: (Omit<ReviewedFile, 'sides' | 'diff' | 'batches'> &
    Record<'added' | 'deleted' | 'lastBatch', number>)[]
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
  const files = leading(paths, budget, FILES_SHARE)
  const cut = files.length < paths.length
  const truncated = [...(reason.truncated ? ['reason'] : []), ...(cut ? ['files'] : [])]
  const unstored = unstoredLine(batch.unstored)
  return {
    ...{ batch: id, ts, kind, actor, reason: reason.text, files },
    ...(turn && { turn: { ...turn, ...(turn.prompt && { prompt: short(turn.prompt).text }) } }),
    ...(inPassing && { inPassing }),
    ...(undone && { undone }),
    ...(unstored && { unstored }),
    ...(cut && { totalFiles: paths.length }),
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
    item.checks = leading(records.map(summarize), budget, CHECKS_SHARE)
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

function leading<Item>(items: Item[], budget: Budget, share: number): Item[] {
  const bytes = budget.page * share
  return items.slice(0, countFitting(items, { ...budget, page: bytes, item: bytes }))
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
