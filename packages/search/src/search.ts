import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { loadAddon } from '@forge/native'
import { type Engine, type EngineCoverage, type EngineScope, unpackPaths } from './engine.ts'
import { SearchError } from './error.ts'
import { Frecency } from './fuzzy/frecency.ts'
import { Names } from './fuzzy/names.ts'
import { IgnoredEntries } from './ignored.ts'
import { presentHits } from './lines.ts'
import { grepAll, listAll, type Matcher, type Matches } from './merge.ts'
import { nativeEngine } from './native-engine.ts'
import { scopesOf } from './places.ts'
import { checkedCount, needsPcre2, queryOf } from './query.ts'
import { ripgrepEngine, ripgrepMatches } from './ripgrep-engine.ts'
import { resolveScope } from './scope.ts'
import type * as T from './types.ts'

/** Searches one folder. Every answer includes each write that finished before the call began. */
export class Search {
  /** The real path. */
  readonly root: string
  readonly #options: T.SearchOptions
  readonly #engine: Engine
  readonly #running = new Set<AbortController>()
  readonly #feedId = Math.random().toString(36).slice(2)
  /** The default file set, as it was at a sequence number of the feed. */
  #names: { at: number; names: Names; coverage: EngineCoverage } | undefined
  #ignored: IgnoredEntries | undefined
  #frecency: Frecency | undefined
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
    const oldestFirst = options.order === 'modified'
    const list = (scopes: EngineScope[], stop: AbortSignal) =>
      listAll(this.root, this.#engine, scopes, oldestFirst, stop)
    const found = await this.#runIn(options, list, [patterns].flat())
    return { paths: unpackPaths(found.paths), ...coverageOf(found) }
  }

  /** The lines that hold any of the patterns. */
  async grep(
    patterns: string | readonly string[],
    options: T.GrepOptions = {},
  ): Promise<T.GrepResult> {
    const query = queryOf(patterns, options)
    const found = await this.#runIn(options, (scopes, stop) =>
      grepAll(this.#matcher(options), scopes, query, options.order ?? 'path', stop),
    )
    return this.#present(found, options)
  }

  /** How many lines of each file hold any of the patterns. */
  async count(
    patterns: string | readonly string[],
    options: T.PatternOptions & Pick<T.GrepOptions, 'order'> = {},
  ): Promise<T.Counts> {
    const { hits: _, ...counts } = await this.grep(patterns, { ...options, limit: 0 })
    return counts
  }

  /** The files that hold any of the patterns. */
  async filesContaining(
    patterns: string | readonly string[],
    options: T.PatternOptions = {},
  ): Promise<T.Listing> {
    const { files, complete, timedOut, unreadable, source } = await this.count(patterns, {
      ...options,
      maxPerFile: 1,
    })
    return { paths: files.map((file) => file.path), complete, timedOut, unreadable, source }
  }

