import { CursorError, digest } from './cursor.ts'
import { Records } from './records.ts'

/** For pages whose rows cannot be computed again. Any process that opens the folder can load them. */
export interface CursorStore<State> {
  /** Stores `state` as JSON and returns a short id for it. */
  save(query: unknown, state: State): string
  /** Throws `CursorError` if the id is unknown, expired, evicted or was saved for another query. */
  load(query: unknown, id: string): State
}

/** Each entry is a file in `folder`, which the store has to itself. It keeps 128 for 30 minutes. */
export function createCursorStore<State>(folder: string): CursorStore<State> {
  const records = new Records({ folder, prefix: 's', lifetimeMs: 30 * 60_000, most: 128 })
  return {
    save: (query, state) => records.save(JSON.stringify({ query: digest(query), state })).id,
    load(query, id) {
      if (records.expiryOf(id) === undefined) throw new CursorError('CURSOR_INVALID')
      const saved = JSON.parse(records.read(id) || '{}')
      if (saved.query !== digest(query)) throw new CursorError('CURSOR_EXPIRED')
      return saved.state
    },
  }
}
