// A subfolder may have a ledger of its own, from format 1 or from before its repository was made.
// That ledger is moved into the repository's folder, and its batches are appended in one
// transaction. A kill at any point leaves a state from which the next opening goes on.
import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { SQLInputValue } from 'node:sqlite'
import { hashOf, readFound, unlessUnreadable } from './disk/files.ts'
import { childOf, foldersAbove, pathBelow } from './disk/paths.ts'
import { isSystemError, LedgerError } from './errors.ts'
import { type KnownFile, knownFile, knownWithin, setKnownState, stateOf } from './store/known.ts'
import {
  directoryOf,
  isLedger,
  LABEL_VERSION,
  labelLedger,
  listWorkspaces,
  readLabel,
} from './store/location.ts'
import type { Scope } from './store/scope.ts'
import { seal } from './store/seals.ts'
import { Store } from './store/store.ts'
import { recover } from './write/journal.ts'

export const ABSORBED_FOLDER = 'absorbed'

/** The folder of a ledger that has been appended, for other stores to take their files from. */
export interface Absorbed {
  directory: string
  /** What has been added to its batch ids. */
  batchOffset: number
}

/** A ledger that is damaged, too new, busy or blocked stays where it is, untouched. */
export function absorbSubfolders(store: Store, scope: Scope): void {
  passingOverFailure(() => {
    const roots = subfoldersWithLedgers(store, scope)
    const isUnlabelled = store.exists && readLabel(store.directory)?.version !== LABEL_VERSION
    if (roots.length === 0 && waitingIn(store).length === 0 && !isUnlabelled) return
    store.establish(1)
    store.whenIdle(() => {
      store.lastBatchId()
      if (roots.length > 0) recover(store)
      sealOldHistory(store)
      for (const root of roots) passingOverFailure(() => moveIn(store, root))
      for (const name of waitingIn(store)) passingOverFailure(() => append(store, name))
      labelLedger(store.directory, store.root)
    })
  })
}

export function absorbedBy(store: Store): Absorbed[] {
  const folder = join(store.directory, ABSORBED_FOLDER)
  if (!existsSync(folder)) return []
  const read = () =>
    store.database.all<{ name: string; batchOffset: number }>('SELECT * FROM absorbed')
  return (passingOverFailure(read) ?? []).map(({ name, batchOffset }) => ({
    directory: join(folder, name),
    batchOffset,
  }))
}

function subfoldersWithLedgers({ root, dataDir, directory }: Store, { folder }: Scope): string[] {
  if (!existsSync(join(root, '.git'))) return []
  // All ledgers are looked through once, and after that only those on the way to the workspace.
  const candidates =
    readLabel(directory)?.version === LABEL_VERSION
      ? foldersAbove(`${folder}/`)
          .filter(Boolean)
          .map((one) => join(root, one))
      : listWorkspaces(dataDir).map((workspace) => workspace.root)
  return candidates.filter((candidate) => {
    const path = pathBelow(root, candidate)
    if (path === undefined || !isLedger(directoryOf(dataDir, candidate))) return false
    return !foldersAbove(`${path}/`).some((one) => existsSync(join(root, one, '.git')))
  })
}

function waitingIn({ directory }: Store): string[] {
  const folder = join(directory, ABSORBED_FOLDER)
  if (!existsSync(folder)) return []
  return readdirSync(folder)
    .filter((name) => existsSync(join(folder, name, 'lock')))
    .sort()
}

function moveIn(store: Store, root: string): void {
  const old = new Store(root, store.dataDir)
  old.recovers = store.recovers
  const check = () => {
    old.assertSound()
    if (old.database.problems().length > 0) return false
    recover(old)
    return true
  }
  let isReady: boolean | undefined
  try {
    isReady = old.whenIdle(check)
  } finally {
    old.close()
  }
  if (!isReady) return
  mkdirSync(join(store.directory, ABSORBED_FOLDER), { recursive: true, mode: 0o700 })
  const name = `${Date.now()}-${randomUUID().slice(0, 8)}`
  renameSync(old.directory, join(store.directory, ABSORBED_FOLDER, name))
}

