import type { Stats } from 'node:fs'
import { appendBatch, IN_PASSING, type Transition } from '../store/batches.ts'
import { bornSince, knownFile, knownUnstored, setKnownState, stateOf } from '../store/known.ts'
import { seal, unseal } from '../store/seals.ts'
import type { Store } from '../store/store.ts'
import type { FileState } from '../types.ts'

/** A file as a write found it, and as the ledger last knew it (`undefined` if never). */
export interface Sighting {
  file: string
  state: FileState | null
  known: FileState | null | undefined
  stats: Stats | undefined
}

export function sightingOf(
  store: Store,
  file: string,
  found: { state: FileState; stats?: Stats } | null,
): Sighting {
  const row = knownFile(store, file)
  const isNew =
    !row &&
    found?.stats !== undefined &&
    bornSince(store.meta('checkpointAt'), found.stats) &&
    !knownUnstored(store, file)
  const known = isNew ? null : row && stateOf(row)
  return { file, state: found?.state ?? null, known, stats: found?.stats }
}

/** Stores both sides of a change together, while the old one is at hand as the base of the new. */
export function storeSides(
  { snapshots }: Store,
  { state, known }: Sighting,
  before: Uint8Array | null | undefined,
  after?: { hash: string; bytes?: Uint8Array | null } | null,
): void {
  if (state && before) snapshots.put(state.hash, before, known?.hash ?? null)
  if (after?.bytes) snapshots.put(after.hash, after.bytes, state?.hash ?? null)
}

/**
 * Readies the ledger for a batch of these files. It records in passing those whose bytes are not
 * what it knew, and gives that batch; and it decides which of them are sealed from here on.
 */
export function catchUp(
  store: Store,
  steps: readonly { sighting: Sighting; after: FileState | null }[],
): number | undefined {
  // Only a file that is new to the ledger can be a copy of a sealed one.
  const files = steps.map(({ sighting: { file, known, state }, after }) => ({
    file,
    hash: known ? undefined : (state ?? after)?.hash,
  }))
  store.ignores.refresh()
  const nowTracked = seal(store, files)

  const drifted: Transition[] = steps
    .map(({ sighting: { file, known, state } }) => ({ file, before: known, after: state }))
    .filter(({ before, after }) => before !== undefined && before?.hash !== after?.hash)
  for (const { file, after } of drifted) setKnownState(store, file, after)
  const batch = drifted.length > 0 ? appendBatch(store, IN_PASSING, { files: drifted }) : undefined
  unseal(store, nowTracked)
  return batch
}
