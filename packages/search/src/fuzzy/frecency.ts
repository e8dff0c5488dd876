// Which files were wanted lately, and by which queries. It is only a hint, so a data folder that is
// read-only, full or damaged costs the hint and never the answer.
import { mkdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readRecord, stampOf, writeRecord } from '@forge/source'

type Use = [query: string, path: string, at: number]

const FORMAT = '1'
const MOST_USES = 500
/** How long after a query has shown a file an edit of it counts for that query. */
const SHOWN_MS = 30 * 60_000
const HALF_LIFE_MS = 10 * 24 * 60 * 60_000
/** For the query that wanted it, a file passes all that are spelt about as well. */
const POINTS = { sameQuery: 100, otherQuery: 3 }
const MOST_FOR_OTHER_QUERIES = 12

export class Frecency {
  readonly #creditFile: string
  readonly #shownFile: string
  #credits: { stamp: string; uses: Use[] } | undefined
  /** By path, the latest last. The command line finds in one process, and edits in the next. */
  #shown: Map<string, Use> | undefined
  #isShownChanged = false

  constructor(dataDir: string) {
    this.#creditFile = join(dataDir, 'credits')
    this.#shownFile = join(dataDir, 'shown')
  }

  pointsFor(query: string): Map<string, number> {
    const points = new Map<string, number>()
    const now = Date.now()
    for (const [path, uses] of Map.groupBy(this.#uses(), ([, path]) => path)) {
      const weights = uses.map(([, , at]) => 0.5 ** (Math.max(now - at, 0) / HALF_LIFE_MS))
      const often = weights.reduce((sum, weight) => sum + weight * POINTS.otherQuery, 0)
      const same = weights[uses.findLastIndex(([asked]) => asked === query)] ?? 0
      const sum = Math.min(often, MOST_FOR_OTHER_QUERIES) + same * POINTS.sameQuery
      points.set(path, Math.round(sum))
    }
    return points
  }

  credit(query: string, path: string): void {
    const uses: Use[] = [...this.#uses().slice(1 - MOST_USES), [query, path, Date.now()]]
    this.#credits = undefined
    save(this.#creditFile, uses)
  }

  noteShown(query: string, paths: readonly string[]): void {
    const shown = this.#openShown()
    for (const path of paths) {
      shown.delete(path)
      shown.set(path, [query, path, Date.now()])
      this.#isShownChanged = true
    }
    for (const oldest of shown.keys()) {
      if (shown.size <= MOST_USES) break
      shown.delete(oldest)
    }
  }

  /** One showing earns one credit, however often the file is edited. */
  noteEdited(path: string): void {
    const [query = '', , at = 0] = this.#openShown().get(path) ?? []
    if (this.#openShown().delete(path)) this.#isShownChanged = true
    if (Date.now() - at < SHOWN_MS) this.credit(query, path)
  }

  close(): void {
    if (this.#isShownChanged) save(this.#shownFile, [...this.#openShown().values()])
  }

  #openShown(): Map<string, Use> {
    this.#shown ??= new Map(load(this.#shownFile).map((use) => [use[1], use]))
    return this.#shown
  }

  /** Another process may have added some. */
  #uses(): Use[] {
    try {
      const stats = statSync(this.#creditFile, { throwIfNoEntry: false })
      if (stats === undefined) return []
      const stamp = stampOf(stats)
      if (stamp !== this.#credits?.stamp) this.#credits = { stamp, uses: load(this.#creditFile) }
      return this.#credits.uses
    } catch {
      return []
    }
  }
}

function load(file: string): Use[] {
  return readRecord<Use[]>(file, FORMAT) ?? []
}

function save(file: string, uses: Use[]): void {
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    writeRecord(file, FORMAT, uses)
  } catch {
    // See above.
  }
}
