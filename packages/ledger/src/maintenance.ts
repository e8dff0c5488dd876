import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { ABSORBED_FOLDER } from './absorb.ts'
import { hasCode, LedgerError, messageOf } from './errors.ts'
import { deleteBatches } from './store/batches.ts'
import type { Store } from './store/store.ts'
import { readJournal } from './write/journal.ts'

export interface LedgerStats {
  batches: number
  snapshots: number
  /** The snapshots as stored, compressed. */
  snapshotBytes: number
  /** Everything in the database. This is what the quota bounds. */
  usedBytes: number
  receipts: number
  verifications: number
  checkpointAt?: string
}

export interface PruneOptions {
  /** Also deletes the batches recorded before this moment, with their verification records. */
  before?: Date
  /** Only counts. */
  dryRun?: boolean
}

export interface Pruned {
  batches: number
  snapshots: number
  bytes: number
}

export interface Integrity {
  problems: string[]
  snapshotsChecked: number
  /** Whether every snapshot was read. */
  complete: boolean
}

/** Every snapshot that a batch after the one given or a known file needs, and the bases under those. */
const NEEDED = `WITH RECURSIVE kept AS (SELECT before, after FROM nodes WHERE batch > ?1),
  needed(hash) AS (
  SELECT before FROM kept WHERE before IS NOT NULL
  UNION SELECT after FROM kept WHERE after IS NOT NULL
  UNION SELECT before FROM notices WHERE batch > ?1 AND before IS NOT NULL
  UNION SELECT hash FROM files WHERE hash IS NOT NULL
  UNION SELECT base FROM snapshots JOIN needed USING (hash) WHERE base IS NOT NULL)`

export function statsOf(store: Store): LedgerStats {
  const number = (sql: string) => store.database.value<number>(sql) ?? 0
  const checkpointAt = store.meta<number>('checkpointAt')
  return {
    batches: store.lastBatchId() - (store.meta<number>('prunedThrough') ?? 0),
    snapshots: number('SELECT count(*) FROM snapshots'),
    snapshotBytes: number('SELECT sum(length(data)) FROM snapshots'),
    usedBytes: store.usedBytes(),
    receipts: number('SELECT count(*) FROM receipts'),
    verifications: number('SELECT count(*) FROM verifications'),
    ...(checkpointAt && { checkpointAt: new Date(checkpointAt).toISOString() }),
  }
}

/** Checks every page and reference, and reads back up to `maxBytes` of snapshots, newest first. */
export function checkIntegrity(store: Store, maxBytes: number): Integrity {
  const { database, snapshots } = store
  const result: Integrity = { problems: [], snapshotsChecked: 0, complete: false }
  try {
    store.lastBatchId()
    result.problems.push(...database.problems())
    const missing = database.all<{ hash: string }>(
      `${NEEDED} SELECT hash FROM needed WHERE hash NOT IN (SELECT hash FROM snapshots)`,
      0,
    )
    for (const { hash } of missing) result.problems.push(`snapshot ${hash} is missing`)

    let bytesLeft = maxBytes
    const sql = 'SELECT hash, size, depth FROM snapshots ORDER BY rowid DESC'
    for (const row of database.all<{ hash: string; size: number; depth: number }>(sql)) {
      if (bytesLeft <= 0) return result
      // Each base is decompressed too, and even a tiny snapshot takes a while.
      bytesLeft -= Math.max(row.size, 16_384) * (row.depth + 1)
      if (!snapshots.tryRead(row.hash)) result.problems.push(`snapshot ${row.hash} is damaged`)
      result.snapshotsChecked++
    }
    result.complete = true
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error
    result.problems.push(messageOf(error))
  }
  return result
}

/** The caller holds the lock. */
export function prune(store: Store, { before, dryRun }: PruneOptions): Pruned {
  assertNothingPending(store)
  const { database } = store
  const already = store.meta<number>('prunedThrough') ?? 0
  // History is cut at one point, so a clock that once went backwards costs no newer batch.
  const firstKept = database.value<number>(
    'SELECT id FROM batches WHERE ts >= ? ORDER BY id LIMIT 1',
    before?.toISOString() ?? '',
  )
  const through = firstKept === undefined ? store.lastBatchId() : firstKept - 1
  const unneeded = 'FROM snapshots WHERE hash NOT IN needed'
  const freed = database.get<Omit<Pruned, 'batches'>>(
    `${NEEDED} SELECT count(*) AS snapshots, coalesce(sum(length(data)), 0) AS bytes ${unneeded}`,
    through,
  )
  const pruned = { batches: through - already, snapshots: 0, bytes: 0, ...freed }
  if (dryRun || pruned.batches + pruned.snapshots === 0) return pruned

  database.transaction(() => {
    database.run(`${NEEDED} DELETE ${unneeded}`, through)
    if (pruned.batches === 0) return
    deleteBatches(store, 0, through)
    database.run('DELETE FROM verifications WHERE batch <= ?', through)
    database.run(
      `DELETE FROM turns WHERE ts < ? AND id NOT IN (SELECT turn FROM batches WHERE turn IS NOT NULL)
       AND id NOT IN (SELECT turn FROM sessions WHERE turn IS NOT NULL)`,
      before?.toISOString() ?? '',
    )
    store.setMeta('prunedThrough', through)
  })
  database.compact()
  return pruned
}

/** Erases everything, a damaged store included. The caller holds the lock. */
export function purge(store: Store): void {
  try {
    assertNothingPending(store)
  } catch (error) {
    if (!hasCode(error, 'STORE_DAMAGED')) throw error
  }
  rmSync(join(store.directory, ABSORBED_FOLDER), { recursive: true, force: true })
  store.erase()
}

function assertNothingPending(store: Store): void {
  if (readJournal(store)) {
    const message = 'A commit was interrupted, and its recovery is pending; nothing was deleted'
    throw new LedgerError('RECOVERY_PENDING', message)
  }
}
