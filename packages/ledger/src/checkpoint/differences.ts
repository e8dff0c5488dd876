// Compares the tree with what the ledger knows, by `stat` alone. It reads no file and writes nothing.
import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import { stampOf } from '@forge/source'
import { modeOf, statOf, unlessUnreadable } from '../disk/files.ts'
import { foldersAbove } from '../disk/paths.ts'
import {
  type KnownFile,
  type KnownFolder,
  knownWithin,
  type Unstored,
  unstoredAt,
} from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { FolderChange } from '../types.ts'
import { type Entry, Survey } from './survey.ts'

/** How long one slice of work may hold the event loop. */
export const SLICE_MS = 8

/** A file that is new, or whose stamp is not the known one. */
export interface Suspect {
  file: string
  stats: Stats
  known: KnownFile | undefined
}

export interface Differences {
  suspects: Suspect[]
  missing: KnownFile[]
  folders: (FolderChange & { stats?: Stats })[]
  /** What is noticed now, and what was at the last checkpoint, by path. */
  unstored: Map<string, Unstored & { stats?: Stats | undefined }>
  wasUnstored: Map<string, Unstored>
  /** Every folder that was entered. */
  entered: string[]
  /** How many files were looked at. */
  examined: number
}

export interface Comparison {
  /** Each is looked at with all below it. None lies inside another. */
  roots: readonly string[]
  /** Files may have joined Git's index, so bulk folders are searched for tracked ones. */
  hasNewMembers: boolean
  /** Whether a regular file that is not yet known is wanted. */
  wants(file: string): boolean
  /** Told all that is met, with the root that it lies in. */
  onEntry?(root: string, entry: Entry): void
  signal?: AbortSignal | undefined
}

export async function findDifferences(
  store: Store,
  { roots, hasNewMembers, wants, onEntry, signal }: Comparison,
): Promise<Differences> {
  const files = knownWithin<KnownFile>(store, 'files', roots)
  const folders = knownWithin<KnownFolder>(store, 'folders', roots)
  const wasUnstored = knownWithin<Unstored>(store, 'unstored', roots)
  const found: Differences = {
    suspects: [],
    missing: [],
    folders: [],
    unstored: new Map(),
    wasUnstored,
    entered: [],
    examined: 0,
  }
  const compareFile = (file: string, stats: Stats) => {
    const known = files.get(file)
    files.delete(file)
    if (!known && stats.isFile() && !wants(file)) return
    found.examined++
    if (known?.signature !== stampOf(stats)) found.suspects.push({ file, stats, known })
  }

  const survey = new Survey(store)
  let deadline = performance.now() + SLICE_MS
  for (const root of roots) {
    for (const entry of survey.entries(root)) {
      onEntry?.(root, entry)
      const { path } = entry
      if (entry.kind === 'unstored') {
        found.unstored.set(path, {
          ...unstoredAt(path, entry.why, entry.stats),
          stats: entry.stats,
        })
      } else if (entry.kind === 'file') {
        compareFile(path, entry.stats)
      } else {
        const [beforeMode, mode] = [folders.get(path)?.mode ?? null, modeOf(entry.stats)]
        if (beforeMode !== mode) found.folders.push({ path, beforeMode, mode, stats: entry.stats })
        folders.delete(path)
        found.entered.push(path)
      }
      if (performance.now() < deadline) continue
      await yieldToEventLoop()
      signal?.throwIfAborted()
      deadline = performance.now() + SLICE_MS
    }
  }

  // Inside what is only noticed, the files that Git tracks or the ledger knows are still covered.
  const coverOf = (path: string) =>
    [...foldersAbove(path), path].map((one) => found.unstored.get(one)).find(Boolean)
  const bulk = [...found.unstored.values()].filter(({ why, path, identity }) => {
    return (
      (why === 'bulk' || why === 'cache') &&
      (hasNewMembers || wasUnstored.get(path)?.identity !== identity)
    )
  })
  const tracked = store.ignores.trackedWithin(bulk.map(({ path }) => path))
  for (const file of new Set([...files.keys(), ...tracked])) {
    const cover = coverOf(file)
    if (cover?.why === 'unreadable') continue
    const stats =
      cover && survey.isReallyAt(file)
        ? unlessUnreadable(() => statOf(join(store.root, file)))
        : undefined
    const known = files.get(file)
    if (stats?.isFile() || stats?.isSymbolicLink()) compareFile(file, stats)
    else if (known) found.missing.push(known)
  }
  for (const { path, mode } of folders.values()) {
    const isStillThere =
      coverOf(path) && unlessUnreadable(() => statOf(join(store.root, path)) === undefined) !== true
    if (!isStillThere) found.folders.push({ path, beforeMode: mode, mode: null })
  }
  found.examined += found.missing.length
  return found
}
