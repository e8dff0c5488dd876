/**
 * The journal describes the one commit in flight, so that any process can end it after a crash.
 *
 * - `staging`: new contents are being written beside their files. Ending it removes them.
 * - `recorded`: the batch is durably in the ledger. Ending it moves every file to its `after`.
 * - `undoing`: a write failed and the batch is withdrawn. Ending it moves every file back.
 */
import { mkdirSync, rmdirSync, unlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  type FoundFile,
  readFound,
  removeEmptyTree,
  statOf,
  syncDirectory,
  writeInPlace,
  writeNew,
} from '../disk/files.ts'
import { misspelling, parentOf } from '../disk/paths.ts'
import { patiently, replaceFile } from '../disk/replace.ts'
import { hasCode, LedgerError, listed, messageOf } from '../errors.ts'
import { setKnownState } from '../store/known.ts'
import { sealByNewRules } from '../store/seals.ts'
import type { Store } from '../store/store.ts'
import { type FileState, isLink, sameState } from '../types.ts'
import { arrange, makeFoldersFor, noteSurroundings, respell, type Surroundings } from './folders.ts'
import { assertUnlinked, linkAbove, obstacleTo } from './guard.ts'

export interface Entry {
  file: string
  before: FileState | null
  after: FileState | null
  /** Where the new content waits, on the same file system. */
  staged: string
  /** The folders that this file needs made, deepest first. */
  newFolders: string[]
  /** A rename would lose the file's links, owner or attributes, or there is no room for a copy. */
  inPlace: boolean
}

export interface Journal extends Surroundings {
  phase: 'staging' | 'recorded' | 'undoing'
  batch?: number
  /** Deletions come first, since they may make room for the rest. */
  entries: Entry[]
}

export interface PendingRecovery {
  /** What the next write will do with the interrupted commit. */
  action: 'finish' | 'undo'
  batch?: number
  files: string[]
  /** Files that match neither side. While there are any, recovery stops. */
  blockedBy: string[]
}

export function readJournal(store: Store): Journal | undefined {
  const json = store.meta<string>('journal')
  try {
    return json === undefined ? undefined : JSON.parse(json)
  } catch (cause) {
    throw store.database.damaged('the journal of an interrupted commit is unreadable', cause)
  }
}

export function saveJournal(store: Store, journal: Journal): void {
  store.setMeta('journal', JSON.stringify(journal))
}

/** Moves a file to `after`, using the staged copy. It refuses a file that is no longer `before`. */
export function advance(store: Store, entry: Entry, before?: Uint8Array): void {
  const found = readFound(
    store.root,
    entry.file,
    entry.before && { ...entry.before, bytes: before },
  )
  if (!isEitherSide(found, entry)) throw changedMeanwhile(entry.file)
  put(store, entry, found, entry.after)
}

export function changedMeanwhile(file: string): LedgerError {
  const message = `${file} changed while the write was being planned; nothing was written`
  return new LedgerError('FILE_CHANGED', message, { paths: [file] })
}

/** Makes the files durable, as the `settled` ones are already, and known, and forgets the journal. */
export function closeJournal(
  store: Store,
  journal: Journal,
  settled?: Pick<Set<Entry>, 'has'>,
): void {
  const { phase, batch, entries } = journal
  const unsettled = entries.filter((entry) => !settled?.has(entry))
  for (const entry of unsettled) removeStaged(store, entry)
  if (phase === 'recorded') arrange(store, journal)
  if (phase !== 'staging') {
    const touched = unsettled.flatMap((entry) => [entry.file, ...entry.newFolders])
    for (const folder of new Set(touched.map(dirname))) syncDirectory(join(store.root, folder))
  }
  const forget = () => {
    if (phase === 'recorded') {
      for (const { file, after } of entries) setKnownState(store, file, after)
      sealByNewRules(store, entries)
      noteSurroundings(
        store,
        entries.flatMap((entry) => entry.newFolders),
        journal,
      )
    }
    store.database.run("DELETE FROM meta WHERE key = 'journal'")
  }
  // If a power cut loses this, recovery finds every file in place and only repeats it.
  store.database.transaction(forget, { durable: false })
  if (phase === 'recorded' && batch) store.acknowledge(batch)
}

export function describePending(store: Store): PendingRecovery | undefined {
  const journal = readJournal(store)
  if (!journal) return undefined
  return {
    action: journal.phase === 'recorded' ? 'finish' : 'undo',
    ...(journal.batch !== undefined && { batch: journal.batch }),
    files: journal.entries.map((entry) => entry.file),
    blockedBy: strangers(store, journal),
  }
}

/** Ends an interrupted commit. With `keepChanged`, files that match neither side stay as they are. */
export function recover(store: Store, { keepChanged = false } = {}): void {
  const journal = readJournal(store)
  if (!journal) return
  if (!store.recovers) {
    throw new LedgerError(
      'RECOVERY_PENDING',
      'A commit was interrupted, and this process may not end it',
    )
  }
  const changed = strangers(store, journal)
  if (changed.length > 0 && !keepChanged) {
    const message = `A commit was interrupted, and ${listed(changed)} changed since; recovery stopped and overwrote nothing`
    throw new LedgerError('RECOVERY_BLOCKED', message, { paths: changed })
  }
  try {
    settle(store, journal, new Set(changed))
  } catch (cause) {
    if (cause instanceof LedgerError) throw cause
    const message = `An interrupted commit cannot be completed yet: ${messageOf(cause)}`
    throw new LedgerError('RECOVERY_PENDING', message, { cause })
  }
}

