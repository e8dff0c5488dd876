import { resolve } from 'node:path'
import type { AddonOptions } from '@forge/native'
import { type Absorbed, absorbedBy, absorbSubfolders } from './absorb.ts'
import { type Checkpoint, type CheckpointOptions, Checkpoints } from './checkpoint/checkpoints.ts'
import { hashOf } from './disk/files.ts'
import { pathBelow, realPathOf } from './disk/paths.ts'
import { LedgerError } from './errors.ts'
import { History, type HistoryFilter, type HistoryPage } from './history.ts'
import {
  checkIntegrity,
  type Integrity,
  type LedgerStats,
  type Pruned,
  type PruneOptions,
  prune,
  purge,
  statsOf,
} from './maintenance.ts'
import { Receipts } from './receipts.ts'
import { type SessionSummary, sessionsOf, type TurnSummary, turnsOf } from './review/activity.ts'
import { type Review, review } from './review/review.ts'
import { type SearchOptions, type SearchPage, search } from './review/search.ts'
import { applyRollback, type RollbackOptions, type RollbackResult } from './rollback/apply.ts'
import type { RollbackSelection } from './rollback/goals.ts'
import { type PlanOptions, planRollback, type RollbackPlan } from './rollback/plan.ts'
import { previewOf, type RollbackPreview } from './rollback/preview.ts'
import { requireBatch, requireNode, sideOf } from './store/batches.ts'
import { repositoryOf } from './store/location.ts'
import { type Range, resolveRange } from './store/ranges.ts'
import { Scope, SEALED } from './store/scope.ts'
import { isSealed, isSecret } from './store/seals.ts'
import {
  beginTurn,
  readTurn,
  sessionCallingForge,
  type TurnStart,
  turnOf,
} from './store/sessions.ts'
import { Store } from './store/store.ts'
import { diffFile, type FileDiff, SEALED_DIFF } from './text/patch.ts'
import type { Batch, BatchNode, Committed, Turn } from './types.ts'
import { Verifications } from './verifications.ts'
import { assertReason, type CommitRequest, commit, record } from './write/commit.ts'
import { describePending, type PendingRecovery, readJournal, recover } from './write/journal.ts'

const LONG_PATCH = 100_000

export interface LedgerOptions {
  /** The workspace: a repository's top level, or a folder in one, whose history it then shares. */
  root: string
  /** Where ledgers are kept, outside the workspace. */
  dataDir: string
  /** The size past which checkpoints leave out large files. Default 2 GiB. */
  quotaBytes?: number
  /** `false` leaves an interrupted commit to another process, since ending it writes in the workspace. */
  recovers?: boolean
  /** The optional addon, which writes large batches faster. */
  native?: AddonOptions | undefined
}

/**
 * The history of a repository as one workspace in it sees it, and the way to write there. Paths are
 * relative to the workspace, and nothing outside it is shown or changed. Any number of processes may share one.
 * Nothing is created before the first write.
 */
export class Ledger {
  /** The workspace's real path. */
  readonly root: string
  readonly quotaBytes: number
  readonly receipts: Receipts
  readonly verifications: Verifications
  readonly #store: Store
  readonly #scope: Scope
  readonly #history: History
  readonly #checkpoints: Checkpoints
  /** A long patch is read in many pages, each of which asks for it again. */
  #lastLongDiff: { key: string; diff: WeakRef<FileDiff> } | undefined

