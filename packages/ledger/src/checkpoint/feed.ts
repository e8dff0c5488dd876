// Follows a watcher's events, so that a checkpoint looks only where something can have changed.
import { foldersAbove } from '../disk/paths.ts'
import { type KnownFolder, knownFolder, knownUnstored, knownWithin } from '../store/known.ts'
import type { Store } from '../store/store.ts'

/** Paths are relative to the repository's top level, with `/`. */
export interface ChangeFeed {
  /**
   * Every entry of a `watched` folder that has had an event since `mark`, whatever its kind, or
   * `undefined` when that cannot be told. The other folders are checked by `stat`.
   */
  eventsSince(mark?: string): Promise<{
    mark: string
    paths: readonly string[] | undefined
    watched: ReadonlySet<string>
  }>
}

/** These change what is watched, or what is ignored, for all below them. */
const RULES = /(^|\/)\.(git|rg)?ignore$/

export class Follower {
  #position: { feed: ChangeFeed; mark: string; baseline: number } | undefined
  #unwatched: { watched: ReadonlySet<string>; folders: Set<string> } | undefined

  /** Where to look. `advance` is for when all that was found there has been saved. */
  async roots(store: Store, feed: ChangeFeed | undefined) {
    const baseline = store.meta<number>('baselineAt') ?? 0
    const position = this.#position
    const continues =
      position !== undefined && position.feed === feed && position.baseline === baseline
    // The mark is taken first: whatever changes from here on is in the next checkpoint's events.
    const events = await feed?.eventsSince(continues ? position.mark : undefined)
    const advance = (entered: readonly string[]) => {
      this.#position = feed && events && { feed, mark: events.mark, baseline }
      for (const folder of entered) {
        if (!events?.watched.has(folder)) this.#unwatched?.folders.add(folder)
      }
    }
    const paths = continues && events?.watched.has('') ? events.paths : undefined
    if (!events || !paths || paths.some((path) => path === '' || RULES.test(path)))
      return { roots: [''], advance }

    const noticed = store.database.all<{ path: string }>('SELECT path FROM unstored WHERE isFolder')
    const places = [
      ...paths,
      ...this.#unwatchedFolders(store, events.watched),
      ...noticed.map(({ path }) => path),
    ]
    return { roots: outermost(outermost(places).map((path) => widened(store, path))), advance }
  }

  #unwatchedFolders(store: Store, watched: ReadonlySet<string>): Set<string> {
    if (this.#unwatched?.watched !== watched) {
      const known = [...knownWithin<KnownFolder>(store, 'folders', ['']).keys()]
      this.#unwatched = { watched, folders: new Set(known.filter((path) => !watched.has(path))) }
    }
    return this.#unwatched.folders
  }
}

/** A folder that is new, or only noticed, is judged as a whole. */
function widened(store: Store, path: string): string {
  return (
    foldersAbove(path).find(
      (folder) => !knownFolder(store, folder)?.present || knownUnstored(store, folder),
    ) ?? path
  )
}

function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths)
  return [...all].filter((path) => !foldersAbove(path).some((folder) => all.has(folder)))
}
