// Writing. A commit is checked here, and `land` takes it to the disk under a journal, from which
// any process can end it after a crash.
import { accessSync, constants } from 'node:fs'
import { join } from 'node:path'
import { whyUnusable } from '@forge/source'
import { assertWithinLimit, hashOf, modeOf, statOf } from '../disk/files.ts'
import { misspelling } from '../disk/paths.ts'
import { LedgerError } from '../errors.ts'
import { appendBatch, requireBatch } from '../store/batches.ts'
import { setKnownState } from '../store/known.ts'
import type { Scope } from '../store/scope.ts'
import { sealByNewRules } from '../store/seals.ts'
import type { Store } from '../store/store.ts'
import { asBuffer } from '../text/layout.ts'
import type { Authorship, Committed, FileChange } from '../types.ts'
import { catchUp, sightingOf, storeSides } from './drift.ts'
import { foldersEmptiedBy } from './folders.ts'
import { obstacleTo } from './guard.ts'
import { withHardLinks } from './hard-links.ts'
import { land, type Write } from './land.ts'
import { assertOneSpelling, filesReachedBy } from './spelling.ts'

export interface CommitRequest extends Authorship {
  changes: readonly FileChange[]
  /** Also removes the folders that the changes leave empty. */
  removesEmptied?: boolean
  /** Runs under the write lock before anything is written. It refuses the commit by throwing. */
  precondition?: () => void | Promise<void>
  signal?: AbortSignal
}

const MAX_REASON_LENGTH = 100_000
const USUAL_MODE = 0o644

export function assertReason(reason: string): void {
  if (reason.trim() === '') {
    throw new LedgerError('INVALID_ARGUMENT', 'A write needs a reason that is not blank')
  }
  if (reason.length > MAX_REASON_LENGTH) {
    throw new LedgerError('INVALID_ARGUMENT', `A reason is at most ${MAX_REASON_LENGTH} characters`)
  }
}

/** Writes the changes as one `edit` batch. The caller holds the lock. */
export async function commit(
  store: Store,
  scope: Scope,
  request: CommitRequest,
): Promise<Committed> {
  const changes = effectiveChanges(store, scope, request.changes)
  if (changes.length === 0) return {}
  const leaving = new Set(changes.filter(({ after }) => !after).map(({ file }) => file))
  for (const change of changes) assertWritable(store, change, leaving)
  assertOneSpelling(store, changes)

  const writes = changes.map(
    ({ file, before, after, mode }): Write => ({
      file,
      expected: before && { hash: hashOf(before), bytes: before },
      to: after && { hash: hashOf(after), bytes: after, mode },
    }),
  )
  const { reason, actor, attribution } = request
  return land(
    store,
    { kind: 'edit', reason, actor, attribution },
    withHardLinks(store, scope, writes),
    request.removesEmptied ? { folders: foldersEmptiedBy(store, scope.folder, changes) } : {},
  )
}

/** Records changes that another program has made already. The caller holds the lock. */
export function record(store: Store, scope: Scope, request: CommitRequest): Committed {
  const changes = effectiveChanges(store, scope, request.changes)
  if (changes.length === 0) return {}
  const committed = store.database.transaction(() => {
    const steps = changes.map((change) => storeBothSides(store, change))
    // A checkpoint that came between the write and this call has recorded the change as external.
    // Its `before` is then no drift, and the batch below adds who made the change and why.
    for (const { sighting, after } of steps) {
      if (sighting.known?.hash === after?.hash) sighting.known = undefined
    }
    const externalBatch = catchUp(store, steps)
    const { reason, actor, attribution } = request
    const id = appendBatch(store, { kind: 'edit', reason, actor, attribution }, { files: steps })
    for (const { file, after } of steps) setKnownState(store, file, after)
    sealByNewRules(store, steps)
    return { batch: requireBatch(store, id), ...(externalBatch && { externalBatch }) }
  })
  store.acknowledge(committed.batch.id)
  return committed
}

function storeBothSides(store: Store, change: FileChange) {
  const { file } = change
  const stats = statOf(join(store.root, file))
  const mode = change.mode ?? (stats ? modeOf(stats) : USUAL_MODE)
  const before = change.before && { hash: hashOf(change.before), mode }
  const after = change.after && { hash: hashOf(change.after), mode }
  const sighting = sightingOf(store, file, before && { state: before })
  storeSides(store, sighting, change.before, after && { ...after, bytes: change.after })
  return { file, before, after, sighting }
}

/** The changes that change something, each under the path of the file that it really reaches. */
function effectiveChanges(
  store: Store,
  scope: Scope,
  changes: readonly FileChange[],
): FileChange[] {
  const byFile = new Map<string, FileChange>()
  for (const { change, file } of filesReachedBy(store, scope, changes)) {
    if (byFile.has(file)) {
      throw new LedgerError('INVALID_ARGUMENT', `${file} appears twice in one batch`)
    }
    if (
      change.after === null &&
      statOf(join(store.root, scope.folder, change.file))?.isSymbolicLink()
    ) {
      const message = `${change.file} is a symbolic link, and only regular files are deleted`
      throw new LedgerError('SYMBOLIC_LINK', message, { paths: [change.file] })
    }
    assertWithinLimit(file, Math.max(change.before?.length ?? 0, change.after?.length ?? 0))
    byFile.set(file, { ...change, file })
  }
  return [...byFile.values()].filter((change) => !changesNothing(store, change))
}

function changesNothing(store: Store, { file, before, after, mode }: FileChange): boolean {
  if (before === null || after === null) return before === after
  if (!asBuffer(before).equals(after)) return false
  const stats = statOf(join(store.root, file))
  return mode === undefined || (stats !== undefined && modeOf(stats) === mode)
}

function assertWritable(store: Store, change: FileChange, leaving: ReadonlySet<string>): void {
  const { file, after } = change
  const path = join(store.root, file)
  const stats = misspelling(store.root, file) ? undefined : statOf(path)
  const unusable = !stats && after && whyUnusable(file)
  if (unusable) {
    throw new LedgerError('INVALID_ARGUMENT', `${file} cannot be made: ${unusable}`, {
      paths: [file],
    })
  }
  const obstacle = stats?.isDirectory()
    ? `${file} is a folder`
    : !stats?.isFile() && obstacleTo(store.root, file, leaving)
  if (obstacle) {
    throw new LedgerError('NOT_A_FILE', `${obstacle}; nothing was written`, { paths: [file] })
  }
  try {
    // Replacing a file by rename would get round its being read-only.
    if (stats && after) accessSync(path, constants.W_OK)
  } catch (cause) {
    const message = `${file} is read-only; nothing was changed`
    throw new LedgerError('WRITE_FAILED', message, { paths: [file], cause })
  }
}
