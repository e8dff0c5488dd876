// Review: what a range of batches comes to, file by file. Where others have changed a file between
// a session's batches, their part is left out of its diff.
import { hashOf } from '../disk/files.ts'
import { hasCode, LedgerError } from '../errors.ts'
import { decideInTurn } from '../rollback/decide.ts'
import {
  type Goal,
  goalsOf,
  oldestOf,
  type RollbackSelection,
  type Version,
} from '../rollback/goals.ts'
import { changesOf } from '../store/batches.ts'
import { compose } from '../store/compose.ts'
import { type Range, type Resolved, resolveRange } from '../store/ranges.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import { textOf } from '../text/layout.ts'
import { type DiffSide, diffFile, type FileDiff, SEALED_DIFF } from '../text/patch.ts'
import { isLink, type Notice, sameState } from '../types.ts'
import { type Hunk, hunksOf, withoutHunk } from './hunks.ts'
import { removersOf, writersOf } from './origins.ts'
import { findRenames } from './renames.ts'

export interface ReviewedFile {
  file: string
  status: 'added' | 'deleted' | 'modified' | 'renamed'
  /** Its earlier name. */
  from?: string
  /** The batches of the range that changed it, oldest first. */
  batches: number[]
  /** Stands for its names and both contents: the diff is the same for as long as this is. */
  version: string
  /** Permission bits; `null` for absent, and `LINK_MODE` for a symbolic link. */
  modes: Record<'before' | 'after', number | null>
  sealed?: true
  /** Its earlier content was never recorded, so the diff shows all of it as new. */
  unknownBefore?: true
  /** Others changed the same lines in between, so the diff holds their changes too. */
  mixed?: true
  /** Both contents. Throws for a snapshot that is damaged, and gives nothing for a sealed file. */
  sides(): { before: DiffSide; after: DiffSide } | undefined
  diff(): FileDiff
  hunks(): Hunk[]
  /** The batch that last changed each line of `after`, or that removed each of `before`. */
  origins(side: 'before' | 'after', lines: readonly number[]): (number | undefined)[]
  /** What a rollback needs to take back one hunk alone. */
  selectHunk(id: string): RollbackSelection
}

export interface Review extends Omit<Resolved, 'ids'> {
  /** Oldest first. */
  batches: number[]
  /** By path. A file that ends as it began is not among them. */
  files: ReviewedFile[]
  unstored: Notice[]
}

type Side = Version | null

interface Net {
  file: string
  before: Side
  after: Side
  marks: Pick<ReviewedFile, 'sealed' | 'unknownBefore' | 'mixed'>
}

export function review(store: Store, scope: Scope, range: Range): Review {
  const { ids, ...author } = resolveRange(store, scope, range)
  const steps = ids.map((id) => changesOf(store, id))
  const touching = new Map<string, number[]>()
  for (const [index, { files }] of steps.entries()) {
    const id = ids[index] ?? 0
    for (const { file } of files) touching.get(file)?.push(id) ?? touching.set(file, [id])
  }
  const nets = goalsOf(store, ids, {})
    .filter(({ file }) => scope.has(file))
    .map((goal) => netOf(store, goal))
    .filter(({ before, after }) => !sameState(before, after))

  const read = (side: NonNullable<Side>) => side.bytes ?? store.snapshots.tryRead(side.hash)
  const versions = (side: 'before' | 'after', absent: 'before' | 'after') =>
    nets.flatMap((net) => {
      const { file, marks, [side]: state } = net
      if (!state || net[absent] || marks.unknownBefore || store.snapshots.size(state.hash) === 0)
        return []
      const text = () =>
        marks.sealed || isLink(state) ? undefined : textOf(read(state) ?? Buffer.of(0))
      return [{ file, hash: state.hash, text }]
    })
  const renames = findRenames(versions('before', 'after'), versions('after', 'before'))
  const byFile = new Map(nets.map((net) => [net.file, net]))
  const oldNames = new Set(renames.values())

  const files = nets
    .filter(({ file }) => !oldNames.has(file))
    .sort((a, b) => (a.file < b.file ? -1 : 1))
    .map((net) => {
      const old = byFile.get(renames.get(net.file) ?? '')
      const batches = [
        ...new Set([old?.file ?? '', net.file].flatMap((file) => touching.get(file) ?? [])),
      ]
      return reviewed(
        store,
        scope,
        net,
        old,
        batches.sort((a, b) => a - b),
      )
    })
  const { notices = [] } = compose(steps.map((step) => ({ ...step, files: [] })))
  const unstored = scope
    .among(notices)
    .map(({ path, why, isFolder, change }) => ({ path, why, isFolder, change }))
  return { ...author, batches: ids, files, unstored }
}

