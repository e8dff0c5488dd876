// The index of a file set, kept equal to the disk. A changed file is struck out of its segment and
// indexed into a new one. Each file carries its stamp, so processes can share segments without a lock.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type FileSet, readRecord, stampOf, writeRecord } from '@forge/source'
import { Lexicon } from '../text/lexicon.ts'
import { type Contents, kindByContents, readContents } from '../text/read.ts'
import { Scanner } from '../text/scanner.ts'
import type { Coverage, Patience } from '../types.ts'
import { type Segment, SegmentBuilder } from './segment.ts'

/** Raised when the same file would give another segment. */
const VERSION = 'rank-1'
const ENDING = '.segment'
/** Edits make small segments. More than these are indexed again as one. */
const SMALL = { most: 8, postings: 50_000 }
const BATCH = 32

export interface Shelf {
  segment: Segment
  /** By place: whether this is the file as it is now. */
  live: Uint8Array
  name: string
}

export class Store {
  readonly lexicon: Lexicon
  readonly scanner: Scanner
  shelves: Shelf[] = []
  readonly #root: string
  readonly #files: FileSet
  readonly #cacheDir: string | undefined
  readonly #indexed = new Map<string, { shelf: Shelf; place: number }>()
  readonly #pending = new Set<string>()
  readonly #unreadable = new Map<string, string>()
  #mark: string | undefined
  #isLoaded = false

  constructor(root: string, files: FileSet, cacheDir?: string, lexicon = new Lexicon()) {
    this.lexicon = lexicon
    this.scanner = new Scanner(lexicon)
    this.#root = root
    this.#files = files
    this.#cacheDir = cacheDir
  }

  get isLoaded(): boolean {
    return this.#isLoaded
  }

  has(path: string): boolean {
    return this.#indexed.has(path) || this.#pending.has(path) || this.#unreadable.has(path)
  }

