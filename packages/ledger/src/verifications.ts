import { randomUUID } from 'node:crypto'
import { hashOf, readFound } from './disk/files.ts'
import { childOf } from './disk/paths.ts'
import { LedgerError } from './errors.ts'
import type { Scope } from './store/scope.ts'
import type { Store } from './store/store.ts'

export type Verdict = 'passed' | 'failed' | 'partial' | 'stale' | 'not_run'

export interface VerificationInput {
  /** What was checked: a batch, or one file. */
  batch?: number
  path?: string
  status: Verdict
  /** What ran the check, such as `edit` or `verify`. */
  provenance: string
  /** SHA-256 of each file that the verdict rests on; `null` for one that had to be absent. */
  inputs: Record<string, string | null>
  /** One line, for lists. */
  detail?: string
  /** The whole result, as JSON data. */
  result: unknown
}

export interface VerificationRecord extends VerificationInput {
  id: string
  finishedAt: string
}

/** A record, and whether it speaks for the files as they are now. */
export interface AssessedVerification {
  record: VerificationRecord
  digest: string
  applicable: boolean
  /** The recorded status while it applies, else `stale`. */
  effective: Verdict
  /** The inputs that have changed. */
  drifted: string[]
}

interface Row {
  id: string
  digest: string
  json: string
  folder: string
}

/** A record may name any file of the folder that it was made in, so it is shown there and above. */
const VISIBLE = "(?2 = '' OR folder = ?2 OR substr(folder, 1, length(?2) + 1) = ?2 || '/')"

/** Immutable records of checks. Whether one still applies is worked out from content on each read. */
export class Verifications {
  readonly #store: Store
  readonly #folder: string

  constructor(store: Store, { folder }: Scope) {
    this.#store = store
    this.#folder = folder
  }

  add(input: VerificationInput): VerificationRecord {
    const record = { ...input, id: randomUUID(), finishedAt: new Date().toISOString() }
    const json = JSON.stringify(record)
    this.#store.establish()
    this.#store.database.run(
      'INSERT INTO verifications VALUES (NULL, ?, ?, ?, ?, ?, ?)',
      ...[record.id, record.finishedAt, record.batch ?? null, hashOf(json), json, this.#folder],
    )
    return record
  }

  /** How many records there are. Since none ever changes, it also serves as their revision. */
  count(): number {
    return this.#store.database.value<number>('SELECT count(*) FROM verifications') ?? 0
  }

  /** For each batch: its newest records, the ids of those that are damaged, and how many it has. */
  ofBatches(
    batches: readonly number[],
    limit = Number.POSITIVE_INFINITY,
  ): Map<number, { records: AssessedVerification[]; unreadable: string[]; total: number }> {
    const { database } = this.#store
    const hashes = new Map<string, string | null | undefined>()
    const entries = batches.map((batch) => {
      const rows = database.all<Row>(
        `SELECT * FROM verifications WHERE batch = ?1 AND ${VISIBLE} ORDER BY sequence DESC LIMIT ?3`,
        ...[batch, this.#folder, Number.isFinite(limit) ? limit : -1],
      )
      const records = rows.filter(isIntact).map((row) => this.#assess(row, hashes))
      const unreadable = rows.filter((row) => !isIntact(row)).map((row) => row.id)
      const total = database.value<number>(
        `SELECT count(*) FROM verifications WHERE batch = ?1 AND ${VISIBLE}`,
        ...[batch, this.#folder],
      )
      return [batch, { records, unreadable, total: total ?? 0 }] as const
    })
    return new Map(entries)
  }

  get(id: string): AssessedVerification | undefined {
    const sql = `SELECT * FROM verifications WHERE id = ?1 AND ${VISIBLE}`
    const row = this.#store.database.get<Row>(sql, id, this.#folder)
    if (row && !isIntact(row)) {
      throw new LedgerError('RECORD_UNREADABLE', `Verification ${id} does not match its digest`)
    }
    return row && this.#assess(row, new Map())
  }

  #assess({ digest, json, folder }: Row, hashes: Map<string, string | null | undefined>) {
    const record: VerificationRecord = JSON.parse(json)
    const drifted = Object.keys(record.inputs).filter((file) => {
      const path = childOf(folder, file)
      if (!hashes.has(path)) hashes.set(path, this.#currentHash(path))
      return hashes.get(path) !== record.inputs[file]
    })
    const applicable = drifted.length === 0 && record.status !== 'stale'
    return { record, digest, applicable, effective: applicable ? record.status : 'stale', drifted }
  }

  /** `undefined`, which equals no recorded input, when the file cannot be read. */
  #currentHash(file: string): string | null | undefined {
    try {
      return readFound(this.#store.root, file)?.state.hash ?? null
    } catch {
      return undefined
    }
  }
}

function isIntact({ digest, json }: Row): boolean {
  return hashOf(json) === digest
}
