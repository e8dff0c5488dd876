import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { loadAddon, type NativeQuery } from '@forge/native'
import { type Engine, type EngineCoverage, type EngineScope, unpackPaths } from './engine.ts'
import { SearchError } from './error.ts'
import { leaveCredit } from './fuzzy/credits.ts'
import type { Fuzzy } from './fuzzy/fuzzy.ts'
import { presentHits } from './lines.ts'
import { nativeEngine } from './native-engine.ts'
import { ripgrepEngine } from './ripgrep-engine.ts'
import { resolveScope } from './scope.ts'
import type * as T from './types.ts'

const MAX_COUNT = 2 ** 32 - 1

/** Searches one folder. Every answer includes each write that finished before the call began. */
export class Search {
  /** The real path. */
  readonly root: string
  readonly #options: T.SearchOptions
  readonly #engine: Engine
  readonly #running = new Set<AbortController>()
  readonly #feedId = Math.random().toString(36).slice(2)
  #fuzzy: Promise<Fuzzy> | undefined
  #isWarm = false
  #disposed = false

  constructor(options: T.SearchOptions) {
    if (resolveScope(process.cwd(), { path: options.root }).isFile) {
      throw new SearchError('BAD_PATH', `The root ${JSON.stringify(options.root)} is not a folder`)
    }
    this.root = realpathSync.native(options.root)
    this.#options = options
    this.#engine = engineFor(this.root, options)
  }

  /** Every file in scope. */
  list(options: T.ListOptions = {}): Promise<T.Listing> {
    return this.glob([], options)
  }

  /** The files in scope whose path matches any of the globs. One without `/` matches at any depth. */
  async glob(
    patterns: string | readonly string[],
    options: T.ListOptions = {},
  ): Promise<T.Listing> {
    const scope = resolveScope(this.root, options, [patterns].flat())
    const oldestFirst = options.order === 'modified'
    const found = await this.#run(options, (stop) => this.#engine.list(scope, oldestFirst, stop))
    return { paths: unpackPaths(found.paths), ...coverageOf(found) }
  }

  /** The lines that hold any of the patterns. */
  async grep(
    patterns: string | readonly string[],
    options: T.GrepOptions = {},
  ): Promise<T.GrepResult> {
    const found = await this.#match(options, queryOf(patterns, options))
    const { hits, total, fileCount, digest } = found
    const withoutContext = await presentHits(this.root, hits, options)
    return { hits, total, fileCount, digest, ...coverageOf(found, withoutContext) }
  }

  /** The files that hold any of the patterns. */
  async filesContaining(
    patterns: string | readonly string[],
    options: T.PatternOptions = {},
  ): Promise<T.Listing> {
    const found = await this.#match(options, { ...queryOf(patterns, options), firstOnly: true })
    return { paths: unpackPaths(found.paths), ...coverageOf(found) }
  }

  /** Files by approximate name or path, ranked by match quality and frecency. */
  async find(query: string, options: T.FindOptions = {}): Promise<T.FindResult> {
    const scope = resolveScope(this.root, options)
    const limit = checkedCount('limit', options.limit) ?? 30
    const fuzzy = await this.#openFuzzy()
    const found = await this.#run(options, (stop) => fuzzy.find(query, scope, limit, stop))
    return { matches: found.matches, total: found.total, ...coverageOf(found) }
  }

  /** The lines that most nearly hold `text`, best first. For when `grep` finds nothing. */
  async fuzzyGrep(text: string, options: T.FindOptions & T.Page = {}): Promise<T.GrepResult> {
    const scope = resolveScope(this.root, options)
    const { offset, limit = MAX_COUNT } = queryOf(text, options)
    const fuzzy = await this.#openFuzzy()
    const found = await this.#run(options, (stop) => fuzzy.grep(text, scope, stop))
    const hits = found.hits.slice(offset, offset + limit)
    const withoutContext = await presentHits(this.root, hits, options)
    const { fileCount, digest } = found
    return {
      hits,
      total: found.hits.length,
      fileCount,
      digest,
      ...coverageOf(found, withoutContext),
    }
  }

  /** Records that `path` was the file wanted by `query`, so that it ranks higher next time. */
  credit(query: string, path: string): void {
    const { dataDir } = this.#options
    if (dataDir !== undefined) leaveCredit(dataDir, [query, path])
  }

