// Who has worked here: the sessions, and the turns of each.
import { undoneBy } from '../store/batches.ts'
import { type Condition, inScope } from '../store/ranges.ts'
import type { Scope } from '../store/scope.ts'
import { readTurn } from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import { PERSONAL_ACTORS, type Turn } from '../types.ts'

export interface SessionSummary {
  id: string
  batches: number
  turns: number
  /** Its first and last batch, and when the last was made. */
  first: number
  last: number
  ts: string
  /** The prompt of its first turn that changed something. */
  prompt?: string
}

export interface TurnSummary extends Turn {
  /** Oldest first. */
  batches: number[]
  undone?: 'wholly' | 'partly'
}

/** Last active first. The person is no session, and neither is one that has only taken things back. */
export function sessionsOf(store: Store, scope: Scope): SessionSummary[] {
  const [where, ...values] = within(scope, [
    'actor NOT IN (SELECT value FROM json_each(?))',
    JSON.stringify(PERSONAL_ACTORS),
  ])
  const rows = store.database.all<Omit<SessionSummary, 'prompt'> & { turn: number | null }>(
    `SELECT actor AS id, count(*) AS batches, count(DISTINCT turn) AS turns, min(id) AS first,
       max(id) AS last, max(ts) AS ts, min(turn) AS turn
     FROM batches WHERE ${where} GROUP BY actor HAVING sum(kind != 'rollback')
     ORDER BY max(ts) FILTER (WHERE kind != 'rollback') DESC, last DESC`,
    ...values,
  )
  return rows.map(({ turn, ...session }) => {
    const prompt = turn === null ? undefined : readTurn(store, turn)?.prompt
    return { ...session, ...(prompt !== undefined && { prompt }) }
  })
}

/** The turns of a session that changed something, oldest first. */
export function turnsOf(store: Store, scope: Scope, session: string): TurnSummary[] {
  const [where, ...values] = within(scope, ['actor = ? AND turn IS NOT NULL', session])
  const rows = store.database.all<{ id: number; turn: number }>(
    `SELECT id, turn FROM batches WHERE ${where} ORDER BY id`,
    ...values,
  )
  const answers = new Map()
  return [...Map.groupBy(rows, ({ turn }) => turn)].flatMap(([id, own]) => {
    const turn = readTurn(store, id)
    const batches = own.map((row) => row.id)
    const marks = batches.map((batch) => undoneBy(store, batch, answers))
    const undone = marks.every((mark) => mark?.wholly) ? 'wholly' : 'partly'
    return turn ? [{ ...turn, batches, ...(marks.some(Boolean) && { undone }) } as const] : []
  })
}

function within(scope: Scope, condition: Condition): Condition {
  const all = [condition, ...inScope(scope)]
  return [all.map(([sql]) => `(${sql})`).join(' AND '), ...all.flatMap(([, ...rest]) => rest)]
}
