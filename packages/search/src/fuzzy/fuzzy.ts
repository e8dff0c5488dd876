import { dirname, isAbsolute } from 'node:path'
import type { NativeChanges } from '@forge/native'
import pLimit from 'p-limit'
import type { Engine, EngineCoverage, EngineScope } from '../engine.ts'
import { listAll } from '../merge.ts'
import { Helper } from './helper.ts'
import type { Among } from './messages.ts'

/** What one helper has been told, as sequence numbers of the change feed. */
interface Session {
  helper: Helper
  scannedAt?: number | undefined
  listed?: { at: number | undefined; coverage: EngineCoverage } | undefined
}

const NOT_RUN: EngineCoverage = { source: 'disk', stopped: true, unreadable: [] }

/**
 * Fuzzy names, by fff. It blocks its thread and can die of SIGBUS, so it runs in a child
 * process. Its watcher lags behind writes, so that is off: the change feed says when to rescan.
 */
export class Fuzzy {
  readonly #root: string
  readonly #engine: Engine
  readonly #dataDir: string | undefined
  #session: Session | undefined
  readonly #turns = pLimit(1)

  constructor(root: string, engine: Engine, dataDir: string | undefined) {
    this.#root = root
    this.#engine = engine
    this.#dataDir = dataDir
  }

  async find(query: string, scopes: EngineScope[], limit: number, stop: AbortSignal) {
    const found = await this.#inTurn(stop, async (session) => {
      const ask = (among: Among) => session.helper.ask('find', { ...among, query, limit })
      // The file list has seldom changed, so the helper is asked while the feed is.
      const { listed, scannedAt } = session
      const early = listed?.at !== undefined && isWhole(scopes) ? ask({ folder: '' }) : undefined
      early?.catch(() => undefined)
      const { among, coverage } = await this.#catchUp(session, scopes, stop)
      const isSame = session.listed === listed && session.scannedAt === scannedAt
      return { ...coverage, ...(await (early && isSame ? early : ask(among))) }
    })
    return found ?? { ...NOT_RUN, matches: [], total: 0 }
  }

  async close(): Promise<void> {
    await this.#session?.helper.kill()
  }

  /** One query at a time, so that stopping one cannot fail another. `undefined` if it was stopped. */
  #inTurn<Result>(stop: AbortSignal, work: (session: Session) => Promise<Result>) {
    return this.#turns(() => this.#attempt(stop, work, 1))
  }

  async #attempt<Result>(
    stop: AbortSignal,
    work: (session: Session) => Promise<Result>,
    retries: number,
  ): Promise<Result | undefined> {
    if (stop.aborted) return undefined
    if (!this.#session?.helper.alive) {
      // fff maps its frecency files, and dies of that on a full disk.
      const dataDir = retries > 0 ? this.#dataDir : undefined
      this.#session = { helper: new Helper(this.#root, dataDir) }
    }
    const session = this.#session
    const { helper } = session
    const kill = () => helper.kill()
    stop.addEventListener('abort', kill)
    try {
      return await work(session)
    } catch (error) {
      // The list may not have reached the helper.
      session.listed = undefined
      if (helper.alive || (retries === 0 && !stop.aborted)) throw error
      return await this.#attempt(stop, work, retries - 1)
    } finally {
      stop.removeEventListener('abort', kill)
    }
  }

  /** Has fff rescan if files have come or gone, and meanwhile lists the files in scope. */
  async #catchUp(session: Session, scopes: EngineScope[], stop: AbortSignal) {
    const changes = await this.#engine.changesSince(undefined)
    const folder = folderOf(scopes)
    const rescan = async () => {
      if (isAbsolute(folder) || isCurrent(session.scannedAt, changes?.listSequence)) return
      await session.helper.ask('rescan', {})
      session.scannedAt = changes?.sequence
    }
    const [{ coverage, ...files }] = await Promise.all([
      this.#filesOf(session, scopes, changes, stop),
      rescan(),
    ])
    return { coverage, among: { ...files, folder } satisfies Among }
  }

  /** The helper remembers the whole file set, so that is sent only when it has changed. */
  async #filesOf(
    session: Session,
    scopes: EngineScope[],
    changes: NativeChanges | undefined,
    stop: AbortSignal,
  ) {
    const { listed } = session
    if (isWhole(scopes) && listed && isCurrent(listed.at, changes?.listSequence))
      return { coverage: listed.coverage }

    const { paths, ...coverage } = await listAll(this.#root, this.#engine, scopes, false, stop)
    if (!isWhole(scopes)) return { coverage, scoped: paths }
    session.listed = { at: changes?.sequence, coverage }
    return { coverage, files: paths }
  }
}

function isWhole(scopes: EngineScope[]): boolean {
  return scopes.every(({ path, filters, files }) => path === '' && filters.length === 0 && !files)
}

function folderOf([scope, ...others]: EngineScope[]): string {
  if (scope === undefined || others.length > 0) return ''
  return scope.isFile ? dirname(scope.path).replace(/^\.$/, '') : scope.path
}

function isCurrent(toldAt: number | undefined, lastChange: number | undefined): boolean {
  return toldAt !== undefined && lastChange !== undefined && toldAt >= lastChange
}
