// A checkpoint records what other programs have done. It surveys the tree, compares it with what
// the ledger knows, reads what differs, and gives the changes to their author as one batch.
import { existsSync } from 'node:fs'
import { setTimeout as sleep, setImmediate as yieldToEventLoop } from 'node:timers/promises'
import type { FileSet } from '@forge/source'
import { stampsOf } from '../disk/git.ts'
import { type Changes, IN_PASSING } from '../store/batches.ts'
import { isEmpty } from '../store/compose.ts'
import { bornSince, knownFile, setKnownState } from '../store/known.ts'
import type { Scope } from '../store/scope.ts'
import { seal, unseal } from '../store/seals.ts'
import {
  type CommandRef,
  type CommandStart,
  closeCommand,
  hasBatchesToClaim,
  isCommandRunning,
  openCommand,
} from '../store/sessions.ts'
import type { Store } from '../store/store.ts'
import { type Notice, PERSON, type WhyUnstored } from '../types.ts'
import { appendClaimed, type Claim } from './authors.ts'
import { folderChangesOf, noticesOf, saveKnowledge, transitionsOf } from './changes.ts'
import { findDifferences, SLICE_MS, type Suspect } from './differences.ts'
import { type ChangeFeed, Follower } from './feed.ts'
import { noteHead, toClassify } from './git.ts'
import { type Finding, Intake } from './intake.ts'

/** A baseline lets other writers in this often. */
const BASELINE_HOLD_MS = 200

export interface CheckpointOptions {
  /** The reason of the batch, should anything have changed. */
  reason?: string | undefined
  /** The session that made the changes, where that is known. By default they are the person's. */
  actor?: string | undefined
  /** Nobody asked for it, so unless it has an author its batch is no action that `latest` means. */
  automatic?: boolean | undefined
  /** A command is about to run. */
  before?: CommandStart | undefined
  /** A command has ended, and the changes are its own; with `files`, only the changes to those. */
  after?: (CommandRef & Pick<Claim, 'files' | 'since'>) | undefined
  /** Without a feed, every file is checked by `stat`. */
  feed?: ChangeFeed | undefined
  /** Takes in no regular file but these. By default, all of the repository is covered. */
  files?: Pick<FileSet, 'list'> | undefined
  onProgress?(progress: { done: number; total: number; first: boolean }): void
  signal?: AbortSignal | undefined
}

export interface SkippedFile {
  file: string
  why: Extract<WhyUnstored, 'too large' | 'no room' | 'unreadable'>
}

export interface Checkpoint {
  /** `baseline` is the first: it stores every file. It is `paused` if the quota cannot hold them. */
  status: 'baseline' | 'recorded' | 'unchanged' | 'paused'
  batch?: number
  /** How many files were looked at. */
  examined: number
  created: number
  changed: number
  deleted: number
  /** What the batch did to things that are not stored. */
  unstored?: Notice[]
  /** Files whose present content is not recorded. */
  skipped: SkippedFile[]
  overQuota: boolean
}

/** Runs `work` as the repository's only writer. */
type Exclusive = <Result>(work: () => Result | Promise<Result>) => Promise<Result>

export class Checkpoints {
  readonly #store: Store
  readonly #scope: Scope
  readonly #quotaBytes: number
  readonly #follower = new Follower()

  constructor(store: Store, scope: Scope, quotaBytes: number) {
    this.#store = store
    this.#scope = scope
    this.#quotaBytes = quotaBytes
  }

