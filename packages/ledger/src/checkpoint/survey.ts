// Undo's own file set: everything in the tree, but for what is only noticed. That is Git's own
// folders, and the ignored folders that are too large to be anybody's work.
import { type Dirent, readdirSync, type Stats } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { identityOf, statOf, unlessUnreadable } from '../disk/files.ts'
import { childOf, isOwnName, parentOf, pathBelow } from '../disk/paths.ts'
import { hasCode, isSystemError } from '../errors.ts'
import { type Unstored, unstoredAt } from '../store/known.ts'
import { LEDGERS_FOLDER } from '../store/location.ts'
import type { Store } from '../store/store.ts'
import type { WhyUnstored } from '../types.ts'

export const BULK_FILES = 1000
const BULK_BYTES = 64 * 2 ** 20

/** A `file` is a regular one or a symbolic link. Sockets, pipes and devices are passed over. */
export type Entry =
  | { kind: 'file' | 'folder'; path: string; stats: Stats }
  | { kind: 'unstored'; path: string; stats: Stats | undefined; why: WhyUnstored }

/** Walks the tree without following links. */
export class Survey {
  readonly #store: Store
  readonly #ownData: string | undefined
  /** The folders that were bulk at the last checkpoint, by identity. They stay so without a rule. */
  readonly #bulk: Map<string, Unstored>

  constructor(store: Store) {
    const { root, dataDir, database } = store
    this.#store = store
    this.#ownData = pathBelow(root, dataDir) ?? pathBelow(root, join(dataDir, LEDGERS_FOLDER))
    const rows = database.all<Unstored>("SELECT * FROM unstored WHERE why = 'bulk' AND isFolder")
    this.#bulk = new Map(rows.map((row) => [row.identity, row]))
  }

  /** What is at `root` and below it, each folder before its entries. */
  *entries(root: string): Generator<Entry> {
    if (root !== '' && !this.isReallyAt(root)) return
    const pending = [root]
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      const entry = path === this.#ownData ? undefined : this.#look(path, pending)
      if (entry && path !== '') yield entry
    }
  }

  /** A listing gives true names. A path from elsewhere may lead through a link, or differ in case. */
  isReallyAt(path: string): boolean {
    const { root } = this.#store
    const stats = unlessUnreadable(() => statOf(join(root, path)))
    return isOwnName(root, stats?.isSymbolicLink() ? parentOf(path) : path)
  }

  #look(path: string, pending: string[]): Entry | undefined {
    const absolute = this.#store.root + sep + path
    let stats: Stats | undefined
    try {
      stats = statOf(absolute)
      // A name that is not valid UTF-8 is listed with a replacement character, and cannot be opened.
      if (!stats)
        return path.includes('\ufffd')
          ? { kind: 'unstored', path, stats, why: 'unreadable' }
          : undefined
      if (isGitFolder(path)) return { kind: 'unstored', path, stats, why: 'repository' }
      if (stats.isFile() || stats.isSymbolicLink()) return { kind: 'file', path, stats }
      if (!stats.isDirectory()) return undefined

      const known = this.#bulk.get(identityOf(stats))
      if (known?.signature === unstoredAt(path, 'bulk', stats).signature)
        return { kind: 'unstored', path, stats, why: 'bulk' }
      const names = readdirSync(absolute)
      const why = path === '' ? undefined : this.#whyUnstored(path, names, known !== undefined)
      if (why) return { kind: 'unstored', path, stats, why }
      this.#store.ignores.noteEntries(path, names)
      for (const name of names) pending.push(childOf(path, name))
      return { kind: 'folder', path, stats }
    } catch (error) {
      if (!isSystemError(error) || (path === '' && stats)) throw error
      return hasCode(error, 'ENOENT')
        ? undefined
        : { kind: 'unstored', path, stats, why: 'unreadable' }
    }
  }

  #whyUnstored(path: string, names: readonly string[], wasBulk: boolean): WhyUnstored | undefined {
    const { ignores } = this.#store
    if (names.includes('.git') && ignores.repository(path).isLinkedWorktree) return 'repository'
    // Some tools put a `*` in an ignore file inside their folder. Only that matches a NUL.
    const isIgnored =
      ignores.matches(path, { isFolder: true }) ||
      (names.includes('.gitignore') &&
        ignores.matches(`${path}/.gitignore`) &&
        ignores.matches(`${path}/\0`, { isFolder: true }))
    if (!isIgnored && !wasBulk) return undefined
    if (basename(path) === '__pycache__' || names.includes('CACHEDIR.TAG')) return 'cache'
    // What lies in an ignored folder has been measured with it.
    const parent = parentOf(path)
    if (parent !== '' && ignores.matches(parent, { isFolder: true })) return undefined
    const isLarge =
      this.#isLarge(path, () => true) && this.#isLarge(path, (file) => !ignores.isTracked(file))
    return isLarge ? 'bulk' : undefined
  }

  /** It stops as soon as it knows. */
  #isLarge(folder: string, counts: (file: string) => boolean): boolean {
    const { root } = this.#store
    const pending = [folder]
    let [files, bytes] = [0, 0]
    for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
      const listing: Dirent[] =
        unlessUnreadable(() => readdirSync(join(root, path), { withFileTypes: true })) ?? []
      for (const entry of listing) {
        const child = childOf(path, entry.name)
        if (entry.isDirectory()) pending.push(child)
        else if (counts(child)) {
          bytes += unlessUnreadable(() => statOf(join(root, child)))?.size ?? 0
          if (++files > BULK_FILES || bytes > BULK_BYTES) return true
        }
      }
    }
    return false
  }
}

function isGitFolder(path: string): boolean {
  return path.slice(path.lastIndexOf('/') + 1).toLowerCase() === '.git'
}
