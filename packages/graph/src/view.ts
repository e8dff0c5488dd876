import { hash } from 'node:crypto'
import { existsSync, readFileSync, type Stats, statSync } from 'node:fs'
import { isAbsolute, sep } from 'node:path'
import { digest, once, remember } from './collections.ts'
import { sourceFile } from './text.ts'
import type { Issue, SourceFile } from './types.ts'

/** Replacement bytes by path; `null` stands for a file that is not there. */
export type Overlay = ReadonlyMap<string, Uint8Array | null>

interface Status {
  /** Size, modification and change time; or why there are none. */
  stamp: string
  isFile: boolean
  size: number
  changedAt: number
  error?: string
}

export type Reading = { file: SourceFile } | { issue: Issue }

const ABSENT: Status = { stamp: 'absent', isFile: false, size: 0, changedAt: 0, error: 'ENOENT' }

/** The file set, with what is derived from its names alone. */
export class Listing {
  readonly paths: readonly string[]
  readonly files: ReadonlySet<string>
  readonly digest = once(() => digest(this.paths))

  constructor(paths: Iterable<string>) {
    this.paths = [...paths].sort()
    this.files = new Set(this.paths)
  }

  matches(paths: readonly string[]): boolean {
    return (
      paths.length === this.paths.length &&
      paths.every((path, at) => path === this.paths[at] || this.files.has(path))
    )
  }
}

/** The disk as one scan sees it: each path is examined once. */
export class View {
  readonly root: string
  readonly listing: Listing
  readonly overlay: Overlay
  readonly #statuses = new Map<string, Status>()

  constructor(root: string, listing: Listing, overlay: Overlay = new Map()) {
    this.root = root
    this.listing = listing
    this.overlay = overlay
  }

  /** A later view, given that no listed file but the `changed` ones has changed. */
  advance(listing: Listing, changed: readonly string[]): View {
    const next = new View(this.root, listing)
    for (const [path, status] of this.#statuses) {
      // The change feed says nothing of ignored files.
      if (listing.files.has(path)) next.#statuses.set(path, status)
    }
    for (const path of changed) next.#statuses.delete(path)
    return next
  }

  withContents(contents: Overlay): View {
    const paths = new Set(this.listing.paths)
    for (const [path, bytes] of contents) {
      if (bytes) paths.add(path)
      else paths.delete(path)
    }
    const next = new View(this.root, new Listing(paths), new Map([...this.overlay, ...contents]))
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

  /**
   * The stamp to keep beside something computed from the file now. A file written a moment ago
   * could be written again within one tick of the file system's clock, so its stamp is marked and
   * matches no later one.
   */
  proof(path: string): string {
    const { stamp, changedAt } = this.#status(path)
    const tick = changedAt % 1000 === 0 ? 2000 : 20
    return Math.abs(Date.now() - changedAt) < tick ? `${stamp}?` : stamp
  }

  /** Whether reading the file past this view gives what `read` would. */
  mayReadFromDisk(path: string, maxBytes: number): boolean {
    const { isFile, size } = this.#status(path)
    return isFile && size <= maxBytes && !this.overlay.has(path)
  }

  read(path: string, maxBytes: number): Reading {
    const { error, isFile, size } = this.#status(path)
    const failure = (reason: Issue['reason'], message: string) => ({
      issue: { path, reason, message },
    })
    if (error) return failure('stat_failed', `cannot be examined (${error})`)
    if (!isFile) return failure('read_failed', 'is not a regular file')
    if (size > maxBytes) {
      return failure('file_too_large', `${size} bytes, over the limit of ${maxBytes / 2 ** 20} MiB`)
    }
    try {
      return { file: sourceFile(path, this.overlay.get(path) ?? readFileSync(this.absolute(path))) }
    } catch (cause) {
      return failure('read_failed', `cannot be read (${codeOf(cause)})`)
    }
  }

  /** Whether the file on the disk differs from when this view first examined it. */
  hasMoved(path: string): boolean {
    return this.#examine(path).stamp !== this.stamp(path)
  }

  #status(path: string): Status {
    return remember(this.#statuses, path, () => this.#examine(path))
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
  const { size, mtimeMs, ctimeMs } = stats
  return {
    stamp: `${size}:${mtimeMs}:${ctimeMs}`,
    isFile: stats.isFile(),
    size,
    changedAt: ctimeMs,
  }
}

function codeOf(cause: unknown): string {
  return (cause as NodeJS.ErrnoException).code ?? String(cause)
}
