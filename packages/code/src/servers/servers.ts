// The language servers of one workspace. Each starts on first need, is told of every change before
// each job, and stops when idle. A crash or a hang fails one job; the next starts a new server.
import { accessSync, constants, mkdtempSync, realpathSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, isAbsolute, join, relative } from 'node:path'
import { type FileSet, Listing, PlainText, Snapshot, unlessAborted } from '@forge/source'
import { MAX_SOURCE_BYTES } from '@forge/symbols'
import { type ModuleSystem, traitsOf } from '@forge/symbols/languages'
import pLimit from 'p-limit'
import type { FileEvent, Server } from './server.ts'
import { SERVERS, type ServerRow } from './table.ts'

export interface ServerOptions {
  /** `false` leaves every answer to syntax. */
  types?: boolean | undefined
  /** Where servers are looked for, and what they inherit. Default: this process's. */
  env?: NodeJS.ProcessEnv | undefined
  /** How long a server may answer nothing before it counts as hung. Default: 20 s. */
  patienceMs?: number | undefined
}

export interface Leave {
  /** Lets servers start that may run the workspace's build scripts. */
  mayRunCode?: boolean | undefined
  signal?: AbortSignal | undefined
  /** The `performance.now()` after which no server is waited for. A job under way goes on. */
  until?: number | undefined
}

/** A job's result and the server that gave it, or why there is none. */
export type Served<T> = { server: string; value: T } | { failure: string; isAbsent?: true }

const LOADING_MS = 60_000
const IDLE_MS = 10 * 60_000
const PATIENCE_MS = 20_000
/** A server may only be slow on a large project, so each one that is ended doubles the next one's time. */
const MOST_DOUBLINGS = 5

interface Queue {
  turn: ReturnType<typeof pLimit>
  /** The jobs that have yet to get their first turn. */
  waiting: number
}

interface Running {
  server: Server
  scratch: string
  mark: string | undefined
  /** The stamp of each listed file, or an empty one where a change feed makes it needless. */
  files: Map<string, string>
  installed: string
  idle?: NodeJS.Timeout
}

export class Servers {
  readonly #root: string
  readonly #files: FileSet
  readonly #options: ServerOptions
  readonly #running = new Map<ServerRow, Running>()
  readonly #queues = new Map(SERVERS.map((row) => [row, { turn: pLimit(1), waiting: 0 }]))
  readonly #hangs = new Map<ServerRow, number>()
  #isClosed = false

  constructor(root: string, files: FileSet, options: ServerOptions) {
    this.#root = root
    this.#files = files
    this.#options = options
  }