  /** What changed in the default file set since `mark` was given out. */
  async changesSince(mark?: string): Promise<T.Changes> {
    const since = sequenceOf(mark, this.#feedId)
    return changesOf(await this.#run({}, () => this.#engine.changesSince(since)), this.#feedId)
  }

  /** What changed among all entries of the watched folders, searched or not, since `mark`. */
  async eventsSince(mark?: string): Promise<T.Events> {
    const feedId = `${this.#feedId}-events`
    const events = await this.#run({}, () => this.#engine.eventsSince(sequenceOf(mark, feedId)))
    return { ...changesOf(events, feedId), watched: events?.watched ?? new Set() }
  }

  /** Builds the file list and the index now. No query needs this: until they are ready, it scans. */
  warmUp(): Promise<void> {
    return this.#run({}, () => this.#engine.settle())
  }

  /** Forgets all that is held in memory. Later queries start from the disk. */
  rescan(): void {
    this.#engine.reset()
    this.#isWarm = false
  }

  /** Whether a file list is to be kept and is not loaded yet. Cheaper to ask than `status`. */
  get isWarming(): boolean {
    this.#isWarm ||= !['unloaded', 'loading'].includes(this.status().freshness)
    return !this.#isWarm
  }

  status(): T.SearchStatus {
    return this.#engine.status()
  }

  /** Rejects the calls in progress, and frees every watch, thread and process. */
  async dispose(): Promise<void> {
    this.#disposed = true
    for (const call of this.#running) call.abort()
    this.#engine.close()
    await (await this.#fuzzy)?.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose()
  }

  #match(options: T.PatternOptions, query: NativeQuery) {
    const scope: EngineScope = resolveScope(this.root, options)
    return this.#run(options, (stop) => this.#engine.grep(scope, query, stop))
  }

  #openFuzzy(): Promise<Fuzzy> {
    this.#fuzzy ??= import('./fuzzy/fuzzy.ts').then(
      ({ Fuzzy }) => new Fuzzy(this.root, this.#engine, this.#options.dataDir),
    )
    return this.#fuzzy
  }

  /** Cancelling, disposing and running out of time all stop the work; only the last has a result. */
  async #run<Result>(limits: T.Limits, work: (stop: AbortSignal) => Promise<Result>) {
    const { signal, timeoutMs } = limits
    this.#assertWanted(signal)
    const call = new AbortController()
    const stop = () => call.abort()
    const timer = timeoutMs === undefined ? undefined : setTimeout(stop, timeoutMs)
    signal?.addEventListener('abort', stop)
    this.#running.add(call)
    try {
      return await work(call.signal)
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', stop)
      this.#running.delete(call)
      this.#assertWanted(signal)
    }
  }

  #assertWanted(signal: AbortSignal | undefined): void {
    signal?.throwIfAborted()
    if (this.#disposed) throw new SearchError('DISPOSED', 'This search has been disposed')
  }
}

function sequenceOf(mark: string | undefined, feedId: string): number | undefined {
  const [id, sequence] = mark?.split(':') ?? []
  return id === feedId ? Number(sequence) : undefined
}

function changesOf(
  log: { sequence: number; paths?: string } | undefined,
  feedId: string,
): T.Changes {
  return {
    mark: `${feedId}:${log?.sequence ?? 0}`,
    paths: log?.paths === undefined ? undefined : unpackPaths(log.paths),
  }
}

function engineFor(root: string, options: T.SearchOptions): Engine {
  const loaded = loadAddon(options.addon)
  if (!loaded.addon) return ripgrepEngine(root, `the addon is not in use: ${loaded.reason}`)
  const { resident, contentIndex = true, watch = true } = options
  return nativeEngine(loaded.addon, {
    root,
    contentIndex,
    watch,
    scanReason: whyScan(root, resident),
  })
}

function whyScan(root: string, resident: boolean | undefined): string | undefined {
  if (resident === false) return 'this process makes one call'
  // Without a change time, a rewrite that keeps a file's size and mtime would go unseen.
  if (process.platform === 'win32') return 'nothing is kept in memory on Windows'
  const isVast = dirname(root) === root || root === homedir()
  return isVast ? 'a home folder or a filesystem root is not indexed' : undefined
}

function queryOf(patterns: string | readonly string[], options: T.GrepOptions): NativeQuery {
  const list = [patterns].flat()
  if (list.length === 0) throw new SearchError('BAD_PATTERN', 'There is no pattern to search for')
  if (list.some((pattern) => /[\n\0]/.test(pattern))) {
    throw new SearchError(
      'BAD_PATTERN',
      'A pattern matches within one line, so it cannot hold a line break or NUL',
    )
  }
  checkedCount('context', options.context)
  const maxLineLength = checkedCount('maxLineLength', options.maxLineLength)
  return {
    patterns: list,
    regex: options.regex ?? false,
    case: options.case ?? 'smart',
    firstOnly: false,
    offset: checkedCount('offset', options.offset) ?? 0,
    limit: checkedCount('limit', options.limit),
    // One more than an excerpt can show, so that a clipped line is always cut again.
    clip: maxLineLength === undefined ? undefined : Math.min(maxLineLength + 1, MAX_COUNT),
  }
}

function checkedCount(name: string, value: number | undefined): number | undefined {
  if (value === undefined || value > MAX_COUNT) return undefined
  if (Number.isInteger(value) && value >= 0) return value
  throw new RangeError(`${name} must be a whole number of 0 or more, not ${value}`)
}

function coverageOf(found: EngineCoverage, alsoUnreadable: T.Unreadable[] = []): T.Coverage {
  const unreadable = [...found.unreadable, ...alsoUnreadable]
  const complete = !found.stopped && unreadable.length === 0
  return { complete, timedOut: found.stopped, unreadable, source: found.source }
}
