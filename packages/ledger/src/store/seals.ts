// A file that Git ignores may hold secrets. It is stored, so that undo can restore it, but sealed.
// The seal outlasts the rule and passes to copies; only Git's tracking the file lifts it.
import type { Store } from './store.ts'

/** Shorter content is the same by chance, and no secret. */
const LEAST_SECRET_BYTES = 8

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

/**
 * Seals those of `files` that are ignored, or whose new content, `hash`, is so far only that of
 * sealed files. Gives the sealed ones that Git now tracks, for the caller to `unseal`.
 */
export function seal(
  store: Store,
  files: readonly { file: string; hash?: string | undefined }[],
): string[] {
  const { database, ignores } = store
  let secrets: Set<string> | undefined
  const isCopy = (hash: string) => {
    secrets ??= secretsOf(store)
    return isSecret(store, hash, secrets)
  }

  const tracked: string[] = []
  for (const { file, hash } of files) {
    if (isSealed(store, file)) {
      if (ignores.isTracked(file)) tracked.push(file)
    } else if ((ignores.matches(file) || (hash && isCopy(hash))) && !ignores.isTracked(file)) {
      database.run('INSERT INTO sealed VALUES (?)', file)
      const hidden = database.run('UPDATE nodes SET sealed = 1 WHERE file = ? AND NOT sealed', file)
      if (hidden > 0) store.startGeneration()
    }
  }
  return tracked
}

/** Later changes of these files are shown. Earlier ones stay sealed. */
export function unseal(store: Store, files: readonly string[]): void {
  for (const file of files) store.database.run('DELETE FROM sealed WHERE path = ?', file)
}
