// Many files at one moment: the disk, examined once for each path, under an overlay of contents
// that are not written. Whatever is computed from a file is kept beside its `proof`, and holds for
// as long as a later snapshot's `stamp` equals that.
import { hash } from 'node:crypto'
import { existsSync, lstatSync, readFileSync, type Stats, statSync } from 'node:fs'
import { dirname, isAbsolute, sep } from 'node:path'
import { SourceFile } from './file.ts'
import { displayPath } from './paths.ts'
import { isSettled, stampOf } from './stamp.ts'

/** Replacement bytes by path; `null` stands for a file that is not there. */
export type Overlay = ReadonlyMap<string, Uint8Array | null>

interface Status {
  /** The stamp, or why there is none. */
  stamp: string
  isFile: boolean
  size: number
  changedAt: number
  error?: string
}

export interface ReadFailure {
  path: string
  reason: 'stat_failed' | 'read_failed' | 'file_too_large' | 'capture_unstable'
  message: string
}

export type Reading = { file: SourceFile } | { issue: ReadFailure }

const ABSENT: Status = { stamp: 'absent', isFile: false, size: 0, changedAt: 0, error: 'ENOENT' }

/** The file set, with what is derived from its names alone. */
export class Listing {
  readonly paths: readonly string[]
  readonly files: ReadonlySet<string>
  #digest: string | undefined

  constructor(paths: Iterable<string>) {
    this.paths = [...paths].sort()
    this.files = new Set(this.paths)
  }

  digest(): string {
    this.#digest ??= hash('sha256', this.paths.join('\0')).slice(0, 16)
    return this.#digest
  }

  matches(paths: readonly string[]): boolean {
    return (
      paths.length === this.paths.length &&
      paths.every((path, at) => path === this.paths[at] || this.files.has(path))
    )
  }
}

export class Snapshot {
  readonly root: string
  readonly listing: Listing
  readonly overlay: Overlay
  readonly #statuses = new Map<string, Status>()
  readonly #unlisted = new Set<string>()
  /** Stamps of folders, each of which vouches for missing files below it. */
  readonly #witnesses = new Map<string, string>()

  constructor(root: string, listing: Listing, overlay: Overlay = new Map()) {
    this.root = root
    this.listing = listing
    this.overlay = overlay
  }

  /** A later snapshot, given that no listed file but the `changed` ones has changed. */
  advance(listing: Listing, changed: readonly string[]): Snapshot {
    const next = new Snapshot(this.root, listing)
    for (const [path, status] of this.#statuses) {
      // The change feed says nothing of ignored files.
      if (listing.files.has(path)) next.#statuses.set(path, status)
    }
    for (const path of changed) next.#statuses.delete(path)
    return next
  }

  withContents(contents: Overlay): Snapshot {
    const paths = new Set(this.listing.paths)
    for (const [path, bytes] of contents) {
      if (bytes) paths.add(path)
      else paths.delete(path)
    }
    const next = new Snapshot(
      this.root,
      new Listing(paths),
      new Map([...this.overlay, ...contents]),
    )
    for (const [path, status] of this.#statuses) {
      if (!contents.has(path)) next.#statuses.set(path, status)
    }
    return next
  }

  absolute(path: string): string {
    return isAbsolute(path) ? path : `${this.root}${sep}${path}`
  }

  /** Whether a regular file is there, listed or not. */
  exists(path: string): boolean {
    return this.listing.files.has(path) || this.#status(path).isFile
  }

  /** Whether the path is taken on the real disk, whatever the overlay says. */
  isOnDisk(path: string): boolean {
    return existsSync(this.absolute(path))
  }

  stamp(path: string): string {
    return this.#status(path).stamp
  }

  sizeOf(path: string): number {
    return this.#status(path).size
  }

  /** The stamp to keep beside something computed now. One that has not settled matches no other. */
  proof(path: string): string {
    const { stamp, changedAt } = this.#status(path)
    return isSettled({ ctimeMs: changedAt }) ? stamp : `${stamp}?`
  }

  /** Whether reading the file past this snapshot gives what `read` would. */
  mayReadFromDisk(path: string, maxBytes: number): boolean {
    const { isFile, size } = this.#status(path)
    return isFile && size <= maxBytes && !this.overlay.has(path)
  }

  read(path: string, maxBytes: number): Reading {
    const { error, isFile, size } = this.#status(path)
    const failure = (reason: ReadFailure['reason'], message: string) => ({
      issue: { path, reason, message },
    })
    if (error) return failure('stat_failed', `cannot be examined (${error})`)
    if (!isFile) return failure('read_failed', 'is not a regular file')
    if (size > maxBytes) {
      return failure('file_too_large', `${size} bytes, over the limit of ${maxBytes / 2 ** 20} MiB`)
    }
    try {
      return {
        file: new SourceFile(path, this.overlay.get(path) ?? readFileSync(this.absolute(path))),
      }
    } catch (cause) {
      return failure('read_failed', `cannot be read (${codeOf(cause)})`)
    }
  }

  /** Whether the file on the disk differs from when this snapshot first examined it. */
  hasMoved(path: string): boolean {
    return this.#examine(path).stamp !== this.stamp(path)
  }

  /**
   * Whether any file outside the listing has moved, of those that this snapshot itself examined.
   * `still` are folders, relative with `/`, whose entries are known to be as they were at the last call.
   */
  hasUnlistedMoved(still?: ReadonlySet<string>): boolean {
    for (const path of this.#unlisted) {
      if (this.#status(path) === ABSENT && this.#findWitness(path)) this.#unlisted.delete(path)
      else if (this.hasMoved(path)) return true
    }
    for (const [folder, stamp] of this.#witnesses) {
      if (!still?.has(folder) && this.#examine(folder).stamp !== stamp) return true
    }
    return false
  }

  /** Resolvers probe many names in few folders. None can appear while its nearest folder is as it was. */
  #findWitness(path: string): boolean {
    let missing = this.absolute(path)
    while (!existsSync(dirname(missing)) && dirname(missing) !== missing) missing = dirname(missing)
    const folder = dirname(missing)
    const { stamp, changedAt, error, isFile } = this.#examine(folder)
    if (error || isFile || !isSettled({ ctimeMs: changedAt })) return false
    try {
      // A link to nothing can come to lead somewhere with no change to its folder.
      if (lstatSync(missing, { throwIfNoEntry: false })) return false
    } catch {
      return false
    }
    const name = folder === this.root ? '' : displayPath(this.root, folder)
    if (!this.#witnesses.has(name)) this.#witnesses.set(name, stamp)
    return true
  }

  #status(path: string): Status {
    let status = this.#statuses.get(path)
    if (!status) {
      status = this.#examine(path)
      this.#statuses.set(path, status)
      if (!this.listing.files.has(path)) this.#unlisted.add(path)
    }
    return status
  }

  #examine(path: string): Status {
    const bytes = this.overlay.get(path)
    if (bytes === null) return ABSENT
    if (bytes)
      return { stamp: hash('sha256', bytes), isFile: true, size: bytes.length, changedAt: 0 }
    try {
      const stats = statSync(this.absolute(path), { throwIfNoEntry: false })
      return stats ? statusOf(stats) : ABSENT
    } catch (cause) {
      return { ...ABSENT, stamp: codeOf(cause), error: codeOf(cause) }
    }
  }
}

function statusOf(stats: Stats): Status {
  return {
    stamp: stampOf(stats),
    isFile: stats.isFile(),
    size: stats.size,
    changedAt: stats.ctimeMs,
  }
}

function codeOf(cause: unknown): string {
  return (cause as NodeJS.ErrnoException).code ?? String(cause)
}
