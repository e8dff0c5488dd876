// What a batch does beside its files: it makes and removes folders, and an undo moves back what is
// too large to store. Each step can be repeated, as recovery may do.
import { randomUUID } from 'node:crypto'
import { chmodSync, mkdirSync, readdirSync, renameSync, rmdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { modeOf, statOf, unlessUnreadable } from '../disk/files.ts'
import {
  foldersAbove,
  isOwnName,
  misspelling,
  nearestExisting,
  ownStats,
  pathBelow,
} from '../disk/paths.ts'
import { patiently } from '../disk/replace.ts'
import {
  forgetUnstored,
  knownFolder,
  knownUnstored,
  setKnownFolder,
  setUnstored,
} from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { FileChange, FolderChange } from '../types.ts'

export interface Surroundings {
  folders?: readonly FolderChange[] | undefined
  moves?: readonly { path: string; to: string }[] | undefined
}

/** Gives each name on the way to `path` that the disk spells in another way the spelling of `path`. */
export function respell({ root }: Store, path: string): void {
  for (let name = misspelling(root, path); name; name = misspelling(root, path)) {
    const [found, wanted] = [join(root, name.found), join(root, name.wanted)]
    patiently(() => renameSync(found, wanted))
    if (!misspelling(root, name.wanted)) continue
    // Linux and wine see a rename of something to itself, and do nothing.
    const aside = `${found}.${randomUUID()}`
    renameSync(found, aside)
    renameSync(aside, wanted)
    if (misspelling(root, name.wanted)) return
  }
}

/** Makes the folders that `file` needs, each with its last known mode and open to its owner. */
export function makeFoldersFor(store: Store, file: string): void {
  for (const path of nearestExisting(dirname(join(store.root, file))).missing.reverse()) {
    const mode = knownFolder(store, pathBelow(store.root, path) ?? '')?.mode
    mkdirSync(path, { recursive: true })
    if (mode) chmodSync(path, mode | 0o700)
  }
}

/** The removal of each folder below `top` that will hold nothing. */
export function foldersEmptiedBy({ root }: Store, top: string, changes: readonly FileChange[]) {
  const going = new Set(changes.flatMap(({ file, after }) => (after ? [] : file)))
  // Where letter case does not count, a folder may be filled under another spelling.
  const filled = new Set(
    changes
      .flatMap(({ file, after }) => (after ? [...foldersAbove(file), file] : []))
      .map((path) => path.toLowerCase()),
  )
  const emptied: FolderChange[] = []
  for (const path of [...new Set([...going].flatMap(foldersAbove))].sort(
    (a, b) => b.length - a.length,
  )) {
    const stats = ownStats(root, path)
    if (path.length <= top.length || filled.has(path.toLowerCase()) || !stats?.isDirectory())
      continue
    if (!readdirSync(join(root, path)).every((name) => going.has(`${path}/${name}`))) continue
    going.add(path)
    emptied.push({ path, beforeMode: modeOf(stats), mode: null })
  }
  return emptied
}

/** Runs once the files are in place. A step that fails leaves the batch standing. */
export function arrange(store: Store, { folders = [], moves = [] }: Surroundings): void {
  const attempt = (paths: string[], step: (...absolute: string[]) => void) => {
    const absolute = paths.map((path) => join(store.root, path))
    // The batch may have put a link where one of these folders stood.
    if (paths.every((path) => isOwnName(store.root, path)))
      unlessUnreadable(() => step(...absolute))
  }
  const going = new Set(
    [...moves, ...folders.filter(({ mode }) => mode === null)].map(({ path }) => path),
  )
  for (const path of [
    ...moves.map(({ to }) => to),
    ...folders.flatMap(({ path, mode }) => (mode === null ? [] : path)),
  ]) {
    if (going.has(misspelling(store.root, path)?.found ?? ''))
      unlessUnreadable(() => respell(store, path))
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
    if (!thing || ownStats(store.root, path)) continue
    forgetUnstored(store, path)
    setUnstored(store, { ...thing, path: to })
  }
}