  async take(options: CheckpointOptions, exclusive: Exclusive): Promise<Checkpoint> {
    // A folder that has been moved under a running server has not been emptied.
    if (!options.after && !existsSync(this.#store.root)) return this.#result('unchanged', 0)
    const listed =
      options.files && new Set((await options.files.list()).map((file) => this.#scope.inward(file)))
    const wants = (file: string) => listed?.has(file) ?? true
    const isFirst = this.#store.meta('baselineAt') === undefined
    const hadOne = this.#store.meta('checkpointAt') !== undefined
    if (isFirst && !(await this.#takeBaseline(options, wants, exclusive)))
      return this.#result('paused', 0)
    const result = await exclusive(() => this.#record(options, wants))
    return isFirst && !hadOne ? { ...result, status: 'baseline' } : result
  }

  /**
   * Stores, without a batch, all that is older than its own start, or than the last checkpoint of a
   * format that covered less. Edits go on meanwhile, and what it has stored outlasts an interruption.
   */
  async #takeBaseline(
    { onProgress, signal }: CheckpointOptions,
    wants: (file: string) => boolean,
    exclusive: Exclusive,
  ): Promise<boolean> {
    const store = this.#store
    const { database } = store
    await exclusive(() => {})
    const earlier = store.meta<number>('checkpointAt')
    const startedAt = earlier ?? Date.now()
    store.ignores.refresh()
    const found = await findDifferences(store, { roots: [''], hasNewMembers: true, wants, signal })
    // The clock of files lags, so a time after the start is certain, and one just before it is not.
    const old = found.suspects.filter(
      ({ known, stats }) => !known && stats.ctimeMs <= startedAt + 1,
    )
    const intake = new Intake(store, found, this.#quotaBytes)
    const adopt = (suspect: Suspect) => {
      const finding = knownFile(store, suspect.file) ? undefined : intake.read(suspect)
      if (!finding?.state || finding.stats.ctimeMs > startedAt + 1) return
      seal(store, [finding])
      setKnownState(store, finding.file, finding.state, finding.signature)
    }

    for (let done = 0; done < old.length; ) {
      if (done > 0) await sleep(2)
      if (done > 0 && earlier === undefined && this.#isOverQuota()) return false
      const until = performance.now() + BASELINE_HOLD_MS
      done = await exclusive(() => this.#inSlices(old, adopt, { start: done, until, signal }))
      onProgress?.({ done, total: old.length, first: true })
    }
    await exclusive(() =>
      database.transaction(() => {
        if (store.meta('baselineAt') !== undefined) return
        const isOld = ({ stats }: { stats?: Suspect['stats'] | undefined }) =>
          !stats ||
          (earlier === undefined ? stats.birthtimeMs <= startedAt + 1 : !bornSince(earlier, stats))
        const folders = found.folders.filter(isOld)
        const unstored = new Map([...found.unstored].filter(([, thing]) => isOld(thing)))
        saveKnowledge(store, [], { ...found, missing: [], folders, unstored })
        store.setMeta('checkpointAt', startedAt)
        store.setMeta('baselineAt', Date.now())
      }),
    )
    return true
  }

  /** The caller holds the lock. */
  async #record(options: CheckpointOptions, wants: (file: string) => boolean): Promise<Checkpoint> {
    const store = this.#store
    const { signal } = options
    const startedAt = Date.now()
    const checkpointAt = store.meta<number>('checkpointAt') ?? startedAt
    const git = store.ignores.refresh().repository()
    const marks = { excludes: stampsOf(...git.excludeFiles()), membership: git.membership() }
    const hasNewExcludes = marks.excludes !== store.meta('excludes')
    const hasNewMembers = marks.membership !== store.meta('membership')
    const { roots, onEntry, advance } = await this.#follower.roots(store, options.feed)
    const found = await findDifferences(store, {
      roots: hasNewExcludes ? [''] : roots,
      hasNewMembers,
      wants,
      onEntry,
      signal,
    })

    const intake = new Intake(store, found, this.#quotaBytes)
    const findings: Finding[] = []
    const read = (suspect: Suspect) => {
      const finding = intake.read(suspect)
      if (finding) findings.push(finding)
    }
    await this.#inSlices(found.suspects, read, { signal })
    const notices = noticesOf(store, findings, found, checkpointAt)
    const files = transitionsOf(findings, found, notices, checkpointAt)
    const fresh: Changes = { files, folders: folderChangesOf(found), notices }

    const save = () => {
      const nowTracked = seal(
        store,
        toClassify(store, findings, found.missing, { hasNewExcludes, hasNewMembers, checkpointAt }),
      )
      saveKnowledge(store, findings, found)
      for (const [key, value] of Object.entries(marks))
        store.setMeta(key as keyof typeof marks, value)
      store.setMeta('checkpointAt', startedAt)
      const claimed = appendClaimed(
        store,
        { ...fresh, head: noteHead(store) },
        this.#claimOf(options),
      )
      unseal(store, nowTracked)
      if (options.before) openCommand(store, options.before)
      return claimed
    }
    const durable =
      !isEmpty(fresh) || (options.after !== undefined && hasBatchesToClaim(store, options.after))
    const { batch, changes } = store.database.transaction(save, { durable })
    if (batch && durable) store.acknowledge(store.lastBatchId())
    advance(found.entered)
    const result = this.#result(
      batch ? 'recorded' : 'unchanged',
      found.examined,
      batch ? changes : undefined,
    )
    return { ...result, ...(batch && { batch }) }
  }

  #claimOf({ reason, actor, automatic, before, after }: CheckpointOptions): Claim {
    const header = { kind: 'external', reason: reason ?? IN_PASSING.reason } as const
    if (after) {
      const files = after.files?.map((file) => this.#scope.inward(file))
      return {
        header: { ...header, actor: after.session },
        after: closeCommand(this.#store, after),
        files,
        since: after.since,
      }
    }
    // What a running command has done so far is for that command to claim.
    const inPassing = !actor && (automatic || before !== undefined || isCommandRunning(this.#store))
    return { header: { ...header, actor: actor ?? PERSON, inPassing } }
  }

  /** Works through `suspects` in short transactions, and gives how far it has come. */
  async #inSlices(
    suspects: readonly Suspect[],
    work: (suspect: Suspect) => void,
    {
      start = 0,
      until = Number.POSITIVE_INFINITY,
      signal,
    }: { start?: number; until?: number; signal?: AbortSignal | undefined },
  ): Promise<number> {
    let done = start
    const slice = () => {
      const deadline = performance.now() + SLICE_MS
      do work(suspects[done++] as Suspect)
      while (done < suspects.length && performance.now() < deadline)
    }
    while (done < suspects.length && (done === start || performance.now() < until)) {
      if (done > start) await yieldToEventLoop()
      signal?.throwIfAborted()
      this.#store.database.transaction(slice, { durable: false })
    }
    return done
  }

  #isOverQuota(): boolean {
    return this.#store.usedBytes() >= this.#quotaBytes
  }

  #result(status: Checkpoint['status'], examined: number, changes?: Changes): Checkpoint {
    const scope = this.#scope
    const files = changes?.files.filter(({ file }) => scope.has(file)) ?? []
    const created = files.filter(({ before }) => before === null).length
    const deleted = files.filter(({ after }) => after === null).length
    const unstored = scope
      .among(changes?.notices ?? [])
      .map(({ path, why, isFolder, change }) => ({ path, why, isFolder, change }))
    const sql = "SELECT path, why FROM unstored WHERE why IN ('too large', 'no room', 'unreadable')"
    const skipped = scope
      .among(this.#store.database.all<{ path: string; why: SkippedFile['why'] }>(sql))
      .map(({ path, why }) => ({ file: path, why }))
    return {
      ...{ status, examined, created, changed: files.length - created - deleted, deleted, skipped },
      ...(unstored.length > 0 && { unstored }),
      overQuota: this.#isOverQuota(),
    }
  }
}
