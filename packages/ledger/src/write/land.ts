import { randomBytes } from 'node:crypto'
import { rmSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { readFound, writeNew } from '../disk/files.ts'
import {
  childOf,
  foldersAbove,
  misspelling,
  nearestExisting,
  parentOf,
  pathBelow,
} from '../disk/paths.ts'
import { isInUse } from '../disk/replace.ts'
import { Syncs } from '../disk/syncs.ts'
import { hasCode, LedgerError, messageOf } from '../errors.ts'
import {
  appendBatch,
  type BatchHeader,
  deleteBatches,
  requireBatch,
  type StoredNotice,
} from '../store/batches.ts'
import { knownFolder } from '../store/known.ts'
import type { Store } from '../store/store.ts'
import { type Committed, type FolderChange, isLink } from '../types.ts'
import { Bulk } from './bulk.ts'
import { catchUp, type Sighting, sightingOf, storeSides } from './drift.ts'
import type { Surroundings } from './folders.ts'
import {
  advance,
  changedMeanwhile,
  closeJournal,
  type Entry,
  type Journal,
  saveJournal,
  settle,
  strangers,
} from './journal.ts'

export interface Write {
  file: string
  /** The content that the file must have now, or `null` if it must be absent. */
  expected: { hash: string; bytes?: Uint8Array } | null
  /** Without `bytes`, the content is a stored snapshot. `null` deletes. */
  to: { hash: string; bytes?: Uint8Array; mode?: number } | null
  sealed?: boolean | undefined
  /** Keeps the file's hard links. */
  inPlace?: boolean
}

const USUAL_FOLDER_MODE = 0o755

interface Step {
  write: Write
  entry: Entry
  sighting: Sighting
}

/** Writes all the files and records them as one batch, or does neither. The caller holds the lock. */
export async function land(
  store: Store,
  header: BatchHeader,
  writes: readonly Write[],
  around: Surroundings & { notices?: readonly StoredNotice[] } = {},
): Promise<Committed> {
  const bulk = new Bulk(store, writes)
  const { journal, steps } = store.database.transaction(() => begin(store, writes), {
    durable: false,
  })
  const syncs = new Syncs()
  const { recorded, committed } = await orAbandon(store, journal, syncs, async () => {
    await bulk.stage(steps)
    try {
      for (const step of steps) {
        if (bulk.done.has(step.entry)) continue
        if (syncs.isFull) await syncs.finish()
        stage(store, step, syncs)
      }
    } catch (error) {
      if (header.kind !== 'rollback' || !isFull(error)) throw error
      await syncs.finish().catch(() => {})
      goWithoutStaging(store, steps)
    }
    // Recovery writes from the snapshots, so the record need not wait for the staged copies.
    return store.database.transaction(() => {
      for (const { write, sighting } of steps) {
        if (!bulk.putSides(write)) storeSides(store, sighting, write.expected?.bytes, write.to)
      }
      return record(store, header, steps, around)
    })
  })

  try {
    await syncs.finish()
    await bulk.swap()
    for (const { entry, write } of makingRoomFirst(steps)) {
      if (!bulk.done.has(entry)) advance(store, entry, write.expected?.bytes)
    }
  } catch (cause) {
    throw withdraw(store, recorded, cause)
  }
  try {
    closeJournal(store, recorded, bulk.done)
  } catch {
    // The batch is recorded and its files are in place. The next write tidies up.
  }
  return committed
}

function begin(store: Store, writes: readonly Write[]): { journal: Journal; steps: Step[] } {
  const token = randomBytes(6).toString('hex')
  const leaving = new Set(writes.filter(({ to }) => !to).map(({ file }) => file))
  const steps = writes.map((write, index) =>
    prepare(store, write, leaving, `.forge-${token}-${index}.tmp`),
  )
  const entries = makingRoomFirst(steps).map((step) => step.entry)
  const journal: Journal = { phase: 'staging', entries }
  saveJournal(store, journal)
  return { journal, steps }
}

/** Deletions, then writes in place, then the rest. */
function makingRoomFirst(steps: readonly Step[]): Step[] {
  const rank = ({ write, entry }: Step) => (write.to === null ? 0 : entry.inPlace ? 1 : 2)
  return steps.toSorted((a, b) => rank(a) - rank(b))
}

function prepare(
  store: Store,
  write: Write,
  leaving: ReadonlySet<string>,
  stagedName: string,
): Step {
  const { file, expected, to } = write
  // A file or link that this batch deletes may stand where a folder is needed.
  const folders = foldersAbove(file)
  // So may a folder of another spelling, which the batch empties.
  const blocker =
    folders.find((folder) => leaving.has(folder)) ??
    (expected ? undefined : misspelling(store.root, file)?.wanted)
  const found = blocker === undefined ? readFound(store.root, file, expected) : null
  if (found?.state.hash !== expected?.hash) throw changedMeanwhile(file)
  const sighting = sightingOf(store, file, found)
  // An undo brings no bytes, and holding every file's until later would take too much memory.
  if (!expected?.bytes) storeSides(store, sighting, found?.bytes)

  const entry: Entry = {
    file,
    before: sighting.state,
    // A new file's mode depends on the umask, and is filled in once it is staged.
    after: to && { hash: to.hash, mode: 0 },
    ...(found
      ? { staged: childOf(parentOf(file), stagedName), newFolders: [] }
      : placeOfNew(store, blocker ?? file, folders, stagedName)),
    inPlace: write.inPlace === true,
  }
  return { write, entry, sighting }
}

/** A new file waits in the nearest folder that exists above `path`. */
function placeOfNew({ root }: Store, path: string, folders: readonly string[], name: string) {
  const { existing } = nearestExisting(dirname(join(root, path)))
  const isNew = (folder: string) => pathBelow(existing, join(root, folder)) !== undefined
  return {
    staged: relative(root, join(existing, name)),
    newFolders: folders.filter(isNew).reverse(),
  }
}

function stage(store: Store, { write: { to }, entry, sighting }: Step, syncs: Syncs): void {
  if (!to) return
  const bytes = to.bytes ?? store.snapshots.read(to.hash)
  const path = join(store.root, entry.staged)
  const { stats } = sighting
  const replaces = stats?.isFile() ? { path: join(store.root, entry.file), stats } : undefined
  const options = { replaces, syncs }
  const { mode, isFaithful } = writeNew(path, bytes, to.mode ?? entry.before?.mode, options)
  entry.after = { hash: to.hash, mode }
  // In place, the write would reach every other name of the file, which may lie anywhere.
  entry.inPlace ||= !isFaithful && stats?.nlink === 1
}

/** On a full disk an undo frees space before it takes any. Its contents are in the store already. */
function goWithoutStaging(store: Store, steps: readonly Step[]): void {
  for (const {
    write: { to },
    entry,
    sighting: { stats },
  } of steps) {
    rmSync(join(store.root, entry.staged), { force: true })
    if (!to) continue
    entry.after = { hash: to.hash, mode: to.mode ?? 0o644 }
    const size = to.bytes?.length ?? store.snapshots.size(to.hash) ?? 0
    entry.inPlace ||=
      stats?.isFile() === true && stats.nlink === 1 && !isLink(to) && size <= stats.size
  }
}

function record(
  store: Store,
  header: BatchHeader,
  steps: readonly Step[],
  { notices, ...around }: Surroundings & { notices?: readonly StoredNotice[] },
) {
  const externalBatch = catchUp(
    store,
    steps.map(({ sighting, entry }) => ({ sighting, after: entry.after })),
  )
  const folders = new Map<string, FolderChange>()
  for (const path of steps.flatMap((step) => step.entry.newFolders)) {
    const mode = knownFolder(store, path)?.mode ?? USUAL_FOLDER_MODE
    folders.set(path, { path, beforeMode: null, mode })
  }
  for (const change of around.folders ?? []) folders.set(change.path, change)
  const files = steps.map(({ entry, write }) => ({ ...entry, sealed: write.sealed }))
  const id = appendBatch(store, header, { files, folders: [...folders.values()], notices })

  const entries = makingRoomFirst(steps).map((step) => step.entry)
  const recorded: Journal = { phase: 'recorded', batch: id, entries, ...around }
  saveJournal(store, recorded)
  const committed: Committed = {
    batch: requireBatch(store, id),
    ...(externalBatch && { externalBatch }),
  }
  return { recorded, committed }
}

/** Until the batch is recorded no file has changed, so a failure only needs the staged copies gone. */
async function orAbandon<Result>(
  store: Store,
  journal: Journal,
  syncs: Syncs,
  work: () => Promise<Result>,
) {
  try {
    return await work()
  } catch (cause) {
    // On Windows a copy stays for as long as it is open.
    await syncs.finish().catch(() => {})
    try {
      closeJournal(store, journal)
    } catch {
      // The journal stays, and the next write removes what is left.
    }
    throw asWriteFailure(cause)
  }
}

/** Takes back a recorded batch whose files could not all be written, and gives the error to throw. */
function withdraw(store: Store, recorded: Journal, cause: unknown): LedgerError {
  const { batch = 0, entries } = recorded
  let outcome = `Batch ${batch} is recorded, and the next write finishes it`
  try {
    const undoing: Journal = { phase: 'undoing', entries }
    store.database.transaction(() => {
      deleteBatches(store, batch, batch)
      saveJournal(store, undoing)
    })
    outcome = 'The next write puts the files back'
    // A file that somebody else has just changed is theirs, and no part of what must be undone.
    settle(store, undoing, new Set(strangers(store, undoing)))
    return asWriteFailure(cause)
  } catch (second) {
    const message = `The write failed (${messageOf(cause)}) and could not be taken back (${messageOf(second)}). ${outcome}`
    return new LedgerError('RECOVERY_PENDING', message, { cause })
  }
}

function isFull(error: unknown): boolean {
  return hasCode(error, 'ENOSPC', 'EDQUOT')
}

function asWriteFailure(cause: unknown): LedgerError {
  if (cause instanceof LedgerError) return cause
  const failure = isInUse(cause)
    ? 'A file is locked by another program, or protected'
    : 'The write failed'
  const why = isFull(cause) ? 'The disk is full' : failure
  return new LedgerError('WRITE_FAILED', `${why} (${messageOf(cause)}); nothing was changed`, {
    cause,
  })
}
