// Which batches a caller means by "latest", a turn or a session.
import type { SQLInputValue } from 'node:sqlite'
import { LedgerError, listed } from '../errors.ts'
import { PERSON } from '../types.ts'
import { nodesOf, requireHeader, undoneBy, unknownBatch } from './batches.ts'
import type { Scope } from './scope.ts'
import { isFollowed } from './sessions.ts'
import type { Store } from './store.ts'

/** Exactly one selector is given. */
export interface Range {
  /** One batch. A command's other batches, should it have any, come with it. */
  batch?: number | undefined
  /** Several batches, without the work between them. */
  batches?: readonly number[] | undefined
  /** The newest action: an edit, a command, an explicit checkpoint or a rollback. */
  latest?: boolean | undefined
  turn?: number | 'latest' | undefined
  /** A session's id, or the start of one. */
  session?: string | 'latest' | undefined
  /** Everything after this batch, by anyone; 0 is the start. */
  throughBatch?: number | undefined
  /** The session that is asking. Each `latest` then means its own. */
  caller?: string | undefined
}

export interface Resolved {
  /** Oldest first. */
  ids: number[]
  turn?: number
  session?: string
}

export type Condition = [sql: string, ...values: SQLInputValue[]]

export function resolveRange(store: Store, scope: Scope, range: Range): Resolved {
  const { batch, batches, latest, turn, session, throughBatch, caller } = range
  const selectors = [batch, batches, latest || undefined, turn, session, throughBatch]
  if (selectors.filter((one) => one !== undefined).length !== 1) {
    throw new LedgerError(
      'INVALID_ARGUMENT',
      'Give exactly one of batch, latest, turn, session and throughBatch',
    )
  }
  if (store.lastBatchId() === 0) throw unknownBatch(store, 1)
  const finder = new Finder(store, scope, caller)
  if (batches) return { ids: [...new Set(batches)].sort((a, b) => a - b) }
  if (throughBatch !== undefined) return { ids: byAge(store, finder.after(throughBatch)) }
  if (turn !== undefined) {
    const id = turn === 'latest' ? finder.newestTurn() : turn
    return { ids: finder.workOf(['turn = ?', id], `turn ${id}`), turn: id }
  }
  if (session !== undefined) {
    const id = session === 'latest' ? finder.newestSession() : finder.sessionNamed(session)
    return { ids: finder.workOf(['actor = ?', id], `session ${id}`), session: id }
  }
  const id = batch ?? finder.newestAction()
  const last = requireHeader(store, id).partOf ?? id
  return { ids: finder.ids(['id = ? OR partOf = ?', last, last], { anywhere: true }) }
}

/** Oldest first. The ids of a subfolder's old batches say nothing of their age, so then times decide. */
export function byAge({ database }: Store, ids: readonly number[]): number[] {
  const rows = database.all<{ id: number; ts: string; absorbed: number }>(
    'SELECT id, ts, absorbed FROM batches WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id',
    JSON.stringify(ids),
  )
  if (rows.some(({ absorbed }) => absorbed))
    rows.sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts))
  return rows.map(({ id }) => id)
}

/** Holds for the batches that have changed something in a workspace. */
export function inScope({ folder }: Scope): Condition[] {
  if (folder === '') return []
  const touches = (table: string, path: string) =>
    `EXISTS (SELECT 1 FROM ${table} WHERE batch = batches.id AND ${path} > ? AND ${path} < ?)`
  const bounds = [`${folder}/`, `${folder}0`]
  const tables = [
    touches('nodes', '+file'),
    touches('folder_changes', 'path'),
    touches('notices', 'path'),
  ]
  return [[tables.join(' OR '), ...bounds, ...bounds, ...bounds]]
}

class Finder {
  readonly #store: Store
  readonly #scope: Scope
  readonly #caller: string | undefined

  constructor(store: Store, scope: Scope, caller: string | undefined) {
    this.#store = store
    this.#scope = scope
    this.#caller = caller
  }

