// What an undo does about folders: it brings back those that went, with their modes, and removes
// those that came, unless they hold later work.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { modeOf, unlessUnreadable } from '../disk/files.ts'
import { childOf, foldersAbove, ownStats } from '../disk/paths.ts'
import { knownFolder } from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { FolderChange } from '../types.ts'
import { obstacleTo } from '../write/guard.ts'
import type { RollbackItem } from './items.ts'

export interface FolderPlan {
  /** Only what the files' own lines do not imply. */
  items: RollbackItem[]
  changes: FolderChange[]
  /** They came with the batch but hold other things, and go once a later undo empties them. */
  lingering: string[]
}

/** `leaving` and `arriving` are the paths that the undo deletes and writes. */
export function planFolders(
  store: Store,
  undone: readonly FolderChange[],
  leaving: ReadonlySet<string>,
  arriving: readonly string[],
): FolderPlan {
  const plan: FolderPlan = { items: [], changes: [], lingering: [] }
  const emptied = new Set([...leaving].flatMap(foldersAbove))
  const needed = new Set(arriving.flatMap(foldersAbove))
  const modeAt = (path: string) => {
    const stats = ownStats(store.root, path)
    return stats?.isDirectory() ? modeOf(stats) : null
  }
  const add = (change: FolderChange, action: 'restore' | 'delete', detail: string | false) => {
    plan.changes.push(change)
    if (detail) plan.items.push({ file: `${change.path}/`, action, detail })
  }
  const deepestFirst = (a: { path: string }, b: { path: string }) => b.path.length - a.path.length

  for (const { path, beforeMode, mode } of undone.toSorted(deepestFirst)) {
    const now = modeAt(path)
    if (beforeMode === null || (now !== null && now !== mode)) continue
    const change = { path, beforeMode: now, mode: beforeMode }
    if (now !== null) add(change, 'restore', `mode ${beforeMode.toString(8)}`)
    else if (mode === null) {
      const obstacle = obstacleTo(store.root, `${path}/entry`, leaving)
      if (obstacle)
        plan.items.push({ file: `${path}/`, action: 'skip', detail: obstacle, left: 'lost' })
      else add(change, 'restore', !needed.has(path) && 'an empty folder')
      for (const folder of [path, ...foldersAbove(path)]) needed.add(folder)
    }
  }

  const came = undone.filter(({ beforeMode }) => beforeMode === null).map(({ path }) => path)
  const waiting = [...emptied].filter((path) => knownFolder(store, path)?.made)
  const going = new Set(leaving)
  for (const { path } of [...new Set([...came, ...waiting])]
    .map((one) => ({ path: one }))
    .sort(deepestFirst)) {
    const now = modeAt(path)
    if (now === null) continue
    const names = unlessUnreadable(() => readdirSync(join(store.root, path)))
    if (needed.has(path) || !names?.every((name) => going.has(childOf(path, name)))) {
      plan.lingering.push(path)
      continue
    }
    going.add(path)
    add({ path, beforeMode: now, mode: null }, 'delete', names.length === 0 && 'an empty folder')
  }
  return plan
}
