// What a batch does beside its files: it makes and removes folders, and an undo moves back what is
// too large to store. Each step can be repeated, as recovery may do.
import { chmodSync, mkdirSync, renameSync, rmdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { modeOf, statOf, unlessUnreadable } from '../disk/files.ts'
import { foldersAbove, isOwnName, nearestExisting, ownStats, pathBelow } from '../disk/paths.ts'
import {
  forgetUnstored,
  knownFolder,
  knownUnstored,
  setKnownFolder,
  setUnstored,
} from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { FolderChange } from '../types.ts'

export interface Surroundings {
  folders?: readonly FolderChange[] | undefined
  moves?: readonly { path: string; to: string }[] | undefined
}

/** Makes the folders that `file` needs, each with its last known mode and open to its owner. */
export function makeFoldersFor(store: Store, file: string): void {
  for (const path of nearestExisting(dirname(join(store.root, file))).missing.reverse()) {
    const mode = knownFolder(store, pathBelow(store.root, path) ?? '')?.mode
    mkdirSync(path, { recursive: true })
    if (mode) chmodSync(path, mode | 0o700)
  }
}

/** Runs once the files are in place. A step that fails leaves the batch standing. */
export function arrange(store: Store, { folders = [], moves = [] }: Surroundings): void {
  const attempt = (paths: string[], step: (...absolute: string[]) => void) => {
    const absolute = paths.map((path) => join(store.root, path))
    // The batch may have put a link where one of these folders stood.
    if (absolute.every(isOwnName)) unlessUnreadable(() => step(...absolute))
  }
  for (const { path, to } of moves) {
    attempt([path, to], (from = '', destination = '') => {
      makeFoldersFor(store, to)
      if (!statOf(destination)) renameSync(from, destination)
    })
  }
  // Deepest first: a folder must be empty to go, and may be closed to its owner once it is back.
  for (const { path, mode } of folders.toSorted((a, b) => b.path.length - a.path.length)) {
    attempt([path], (folder = '') => {
      if (mode === null) return rmdirSync(folder)
      makeFoldersFor(store, `${path}/entry`)
      if (statOf(folder)?.isDirectory()) chmodSync(folder, mode)
    })
  }
}

/** Notes what has become of these things, so that no checkpoint takes it for somebody's change. */
export function noteSurroundings(
  store: Store,
  made: readonly string[],
  { folders = [], moves = [] }: Surroundings,
): void {
  const paths = [
    ...made,
    ...folders.map(({ path }) => path),
    ...moves.flatMap(({ to }) => foldersAbove(to)),
  ]
  for (const path of new Set(paths)) {
    const stats = ownStats(store.root, path)
    setKnownFolder(store, path, stats?.isDirectory() ? modeOf(stats) : null)
  }
  for (const { path, to } of moves) {
    const thing = knownUnstored(store, path)
    if (!thing || statOf(join(store.root, path))) continue
    forgetUnstored(store, path)
    setUnstored(store, { ...thing, path: to })
  }
}
