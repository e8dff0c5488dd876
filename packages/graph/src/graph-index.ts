import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import {
  DiskCache,
  filesBelow,
  Listing,
  type Packing,
  Snapshot,
  unlessAborted,
} from '@forge/source'
import type { Parser } from '@forge/symbols'
import pLimit from 'p-limit'
import { type Capture, CapturingView } from './capture.ts'
import { once, remember, unique } from './collections.ts'
import { entryPacking } from './entry-packing.ts'
import type { Extracted } from './extraction.ts'
import { LANGUAGE_NAMES, languageOf } from './languages/index.ts'
import { LIMITS } from './limits.ts'
import { type Entry, Linker } from './linker.ts'
import { extensionOf } from './paths.ts'
import { EXTRACTOR_VERSION, type ScanJob, scan } from './scan.ts'
import { ScriptPool } from './script-pool.ts'
import { ScannedGraph, type Services } from './snapshot.ts'
import type { Collector, Edge, FileSet, Graph, Issue } from './types.ts'

export interface GraphOptions {
  root: string
  /** Default: every file below the root, but for `.git` and `node_modules`. */
  files?: FileSet
  /** A folder of this root's own, where parsed files and resolved edges outlive the process. */
  cacheDir?: string
  /** The parser to share. Default: one of its own, started when a language needs it. */
  parser?: () => Promise<Parser>
  /** The most processes that parse JavaScript and TypeScript at once. Default: 1. */
  workers?: number | undefined
  /** Finds edges that no import stands for, such as those to Electron's preload scripts. */
  moreEdges?: (graph: Graph) => Promise<Edge[]>
}

export interface QueryOptions {
  /** The compile database for C and C++. Default: the root's `compile_commands.json`. */
  compileCommands?: string | undefined
  /** Analyses only the languages of these files, which is quicker in a mixed workspace. */
  languagesOf?: readonly string[] | undefined
  signal?: AbortSignal | undefined
}

type Request = Pick<ScanJob, 'compileCommands' | 'languages'>

/** Keeps a workspace's graph current. Nothing is read before the first query. */
export class GraphIndex {
  readonly #root: string
  readonly #files: FileSet
  readonly #cacheDir: string | undefined
  readonly #parser: () => Promise<Parser>
  readonly #scripts: ScriptPool
  readonly #moreEdges: GraphOptions['moreEdges']
  readonly #closing = new AbortController()
  readonly #entries = new Map<string, DiskCache<Entry>>()
  readonly #linker = once(() => new Linker(this.#open('setups', EXTRACTOR_VERSION)))
  readonly #shebangs = once(() => this.#open<Extracted<string>>('shebangs', EXTRACTOR_VERSION))
  readonly #collected = new Map<string, DiskCache<Extracted<unknown>>>()
  /** Scans that have not begun, by what they were asked for. */
  readonly #waiting = new Map<string, Promise<Graph>>()
  readonly #inTurn = pLimit(1)
  #seen:
    | { view: Snapshot; mark: string | undefined; built?: { key: string; graph: Graph } }
    | undefined
  #eventsMark: string | undefined
  #latest: Graph | undefined
  #ownParser: Promise<Parser> | undefined

  constructor({ root, files, cacheDir, parser, workers, moreEdges }: GraphOptions) {
    this.#root = realpathSync.native(root)
    this.#files = files ?? filesBelow(this.#root)
    this.#cacheDir = cacheDir
    this.#parser = once(parser ?? (() => this.#startParser()))
    this.#scripts = new ScriptPool(workers)
    this.#moreEdges = moreEdges
  }