  /** The names of the servers that run. */
  get running(): string[] {
    return [...this.#running].filter(([, { server }]) => server.alive).map(([{ name }]) => name)
  }

  isRunning(file: string): boolean {
    const modules = traitsOf(file)?.modules
    return [...this.#running].some(([row, { server }]) => row.modules === modules && server.alive)
  }

  /** Why no server will answer for this file, if none will. */
  absence(file: string, leave: Leave): string | undefined {
    const choice = this.#choose(traitsOf(file)?.modules, leave)
    return typeof choice === 'string' ? choice : undefined
  }

  /**
   * Runs `job` alone on the server for `file`, which by then has seen every finished write. A long
   * job ends its turn when `isWanted`, and comes back as `isResumed`, for which no other gives way.
   */
  async use<T>(
    file: string,
    leave: Leave & { isResumed?: boolean },
    job: (server: Server, isWanted: () => boolean) => Promise<T>,
  ): Promise<Served<T>> {
    const choice = this.#choose(traitsOf(file)?.modules, leave)
    if (typeof choice === 'string') return { failure: choice, isAbsent: true }
    const { row, program } = choice
    const late = { failure: `${row.name} did not answer in time` }
    const left = (leave.until ?? Infinity) - performance.now()
    if (left <= 0) return late
    const queue = this.#queues.get(row) as Queue
    if (!leave.isResumed) queue.waiting++
    const work = queue.turn(async (): Promise<Served<T>> => {
      if (!leave.isResumed) queue.waiting--
      let running: Running | undefined
      const hangs = this.#hangs.get(row) ?? 0
      const patienceMs = (this.#options.patienceMs ?? PATIENCE_MS) * 2 ** hangs
      const impatience = Promise.withResolvers<never>()
      const giveUp = performance.now() + LOADING_MS
      const hang = setTimeout(() => {
        // A large project may take longer to load, and would never be ready if that ended its server.
        if (running?.server.isLoading && performance.now() < giveUp) hang.refresh()
        else if (running?.server.isLoading)
          impatience.reject(new Error('it is still loading the project'))
        else {
          this.#hangs.set(row, Math.min(hangs + 1, MOST_DOUBLINGS))
          void running?.server.stop(`no answer in ${patienceMs / 1000} s`)
        }
      }, patienceMs)
      try {
        leave.signal?.throwIfAborted()
        running = await this.#current(row, program)
        clearTimeout(running.idle)
        running.server.hold('ref')
        running.server.onAnswer = () => hang.refresh()
        await Promise.race([running.server.started, impatience.promise])
        await this.#catchUp(running)
        return { server: row.name, value: await job(running.server, () => queue.waiting > 0) }
      } catch (error) {
        return { failure: `${row.name} failed: ${(error as Error).message}` }
      } finally {
        clearTimeout(hang)
        if (running) running.server.onAnswer = undefined
        if (running?.server.alive) {
          running.server.tidy()
          running.server.hold('unref')
          running.idle = setTimeout(() => this.#stop(row), IDLE_MS).unref()
        }
      }
    })
    const limit = Promise.withResolvers<Served<T>>()
    const timer = left === Infinity ? undefined : setTimeout(limit.resolve, left, late)
    return unlessAborted(Promise.race([work, limit.promise]), leave.signal).finally(() =>
      clearTimeout(timer),
    )
  }

  textOnDisk(file: string): string | undefined {
    const reading = new Snapshot(this.#root, new Listing([])).read(file, MAX_SOURCE_BYTES)
    return 'file' in reading ? new PlainText(reading.file.text).text : undefined
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#running.keys()].map((row) => this.#stop(row)))
  }

  #choose(modules: ModuleSystem | undefined, { mayRunCode }: Leave) {
    const rows = SERVERS.filter((row) => row.modules === modules)
    if (!rows[0]) return 'no language server is known for this language'
    if (this.#options.types === false) return 'language servers are switched off'
    const found = rows.flatMap((row) => {
      const program = this.#programOf(row)
      return program === undefined ? [] : { row, program }
    })
    const allowed = found.find(({ row }) => mayRunCode || !row.runsCode)
    if (allowed) return allowed
    if (found[0])
      return `${found[0].row.name} may run the project's code, so it starts only where eval is allowed`
    return `${rows[0].name} is not installed (${rows[0].howToGet})`
  }

  #programOf({ name, bundled }: ServerRow): string | undefined {
    const names =
      process.platform === 'win32' ? ['.exe', '.cmd', '.bat'].map((end) => name + end) : [name]
    const places = bundled
      ? [bundled]
      : this.#path().flatMap((folder) => names.map((one) => () => join(folder, one)))
    for (const place of places) {
      try {
        const program = place()
        accessSync(program, constants.X_OK)
        if (bundled || !this.#isInside(program)) return program
      } catch {
        // It is not there.
      }
    }
    return undefined
  }

  /** `PATH` without the workspace, which an activated environment or `npm run` puts on it. */
  #path(): string[] {
    const { env = process.env } = this.#options
    const [, path = ''] = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH') ?? []
    return path.split(delimiter).filter((folder) => isAbsolute(folder) && !this.#isInside(folder))
  }

  #isInside(path: string): boolean {
    const below = (one: string) =>
      !/^\.\.($|[\\/])/.test(relative(this.#root, one)) && !isAbsolute(relative(this.#root, one))
    try {
      return below(path) || below(realpathSync.native(path))
    } catch {
      return true
    }
  }

  async #current(row: ServerRow, program: string): Promise<Running> {
    const disk = new Snapshot(this.#root, new Listing([]))
    const installed = row.installed?.map((path) => disk.stamp(path)).join() ?? ''
    const known = this.#running.get(row)
    if (known?.server.alive && known.installed === installed) return known
    await this.#stop(row)

    const [{ Server }, feed] = await Promise.all([
      import('./server.ts'),
      this.#files.changesSince?.(),
    ])
    const canTell = feed && (await this.#files.changesSince?.(feed.mark))?.paths !== undefined
    const files = new Map(
      (await this.#files.list()).map((file) => [file, canTell ? '' : disk.proof(file)]),
    )
    if (this.#isClosed) throw new Error('it was stopped')
    const scratch = mkdtempSync(join(tmpdir(), 'forge-server-'))
    const inherited = Object.entries(this.#options.env ?? process.env).filter(
      ([name]) => name.toUpperCase() !== 'PATH',
    )
    const env = { ...Object.fromEntries(inherited), PATH: this.#path().join(delimiter) }
    const server = new Server(row, { program, root: this.#root, scratch, env })
    const running = { server, scratch, mark: feed?.mark, files, installed }
    this.#running.set(row, running)
    return running
  }

  async #catchUp(running: Running): Promise<void> {
    const { files, server } = running
    const feed = await this.#files.changesSince?.(running.mark)
    running.mark = feed?.mark
    const disk = new Snapshot(this.#root, new Listing([]))
    const suspects = feed?.paths ?? new Set([...files.keys(), ...(await this.#files.list())])
    const events = new Map<string, FileEvent>()
    for (const file of suspects) {
      const before = files.get(file)
      if (!feed?.paths && before === disk.stamp(file)) continue
      if (disk.exists(file)) {
        events.set(file, before === undefined ? 'created' : 'changed')
        files.set(file, disk.proof(file))
      } else if (files.delete(file)) events.set(file, 'deleted')
    }
    server.tell(events, (file) => this.textOnDisk(file))
  }

  async #stop(row: ServerRow): Promise<void> {
    const running = this.#running.get(row)
    if (!running) return
    this.#running.delete(row)
    clearTimeout(running.idle)
    await running.server.stop()
    await rm(running.scratch, { recursive: true, force: true, maxRetries: 3 }).catch(
      () => undefined,
    )
  }
}
