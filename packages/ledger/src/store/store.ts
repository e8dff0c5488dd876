// The store: one repository's folder in the data directory, with its database and its write lock.
// The files beside this one each keep some of its tables.

import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { DatabaseSync, SQLInputValue } from 'node:sqlite'
import type { AddonOptions } from '@forge/native'
import { nameKey } from '@forge/source'
import pLimit from 'p-limit'
import { Ignores } from '../disk/ignores.ts'
import { LedgerError, messageOf } from '../errors.ts'
import { Database } from './database.ts'
import { directoryOf, isLedger, labelLedger } from './location.ts'
import { FileLock } from './lock.ts'
import { holdReserve, releaseReserveIfNeeded } from './reserve.ts'
import { MIGRATIONS, SCHEMA } from './schema.ts'
import { Snapshots } from './snapshots.ts'

const CHECKED_BYTES = 2 * 2 ** 20

const LAST_BATCH = `SELECT max(
  coalesce((SELECT max(id) FROM batches), 0),
  coalesce((SELECT value FROM meta WHERE key = 'prunedThrough'), 0)) AS id`

type MetaKey =
  | 'journal'
  | 'generation'
  | 'prunedThrough'
  | 'checkpointAt'
  | 'baselineAt'
  | 'excludes'
  | 'membership'
  | 'head'

export class Store {
  readonly root: string
  readonly dataDir: string
  readonly directory: string
  readonly database: Database
  readonly snapshots: Snapshots
  readonly ignores: Ignores
  /** False where the workspace must not be written, not even to end an interrupted commit. */
  recovers = true
  native: AddonOptions | undefined
  readonly #lock: FileLock
  #checked = false
  /** Writers of this process wait here in order, rather than polling the lock against each other. */
  readonly #inTurn = pLimit(1)

  constructor(root: string, dataDir: string, directory = directoryOf(dataDir, root)) {
    this.root = root
    this.dataDir = dataDir
    this.directory = directory
    this.ignores = new Ignores(root)
    this.database = new Database(this.#path('ledger.sqlite'), {
      schema: SCHEMA,
      migrations: MIGRATIONS,
      beforeOpening: () => releaseReserveIfNeeded(directory),
      prepare: (connection) => this.#prepare(connection),
    })
    this.#lock = new FileLock(this.#path('lock'))
    this.snapshots = new Snapshots(this.database)
  }

  get exists(): boolean {
    return isLedger(this.directory)
  }

  /** Makes the folder, and notes whose it is. */
  establish(labelVersion?: number): void {
    if (this.exists) return
    try {
      mkdirSync(this.directory, { recursive: true, mode: 0o700 })
      // Keeps the store out of searches and commits, should it lie inside a workspace.
      writeFileSync(this.#path('.gitignore'), '*\n', { mode: 0o600 })
      labelLedger(this.directory, this.root, labelVersion)
    } catch (cause) {
      const message = `Cannot create a ledger in ${this.dataDir}: ${messageOf(cause)}`
      throw new LedgerError('STORE_FAILED', message, { cause })
    }
  }

  /** Runs `work` as the repository's only writer. */
  exclusive<Result>(work: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#inTurn(async () => {
      this.establish()
      releaseReserveIfNeeded(this.directory)
      await this.#lock.acquire(signal)
      try {
        return await work()
      } finally {
        this.#lock.release()
      }
    })
  }

  /** Runs `work` unless a writer is busy. */
  whenIdle<Result>(work: () => Result): Result | undefined {
    if (!this.#lock.tryAcquire()) return undefined
    try {
      return work()
    } finally {
      this.#lock.release()
    }
  }

  meta<Value>(key: MetaKey): Value | undefined {
    return this.database.value('SELECT value FROM meta WHERE key = ?', key)
  }

  setMeta(key: MetaKey, value: SQLInputValue): void {
    this.database.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value)
  }

  /** Changes whenever history changes in any way other than by growing. */
  generation(): string {
    return this.meta<string>('generation') ?? ''
  }

  startGeneration(): void {
    this.setMeta('generation', randomUUID())
  }

  /** The highest id given out so far, even if that batch has been pruned. */
  lastBatchId(): number {
    const id = this.database.value<number>(LAST_BATCH)
    if (id === undefined) this.#checkReaches(this.#acknowledged(), 0)
    return id ?? 0
  }

  /** Bytes that the database has in use. */
  usedBytes(): number {
    const sql = `SELECT (page_count - freelist_count) * page_size
      FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
    return this.database.value<number>(sql) ?? 0
  }

  /**
   * Notes, outside the database, how far history reaches. SQLite takes a lost or garbled log for
   * one that was never written, and the ledger would then read as shorter than it is.
   */
  acknowledge(batch: number): void {
    const path = this.#path('acknowledged')
    try {
      const flag = existsSync(path) ? 'r+' : 'w'
      writeFileSync(path, String(batch).padStart(16), { flag, mode: 0o600 })
    } catch {
      // The batch is durable already, and a note that lags only checks less.
    }
  }

  /**
   * Throws if the store is damaged. Most damage shows only when its page is read, so a store that
   * is small enough to check in milliseconds is checked whole before this process first writes.
   */
  assertSound(): void {
    this.lastBatchId()
    if (this.#checked) return
    const [problem] = this.usedBytes() <= CHECKED_BYTES ? this.database.problems() : []
    if (problem) throw this.database.damaged(problem.replaceAll('\n', ' '))
    this.#checked = true
    holdReserve(this.directory)
  }

  close(): void {
    this.database.close()
    this.#lock.close()
  }

  erase(): void {
    rmSync(this.#path('acknowledged'), { force: true })
    this.database.erase()
    this.startGeneration()
  }

  #prepare(connection: DatabaseSync): void {
    // SQLite's own lower() knows ASCII only.
    connection.function('fold', { deterministic: true }, (text) => String(text).toLowerCase())
    connection.function('nameKey', (path) => nameKey(this.root, String(path)))
    const acknowledged = this.#acknowledged()
    this.#checkReaches(acknowledged, Number(connection.prepare(LAST_BATCH).get()?.id))
  }

  #acknowledged(): number {
    const path = this.#path('acknowledged')
    return existsSync(path) ? Number(readFileSync(path, 'utf8')) : 0
  }

  #checkReaches(acknowledged: number, last: number): void {
    if (acknowledged > last) {
      throw this.database.damaged(
        `it ends at batch ${last}, but batch ${acknowledged} was recorded`,
      )
    }
  }

  #path(name: string): string {
    return join(this.directory, name)
  }
}
