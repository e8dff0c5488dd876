// A batch's diff, some hunks at a time.

import { type BatchNode, type FileDiff, type Ledger, LedgerError } from '@forge/ledger'
import { CursorError, decodeCursor, encodeCursor, jsonBytes } from '@forge/output-budget'

const MAX_HUNKS = 100
/** Over 2,000 characters, after the sign in front. */
const LONG_LINE = /\n[^\n]{2001}[^\r\n]/
/** What `omittedNodes` takes for one node. */
const OMISSION_BYTES = 20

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

export interface DiffPage {
  diffs: NodeDiff[]
  /** The last page, and nothing was left out on the way. */
  complete: boolean
  /** Hunks. */
  total: number
  returned: number
  nextCursor?: string
  omittedNodes?: string[]
}

export interface DiffRequest {
  batch: number
  node?: string | undefined
  cursor?: string | undefined
  /** The room for `diffs`, as JSON. */
  bytes: number
}

/** A hunk, or a whole file that has none. */
interface Piece {
  node: BatchNode
  diff: FileDiff | undefined
  hunk?: string
}

/** The batch that a cursor of whole-batch hunks belongs to, if it is such a cursor. */
export function batchOfCursor(ledger: Ledger, cursor: string): number | undefined {
  try {
    return decodeCursor(scopeOf(ledger), cursor)[0]
  } catch (error) {
    if (error instanceof CursorError) return undefined
    throw error
  }
}

export function diffPage(ledger: Ledger, request: DiffRequest): DiffPage {
  const { nodes, ts } = ledger.batch(request.batch)
  const chosen = request.node ? [ledger.node(request.node).node] : nodes
  const pieces = chosen.flatMap((node) => piecesOf(ledger, node))
  const scope = scopeOf(ledger, request.node)
  // After a purge the same id names another batch, which its time tells apart.
  const identity = [request.batch, Date.parse(ts)]
  const [batch, time, start = 0, omittedEarlier = 0] = request.cursor
    ? decodeCursor(scope, request.cursor)
    : identity
  if (batch !== request.batch) throw new CursorError('CURSOR_INVALID')
  if (time !== identity[1]) throw new CursorError('CURSOR_STALE')

  const { diffs, omitted, returned, end } = fill(pieces, start, request.bytes)
  const anyOmitted = omittedEarlier === 1 || omitted.size > 0
  const position = [...identity, end, Number(anyOmitted)]
  return {
    diffs,
    complete: end === pieces.length && !anyOmitted,
    total: pieces.filter((piece) => piece.hunk !== undefined).length,
    returned,
    ...(end < pieces.length && { nextCursor: encodeCursor(scope, position) }),
    ...(omitted.size > 0 && { omittedNodes: [...omitted] }),
  }
}

function scopeOf(ledger: Ledger, node?: string) {
  return { query: [ledger.root, 'hunks', node] }
}

/** Undefined if a snapshot is missing or damaged. */
export function readableDiff(read: () => FileDiff): FileDiff | undefined {
  try {
    return read()
  } catch (error) {
    if (error instanceof LedgerError && error.code === 'SNAPSHOT_UNREADABLE') return undefined
    throw error
  }
}

function piecesOf(ledger: Ledger, node: BatchNode): Piece[] {
  const diff = readableDiff(() => ledger.diff(node))
  return diff?.hunks.length ? diff.hunks.map((hunk) => ({ node, diff, hunk })) : [{ node, diff }]
}

function fill(pieces: readonly Piece[], start: number, bytes: number) {
  const paged = Number.isFinite(bytes)
  const entries = new Map<BatchNode, { entry: NodeDiff; hunks: number }>()
  const omitted = new Set<string>()
  let room = bytes
  let returned = 0
  let end = start
  for (const { node, diff, hunk = '' } of pieces.slice(start)) {
    const file = entries.get(node) ?? { entry: entryOf(node, diff), hunks: 0 }
    const header = file.hunks === 0 && hunk ? (diff?.header ?? '') : ''
    const frame = jsonBytes({ ...entryOf(node, diff), diff: diff?.header }) + OMISSION_BYTES
    const tooBig = paged && (frame + jsonBytes(hunk) > bytes || LONG_LINE.test(hunk))
    const cost = (entries.has(node) ? 0 : frame) + (tooBig ? 0 : jsonBytes(hunk))
    if (end > start && (cost > room || (paged && returned === MAX_HUNKS))) break

    room -= cost
    end++
    entries.set(node, file)
    if (tooBig || !diff) omitted.add(node.id)
    // Without pages nothing is joined, so a diff can carry Git's header for modes and empty files.
    if (!paged && diff) file.entry.diff = diff.patch
    if (tooBig || !hunk) continue
    returned++
    file.hunks++
    if (paged) file.entry.diff += header + hunk
    file.entry.truncated = file.hunks !== diff?.hunks.length
  }
  return { diffs: [...entries.values()].map(({ entry }) => entry), omitted, returned, end }
}

/** A file's entry before any hunk is in it. */
export function entryOf(
  { id, file, before, after }: BatchNode,
  diff: FileDiff | undefined,
): NodeDiff {
  const { binary = false, coarse = false } = diff ?? {}
  const truncated = diff?.hunks.length !== 0
  const entry = { node: id, file, before, after, diff: '', binary, truncated, coarse }
  if (diff?.sealed) return { ...entry, sealed: true }
  return diff ? entry : { ...entry, unreadable: true }
}