  ids(condition: Condition, { anywhere = false, order = 'id' } = {}): number[] {
    const conditions = [condition, ...(anywhere ? [] : inScope(this.#scope))]
    const where = conditions.map(([sql]) => `(${sql})`).join(' AND ')
    const values = conditions.flatMap(([, ...rest]) => rest)
    return this.#store.database
      .all<{ id: number }>(`SELECT id FROM batches WHERE ${where} ORDER BY ${order}`, ...values)
      .map(({ id }) => id)
  }

  after(boundary: number): number[] {
    const store = this.#store
    const reachable =
      boundary >= (store.meta<number>('prunedThrough') ?? 0) && boundary <= store.lastBatchId()
    if (!reachable || !Number.isInteger(boundary)) throw unknownBatch(store, boundary)
    return this.ids(['id > ?', boundary])
  }

  newestAction(): number {
    const caller = this.#caller
    const own = this.#newest(caller === undefined ? ['NOT inPassing'] : ['actor = ?', caller])
    const mayBeOwn = caller !== undefined && !isFollowed(this.#store, caller)
    const outside = mayBeOwn
      ? this.ids(['id > ? AND actor = ? AND NOT absorbed', own ?? 0, PERSON])
      : []
    if (outside.length > 0) {
      const lines = [...outside.slice(-3).reverse(), ...(own ? [own] : [])].map((id) =>
        this.#describe(id),
      )
      const lead = own
        ? "Files have changed outside Forge since this session's last batch"
        : 'This session has made no batch, but files have changed outside Forge'
      throw new LedgerError(
        'LATEST_UNCLEAR',
        `${lead}, and that may be its own shell's work or a person's: ${lines.join('; ')}`,
      )
    }
    if (own !== undefined) return own
    const newest = this.#newest(['true'])
    const what =
      caller === undefined
        ? 'No edit, command or explicit checkpoint has been recorded'
        : 'This session has made no batch'
    throw new LedgerError(
      'NOTHING_MATCHES',
      newest ? `${what}. The newest batch is ${this.#describe(newest)}` : what,
    )
  }

  newestTurn(): number {
    const turn = this.#newestStanding('turn', ['turn IS NOT NULL'])
    if (turn !== undefined) return Number(turn)
    const message =
      'No turn has changes that still stand. Turns come from the hooks of a host; without them, choose a session or a batch'
    throw new LedgerError('NOTHING_MATCHES', message)
  }

  newestSession(): string {
    const session = this.#caller ?? this.#newestStanding('actor', ['actor != ?', PERSON])
    if (session !== undefined) return String(session)
    throw new LedgerError('NOTHING_MATCHES', 'No session has changes that still stand')
  }

  sessionNamed(start: string): string {
    const sql = 'SELECT DISTINCT actor FROM batches WHERE substr(actor, 1, length(?1)) = ?1'
    const sessions = this.#store.database
      .all<{ actor: string }>(sql, start)
      .map(({ actor }) => actor)
    if (sessions.length < 2 || sessions.includes(start))
      return sessions.length === 1 ? (sessions[0] ?? start) : start
    throw new LedgerError(
      'INVALID_ARGUMENT',
      `Several sessions begin with ${start}: ${listed(sessions)}`,
    )
  }

  /** An author's batches, with the rollbacks that concern only those, so that they net out. */
  workOf(condition: Condition, name: string): number[] {
    const { database } = this.#store
    const ids = new Set(this.ids(condition))
    if (ids.size === 0)
      throw new LedgerError('NOTHING_MATCHES', `Nothing has been recorded for ${name}`)
    const sql = `SELECT rollback, json_group_array(batch) AS batches FROM reverts
      WHERE rollback > ? GROUP BY rollback ORDER BY rollback`
    for (const { rollback, batches } of database.all<{ rollback: number; batches: string }>(
      sql,
      [...ids][0] ?? 0,
    )) {
      if ((JSON.parse(batches) as number[]).every((id) => ids.has(id))) ids.add(rollback)
    }
    const answers = new Map()
    const standing = [...ids].filter((id) => {
      const undone = undoneBy(this.#store, id, answers)
      return !undone?.wholly || ids.has(undone.by)
    })
    return byAge(this.#store, standing)
  }

  /** The ids of a subfolder's old batches say nothing of their age, so their times decide. */
  #newest([sql, ...values]: Condition): number | undefined {
    const [own, absorbed] = ['NOT absorbed', 'absorbed'].map((which, index) => {
      const order = `${index === 0 ? '' : 'ts DESC, '}id DESC LIMIT 1`
      return this.ids([`(${sql}) AND ${which}`, ...values], { order })[0]
    })
    if (own === undefined || absorbed === undefined) return own ?? absorbed
    return requireHeader(this.#store, absorbed).ts > requireHeader(this.#store, own).ts
      ? absorbed
      : own
  }

  /** The turn or session of the newest edit or command that has not been undone. */
  #newestStanding(
    column: 'turn' | 'actor',
    [sql, ...values]: Condition,
  ): string | number | undefined {
    const own = this.#caller === undefined ? 'true' : 'actor = ?'
    const condition: Condition = [
      `${sql} AND kind != 'rollback' AND ${own}`,
      ...values,
      ...(this.#caller === undefined ? [] : [this.#caller]),
    ]
    const answers = new Map()
    const id = this.ids(condition, { order: 'absorbed, id DESC' }).find(
      (one) => !undoneBy(this.#store, one, answers)?.wholly,
    )
    return id && this.#store.database.value(`SELECT ${column} FROM batches WHERE id = ?`, id)
  }

  #describe(id: number): string {
    const { actor, reason } = requireHeader(this.#store, id)
    const files = nodesOf(this.#store, id)
      .filter(({ file }) => this.#scope.has(file))
      .map(({ file }) => this.#scope.outward(file))
    const author = actor === PERSON ? '' : actor === this.#caller ? 'yours, ' : `by ${actor}, `
    return `b${id} (${author}${reason.slice(0, 80)}): ${listed(files) || 'no stored file'}`
  }
}