/** Moves every file but those `spared` to the side that the journal's phase calls for. */
export function settle(store: Store, journal: Journal, spared: ReadonlySet<string>): void {
  const forward = journal.phase === 'recorded'
  const entries = journal.phase === 'staging' ? [] : journal.entries
  for (const entry of journal.entries) removeStaged(store, entry)
  for (const entry of forward ? entries : entries.toReversed()) {
    if (spared.has(entry.file)) continue
    const isBehindLink = linkAbove(store.root, entry.file) !== undefined
    const found = isBehindLink ? null : readFound(store.root, entry.file)
    put(store, entry, found, forward ? entry.after : entry.before)
    if (!forward && !isBehindLink) removeNewFolders(store, entry)
  }
  closeJournal(store, journal)
}

function put(store: Store, entry: Entry, found: FoundFile | null, to: FileState | null): void {
  if (sameState(found?.state ?? null, to)) return
  const path = join(store.root, entry.file)
  const staged = join(store.root, entry.staged)
  if (to === null) {
    patiently(() => unlinkSync(path))
    return
  }
  const overwrite = () => writeInPlace(path, store.snapshots.read(to.hash), to.mode)
  if (found && entry.inPlace) {
    patiently(overwrite)
  } else {
    // The same batch may just have put a link where this file's folder should be.
    if (!found) assertUnlinked(store, entry.file)
    if (!statOf(staged)) {
      mkdirSync(dirname(staged), { recursive: true })
      const replaces = found && !isLink(found.state) ? { path, stats: found.stats } : undefined
      writeNew(staged, store.snapshots.read(to.hash), to.mode, { replaces })
    }
    if (!found) makeRoomFor(store, entry.file)
    const mayOverwrite = found?.stats.isFile() && found.stats.nlink === 1 && !isLink(to)
    replaceFile(staged, path, mayOverwrite ? overwrite : undefined)
  }
}

function makeRoomFor(store: Store, file: string): void {
  const path = join(store.root, file)
  if (statOf(path)?.isDirectory()) removeEmptyTree(path)
  // A file of another spelling has come meanwhile, and the rename would replace it.
  else if (statOf(path) && misspelling(store.root, file)) throw changedMeanwhile(file)
  respell(store, parentOf(file))
  makeFoldersFor(store, file)
}

function removeStaged(store: Store, entry: Entry): void {
  const staged = join(store.root, entry.staged)
  if (statOf(staged)) patiently(() => unlinkSync(staged))
}

function removeNewFolders(store: Store, entry: Entry): void {
  for (const folder of entry.newFolders) {
    try {
      rmdirSync(join(store.root, folder))
    } catch (error) {
      if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'ENOTEMPTY', 'EEXIST')) throw error
    }
  }
}

/** The journal's files that somebody else has changed since. */
export function strangers(store: Store, { phase, entries }: Journal): string[] {
  if (phase === 'staging') return []
  const ours = new Set(entries.flatMap((entry) => [entry.file, entry.staged]))
  const links = entries.filter(({ before, after }) => isLink(before) || isLink(after))
  const isOurs = (entry: Entry): boolean => {
    try {
      // The batch trades a folder for a link, or a link for a folder.
      const link = linkAbove(store.root, entry.file)
      const trade = link === undefined ? undefined : links.find(({ file }) => file === link)
      if (trade) return isEitherSide(null, entry) && isOurs(trade)
      assertUnlinked(store, entry.file, { mayBeLink: [entry.before, entry.after].some(isLink) })
      const found = readFound(store.root, entry.file)
      if (!found && obstacleTo(store.root, entry.file, ours)) return false
      return isEitherSide(found, entry) || isHalfWritten(store, found, entry)
    } catch (error) {
      if (hasCode(error, 'SYMBOLIC_LINK', 'OUTSIDE_WORKSPACE', 'FILE_TOO_LARGE')) return false
      throw error
    }
  }
  return entries.filter((entry) => !isOurs(entry)).map((entry) => entry.file)
}

function isEitherSide(found: FoundFile | null, { before, after }: Entry): boolean {
  return found?.state.hash === before?.hash || found?.state.hash === after?.hash
}

/** A write in place that was cut short leaves the start of one side over the rest of the other. */
function isHalfWritten(store: Store, found: FoundFile | null, entry: Entry): boolean {
  const mayBeInPlace = entry.inPlace || process.platform === 'win32'
  if (!found || !mayBeInPlace || !entry.before || !entry.after) return false
  const before = store.snapshots.read(entry.before.hash)
  const after = store.snapshots.read(entry.after.hash)
  const overlays = (top: Buffer, bottom: Buffer) => {
    const differs = found.bytes.findIndex((byte, offset) => byte !== top[offset])
    const seam = differs === -1 ? found.bytes.length : differs
    return (
      found.bytes.length >= bottom.length &&
      found.bytes.subarray(seam).equals(bottom.subarray(seam))
    )
  }
  return overlays(after, before) || overlays(before, after)
}