  constructor({ root, dataDir, quotaBytes = 2 * 2 ** 30, recovers = true, native }: LedgerOptions) {
    if (/^24\.[0-5]\./.test(process.versions.node)) {
      // They ignore Zstandard dictionaries, so sound snapshots would seem damaged.
      throw new Error(`Node ${process.versions.node} cannot read a ledger. Use 22.19+ or 24.6+.`)
    }
    this.quotaBytes = quotaBytes
    this.root = realPathOf(resolve(root))
    this.#store = new Store(repositoryOf(this.root, dataDir), realPathOf(resolve(dataDir)))
    this.#store.recovers = recovers
    this.#store.native = native
    this.#scope = new Scope(pathBelow(this.#store.root, this.root) ?? '')
    this.#history = new History(this.#store, this.#scope)
    this.#checkpoints = new Checkpoints(this.#store, this.#scope, quotaBytes)
    this.receipts = new Receipts(this.#store)
    this.verifications = new Verifications(this.#store, this.#scope)
    absorbSubfolders(this.#store, this.#scope)
  }

  /** The folder that the history belongs to: the workspace, or one above it. */
  get repository(): string {
    return this.#store.root
  }

  /** The repository's private folder. Other stores that belong to it may live there. */
  get directory(): string {
    return this.#store.directory
  }

  get exists(): boolean {
    return this.#store.exists
  }

  /** Whether a first checkpoint has been completed, so that later ones are quick. */
  get hasBaseline(): boolean {
    return this.#store.meta('checkpointAt') !== undefined
  }

  /** Makes `directory`, which also puts the workspace in `listWorkspaces`. */
  establish(): void {
    this.#store.establish()
  }

  /** The subfolders' old ledgers whose batches are now part of this one. */
  absorbed(): Absorbed[] {
    return absorbedBy(this.#store)
  }

  /** Starts a turn, to which the session's later batches belong, and gives its id. */
  beginTurn(start: TurnStart): number {
    this.#store.establish()
    return beginTurn(this.#store, start)
  }

  /** The turn that the session is in, if its host tells. */
  presentTurn(session: string): Turn | undefined {
    const id = this.#store.exists ? turnOf(this.#store, session) : undefined
    return id === undefined ? undefined : readTurn(this.#store, id)
  }

  /** The one session whose shell is running a command that `callsForge`, if there is just one. */
  sessionCallingForge(): string | undefined {
    return sessionCallingForge(this.#store)
  }

  /** Writes all the files and records them, durably, or does neither. */
  async commit(request: CommitRequest): Promise<Committed> {
    assertReason(request.reason)
    return this.#write(async () => {
      await request.precondition?.()
      request.signal?.throwIfAborted()
      return this.#seen(await commit(this.#store, this.#scope, request))
    }, request.signal)
  }

  /** Records, as an `edit` batch, changes that are on disk already. It writes no file. */
  async record(request: Omit<CommitRequest, 'precondition'>): Promise<Committed> {
    assertReason(request.reason)
    return this.#write(() => this.#seen(record(this.#store, this.#scope, request)), request.signal)
  }

  /** Records whatever has changed in the repository since the ledger last saw it. */
  async checkpoint(options: CheckpointOptions = {}): Promise<Checkpoint> {
    if (options.reason !== undefined) assertReason(options.reason)
    return this.#checkpoints.take(options, (work) => this.#write(work, options.signal))
  }

  /** What a rollback would do. It writes nothing. */
  planRollback(selection: RollbackSelection, options: PlanOptions = {}): RollbackPlan {
    return planRollback(this.#store, this.#scope, selection, options).plan
  }

  /** The plan, with the diff of each file. */
  previewRollback(selection: RollbackSelection, options: PlanOptions = {}): RollbackPreview {
    const work = planRollback(this.#store, this.#scope, selection, options)
    return previewOf(this.#store, this.#scope, work)
  }

  /** Takes changes back as one new batch, keeping later work. */
  async rollback(selection: RollbackSelection, options: RollbackOptions): Promise<RollbackResult> {
    assertReason(options.reason)
    const apply = async () =>
      this.#seen(await applyRollback(this.#store, this.#scope, selection, options))
    return this.#write(apply, options.signal)
  }

  /** The net change of a batch, a turn, a session, or everything after a batch. */
  review(range: Range): Review {
    return review(this.#store, this.#scope, range)
  }

  /** The batches that a range means now, oldest first. */
  batchesIn(range: Range): number[] {
    return resolveRange(this.#store, this.#scope, range).ids
  }

  sessions(): SessionSummary[] {
    return sessionsOf(this.#store, this.#scope)
  }

  turns(session: string): TurnSummary[] {
    return turnsOf(this.#store, this.#scope, session)
  }

  /** The batches that have every word of `query`, among those that pass `filter`. */
  search(
    query: string,
    options: SearchOptions & { filter?: HistoryFilter } = {},
  ): Promise<SearchPage> {
    return search(this.#store, this.#scope, this.#history.ids(options.filter ?? {}), query, options)
  }

  /** Whether the file at an absolute `path` is sealed, or would be for holding `bytes`. */
  seals(path: string, bytes?: Uint8Array): boolean {
    const file = pathBelow(this.#store.root, path)
    if (file !== undefined && isSealed(this.#store, file)) return true
    return bytes !== undefined && isSecret(this.#store, hashOf(bytes))
  }

  /** Batches, newest first. `below` is the `next` of the page before. */
  history(filter: HistoryFilter = {}, page: { limit?: number; below?: number } = {}): HistoryPage {
    return this.#history.page(filter, page.limit ?? 20, page.below)
  }

  /** The ids of all matching batches, oldest first. */
  batchIds(filter: Omit<HistoryFilter, 'content'>): number[] {
    return [...this.#history.ids(filter)]
  }

  /** `generation` changes whenever history changes in any way other than by growing. */
  head(): { lastBatch: number; generation: string } {
    return { lastBatch: this.#store.lastBatchId(), generation: this.#store.generation() }
  }

  batch(id: number): Batch {
    const batch = this.#scope.view(requireBatch(this.#store, id))
    if (this.#scope.folder === '' || batch.nodes.length > 0 || batch.folders || batch.unstored)
      return batch
    throw new LedgerError('UNKNOWN_BATCH', `Batch ${id} changed nothing in this folder`)
  }

  node(id: string): { batch: Batch; node: BatchNode } {
    return requireNode(id, (batch) => this.batch(batch))
  }

  /** A snapshot's content, checked against its hash. */
  snapshot(hash: string): Buffer {
    if (hash === SEALED)
      throw new LedgerError('SEALED', 'Git ignores that file, so its content is sealed')
    return this.#store.snapshots.read(hash)
  }

  snapshotSize(hash: string): number | undefined {
    return this.#store.snapshots.size(hash)
  }

  /** A node's change, from its snapshots alone. */
  diff(node: BatchNode): FileDiff {
    if (node.sealed) return SEALED_DIFF
    const side = (name: 'before' | 'after') => {
      const state = sideOf(node, name)
      return state ? { bytes: this.snapshot(state.hash), mode: state.mode } : null
    }
    const key = JSON.stringify(node)
    const recent = this.#lastLongDiff?.key === key ? this.#lastLongDiff.diff.deref() : undefined
    const diff = recent ?? diffFile(node.file, side('before'), side('after'))
    if (diff.patch.length > LONG_PATCH) this.#lastLongDiff = { key, diff: new WeakRef(diff) }
    return diff
  }

  /** The commit that a crash interrupted, if any. One that is still running does not count. */
  pendingRecovery(): PendingRecovery | undefined {
    const store = this.#store
    return readJournal(store) && store.whenIdle(() => describePending(store))
  }

  /**
   * Ends an interrupted commit now, as the next write would. With `keepChanged` it goes on around
   * the files that match neither side, and leaves those as they are.
   */
  async recover(options: { keepChanged?: boolean } = {}): Promise<void> {
    if (this.exists) await this.#store.exclusive(() => recover(this.#store, options))
  }

  stats(): LedgerStats {
    return statsOf(this.#store)
  }

  /** Checks the store. It decompresses at most about `maxBytes` of snapshots, by default all. */
  checkIntegrity({ maxBytes = Number.POSITIVE_INFINITY } = {}): Integrity {
    return checkIntegrity(this.#store, maxBytes)
  }

  /** Frees the snapshots that nothing refers to and, if asked, old history. */
  async prune(options: PruneOptions = {}): Promise<Pruned> {
    if (options.before && Number.isNaN(options.before.getTime())) {
      throw new LedgerError('INVALID_ARGUMENT', 'before is not a valid date')
    }
    if (!this.exists) return { batches: 0, snapshots: 0, bytes: 0 }
    return this.#store.exclusive(() => prune(this.#store, options))
  }

  /** Erases all history, snapshots, receipts and verification records. No workspace file changes. */
  async purge(): Promise<void> {
    if (this.exists) await this.#store.exclusive(() => purge(this.#store))
  }

  close(): void {
    this.#store.close()
  }

  #seen<Result extends Committed>(result: Result): Result {
    return result.batch ? { ...result, batch: this.#scope.view(result.batch) } : result
  }

  #write<Result>(work: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#store.exclusive(() => {
      this.#store.assertSound()
      recover(this.#store)
      return work()
    }, signal)
  }
}
