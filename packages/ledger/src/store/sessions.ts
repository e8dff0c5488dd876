// What hosts tell of their sessions: where a turn begins, and when a command is running.
import { hasCode } from '../errors.ts'
import type { Turn } from '../types.ts'
import type { Store } from './store.ts'

const MAX_PROMPT_LENGTH = 20_000
/** A host may say nothing when a command is refused, so some never end. */
const CALLER_LIFE_MS = 10 * 60_000
const COMMAND_LIFE_MS = 7 * 24 * 3_600_000

export interface TurnStart {
  session: string
  prompt?: string | undefined
  /** The host's name for the turn. While it stays the same, no new turn begins. */
  key?: string | undefined
}

/** A shell command, or one edit by a host's own tool. */
export interface CommandRef {
  session: string
  /** Tells a session's commands apart while they overlap. */
  id: string
}

export interface CommandStart extends CommandRef {
  /** A process that lives until the command has ended. */
  pid?: number | undefined
  /** The command line names `forge`, so what that program writes meanwhile is this session's. */
  callsForge?: boolean | undefined
}

/** The session's later batches belong to the turn whose id this gives. */
export function beginTurn(store: Store, { session, prompt, key }: TurnStart): number {
  const { database } = store
  const text = prompt?.slice(0, MAX_PROMPT_LENGTH).toWellFormed() ?? null
  const begin = () => {
    const current = turnOf(store, session) ?? 0
    const sql = 'UPDATE turns SET prompt = coalesce(prompt, ?) WHERE id = ? AND key = ?'
    if (database.run(sql, text, current, key ?? null) > 0) return current
    const id =
      database.value<number>(
        'INSERT INTO turns VALUES (NULL, ?, ?, ?, ?) RETURNING id',
        ...[session, key ?? null, new Date().toISOString(), text],
      ) ?? 0
    database.run('DELETE FROM commands WHERE session = ? AND pid IS NULL', session)
    database.run('INSERT OR REPLACE INTO sessions VALUES (?, ?)', session, id)
    return id
  }
  return database.transaction(begin, { durable: false })
}

/** The turn that a session is in. */
export function turnOf(store: Store, session: string): number | undefined {
  return store.database.value('SELECT turn FROM sessions WHERE id = ?', session)
}

export function readTurn(store: Store, id: number): Turn | undefined {
  const row = store.database.get<{ ts: string; prompt: string | null }>(
    'SELECT ts, prompt FROM turns WHERE id = ?',
    id,
  )
  return row && { id, ts: row.ts, ...(row.prompt !== null && { prompt: row.prompt }) }
}

/** Whether the session's host tells what it does, so that other changes are not the session's. */
export function isFollowed(store: Store, session: string): boolean {
  return store.database.get('SELECT 1 FROM sessions WHERE id = ?', session) !== undefined
}

export function openCommand(
  store: Store,
  { session, id, pid, callsForge = false }: CommandStart,
): void {
  const { database } = store
  const now = Date.now()
  database.run('DELETE FROM commands WHERE ts < ?', new Date(now - COMMAND_LIFE_MS).toISOString())
  database.run('INSERT OR IGNORE INTO sessions VALUES (?, NULL)', session)
  database.run(
    'INSERT OR REPLACE INTO commands VALUES (?, ?, ?, ?, ?, ?)',
    ...[
      session,
      id,
      store.lastBatchId(),
      pid ?? null,
      new Date(now).toISOString(),
      Number(callsForge),
    ],
  )
}

/** Gives the last batch before the command, if its beginning was seen. */
export function closeCommand(store: Store, { session, id }: CommandRef): number | undefined {
  store.database.run('INSERT OR IGNORE INTO sessions VALUES (?, NULL)', session)
  return store.database.value(
    'DELETE FROM commands WHERE session = ? AND id = ? RETURNING after',
    session,
    id,
  )
}

export function hasBatchesToClaim(store: Store, { session, id }: CommandRef): boolean {
  const sql = 'SELECT after FROM commands WHERE session = ? AND id = ?'
  return (
    (store.database.value<number>(sql, session, id) ?? Number.POSITIVE_INFINITY) <
    store.lastBatchId()
  )
}

/** The one session whose shell is running `forge` now, if there is just one. */
export function sessionCallingForge(store: Store): string | undefined {
  const sessions = store.database.all<{ session: string }>(
    'SELECT DISTINCT session FROM commands WHERE callsForge AND ts > ?',
    new Date(Date.now() - CALLER_LIFE_MS).toISOString(),
  )
  return sessions.length === 1 ? sessions[0]?.session : undefined
}

/** Whether a command is certain to be running: one whose process is known, and alive. */
export function isCommandRunning(store: Store): boolean {
  return store.database
    .all<{ pid: number }>('SELECT pid FROM commands WHERE pid')
    .some(({ pid }) => {
      try {
        return process.kill(pid, 0)
      } catch (error) {
        return !hasCode(error, 'ESRCH')
      }
    })
}
