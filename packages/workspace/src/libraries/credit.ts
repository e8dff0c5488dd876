import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Caller } from '../core/caller.ts'
import { sharedWork } from '../core/sharing.ts'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { searchOf } from './search.ts'

/** By path, the latest query that showed it, and when. */
type Showings = Map<string, [query: string, at: number]>

const FILE_NAME = 'surfaced-v1.json'
const MOST_PATHS = 500
const LIFETIME_MS = 30 * 60_000

/** Kept between runs, since the command line finds in one process and edits in the next. */
export const surfacedOf = workspaceResource(
  (workspace) => new Surfaced(workspace),
  (surfaced) => surfaced.save(),
)

/** Ranks each edited file higher for the query that lately showed it. It never fails a write. */
export async function creditEdits(context: Caller, files: readonly string[]): Promise<void> {
  try {
    await giveCredit(context, files)
  } catch {
    // Only a ranking hint is lost.
  }
}

/** Runs where `ff_find` does, which remembers what it showed. */
export const giveCredit = sharedWork('credit', async ({ workspace }, files: readonly string[]) => {
  const surfaced = await surfacedOf(workspace)
  for (const file of files) {
    const query = surfaced.take(file)
    if (query !== undefined) (await searchOf(workspace)).credit(query, file)
  }
})

class Surfaced {
  readonly #workspace: Workspace
  readonly #showings: Showings
  #isChanged = false

  constructor(workspace: Workspace) {
    this.#workspace = workspace
    this.#showings = load(join(workspace.cachePath('frecency'), FILE_NAME))
  }

  remember(query: string, rows: readonly { path: string }[]): void {
    for (const { path } of rows) {
      this.#showings.delete(path)
      this.#showings.set(path, [query, Date.now()])
      this.#isChanged = true
    }
    for (const oldest of this.#showings.keys()) {
      if (this.#showings.size <= MOST_PATHS) break
      this.#showings.delete(oldest)
    }
  }

  /** One showing earns one credit, however often the file is edited. */
  take(path: string): string | undefined {
    const [query, at = 0] = this.#showings.get(path) ?? []
    if (this.#showings.delete(path)) this.#isChanged = true
    return Date.now() - at < LIFETIME_MS ? query : undefined
  }

  save(): void {
    if (!this.#isChanged) return
    try {
      const file = join(this.#workspace.cacheDir('frecency'), FILE_NAME)
      writeFileSync(file, JSON.stringify([...this.#showings]), { mode: 0o600 })
    } catch {
      // A search works with a data folder that is read-only.
    }
  }
}

function load(file: string): Showings {
  try {
    return new Map(JSON.parse(readFileSync(file, 'utf8')))
  } catch {
    return new Map()
  }
}
