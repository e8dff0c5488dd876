import { type BatchNode, type Ledger, textOf } from '@forge/ledger'
import type { ToolContext } from '@forge/tools'
import { ledgerOf } from '@forge/workspace'
import * as z from 'zod'
import type { NodeDiff, Snapshot } from '../../protocol.ts'
import { MAX_FILE_DIFF, modeFactsOf, unlessLost } from '../diffs.ts'
import { digits, HttpError, type Input, parse } from '../http.ts'
import { summarize } from '../summarize.ts'

/** In UTF-16 units. */
const MAX_BATCH_DIFF = 16 * 2 ** 20

const BatchQuery = z.object({ batch: digits(1) })

const SnapshotQuery = z.object({
  node: z.string().regex(/^b\d+:n\d+$/, 'expected an id such as b12:n0'),
  side: z.enum(['before', 'after']),
  offset: digits(0).default(0),
  limit: digits(1, 65_536).default(32_768),
})

export async function readBatch({ workspace }: ToolContext, input: Input) {
  const ledger = await ledgerOf(workspace)
  const batch = ledger.batch(parse(BatchQuery, input).batch)
  const nodes: NodeDiff[] = []
  let room = MAX_BATCH_DIFF
  for (const node of batch.nodes) {
    const shown = diffOf(ledger, node, Math.min(room, MAX_FILE_DIFF))
    room = Math.max(0, room - (shown.truncated ? MAX_FILE_DIFF : shown.diff.length))
    nodes.push(shown)
  }
  return { batch: summarize(ledger, [batch])[0], nodes }
}

function diffOf(ledger: Ledger, node: BatchNode, room: number): NodeDiff {
  const { id, file, op } = node
  const blank = {
    node: id,
    file,
    op,
    diff: '',
    added: 0,
    deleted: 0,
    binary: false,
    truncated: false,
    ...modeFactsOf(node.beforeMode, node.mode),
  }
  if (node.sealed) return { ...blank, sealed: true }
  if (isBeforeUnknown(node)) return { ...blank, beforeUnknown: true }
  if (room === 0) return { ...blank, truncated: true }
  const diff = unlessLost(() => ledger.diff(node))
  if (diff === undefined) return { ...blank, unreadable: true }
  const { patch, added, deleted, binary } = diff
  const truncated = patch.length > room
  const text = truncated ? patch.slice(0, patch.lastIndexOf('\n', room - 1) + 1) : patch
  return { ...blank, diff: text, added, deleted, binary, truncated }
}

export async function readSnapshot({ workspace }: ToolContext, input: Input) {
  const { node: id, side, offset, limit } = parse(SnapshotQuery, input)
  const ledger = await ledgerOf(workspace)
  const { node } = ledger.node(id)
  const hash = node[side]
  const bytes = hash === null || node.sealed ? undefined : unlessLost(() => ledger.snapshot(hash))
  const text = bytes && textOf(bytes)
  const facts = { node: id, file: node.file, side, hash, bytes: bytes?.length ?? 0 }
  if (text !== undefined) {
    return {
      snapshot: { ...facts, status: 'text', ...pageOf(text, offset, limit) } satisfies Snapshot,
    }
  }
  const isAbsent = hash === null && !(side === 'before' && isBeforeUnknown(node))
  const lacking = isAbsent ? 'absent' : node.sealed ? 'sealed' : 'unreadable'
  const status = bytes ? 'binary' : lacking
  return {
    snapshot: { ...facts, status, total: 0, offset: 0, nextOffset: null } satisfies Snapshot,
  }
}

function pageOf(text: string, offset: number, limit: number) {
  const total = text.length
  if (offset > total) throw new HttpError(400, `offset is past the end, which is ${total}.`)
  let end = Math.min(total, offset + limit)
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff
  if (splitsPair) end += end - 1 > offset ? -1 : 1
  return { total, offset, nextOffset: end < total ? end : null, text: text.slice(offset, end) }
}

function isBeforeUnknown({ op, before }: BatchNode): boolean {
  return op === 'external' && before === null
}
