// Decides whose batch a checkpoint's changes are. A command's are all that changed while it ran,
// including what another caller's checkpoint has recorded in passing meanwhile.
import { join } from 'node:path'
import { statOf, unlessUnreadable } from '../disk/files.ts'
import { foldersAbove, parentOf } from '../disk/paths.ts'
import {
  appendBatch,
  type BatchHeader,
  type Changes,
  changesOf,
  deleteBatches,
  IN_PASSING,
} from '../store/batches.ts'
import { compose, isEmpty } from '../store/compose.ts'
import { turnOf } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'

export interface Claim {
  header: BatchHeader
  /** The last batch before the command began. */
  after?: number | undefined
  /** The only files that the command can have changed, where that is known. */
  files?: readonly string[] | undefined
  /** When it really began, if it had to wait for approval. In milliseconds since 1970. */
  since?: number | undefined
}

/** Gives the claimant's batch, if anything is theirs, with its changes. The caller holds a transaction. */
export function appendClaimed(
  store: Store,
  fresh: Changes,
  { header, after, files, since }: Claim,
): { batch?: number; changes: Changes } {
  const { database } = store
  const last = store.lastBatchId()
  const meanwhile = database
    .all<{ id: number }>(
      'SELECT id FROM batches WHERE id > ? AND ts >= ? AND inPassing AND NOT absorbed ORDER BY id',
      after ?? last,
      new Date(since ?? 0).toISOString(),
    )
    .map(({ id }) => id)
    .filter((id) => !files || changesOf(store, id).files.some(({ file }) => files.includes(file)))
  // Those that nothing has followed are folded into the new batch. The others must keep their place.
  const apart = meanwhile.filter((id, index) => id + meanwhile.length - 1 - index !== last)
  const folded = meanwhile.slice(apart.length)
  const all =
    folded.length > 0 ? compose([...folded.map((id) => changesOf(store, id)), fresh]) : fresh
  const kept = last - folded.length
  if (folded.length > 0) {
    store.acknowledge(kept)
    deleteBatches(store, kept + 1, last)
  }

  const [changes, others] = files ? split(all, files) : splitByTime(store.root, all, since)
  if (others && isWorthABatch(others, IN_PASSING)) appendBatch(store, IN_PASSING, others)
  const parts = apart.filter(
    (id) => !files || changesOf(store, id).files.every(({ file }) => files.includes(file)),
  )
  const batch = isWorthABatch(changes, header) ? appendBatch(store, header, changes) : parts.at(-1)
  // A command that began after a folded batch has begun after those that stand in its place.
  if (folded.length > 0)
    database.run('UPDATE commands SET after = ? WHERE after > ?', store.lastBatchId(), kept)
  if (batch === undefined) return { changes }
  for (const id of parts) {
    const { actor = 'unknown', reason } = header
    database.run(
      'UPDATE batches SET actor = ?, turn = ?, reason = ?, foldedReason = ?, inPassing = 0, partOf = ? WHERE id = ?',
      ...[
        actor,
        turnOf(store, actor) ?? null,
        reason,
        reason.toLowerCase(),
        id === batch ? null : batch,
        id,
      ],
    )
  }
  if (parts.length === 0) return { batch, changes }
  store.startGeneration()
  return { batch, changes: compose([...parts.map((id) => changesOf(store, id)), changes]) }
}

function split(
  { files, folders = [], notices = [], head }: Changes,
  own: readonly string[],
): [Changes, Changes] {
  const side = (isOwn: boolean): Changes => ({
    files: files.filter(({ file }) => own.includes(file) === isOwn),
    folders: folders.filter(
      ({ path, beforeMode }) =>
        (beforeMode === null && own.some((file) => file.startsWith(`${path}/`))) === isOwn,
    ),
    notices: notices.filter(({ path }) => own.includes(path) === isOwn),
    head: isOwn ? undefined : head,
  })
  return [side(true), side(false)]
}

/** A change is the command's unless the disk proves that it was made before the command began. */
function splitByTime(root: string, all: Changes, since: number | undefined): [Changes, Changes?] {
  if (since === undefined) return [all]
  const statsOf = (path: string) => unlessUnreadable(() => statOf(join(root, path)))
  const made = new Set(all.folders?.map(({ path }) => path))
  // Moving a folder leaves the times of its files, and changes only its own `ctime`.
  const mayHaveMoved = (folder: string) => {
    const { ctimeMs = 0, mtimeMs } = statsOf(folder) ?? {}
    return ctimeMs >= since && (made.has(folder) || ctimeMs !== mtimeMs)
  }
  // What has gone went no later than the last change to the folder that held it.
  const changedAt = (path: string): number =>
    statsOf(path)?.ctimeMs ?? (path === '' ? since : changedAt(parentOf(path)))
  const isEarlier = (path: string) =>
    changedAt(path) < since && !foldersAbove(path).some(mayHaveMoved)
  const side = (earlier: boolean): Changes => ({
    files: all.files.filter(({ file }) => isEarlier(file) === earlier),
    folders: all.folders?.filter(({ path }) => isEarlier(path) === earlier),
    notices: all.notices?.filter(({ path }) => isEarlier(path) === earlier),
  })
  return [{ ...side(false), head: all.head }, side(true)]
}

/** Builds touch their output all the time, and a person's commits are in Git's own log. */
function isWorthABatch(changes: Changes, { inPassing }: BatchHeader): boolean {
  const notices = changes.notices?.filter(({ why, change }) => {
    return (why !== 'bulk' && why !== 'cache') || (change !== 'changed' && change !== 'created')
  })
  return !isEmpty({ ...changes, notices, head: inPassing ? undefined : changes.head })
}