  /** The index, and what it lacks, as far as these files go. */
  narrowed(paths: ReadonlySet<string>, coverage: Coverage) {
    const shelves = this.shelves.map(({ segment, live }) => ({
      segment,
      live: live.map(
        (isLive, place) => isLive && Number(paths.has(segment.paths[place] as string)),
      ),
    }))
    const pending = [...this.#pending].filter((path) => paths.has(path)).length
    const unreadable = coverage.unreadable.filter(({ path }) => paths.has(path))
    return {
      shelves,
      coverage: { complete: pending + unreadable.length === 0, pending, unreadable },
    }
  }

  /** One call at a time. What it has indexed when it is stopped stays, and the next goes on. */
  async refresh(patience: Patience): Promise<Coverage> {
    const deadline = performance.now() + (patience.timeoutMs ?? Number.POSITIVE_INFINITY)
    const changes = await this.#files.changesSince?.(this.#mark)
    if (changes?.paths?.length !== 0 || !this.#isLoaded) {
      const listed = new Set(await this.#files.list())
      if (this.#isLoaded) this.#strikeOut(listed, changes?.paths)
      else this.#load(listed)
      this.#tidy()
    }
    this.#mark = changes?.mark
    for (const path of this.#unreadable.keys()) this.#pending.add(path)
    this.#unreadable.clear()
    if (this.#pending.size > 0) await this.#indexPending(patience, deadline)

    const unreadable = [
      ...(this.#files.unreadable?.() ?? []),
      ...Array.from(this.#unreadable, ([path, reason]) => ({ path, reason })),
    ]
    const pending = this.#pending.size
    return { complete: pending + unreadable.length === 0, pending, unreadable }
  }

  #load(listed: ReadonlySet<string>): void {
    for (const name of this.#savedNames()) {
      const segment = readRecord<Segment>(join(this.#cacheDir as string, name), VERSION)
      if (segment === undefined) this.#delete(name)
      else
        this.#shelve(
          segment,
          name,
          (path, stamp) =>
            listed.has(path) && !this.#indexed.has(path) && stamp === this.#stampOf(path),
        )
    }
    for (const path of listed) if (!this.#indexed.has(path)) this.#pending.add(path)
    this.#isLoaded = true
  }

  /** Without `changed`, every file's stamp is looked at. */
  #strikeOut(listed: ReadonlySet<string>, changed: readonly string[] | undefined): void {
    const suspects =
      changed ??
      new Set([...listed, ...this.#indexed.keys(), ...this.#pending, ...this.#unreadable.keys()])
    for (const path of suspects) {
      const known = this.#indexed.get(path)
      const isListed = listed.has(path)
      if (!changed && isListed && known?.shelf.segment.stamps[known.place] === this.#stampOf(path))
        continue
      if (known) known.shelf.live[known.place] = 0
      this.#indexed.delete(path)
      this.#unreadable.delete(path)
      if (isListed) this.#pending.add(path)
      else this.#pending.delete(path)
    }
  }

  #tidy(): void {
    const isSmall = ({ segment }: Shelf) => segment.postings.length < SMALL.postings
    const isCrowded = this.shelves.filter(isSmall).length > SMALL.most
    const isWorn = ({ live }: Shelf) => 2 * live.reduce((sum, one) => sum + one, 0) < live.length
    const dropped = this.shelves.filter((shelf) => isWorn(shelf) || (isCrowded && isSmall(shelf)))
    this.shelves = this.shelves.filter((shelf) => !dropped.includes(shelf))
    for (const { segment, live, name } of dropped) {
      for (const path of segment.paths.filter((_, place) => live[place])) {
        this.#indexed.delete(path)
        this.#pending.add(path)
      }
      this.#delete(name)
    }
  }

  /** The next files are read while these are scanned, and between batches the event loop runs. */
  async #indexPending({ signal, onProgress }: Patience, deadline: number): Promise<void> {
    const paths = [...this.#pending]
    const readFrom = (first: number) =>
      Promise.allSettled(
        paths.slice(first, first + BATCH).map((path) => readContents(resolve(this.#root, path))),
      )
    let builder = new SegmentBuilder(this.lexicon)
    let reading = readFrom(0)
    try {
      for (let done = 0; done < paths.length; ) {
        const batch = await reading
        signal?.throwIfAborted()
        if (done > 0 && performance.now() > deadline) return
        reading = readFrom(done + batch.length)
        for (const result of batch) this.#index(paths[done++] as string, result, builder)
        if (builder.isFull) {
          this.#keep(builder)
          builder = new SegmentBuilder(this.lexicon)
        }
        if (paths.length > BATCH) onProgress?.({ done, total: paths.length })
      }
    } finally {
      if (builder.fileCount > 0) this.#keep(builder)
    }
  }

  #index(path: string, result: PromiseSettledResult<Contents>, builder: SegmentBuilder): void {
    this.#pending.delete(path)
    if (result.status === 'rejected') {
      const { code = String(result.reason) } = result.reason as NodeJS.ErrnoException
      if (code !== 'ENOENT' && code !== 'ENOTDIR') this.#unreadable.set(path, code)
      return
    }
    const { bytes, stamp } = result.value
    const scan = this.scanner.scan(path, bytes)
    builder.add(
      { path, stamp, kind: kindByContents(path, bytes, scan.lineEnds.length) },
      bytes,
      scan,
    )
  }

  #keep(builder: SegmentBuilder): void {
    const segment = builder.finish()
    const name = randomUUID() + ENDING
    this.#shelve(segment, name, () => true)
    if (this.#cacheDir === undefined) return
    unlessRefused(() => mkdirSync(this.#cacheDir as string, { recursive: true, mode: 0o700 }))
    writeRecord(join(this.#cacheDir, name), VERSION, segment)
  }

  #shelve(segment: Segment, name: string, isLive: (path: string, stamp?: string) => boolean): void {
    const shelf = { segment, name, live: new Uint8Array(segment.paths.length) }
    for (const [place, path] of segment.paths.entries()) {
      if (!isLive(path, segment.stamps[place])) continue
      shelf.live[place] = 1
      this.#indexed.set(path, { shelf, place })
    }
    this.shelves.push(shelf)
  }

  #stampOf(path: string): string {
    return unlessRefused(() => stampOf(statSync(resolve(this.#root, path)))) ?? 'absent'
  }

  #savedNames(): string[] {
    const folder = this.#cacheDir
    const names = folder === undefined ? [] : (unlessRefused(() => readdirSync(folder)) ?? [])
    return names.filter((name) => name.endsWith(ENDING))
  }

  #delete(name: string): void {
    const folder = this.#cacheDir
    if (folder !== undefined) unlessRefused(() => rmSync(join(folder, name)))
  }
}

/** A cache that is missing, full or read-only costs time, and a file that has gone has no stamp. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
