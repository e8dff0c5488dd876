// Which paths are the ledger's to change.
import { readdirSync } from 'node:fs'
import { basename, dirname, isAbsolute, join } from 'node:path'
import { foldName, spelledOnDisk } from '@forge/source'
import { statOf } from '../disk/files.ts'
import { foldersAbove, misspelling, nearestExisting, pathBelow, realPathOf } from '../disk/paths.ts'
import { LedgerError } from '../errors.ts'
import { LEDGERS_FOLDER } from '../store/location.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'

/** `.git` in any letter case, and as NTFS lets it be spelled. */
const GIT_FOLDER = /^(\.git|git~1)[. ]*(:.*)?$/i

/** The file that a write to `file` would change, refused unless it is the workspace's to change. */
export function writablePath(store: Store, scope: Scope, file: string): string {
  if (isAbsolute(file) || file.includes('\0')) {
    throw outside(file, 'is not a workspace-relative path')
  }
  const real = realPathOf(join(store.root, scope.folder, file))
  const own = ownPath(store, file, spelledOnDisk(store.root, real))
  if (!scope.has(own)) throw outside(file, 'is not inside the workspace')
  return own
}

function outside(file: string, why: string): LedgerError {
  const message = `${file} ${why}; nothing was written`
  return new LedgerError('OUTSIDE_WORKSPACE', message, { paths: [file] })
}

function ownPath(store: Store, file: string, real: string): string {
  const inside = pathBelow(store.root, real)
  if (inside === undefined) throw outside(file, 'is not inside the workspace')
  if (inside.split('/').some((part) => GIT_FOLDER.test(part))) throw outside(file, 'is inside .git')
  if (pathBelow(join(store.dataDir, LEDGERS_FOLDER), real))
    throw outside(file, 'is part of a ledger')
  return inside
}

/**
 * Refuses a file whose recorded path now leads somewhere else, or is not the workspace's to change.
 * With `mayBeLink`, a link at `file` is itself what changes.
 */
export function assertUnlinked(store: Store, file: string, { mayBeLink = false } = {}): void {
  const path = spelledOnDisk(store.root, join(store.root, file))
  const real = mayBeLink ? join(realPathOf(dirname(path)), basename(path)) : realPathOf(path)
  if (real !== path) {
    const message = `${file} is a symbolic link, or lies behind one; nothing was written`
    throw new LedgerError('SYMBOLIC_LINK', message, { paths: [file] })
  }
  ownPath(store, file, real)
}

/** The symbolic link that stands where one of the folders of `file` should be. */
export function linkAbove(root: string, file: string): string | undefined {
  return foldersAbove(file).find((folder) => statOf(join(root, folder))?.isSymbolicLink())
}

/** Why no regular file can stand at `file`, even once the files in `leaving` are gone. */
export function obstacleTo(
  root: string,
  file: string,
  leaving: ReadonlySet<string>,
): string | undefined {
  const other = misspelling(root, file)
  if (other) {
    const { wanted, found } = other
    const cause = `${found} is in the way of ${wanted}, as this file system takes both for one name`
    return isVacated(root, found, leaving) ? undefined : cause
  }
  const path = join(root, file)
  const { existing } = nearestExisting(join(root, linkAbove(root, file) ?? file))
  const stats = statOf(existing)
  const stays = (other: string) => !leaving.has(pathBelow(root, other) ?? '')

  if (existing !== path) {
    const blocked = !stats?.isDirectory() && stays(existing)
    return blocked ? `${pathBelow(root, existing)} is not a folder` : undefined
  }
  if (stats?.isFile()) return undefined
  if (!stats?.isDirectory()) return `${file} is not a regular file`
  return holdsAny(path, stays) ? `${file} is a folder that holds other files` : undefined
}

/** A folder's answer is kept for the other files that are to come in its place. */
const vacancies = new WeakMap<ReadonlySet<string>, Map<string, boolean>>()

/** Whether nothing is left at `path` but folders, once the files in `leaving` are gone. */
function isVacated(root: string, path: string, leaving: ReadonlySet<string>): boolean {
  if (leaving.has(path)) return true
  if (!statOf(join(root, path))?.isDirectory()) return false
  const known = vacancies.get(leaving) ?? new Map<string, boolean>()
  vacancies.set(leaving, known)
  if (!known.has(path)) {
    const going = new Set(Array.from(leaving, (one) => foldName(join(root, one))))
    known.set(path, !holdsAny(join(root, path), (other) => !going.has(foldName(other))))
  }
  return known.get(path) === true
}

/** Node's own recursive listing would follow links, out of the workspace or round in circles. */
function holdsAny(folder: string, counts: (path: string) => boolean): boolean {
  return readdirSync(folder, { withFileTypes: true }).some((entry) => {
    const path = join(folder, entry.name)
    return counts(path) && (!entry.isDirectory() || holdsAny(path, counts))
  })
}