  /** The graph with every write that finished before this call. Concurrent calls share a scan. */
  async current({ compileCommands, languagesOf, signal }: QueryOptions = {}): Promise<Graph> {
    signal?.throwIfAborted()
    const languages = languagesOf?.every((path) => languageOf(path) || extensionOf(path))
      ? unique(languagesOf.flatMap((path) => languageOf(path)?.name ?? []))
      : undefined
    const key = JSON.stringify([compileCommands, languages])
    // A scan under way may have passed a file that has changed since, so only the next is shared.
    const next = remember(this.#waiting, key, () =>
      this.#inTurn(() => {
        this.#waiting.delete(key)
        return this.#refresh({ compileCommands, languages })
      }),
    )
    return unlessAborted(next, signal)
  }

  /** The last graph of all languages, however old. Starts nothing. */
  cached(): Graph | undefined {
    return this.#latest
  }

  /** Builds a graph past every cache, hashing and parsing each file from one read. */
  async capture({ compileCommands, signal }: QueryOptions = {}): Promise<Capture> {
    const view = new CapturingView(this.#root, new Listing(await this.#files.list()))
    const job = {
      view,
      storeOf: () => new DiskCache<Entry>(),
      shebangs: new DiskCache<Extracted<string>>(),
      linker: new Linker(new DiskCache()),
    }
    const graph = await this.#build({ ...job, compileCommands, signal }, () => new DiskCache())
    return view.finish(graph)
  }

  /** Stops any scan, its workers, and the parser if the index started it. */
  async close(): Promise<void> {
    this.#closing.abort(new Error('the graph index was closed'))
    await this.#inTurn(() => {})
    this.#scripts.close()
    await (await this.#ownParser)?.close()
  }

  async #refresh(request: Request): Promise<Graph> {
    const storeOf = (name: string) =>
      remember(this.#entries, name, () => this.#open(name, EXTRACTOR_VERSION, entryPacking))
    const changes = await this.#files.changesSince?.(this.#seen?.mark)
    const key = JSON.stringify(request)
    const last = this.#seen
    const isStill = last?.built?.key === key && changes?.paths?.length === 0
    // The graph keeps what it has worked out on demand, which costs more than the scan.
    if (isStill && last.built && !(await this.#hasUnlistedMoved(last.view))) return last.built.graph
    const viewing = this.#nextView(this.#seen?.view, changes?.paths)
    // The caches are read while another thread lists the files.
    const opening =
      this.#seen ?? setImmediate().then(() => (request.languages ?? LANGUAGE_NAMES).map(storeOf))
    const [view] = await Promise.all([viewing, opening])
    this.#seen = { view, mark: changes?.mark }
    const signal = this.#closing.signal
    const graph = await this.#build({
      ...request,
      view,
      storeOf,
      shebangs: this.#shebangs(),
      linker: this.#linker(),
      signal,
    })
    if (!request.languages) this.#latest = graph
    this.#seen.built = { key, graph }
    return graph
  }

  async #hasUnlistedMoved(view: Snapshot): Promise<boolean> {
    const events = await this.#files.eventsSince?.(this.#eventsMark)
    this.#eventsMark = events?.mark
    return view.hasUnlistedMoved(events?.paths?.length === 0 ? events.watched : undefined)
  }

  async #nextView(
    last: Snapshot | undefined,
    changed: readonly string[] | undefined,
  ): Promise<Snapshot> {
    if (last && changed?.length === 0) return last.advance(last.listing, changed)
    const paths = await this.#files.list()
    const listing = last?.listing.matches(paths) ? last.listing : new Listing(paths)
    return last && changed ? last.advance(listing, changed) : new Snapshot(this.#root, listing)
  }

  async #build(
    job: Omit<ScanJob, 'parser' | 'scripts' | 'walkIssues'>,
    storeFor: Services['storeFor'] = (collector) => this.#storeFor(collector),
  ): Promise<Graph> {
    const walkIssues = (this.#files.unreadable?.() ?? []).map(
      ({ path, reason: message }): Issue => ({ path, reason: 'read_failed', message }),
    )
    const result = await scan({ ...job, walkIssues, parser: this.#parser, scripts: this.#scripts })
    const services: Services = {
      storeFor,
      extract: async (file) =>
        (await languageOf(file.path, file.text)?.load())?.extract(
          file,
          this.#parser,
          this.#scripts,
        ),
      containing: (word, signal) => this.#containing(job.view, word, signal),
      withContents: (base, contents, only) => {
        const view = base.view.withContents(contents)
        const storeOf = () => new DiskCache(undefined, base.entries)
        return this.#build({
          ...job,
          view,
          storeOf,
          only,
          shebangs: job.shebangs.fork(),
          linker: this.#linker().fork(),
        })
      },
    }
    const plain = new ScannedGraph(result, services)
    const added = (await this.#moreEdges?.(plain)) ?? []
    return added.length === 0 ? plain : new ScannedGraph(result, services, added)
  }

  async #containing(view: Snapshot, word: string, signal: AbortSignal | undefined) {
    if (this.#files.containing) return this.#files.containing(word, signal && { signal })
    return view.listing.paths.filter((path) => {
      const reading = view.read(path, LIMITS.sourceBytes)
      return 'file' in reading && reading.file.text.includes(word)
    })
  }

  #storeFor<T>({ name, version }: Collector<T>): DiskCache<Extracted<T>> {
    const open = () => this.#open<Extracted<unknown>>(`collected-${name}`, String(version))
    return remember(this.#collected, `${name} ${version}`, open) as DiskCache<Extracted<T>>
  }

  #open<T>(name: string, version: string, packing?: Packing<T>): DiskCache<T> {
    if (!this.#cacheDir) return new DiskCache()
    return new DiskCache({ file: join(this.#cacheDir, `${name}.log`), version, packing })
  }

  #startParser(): Promise<Parser> {
    this.#ownParser = import('@forge/symbols').then(({ createParser }) => createParser())
    return this.#ownParser
  }
}
