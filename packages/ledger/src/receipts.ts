import { hashOf } from './disk/files.ts'
import { LedgerError } from './errors.ts'
import type { Store } from './store/store.ts'

/** Full replies that were too large to return, kept under their hash. */
export class Receipts {
  readonly #store: Store

  constructor(store: Store) {
    this.#store = store
  }

  /** Gives the reference, 64 hex digits. It makes no batch. */
  archive(receipt: unknown, batch?: number): string {
    const json = JSON.stringify(receipt)
    const ref = hashOf(json)
    this.#store.establish()
    this.#store.database.run(
      'INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)',
      ...[ref, new Date().toISOString(), batch ?? null, json],
    )
    return ref
  }

  read(ref: string): { json: string; batch: number | null } | undefined {
    const row = this.#store.database.get<{ json: string; batch: number | null }>(
      'SELECT json, batch FROM receipts WHERE ref = ?',
      ref,
    )
    if (row && hashOf(row.json) !== ref) {
      throw new LedgerError('RECORD_UNREADABLE', `Receipt ${ref} does not match its hash`)
    }
    return row
  }
}