/** The file as the range's last batch left it, and that same text with the range's changes taken out. */
function netOf(store: Store, goal: Goal): Net {
  const { file, base: after = null } = goal
  const { target } = oldestOf(goal)
  const marks: Net['marks'] = {
    ...(goal.sealed && { sealed: true }),
    ...(target === undefined && { unknownBefore: true }),
  }
  const plain = { file, before: target ?? null, after, marks }
  if (!goal.older || target === undefined) return plain
  try {
    const { action, to } = decideInTurn(
      store,
      goal,
      after && { state: after, bytes: store.snapshots.read(after.hash) },
    )
    if (action !== 'conflict') return { ...plain, before: to === undefined ? after : to }
  } catch (error) {
    if (!hasCode(error, 'SNAPSHOT_UNREADABLE')) throw error
  }
  return { ...plain, marks: { ...marks, mixed: true } }
}

function reviewed(
  store: Store,
  scope: Scope,
  net: Net,
  old: Net | undefined,
  batches: number[],
): ReviewedFile {
  const { before } = old ?? net
  const { after } = net
  const marks = { ...old?.marks, ...net.marks }
  const [file, from] = [scope.outward(net.file), old && scope.outward(old.file)]
  const read = (side: Side): DiffSide =>
    side && { bytes: side.bytes ?? store.snapshots.read(side.hash), mode: side.mode }
  const sides = () => (marks.sealed ? undefined : { before: read(before), after: read(after) })
  const existed = before !== null || marks.unknownBefore
  const textOn = (side: Side) =>
    marks.sealed ? undefined : textOf(read(side)?.bytes ?? Buffer.of())
  const last = batches.at(-1) ?? 0
  // A short secret can be guessed from its hash.
  const contents = marks.sealed ? batches : [before?.hash, before?.mode, after?.hash, after?.mode]

  function diff(): FileDiff {
    const both = sides()
    return both ? diffFile(file, both.before, both.after, from) : SEALED_DIFF
  }

  function origins(side: 'before' | 'after', lines: readonly number[]) {
    const text = textOn(side === 'after' ? after : before) ?? ''
    if (side === 'after') return writersOf(store, scope, { file: net.file, text, last }, lines)
    const names = old ? [old.file, net.file] : [net.file]
    return removersOf(store, { names, text, batches }, lines)
  }

  function selectHunk(id: string): RollbackSelection {
    const hunk = hunksOf(diff().hunks).find((one) => one.id === id)
    if (!hunk) throw new LedgerError('NOTHING_MATCHES', `${file} has no hunk ${id} any more`)
    if (!before || !after || isLink(before) || isLink(after))
      throw new LedgerError('INVALID_ARGUMENT', `${file} can only be taken back whole`)
    const bytes = Buffer.from(withoutHunk(hunk, textOn(before) ?? '', textOn(after) ?? ''))
    const target = { hash: hashOf(bytes), mode: after.mode, bytes }
    const authors = new Set([...origins('before', hunk.removed), ...origins('after', hunk.added)])
    const own = batches.filter((batch) => authors.has(batch))
    const part = {
      file: net.file,
      target,
      base: after,
      node: `b${last}`,
      batch: last,
      sealed: false,
    }
    return { batches: own.length > 0 ? own : batches, part }
  }

  return {
    file,
    version: hashOf(JSON.stringify([file, from, marks, contents])).slice(0, 16),
    modes: { before: before?.mode ?? null, after: after?.mode ?? null },
    status: old ? 'renamed' : !after ? 'deleted' : existed ? 'modified' : 'added',
    ...(from && { from }),
    ...{ batches, ...marks, sides, diff, origins, selectHunk },
    hunks: () => hunksOf(diff().hunks),
  }
}
