// Turns what the page selected into a rollback that means the same later, and shows what it does.

import {
  type FileDiff,
  type Hunk,
  hunksOf,
  type PreviewedFile,
  type RollbackItem,
  type RollbackSelection,
} from '@forge/ledger'
import type { ToolContext } from '@forge/tools'
import { describeOutcome } from '@forge/tools/page'
import { ledgerOf } from '@forge/workspace'
import type { PlannedDiff, PreviewReply, Selection } from '../../protocol.ts'
import { unlessLost } from '../diffs.ts'
import { batchesIn, fileIn } from './reviews.ts'

/** In UTF-16 units. */
const MAX_PREVIEW_DIFF = 4 * 2 ** 20

export interface Ways {
  force?: boolean | undefined
  skipConflicts?: boolean | undefined
}

export interface Previewed {
  /** It names batches and files, so that what an agent adds meanwhile neither joins nor voids it. */
  frozen: RollbackSelection
  planId: string
  reply: Omit<PreviewReply, 'token' | 'expiresAt'>
}

export async function preview(
  context: ToolContext,
  selection: Selection,
  ways: Ways,
): Promise<Previewed> {
  const ledger = await ledgerOf(context.workspace)
  const { turn, session, throughBatch } = selection
  let frozen = await resolved(context, selection)
  const { plan, files } = ledger.previewRollback(frozen, ways)
  const diffs = diffsOf(files, plan.items)
  let { planId } = plan
  if (frozen.throughBatch !== undefined && plan.items.length > 0) {
    frozen = { ...frozen, files: plan.items.map(({ file }) => file.replace(/\/$/, '')) }
    planId = ledger.planRollback(frozen, ways).planId
  }
  const value = describeOutcome({ ...plan, planId, turn, session }, { throughBatch }, true, ledger)
  const uncovered = frozen.throughBatch !== undefined && !ledger.hasBaseline
  return { frozen, planId, reply: { preview: value, diffs, uncovered } }
}

async function resolved(context: ToolContext, selection: Selection): Promise<RollbackSelection> {
  const { batch, latest, throughBatch, turn, session, projectId, hunk, ...filters } = selection
  // The person at the page speaks for no session, so `latest` is anybody's newest action.
  const ledger = await ledgerOf(context.workspace)
  const one = latest ? ledger.batchesIn({ latest }).at(-1) : batch
  const range = { batch: one, turn, session, projectId, since: throughBatch }
  const [file] = filters.files ?? []
  if (hunk !== undefined && file !== undefined)
    return (await fileIn(context, range, { file })).selectHunk(hunk)
  if (one !== undefined || throughBatch !== undefined)
    return { batch: one, throughBatch, ...filters }
  return { batches: await batchesIn(context, range), ...filters }
}

/** Conflicts and deletions get the room first. */
function diffsOf(files: PreviewedFile[], items: RollbackItem[]): PlannedDiff[] {
  const deleted = new Set(items.filter(({ action }) => action === 'delete').map(({ file }) => file))
  const rank = ({ file, since }: PreviewedFile) => (since ? 0 : deleted.has(file) ? 1 : 2)
  let room = MAX_PREVIEW_DIFF
  return files
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((previewed) => {
      const diff = unlessLost(previewed.diff)
      const later = previewed.since && unlessLost(previewed.since)
      if (diff === undefined) return []
      const { patch, since } = later
        ? collidingParts(diff, later)
        : { patch: diff.patch, since: undefined }
      const length = patch.length + (since?.length ?? 0)
      const omitted = length > room
      if (!omitted) room -= length
      const { added, deleted: removed, binary } = diff
      const texts = omitted ? { patch: '' } : { patch, since }
      return [{ file: previewed.file, added, deleted: removed, binary, omitted, ...texts }]
    })
}

/** Two diffs from one text, each cut to the hunks that meet the other's. */
function collidingParts(undo: FileDiff, later: FileDiff) {
  const [ours, theirs] = [hunksOf(undo.hunks), hunksOf(later.hunks)]
  const meet = ({ before: a }: Hunk, { before: b }: Hunk) =>
    a.at <= b.at + b.count && b.at <= a.at + a.count
  const cut = (header: string, own: Hunk[], others: Hunk[]) => {
    const met = own.filter((hunk) => others.some((other) => meet(hunk, other)))
    return header + (met.length > 0 ? met : own).map(({ text }) => text).join('')
  }
  return { patch: cut(undo.header, ours, theirs), since: cut(later.header, theirs, ours) }
}
