// Turns what a checkpoint found into the changes of a batch, and into the ledger's new knowledge.
import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { CLOCK_LAG_MS } from '@forge/source'
import { statOf, unlessUnreadable } from '../disk/files.ts'
import { parentOf } from '../disk/paths.ts'
import type { StoredNotice, Transition } from '../store/batches.ts'
import {
  bornSince,
  forgetUnstored,
  inodeOf,
  isUntouched,
  knownFile,
  knownFolder,
  setKnownFolder,
  setKnownState,
  setUnstored,
  stateOf,
  type Unstored,
} from '../store/known.ts'
import type { Store } from '../store/store.ts'
import { type FolderChange, sameState } from '../types.ts'
import type { Differences } from './differences.ts'
import type { Finding } from './intake.ts'

export function transitionsOf(
  findings: readonly Finding[],
  { missing, suspects, wasUnstored, folders }: Differences,
  notices: readonly StoredNotice[],
  checkpointAt: number,
): Transition[] {
  // A file too large to store may have been moved over a stored one, or out of a new one's way.
  const moves = notices.filter(({ change, isFolder }) => change === 'moved' && !isFolder)
  const vacated = new Set(moves.map(({ path }) => path))
  const taken = new Set(moves.map(({ movedTo }) => movedTo))
  const displaced = suspects.flatMap(({ file, known }) => (known && taken.has(file) ? known : []))
  const transitions: Transition[] = [...missing, ...displaced].map((known) => ({
    file: known.path,
    before: stateOf(known),
    after: null,
  }))
  // A file that was moved keeps its age, but its content or its inode has left another path.
  const left = [...missing, ...findings.flatMap(({ known }) => known ?? [])]
  const departed = new Set(left.flatMap((known) => [known.hash, inodeOf(known)]))
  const arrived = new Set(
    folders.filter(({ beforeMode }) => beforeMode === null).map(({ path }) => path),
  )
  const cameIntoView = (folder: string): boolean =>
    !arrived.has(folder) ||
    wasUnstored.has(folder) ||
    (arrived.has(parentOf(folder)) && cameIntoView(parentOf(folder)))

  for (const { file, known, state, stats } of findings) {
    const was = wasUnstored.get(file)
    if (known) {
      if (!sameState(stateOf(known), state))
        transitions.push({ file, before: stateOf(known), after: state })
    } else if (!state || (was && isUntouched(was, stats))) {
      // It came and went, or there is room for it at last.
    } else if (was && !was.isFolder && !vacated.has(file)) {
      transitions.push({ file, before: undefined, after: state })
    } else if (isWithin(file, wasUnstored)) {
      // What stood there before is unknown, and the folder's notice says so.
    } else if (
      bornSince(checkpointAt, stats) ||
      departed.has(state.hash) ||
      departed.has(String(stats.ino))
    ) {
      transitions.push({ file, before: null, after: state })
    } else if (stats.ctimeMs >= checkpointAt - CLOCK_LAG_MS || !cameIntoView(parentOf(file))) {
      transitions.push({ file, before: undefined, after: state })
    }
  }
  return transitions.sort((a, b) => (a.file < b.file ? -1 : 1))
}

function isWithin(path: string, folders: ReadonlyMap<string, Unstored>): boolean {
  const parent = parentOf(path)
  return parent !== '' && (folders.get(parent)?.isFolder === 1 || isWithin(parent, folders))
}

export function folderChangesOf({ folders, wasUnstored }: Differences): FolderChange[] {
  const wasOnlyNoticed = (path: string) =>
    wasUnstored.get(path)?.isFolder === 1 || isWithin(path, wasUnstored)
  return folders
    .filter(({ path, beforeMode }) => beforeMode !== null || !wasOnlyNoticed(path))
    .map(({ path, beforeMode, mode }) => ({ path, beforeMode, mode }))
}

export function noticesOf(
  store: Store,
  findings: readonly Finding[],
  differences: Differences,
  checkpointAt: number,
): StoredNotice[] {
  const { unstored, wasUnstored } = differences
  const stored = new Map(
    findings.filter(({ state }) => state).map(({ file, stats }) => [file, stats]),
  )
  const arrivals = new Map(
    [...unstored.values()]
      .filter(({ path }) => !wasUnstored.has(path))
      .map((one) => [one.path, one]),
  )
  const byIdentity = new Map([...arrivals.values()].map((one) => [one.identity, one]))
  const notices: StoredNotice[] = []
  const note = (
    { path, why, isFolder, identity, signature }: Unstored,
    more: Pick<StoredNotice, 'change' | 'movedTo' | 'before'>,
  ) => notices.push({ path, why, isFolder: isFolder === 1, identity, signature, ...more })

  for (const was of wasUnstored.values()) {
    const now = unstored.get(was.path)
    const moved = now || was.identity === '' ? undefined : byIdentity.get(was.identity)
    if (now) {
      if (now.identity !== was.identity) note(now, { change: 'replaced' })
      else if (now.signature !== was.signature) note(now, { change: 'changed' })
    } else if (moved?.signature === was.signature && arrivals.delete(moved.path)) {
      note(was, { change: 'moved', movedTo: moved.path })
    } else if (!was.isFolder && stored.has(was.path)) {
      if (!isUntouched(was, stored.get(was.path) as Stats)) note(was, { change: 'replaced' })
    } else {
      const stats = unlessUnreadable(() => statOf(join(store.root, was.path)))
      // A folder that can be read again has lost nothing, and one that was emptied is as good as gone.
      const isSpared = stats && (was.why === 'unreadable' || isWithin(was.path, unstored))
      if (!isSpared) note(was, { change: 'gone' })
    }
  }
  for (const now of arrivals.values()) {
    const known = now.isFolder ? undefined : knownFile(store, now.path)
    const before = (known && stateOf(known)) ?? undefined
    const existed = before !== undefined || knownFolder(store, now.path)?.present === 1
    const isNew = !existed && (!now.stats || bornSince(checkpointAt, now.stats))
    // An old file that is new here has been moved in, and may be the only copy of something.
    if (now.why !== 'cache') note(now, { change: isNew ? 'created' : 'changed', before })
  }
  return notices
}

/** The caller holds a transaction. */
export function saveKnowledge(
  store: Store,
  findings: readonly Finding[],
  differences: Differences,
): void {
  const { missing, folders, unstored, wasUnstored } = differences
  for (const { path } of missing) setKnownState(store, path, null)
  for (const path of wasUnstored.keys()) if (!unstored.has(path)) forgetUnstored(store, path)
  for (const { file, state, signature } of findings) setKnownState(store, file, state, signature)
  for (const { path, mode } of folders) setKnownFolder(store, path, mode)
  for (const now of unstored.values()) {
    const was = wasUnstored.get(now.path)
    if (was?.why !== now.why || was.identity !== now.identity || was.signature !== now.signature)
      setUnstored(store, now)
  }
}
