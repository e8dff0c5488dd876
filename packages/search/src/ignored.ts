// What a search passed over: the entries on disk, near its start, that its listing lacks.
import { type Dirent, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Engine, type EngineScope, unpackPaths } from './engine.ts'
import { listAll } from './merge.ts'
import { byPath } from './paths.ts'
import type { Ignored } from './types.ts'

const MOST_FOLDERS = 100
const MOST_PATHS = 20

/** A miss asks each time, and the walk takes ten times as long as a search. */
export class IgnoredEntries {
  readonly #root: string
  readonly #engine: Engine
  /** The latest answer. No event tells when a folder that is passed over fills or empties. */
  #known: { key: string; at: number; answer: Ignored; filled: Map<string, boolean> } | undefined

  constructor(root: string, engine: Engine) {
    this.#root = root
    this.#engine = engine
  }

  /** `isWarm` says that asking for events takes no wait. */
  async of(scopes: readonly EngineScope[], isWarm: boolean, stop: AbortSignal): Promise<Ignored> {
    const walks = scopes.filter((scope) => !scope.isFile && scope.ignore !== 'never')
    const whole = walks.map((scope) => ({ ...scope, filters: [] }))
    const [known, key] = [this.#known, JSON.stringify(whole)]
    const events = isWarm ? await this.#engine.eventsSince(known?.at) : undefined
    const feed = events && (await this.#engine.changesSince(undefined))
    const isStill =
      known?.key === `${feed?.listSequence} ${key}` &&
      events?.paths === '' &&
      [...known.filled].every(([folder, was]) => this.#isFilled(folder) === was)
    if (isStill) return structuredClone(known.answer)

    const listed = unpackPaths((await listAll(this.#root, this.#engine, whole, false, stop)).paths)
    if (stop.aborted) return { paths: [], complete: false }
    const filled = new Map<string, boolean>()
    const answer = this.#walk(whole, listed, filled)
    if (feed && whole.every(({ path }) => events.watched.has(path))) {
      this.#known = { key: `${feed.listSequence} ${key}`, at: events.sequence, answer, filled }
    }
    return structuredClone(answer)
  }

  #walk(walks: EngineScope[], listed: string[], filled: Map<string, boolean>): Ignored {
    const paths = new Set<string>()
    const folders = walks.map((scope) => scope.path && `${scope.path}/`)
    for (const [visited, folder] of folders.entries()) {
      if (visited >= MOST_FOLDERS || paths.size >= MOST_PATHS)
        return { paths: [...paths], complete: false }
      const entries = entriesOf(resolve(this.#root, folder))
      for (const entry of entries.sort((a, b) => byPath(a.name, b.name))) {
        const path = folder + (entry.isDirectory() ? `${entry.name}/` : entry.name)
        const next = firstFrom(listed, path)
        if (entry.isFile()) {
          if (next !== path) paths.add(path)
        } else if (next?.startsWith(path)) folders.push(path)
        else if (filled.set(path, this.#isFilled(path)).get(path)) paths.add(path)
      }
    }
    return { paths: [...paths], complete: true }
  }

  #isFilled(folder: string): boolean {
    return entriesOf(resolve(this.#root, folder)).length > 0
  }
}

/** The first of the sorted paths that is not before `path`. */
function firstFrom(sorted: readonly string[], path: string): string | undefined {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (byPath(sorted[middle] as string, path) < 0) low = middle + 1
    else high = middle
  }
  return sorted[low]
}

/** Files and folders that a search could look at. An unreadable folder is the search's to report. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(
      (entry) => entry.name !== '.git' && (entry.isFile() || entry.isDirectory()),
    )
  } catch {
    return []
  }
}
