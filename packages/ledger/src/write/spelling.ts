// Which files a commit's paths mean, where the file system takes several spellings for one name.
import { posix } from 'node:path'
import { nameKey } from '@forge/source'
import { foldersAbove } from '../disk/paths.ts'
import { LedgerError } from '../errors.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import type { FileChange } from '../types.ts'
import { writablePath } from './guard.ts'

/** A deletion and a creation that reach one file change its spelling, so each keeps its own. */
export function filesReachedBy(store: Store, scope: Scope, changes: readonly FileChange[]) {
  const reached = changes.map((change) => ({
    change,
    file: writablePath(store, scope, change.file),
  }))
  const filesWithout = (side: 'before' | 'after') =>
    new Set(reached.filter(({ change }) => !change[side]).map(({ file }) => file))
  const [created, deleted] = [filesWithout('before'), filesWithout('after')]
  return reached.map(({ change, file }) => {
    if (!created.has(file) || !deleted.has(file)) return { change, file }
    const given = posix.join(scope.folder, change.file)
    return { change, file: nameKey(store.root, given) === nameKey(store.root, file) ? given : file }
  })
}

/** Refuses new files, or their folders, that only their spelling tells apart. */
export function assertOneSpelling({ root }: Store, changes: readonly FileChange[]): void {
  const spellings = new Map<string, string>()
  const created = changes.filter(({ before }) => !before)
  for (const path of new Set(created.flatMap(({ file }) => [...foldersAbove(file), file]))) {
    const other = spellings.get(nameKey(root, path))
    spellings.set(nameKey(root, path), path)
    if (other === undefined) continue
    const message = `This file system takes ${other} and ${path} for one name; nothing was written`
    throw new LedgerError('INVALID_ARGUMENT', message, { paths: [other, path] })
  }
}
