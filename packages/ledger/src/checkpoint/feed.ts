// Follows a watcher's events, so that a checkpoint looks only where something can have changed.
import { sep } from 'node:path'
import { isSettled, stampOf } from '@forge/source'
import { statOf, unlessUnreadable } from '../disk/files.ts'
import { foldersAbove } from '../disk/paths.ts'
import { type KnownFolder, knownFolder, knownUnstored, knownWithin } from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { Entry } from './survey.ts'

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

/** By path. What had not settled has none. */
type Stamps = Map<string, string | undefined>

export class Follower {
  #position: { feed: ChangeFeed; mark: string; baseline: number } | undefined
  #unwatched: { watched: ReadonlySet<string>; folders: Set<string> } | undefined
  /** Unwatched folders as they were last surveyed. Comparing stamps takes a third of a survey's time. */
  #surveyed = new Map<string, Stamps>()

  /** Where to look. `advance` is for when all that was found there has been saved. */
  async roots(store: Store, feed: ChangeFeed | undefined) {
    const baseline = store.meta<number>('baselineAt') ?? 0
    const position = this.#position
    const continues =
      position !== undefined && position.feed === feed && position.baseline === baseline
    // The mark is taken first: whatever changes from here on is in the next checkpoint's events.
    const events = await feed?.eventsSince(continues ? position.mark : undefined)
    const startedAt = Date.now()
    const surveyed = new Map<string, Stamps>()
    const met = new Map<string, Stamps>()
    const onEntry = (root: string, { path, stats }: Entry) => {
      met.get(root)?.set(path, stats && isSettled(stats, startedAt) ? stampOf(stats) : undefined)
    }
    const advance = (entered: readonly string[]) => {
      this.#surveyed = new Map([...surveyed, ...met])
      this.#position = feed && events && { feed, mark: events.mark, baseline }
      for (const folder of entered) {
        if (!events?.watched.has(folder)) this.#unwatched?.folders.add(folder)
      }
    }
    const paths = continues && events?.watched.has('') ? events.paths : undefined
    if (!events || !paths || paths.some((path) => path === '' || RULES.test(path)))
      return { roots: [''], onEntry, advance }

    const noticed = store.database.all<{ path: string }>('SELECT path FROM unstored WHERE isFolder')
    for (const folder of outermost([...this.#unwatchedFolders(store, events.watched)])) {
      const stamps = this.#surveyed.get(folder)
      if (stamps?.has(folder) && stillHold(store, stamps)) surveyed.set(folder, stamps)
      else met.set(folder, new Map())
    }
    const places = [...paths, ...met.keys(), ...noticed.map(({ path }) => path)]
    const roots = outermost(outermost(places).map((path) => widened(store, path)))
    return { roots, onEntry, advance }
  }

  #unwatchedFolders(store: Store, watched: ReadonlySet<string>): Set<string> {
    if (this.#unwatched?.watched !== watched) {
      const known = [...knownWithin<KnownFolder>(store, 'folders', ['']).keys()]
      this.#unwatched = { watched, folders: new Set(known.filter((path) => !watched.has(path))) }
    }
    return this.#unwatched.folders
  }
}

/** Nothing can be added to a folder without a change to its own stamp. */
function stillHold({ root }: Store, stamps: Stamps): boolean {
  for (const [path, stamp] of stamps) {
    const stats = unlessUnreadable(() => statOf(root + sep + path))
    if (!stats || stampOf(stats) !== stamp) return false
  }
  return true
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
