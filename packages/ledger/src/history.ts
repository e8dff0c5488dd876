import { decode, nameKey } from '@forge/source'
import { requireBatch } from './store/batches.ts'
import { type Condition, inScope } from './store/ranges.ts'
import type { Scope } from './store/scope.ts'
import type { Store } from './store/store.ts'
import type { Attribution, Batch, BatchKind } from './types.ts'

const CONTENT_SCAN_BYTES = 32 * 2 ** 20
const REMEMBERED_FILTERS = 16

/** Filters combine. */
export interface HistoryFilter {
  /** An exact path. */
  file?: string
  pathContains?: string
  /** Like `pathContains`, in any case. */
  pathMatches?: string
  /** Part of the reason, in any case. */
  keyword?: string
  /** Part of the reason, the actor, the kind or a path, in any case. */
  anywhere?: string
  actor?: string
  turn?: number
  ids?: readonly number[] | undefined
  /** Only batches after this one. */
  since?: number
  kind?: BatchKind
  /** Text in either side of a file that is not sealed, in any case. One page scans at most 32 MiB. */
  content?: string
  /** Batches attributed to this project (and task), and those in `linked`. */
  project?: Attribution & { linked: readonly number[] }
  /** Batches with no attribution, except those in `linked`. */
  unassigned?: { linked: readonly number[] }
}

export interface HistoryPage {
  /** Newest first. */
  batches: Batch[]
  /** All matches, on any page. Absent when a `content` scan has not seen them all. */
  total?: number
  /** Give this as `below` for the next page. */
  next?: number
  /** A `content` scan reached its limit before the page was full. */
  scanLimited?: boolean
  /** Batches that a `content` scan could not search whole. */
  unsearched?: number[]
}

interface Matches {
  generation: string
  through: number
  ids: number[]
}

/** Lists batches. History only grows, so a filter that is asked again reads only the new ones. */
export class History {
  readonly #store: Store
  readonly #scope: Scope
  readonly #matches = new Map<string, Matches>()

  constructor(store: Store, scope: Scope) {
    this.#store = store
    this.#scope = scope
  }

