// The last known state of the tree: its files, its folders, and what is there but not stored.
import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { CLOCK_LAG_MS } from '@forge/source'
import { identityOf, statOf, unlessUnreadable } from '../disk/files.ts'
import type { FileState, WhyUnstored } from '../types.ts'
import type { Store } from './store.ts'

export interface KnownFile {
  path: string
  hash: string | null
  mode: number | null
  /** While the file's `stat` gives this stamp, it need not be read again. It ends in the inode. */
  signature: string | null
}

export interface KnownFolder {
  path: string
  /** The last that was seen, which outlasts the folder. */
  mode: number | null
  present: number
  /** 1 if the batch that made it has been undone, so that it goes with its last file. */
  made: number
}

export interface Unstored {
  path: string
  why: WhyUnstored
  isFolder: number
  identity: string
  signature: string
}

export function knownFile(store: Store, path: string): KnownFile | undefined {
  return store.database.get('SELECT * FROM files WHERE path = ? AND NOT ignored', path)
}

export function knownFolder(store: Store, path: string): KnownFolder | undefined {
  return store.database.get('SELECT * FROM folders WHERE path = ?', path)
}

export function knownUnstored(store: Store, path: string): Unstored | undefined {
  return store.database.get('SELECT * FROM unstored WHERE path = ?', path)
}

const PRESENT = {
  files: 'SELECT path, hash, mode, signature FROM files WHERE hash IS NOT NULL AND NOT ignored',
  folders: 'SELECT * FROM folders WHERE present',
  unstored: 'SELECT * FROM unstored WHERE true',
}

/** What is known to be at or below any of `roots`, by path. */
export function knownWithin<Row extends { path: string }>(
  store: Store,
  table: keyof typeof PRESENT,
  roots: readonly string[],
): Map<string, Row> {
  const within = `${PRESENT[table]} AND (path = ?1 OR (path > ?1 || '/' AND path < ?1 || '0'))`
  const rows = roots.flatMap((root) =>
    root === '' ? store.database.all<Row>(PRESENT[table]) : store.database.all<Row>(within, root),
  )
  return new Map(rows.map((row) => [row.path, row]))
}

export function stateOf({ hash, mode }: KnownFile): FileState | null {
  return hash === null || mode === null ? null : { hash, mode }
}

export function setKnownState(
  store: Store,
  path: string,
  state: FileState | null,
  signature?: string,
): void {
  store.database.run(
    'INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, 0)',
    ...[path, state?.hash ?? null, state?.mode ?? null],
    signature ?? (state && unsettledSignature(store, path)),
  )
  store.database.run('DELETE FROM unstored WHERE path = ? AND NOT isFolder', path)
}

/** Matches no stamp, so the file is read again. Its inode still tells where it has been moved. */
function unsettledSignature({ root }: Store, path: string): string | null {
  const stats = unlessUnreadable(() => statOf(join(root, path)))
  return stats ? `unsettled ${stats.ino}` : null
}

export function inodeOf({ signature }: KnownFile): string | undefined {
  return signature?.slice(signature.lastIndexOf(' ') + 1)
}

/** `null` is gone. */
export function setKnownFolder(store: Store, path: string, mode: number | null): void {
  store.database.run(
    `INSERT INTO folders VALUES (?1, ?2, 0, ?2 IS NOT NULL) ON CONFLICT DO UPDATE
     SET mode = coalesce(?2, mode), present = ?2 IS NOT NULL, made = made AND ?2 IS NOT NULL`,
    ...[path, mode],
  )
}

export function setUnstored(
  store: Store,
  { path, why, isFolder, identity, signature }: Unstored,
): void {
  store.database.run(
    'INSERT OR REPLACE INTO unstored VALUES (?, ?, ?, ?, ?)',
    path,
    why,
    isFolder,
    identity,
    signature,
  )
  // The row stays, as history finds its paths there, but says that the content is unknown.
  if (!isFolder)
    store.database.run('UPDATE files SET hash = NULL, ignored = 1 WHERE path = ?', path)
}

export function forgetUnstored(store: Store, path: string): void {
  store.database.run('DELETE FROM unstored WHERE path = ?', path)
}

export function unstoredAt(path: string, why: WhyUnstored, stats: Stats | undefined): Unstored {
  // No ctime, which a mere rename changes. Git's own folder and caches change all the time.
  const isRestless = why === 'repository' || why === 'cache'
  const signature = stats && !isRestless ? `${stats.size} ${stats.mtimeMs}` : ''
  const isFolder = Number(stats?.isDirectory() ?? false)
  return { path, why, isFolder, identity: stats ? identityOf(stats) : '', signature }
}

export function isUntouched(
  was: Pick<Unstored, 'why' | 'identity' | 'signature'>,
  stats: Stats,
): boolean {
  const now = unstoredAt('', was.why, stats)
  return was.identity === now.identity && was.signature === now.signature
}

/**
 * Whether something that the ledger has never seen was made after the last checkpoint. An older
 * file was merely out of sight, or has been moved in, and an undo must not delete it as new.
 */
export function bornSince(checkpointAt: number | undefined, stats: Stats): boolean {
  return (
    checkpointAt !== undefined &&
    (stats.birthtimeMs || stats.ctimeMs) >= checkpointAt - CLOCK_LAG_MS
  )
}