function append(store: Store, name: string): void {
  const { database } = store
  const directory = join(store.directory, ABSORBED_FOLDER, name)
  const root = readLabel(directory)?.root ?? ''
  const folder = pathBelow(store.root, root)
  if (folder === undefined) return
  const old = new Store(root, store.dataDir, directory)
  try {
    if (!database.get('SELECT 1 FROM absorbed WHERE name = ?', name)) {
      const batchOffset = database.transaction(() => {
        const offset = copyHistory(old, store, folder)
        database.run('INSERT INTO absorbed VALUES (?, ?)', name, offset)
        return offset
      })
      store.acknowledge(old.lastBatchId() + batchOffset)
    }
  } finally {
    old.close()
  }
  // The lock goes last: it marks a ledger that is still waiting.
  for (const file of [
    'acknowledged',
    'reserve',
    'ledger.sqlite-wal',
    'ledger.sqlite-shm',
    'ledger.sqlite',
    'lock',
  ]) {
    rmSync(join(directory, file), { force: true })
  }
}

type Row = Record<string, SQLInputValue>

/** Gives what has been added to each batch id. An empty ledger takes the ids over as they are. */
function copyHistory(old: Store, store: Store, folder: string): number {
  const { database } = store
  const pruned = old.meta<number>('prunedThrough') ?? 0
  if (store.lastBatchId() === 0 && pruned > 0) store.setMeta('prunedThrough', pruned)
  const offset = store.lastBatchId() - pruned
  const turnOffset = database.value<number>('SELECT max(id) FROM turns') ?? 0
  const shift = (by: number) => (value: SQLInputValue) =>
    value === null ? null : Number(value) + by
  const [batch, turn] = [shift(offset), shift(turnOffset)]
  const path = (value: SQLInputValue) => (value === null ? null : childOf(folder, String(value)))
  const copy = (
    table: string,
    columns: Record<string, (value: SQLInputValue, row: Row) => SQLInputValue>,
  ) => {
    for (const row of old.database.all<Row>(`SELECT * FROM ${table}`)) {
      const values = Object.entries(row).map(([column, value]) =>
        columns[column] ? columns[column](value, row) : value,
      )
      database.run(
        `INSERT OR IGNORE INTO ${table} VALUES (${values.map(() => '?').join()})`,
        ...values,
      )
    }
  }
  const renumbered = (json: SQLInputValue, row: Row) =>
    row.batch === null || hashOf(String(json)) !== row.digest
      ? json
      : JSON.stringify({ ...JSON.parse(String(json)), batch: batch(row.batch ?? null) })

  for (const { hash, base } of old.database.all<{ hash: string; base: string | null }>(
    'SELECT hash, base FROM snapshots ORDER BY depth',
  )) {
    const bytes = old.snapshots.tryRead(hash)
    if (bytes) store.snapshots.put(hash, bytes, base ?? undefined)
  }
  copy('turns', { id: turn })
  copy('batches', { id: batch, reverted: batch, partOf: batch, turn, absorbed: () => 1 })
  copy('nodes', { batch, file: path })
  copy('folder_changes', { batch, path })
  copy('notices', { batch, path, movedTo: path })
  copy('reverts', { batch, rollback: batch })
  copy('sealed', { path })
  copy('receipts', { batch })
  copy('folders', { path, present: () => 0 })
  copy('verifications', {
    ...{ batch, folder: path, sequence: () => null, json: renumbered },
    digest: (digest, row) =>
      hashOf(String(row.json)) === digest
        ? hashOf(String(renumbered(row.json ?? '', row)))
        : digest,
  })
  copyKnowledge(old, store, folder)
  store.startGeneration()
  return offset
}

/** Where both ledgers know a file, the one that agrees with the disk is right. */
function copyKnowledge(old: Store, store: Store, folder: string): void {
  const everKnown = old.database.all<KnownFile>('SELECT * FROM files')
  const present = knownWithin<KnownFile>(old, 'files', [''])
  for (const row of everKnown) {
    const file = childOf(folder, row.path)
    const state = present.has(row.path) ? stateOf(row) : null
    const own = knownFile(store, file)
    const isOnDisk = () =>
      unlessUnreadable(() => readFound(store.root, file, null))?.state.hash === state?.hash
    if (!own || (own.hash !== (state?.hash ?? null) && passingOverFailure(isOnDisk)))
      setKnownState(store, file, state)
  }
  sealOldHistory(store)
}

/** Format 1 recorded an edit of an ignored file like any other. */
function sealOldHistory(store: Store): void {
  const files = store.database.all<{ file: string }>('SELECT DISTINCT file FROM nodes')
  store.ignores.refresh()
  if (files.length > 0) store.database.transaction(() => seal(store, files))
}

function passingOverFailure<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof LedgerError || isSystemError(error)) return undefined
    throw error
  }
}
