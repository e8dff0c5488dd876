import { randomUUID } from 'node:crypto'
import { linkSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { syncDirectory } from '../disk/files.ts'
import { hasCode, LedgerError, messageOf } from '../errors.ts'
import { isDamage, isSqliteError, openSqlite } from './sqlite.ts'

export interface DatabaseFormat {
  /** The tables of format 1. */
  schema: string
  /** Each raises the format by one. A new file runs them all, so there is one definition of each. */
  migrations?: readonly string[]
  /** Runs before a connection is opened. */
  beforeOpening?(): void
  /** Runs on each new connection, to register functions or make further checks. */
  prepare?(connection: DatabaseSync): void
}

interface Connection {
  sqlite: DatabaseSync
  inode: number
  statements: Map<string, StatementSync>
}

/** Without `fullfsync`, macOS leaves a commit in the drive's cache. */
const SETTINGS = `
  PRAGMA fullfsync = ON;
  PRAGMA wal_autocheckpoint = 400;
  PRAGMA journal_size_limit = 2097152;
  PRAGMA secure_delete = FAST`

/** Node 22.19 takes `?1` for a name. So a statement has numbered parameters or plain ones, not both. */
function bound(sql: string, values: SQLInputValue[]): SQLInputValue[] {
  if (!/\?\d/.test(sql)) return values
  return [Object.fromEntries(values.map((value, index) => [`?${index + 1}`, value])) as never]
}

/**
 * An owner-only SQLite file that any number of processes share. It reads as empty until the first
 * transaction creates it. An older format is migrated on opening, in one transaction. A damaged
 * file, or one of a newer format, is refused and left as it is.
 */
export class Database {
  readonly path: string
  readonly #format: DatabaseFormat
  #connection: Connection | undefined
  #inTransaction = false

  constructor(path: string, format: DatabaseFormat) {
    this.path = path
    this.#format = format
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#guarded(() => (this.#statement(sql)?.all(...bound(sql, values)) ?? []) as Row[])
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#guarded(() => this.#statement(sql)?.get(...bound(sql, values)) as Row | undefined)
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SQLInputValue[]): Value | undefined {
    const row = this.get<Record<string, Value | null>>(sql, ...values)
    return (row && Object.values(row)[0]) ?? undefined
  }

  /** Gives the number of rows changed. Outside a transaction it is a durable one of its own. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return this.transaction(() => Number(this.#statement(sql)?.run(...bound(sql, values)).changes))
  }

  /**
   * Commits all of `work` or none. One that is not `durable` survives a killed process, but a power
   * cut only once a durable one has followed it. A transaction within another joins it.
   */
  transaction<Result>(work: () => Result, { durable = true } = {}): Result {
    if (this.#inTransaction) return work()
    return this.#guarded(() => {
      const { sqlite } = this.#connect() ?? this.#create()
      sqlite.exec(`PRAGMA synchronous = ${durable ? 'FULL' : 'NORMAL'}; BEGIN IMMEDIATE`)
      this.#inTransaction = true
      try {
        const result = work()
        sqlite.exec('COMMIT')
        return result
      } finally {
        this.#inTransaction = false
        if (sqlite.isTransaction) sqlite.exec('ROLLBACK')
      }
    })
  }

  /** What SQLite's own check of every page finds wrong. */
  problems(): string[] {
    return this.all<{ integrity_check: string }>('PRAGMA integrity_check(10)')
      .map((row) => row.integrity_check)
      .filter((line) => line !== 'ok')
  }

  /** Returns free pages to the file system, leaving no trace of deleted rows. */
  compact(): void {
    this.#guarded(() => this.#connect()?.sqlite.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)'))
  }

  /** Deletes every row. A damaged file, which nobody can be using, is removed instead. */
  erase(): void {
    try {
      const tables = this.all<{ name: string }>(
        "SELECT name FROM sqlite_schema WHERE type = 'table'",
      )
      if (tables.length === 0) return
      if (this.problems().length > 0) throw this.damaged('it fails its check')
      this.transaction(() => {
        for (const { name } of tables) this.run(`DELETE FROM "${name}"`)
      })
      this.compact()
    } catch (error) {
      if (!hasCode(error, 'STORE_DAMAGED')) throw error
      this.close()
      for (const suffix of ['-wal', '-shm', '']) rmSync(this.path + suffix, { force: true })
    }
  }

  close(): void {
    this.#connection?.sqlite.close()
    this.#connection = undefined
  }

  damaged(detail: string, cause?: unknown): LedgerError {
    const message = `${this.path} is damaged (${detail}) and has been left as it is`
    return new LedgerError('STORE_DAMAGED', message, { cause })
  }

  #statement(sql: string): StatementSync | undefined {
    const connection = this.#connect()
    if (!connection) return undefined
    const statement = connection.statements.get(sql) ?? connection.sqlite.prepare(sql)
    connection.statements.set(sql, statement)
    return statement
  }

  #connect(): Connection | undefined {
    if (this.#inTransaction) return this.#connection
    const stats = statSync(this.path, { throwIfNoEntry: false })
    // A connection would go on writing to a file that has been deleted or replaced under it.
    if (stats?.ino !== this.#connection?.inode) this.close()
    // SQLite would take an emptied file for a new database, and discard its log.
    if (stats?.size === 0) throw this.damaged('the file is empty')
    if (stats) this.#connection ??= this.#open(stats.ino)
    return this.#connection
  }

  #open(inode: number): Connection {
    this.#format.beforeOpening?.()
    const sqlite = openSqlite(this.path)
    try {
      sqlite.exec('PRAGMA busy_timeout = 30000')
      const isOutdated = this.#migrationsFor(sqlite).length > 0
      sqlite.exec(SETTINGS)
      this.#format.prepare?.(sqlite)
      if (isOutdated) this.#migrate(sqlite)
      return { sqlite, inode, statements: new Map() }
    } catch (error) {
      sqlite.close()
      throw error
    }
  }

  #migrationsFor(sqlite: DatabaseSync): readonly string[] {
    const found = Number(sqlite.prepare('PRAGMA user_version').get()?.user_version)
    const { migrations = [] } = this.#format
    if (found > migrations.length + 1) {
      const message = `${this.path} has format ${found}, and this Forge reads up to format ${migrations.length + 1}`
      throw new LedgerError('STORE_TOO_NEW', message)
    }
    if (found < 1) throw this.damaged('it carries no format version')
    return migrations.slice(found - 1)
  }

  /** The version changes with the tables, so a kill leaves the one format or the other. */
  #migrate(sqlite: DatabaseSync): void {
    sqlite.exec('PRAGMA synchronous = FULL; BEGIN IMMEDIATE')
    // Another process may have done it while this one waited.
    for (const migration of this.#migrationsFor(sqlite)) sqlite.exec(migration)
    sqlite.exec(`PRAGMA user_version = ${(this.#format.migrations?.length ?? 0) + 1}; COMMIT`)
  }

  /** Builds the file aside and links it in, so that no process ever sees it half made. */
  #create(): Connection {
    const draft = `${this.path}.${randomUUID()}`
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    try {
      writeFileSync(draft, '', { mode: 0o600 })
      const sqlite = openSqlite(draft)
      try {
        const steps = [this.#format.schema, ...(this.#format.migrations ?? [])]
        sqlite.exec(`BEGIN; ${steps.join(';')}; PRAGMA user_version = ${steps.length}; COMMIT`)
        sqlite.exec('PRAGMA journal_mode = WAL')
      } finally {
        sqlite.close()
      }
      linkSync(draft, this.path)
      syncDirectory(dirname(this.path))
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw this.#failed(error)
    } finally {
      rmSync(draft, { force: true })
    }
    this.#connection = this.#open(statSync(this.path).ino)
    return this.#connection
  }

  #guarded<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      if (!isSqliteError(error)) throw error
      throw isDamage(error) ? this.damaged(error.message, error) : this.#failed(error)
    }
  }

  #failed(cause: unknown): LedgerError {
    return new LedgerError('STORE_FAILED', `Cannot use ${this.path}: ${messageOf(cause)}`, {
      cause,
    })
  }
}