  /** Files by approximate name or path, ranked by match quality and frecency. */
  async find(query: string, options: T.FindOptions = {}): Promise<T.FindResult> {
    const limit = checkedCount('limit', options.limit) ?? 30
    const frecency = this.#openFrecency()?.pointsFor(query) ?? new Map()
    return this.#runIn(options, async (scopes, stop) => {
      const { names, coverage } = await this.#namesIn(scopes, stop)
      const { isCut, ...found } = await names.rank(query, { limit, frecency, stop })
      return { ...found, ...coverageOf({ ...coverage, stopped: coverage.stopped || isCut }) }
    })
  }

  /** The lines that hold `text` with a few typos at most, in any letter case, nearest first. */
  async fuzzyGrep(text: string, options: T.Scope & T.Limits & T.Page = {}): Promise<T.GrepResult> {
    const { nearLines } = await import('./fuzzy/lines.ts')
    const found = await this.#runIn(options, (scopes, stop) =>
      nearLines(text, options, (query) => grepAll(this.#engine.grep, scopes, query, 'path', stop)),
    )
    return this.#present(found, options)
  }

  /** Some of the ignored files and folders that a search of this scope passes over. */
  async ignored(options: Pick<T.Scope, 'path' | 'paths'> & T.Limits = {}): Promise<T.Ignored> {
    this.#ignored ??= new IgnoredEntries(this.root, this.#engine)
    const entries = this.#ignored
    return this.#runIn(options, (scopes, stop) => entries.of(scopes, !this.isWarming, stop))
  }

  /** Records that `path` was the file wanted by `query`, so that it ranks higher next time. */
  credit(query: string, path: string): void {
    this.#openFrecency()?.credit(query, path)
  }

  /** Records what a user was shown for `query`. See `noteEdited`. */
  noteShown(query: string, paths: readonly string[]): void {
    this.#openFrecency()?.noteShown(query, paths)
  }

  /** Credits each file to the query that has shown it in the last half hour, if one has. */
  noteEdited(paths: readonly string[]): void {
    for (const path of paths) this.#openFrecency()?.noteEdited(path)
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
    this.#names = undefined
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
    this.#frecency?.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.dispose()
  }

  /** The addon's regex engine never backtracks, so what needs that goes to the ripgrep program. */
  #matcher({ lookAround = true }: T.PatternOptions): Matcher {
    return (scope, query, stop) =>
      this.#engine.grep(scope, query, stop).catch((error) => {
        if (!lookAround || !needsPcre2(error)) throw error
        return ripgrepMatches(this.root, scope, { ...query, pcre2: true }, stop)
      })
  }

  async #present(found: Matches, page: T.Page): Promise<T.GrepResult> {
    const { hits, files, total, digest } = found
    const withoutContext = await presentHits(this.root, hits, page)
    return {
      hits,
      files,
      total,
      fileCount: files.length,
      digest,
      ...coverageOf(found, withoutContext),
    }
  }

  #runIn<Result>(
    options: T.Scope & T.Limits,
    work: (scopes: EngineScope[], stop: AbortSignal) => Promise<Result>,
    names: readonly string[] = [],
  ) {
    return this.#run(options, async (stop) =>
      work(await scopesOf(this.root, this.#engine, options, names, stop), stop),
    )
  }

  #openFrecency(): Frecency | undefined {
    const dataDir = this.#frecency ? undefined : this.#options.dataDir
    if (dataDir !== undefined) this.#frecency = new Frecency(dataDir)
    return this.#frecency
  }

  async #namesIn(scopes: EngineScope[], stop: AbortSignal) {
    // The feed would wait for the file list to load.
    const isKept = scopes.every(isWholeSet) && !this.isWarming
    const feed = isKept ? await this.#engine.changesSince(undefined) : undefined
    if (feed && this.#names && this.#names.at >= feed.listSequence) return this.#names

    const { paths, ...coverage } = await listAll(this.root, this.#engine, scopes, false, stop)
    const listed = { names: new Names(paths), coverage }
    const isWhole = !coverage.stopped && coverage.unreadable.length === 0
    if (feed && isWhole) this.#names = { at: feed.sequence, ...listed }
    return listed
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

function isWholeSet({ path, filters, overrides, files, hidden, ignore }: EngineScope): boolean {
  const isNarrowed = path !== '' || filters.length > 0 || overrides.length > 0 || files
  return !isNarrowed && hidden && ignore === 'always'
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
  const isVast = dirname(root) === root || root === homedir()
  return isVast ? 'a home folder or a filesystem root is not indexed' : undefined
}

function coverageOf(found: EngineCoverage, alsoUnreadable: T.Unreadable[] = []): T.Coverage {
  const unreadable = [...found.unreadable, ...alsoUnreadable]
  const complete = !found.stopped && unreadable.length === 0
  return { complete, timedOut: found.stopped, unreadable, source: found.source }
}