  page(filter: HistoryFilter, limit: number, below = Number.POSITIVE_INFINITY): HistoryPage {
    const { total, ids } = this.#newestFirst(filter, below)
    if (filter.content) return this.#scan(ids, filter.content, limit, Number.isFinite(below))

    const batches: Batch[] = []
    for (const id of ids) {
      if (batches.length === limit) return { batches, total, next: id + 1 }
      batches.push(this.#scope.view(requireBatch(this.#store, id)))
    }
    return { batches, total }
  }

  /** The ids that pass every filter but `content`, oldest first. */
  ids(filter: HistoryFilter): readonly number[] {
    const conditions = conditionsOf(filter, this.#scope, this.#store.root)
    const key = JSON.stringify(conditions)
    const generation = this.#store.generation()
    const through = this.#store.lastBatchId()
    const earlier = this.#matches.get(key)
    const matches =
      earlier?.generation === generation && earlier.through <= through
        ? earlier
        : { generation, through: 0, ids: [] }

    if (matches.through < through) {
      const where = [`id > ${EXAMINED} AND id <= ?`, ...conditions.map(([sql]) => `(${sql})`)].join(
        ' AND ',
      )
      const json = this.#store.database.value<string>(
        `WITH examined(last) AS (SELECT ?)
         SELECT json_group_array(id) FROM (SELECT id FROM batches WHERE ${where} ORDER BY id)`,
        ...[matches.through, through, ...conditions.flatMap(([, ...values]) => values)],
      )
      for (const id of JSON.parse(json ?? '[]')) matches.ids.push(id)
      matches.through = through
    }
    if (!earlier && this.#matches.size >= REMEMBERED_FILTERS) this.#matches.clear()
    this.#matches.set(key, matches)
    return matches.ids
  }

  #newestFirst(filter: HistoryFilter, below: number): { total: number; ids: Iterable<number> } {
    if (conditionsOf(filter, this.#scope, this.#store.root).length > 0) {
      const ids = this.ids(filter)
      const start = ids.findLastIndex((id) => id < below)
      return { total: ids.length, ids: countDown(start, 0, (index) => ids[index] ?? 0) }
    }
    // Ids have no gaps, so the unfiltered list needs no query at all.
    const last = this.#store.lastBatchId()
    const first = (this.#store.meta<number>('prunedThrough') ?? 0) + 1
    return { total: last - first + 1, ids: countDown(Math.min(last, below - 1), first, (id) => id) }
  }

  #scan(ids: Iterable<number>, content: string, limit: number, resumed: boolean): HistoryPage {
    const scanner = new ContentScanner(this.#store, content)
    const batches: Batch[] = []
    const unsearched: number[] = []
    const page = () => ({ batches, ...(unsearched.length > 0 && { unsearched }) })
    for (const id of ids) {
      const fresh = scanner.untouched
      const batch = this.#scope.view(requireBatch(this.#store, id))
      const outcome = scanner.search(batch)
      if (outcome === 'over-limit' && !fresh) return { ...page(), next: id + 1, scanLimited: true }
      if (outcome === 'found' && batches.length === limit) return { ...page(), next: id + 1 }
      if (outcome === 'found') batches.push(batch)
      else if (outcome !== 'absent') unsearched.push(id)
    }
    return resumed || unsearched.length > 0 ? page() : { batches, total: batches.length }
  }
}

class ContentScanner {
  readonly #store: Store
  readonly #needle: string
  readonly #verdicts = new Map<string, boolean>()
  #bytesLeft = CONTENT_SCAN_BYTES

  constructor(store: Store, content: string) {
    this.#store = store
    this.#needle = content.toLowerCase()
  }

  get untouched(): boolean {
    return this.#bytesLeft === CONTENT_SCAN_BYTES
  }

  search(batch: Batch): 'found' | 'absent' | 'over-limit' | 'unreadable' {
    let outcome: 'absent' | 'over-limit' | 'unreadable' = 'absent'
    for (const hash of batch.nodes.flatMap((node) =>
      node.sealed ? [] : [node.after, node.before],
    )) {
      if (hash === null) continue
      if (!this.#verdicts.has(hash)) outcome = this.#read(hash) ?? outcome
      if (this.#verdicts.get(hash)) return 'found'
    }
    return outcome
  }

  #read(hash: string): 'over-limit' | 'unreadable' | undefined {
    const size = this.#store.snapshots.size(hash) ?? 0
    if (size > this.#bytesLeft) return 'over-limit'
    this.#bytesLeft -= size
    const bytes = this.#store.snapshots.tryRead(hash)
    if (!bytes) return 'unreadable'
    this.#verdicts.set(hash, decode(bytes).toLowerCase().includes(this.#needle))
    return undefined
  }
}

function* countDown(from: number, to: number, idAt: (index: number) => number): Iterable<number> {
  for (let index = from; index >= to; index--) yield idAt(index)
}

/** The last batch that has been examined already. */
const EXAMINED = '(SELECT last FROM examined)'
const LINKED = 'id IN (SELECT value FROM json_each(?))'

function conditionsOf(filter: HistoryFilter, scope: Scope, root: string): Condition[] {
  const { file, pathContains, pathMatches, keyword, anywhere, actor, kind } = filter
  const { turn, since, project, unassigned } = filter
  const prefix = scope.folder === '' ? '' : `${scope.folder}/`
  const touching = (condition: string) =>
    `id IN (SELECT batch FROM nodes WHERE batch > ${EXAMINED} AND ${condition})`
  /** The table of files has each path once, which spares folding it for every node. */
  const withPath = (part: string, fold: 'fold' | 'nameKey'): Condition => [
    touching(`file IN (SELECT path FROM files WHERE substr(path, 1, length(?)) = ?
      AND instr(${fold}(substr(path, length(?) + 1)), ?))`),
    ...[prefix, prefix, prefix, part],
  ]
  const conditions = inScope(scope)
  if (file) conditions.push([touching('file = ?'), scope.inward(file)])
  if (pathContains) conditions.push(withPath(nameKey(root, pathContains), 'nameKey'))
  if (pathMatches) conditions.push(withPath(pathMatches.toLowerCase(), 'fold'))
  if (keyword) conditions.push(['instr(foldedReason, ?)', keyword.toLowerCase()])
  if (anywhere) {
    const part = anywhere.toLowerCase()
    const [inPath, ...values] = withPath(part, 'fold')
    const sql = `instr(foldedReason, ?) OR instr(lower(actor), ?) OR instr(kind, ?) OR ${inPath}`
    conditions.push([sql, part, part, part, ...values])
  }
  if (filter.ids) conditions.push([LINKED, JSON.stringify(filter.ids)])
  if (turn !== undefined) conditions.push(['turn = ?', turn])
  if (since !== undefined) conditions.push(['id > ?', since])
  if (actor) conditions.push(['actor = ?', actor])
  if (kind) conditions.push(['kind = ?', kind])
  if (project) {
    const { projectId, taskId = null, linked } = project
    const sql = `(project = ? AND (? IS NULL OR task = ?)) OR ${LINKED}`
    conditions.push([sql, projectId, taskId, taskId, JSON.stringify(linked)])
  }
  if (unassigned) {
    conditions.push([`project IS NULL AND NOT ${LINKED}`, JSON.stringify(unassigned.linked)])
  }
  return conditions
}
