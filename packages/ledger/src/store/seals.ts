// A file that Git ignores may hold secrets. It is stored, so that undo can restore it, but sealed.
// The seal outlasts the rule and passes to copies; only Git's tracking the file lifts it.
import { IGNORE_FILE } from '../disk/ignores.ts'
import { parentOf } from '../disk/paths.ts'
import { type KnownFile, knownWithin } from './known.ts'
import type { Store } from './store.ts'

/** Shorter content is the same by chance, and no secret. */
export const LEAST_SECRET_BYTES = 8

export function isSealed(store: Store, file: string): boolean {
  return store.database.get('SELECT 1 FROM sealed WHERE path = ?', file) !== undefined
}

/** Whether this content is so far only that of sealed files. `secrets` spares repeated calls a query. */
export function isSecret(store: Store, hash: string, secrets = secretsOf(store)): boolean {
  const open = 'SELECT 1 FROM files WHERE hash = ? AND path NOT IN sealed'
  return (
    secrets.has(hash) &&
    (store.snapshots.size(hash) ?? 0) >= LEAST_SECRET_BYTES &&
    !store.database.get(open, hash)
  )
}

function secretsOf({ database }: Store): Set<string> {
  const sql = 'SELECT hash FROM sealed CROSS JOIN files USING (path)'
  return new Set(database.all<{ hash: string }>(sql).map((row) => row.hash))
}

export interface Candidate {
  file: string
  /** Its new content. */
  hash?: string | undefined
  /** It is a sealed file under a new name, or the twin of a new one. */
  inherits?: boolean | undefined
}

/**
 * Seals those of `files` that are ignored, or whose new content is so far only that of
 * sealed files. Gives the sealed ones that Git now tracks, for the caller to `unseal`.
 */
export function seal(store: Store, files: readonly Candidate[]): string[] {
  const { database, ignores } = store
  let secrets: Set<string> | undefined
  const isCopy = (hash: string) => {
    secrets ??= secretsOf(store)
    return isSecret(store, hash, secrets)
  }

  const tracked: string[] = []
  for (const { file, hash, inherits } of files) {
    if (isSealed(store, file)) {
      if (ignores.isTracked(file)) tracked.push(file)
    } else if (
      (inherits || ignores.matches(file) || (hash && isCopy(hash))) &&
      !ignores.isTracked(file)
    ) {
      database.run('INSERT INTO sealed VALUES (?)', file)
      const hidden = database.run('UPDATE nodes SET sealed = 1 WHERE file = ? AND NOT sealed', file)
      if (hidden > 0) store.startGeneration()
    }
  }
  return tracked
}

/** The folders whose rules are among `files`. */
export function ruledBy(files: readonly { file: string }[]): string[] {
  return files
    .filter(({ file }) => file === IGNORE_FILE || file.endsWith(`/${IGNORE_FILE}`))
    .map(({ file }) => parentOf(file))
}

export function untrackedWithin(store: Store, folders: readonly string[]): Candidate[] {
  return [...knownWithin<KnownFile>(store, 'files', folders.includes('') ? [''] : folders).keys()]
    .filter((file) => !store.ignores.isTracked(file))
    .map((file) => ({ file }))
}

/** For a batch that has `written` rules, which hold at once. The caller holds a transaction. */
export function sealByNewRules(store: Store, written: readonly { file: string }[]): void {
  const folders = ruledBy(written)
  if (folders.length === 0) return
  store.ignores.refresh()
  seal(store, untrackedWithin(store, folders))
}

/** Later changes of these files are shown. Earlier ones stay sealed. */
export function unseal(store: Store, files: readonly string[]): void {
  for (const file of files) store.database.run('DELETE FROM sealed WHERE path = ?', file)
}
