// An undo takes back what was meant, all of it and nothing else, or says first what it cannot.
// A plan is worked out from the selected batches and the disk, and applying it works it out again.
import { foldName, nameKey } from '@forge/source'
import { hashOf, readFound } from '../disk/files.ts'
import { foldersAbove } from '../disk/paths.ts'
import { hasCode, LedgerError } from '../errors.ts'
import { type BatchHeader, type Changes, changesOf } from '../store/batches.ts'
import { compose } from '../store/compose.ts'
import { knownFile } from '../store/known.ts'
import { resolveRange } from '../store/ranges.ts'
import type { Scope } from '../store/scope.ts'
import { isSealed } from '../store/seals.ts'
import type { Store } from '../store/store.ts'
import { lineCodecOf } from '../text/layout.ts'
import { isLink, LINK_MODE } from '../types.ts'
import { assertUnlinked, linkAbove, obstacleTo } from '../write/guard.ts'
import type { Write } from '../write/land.ts'
import { collisionOf, nameOf } from './blame.ts'
import { conflict, type Decision, decideInTurn, replace } from './decide.ts'
import { type FolderPlan, planFolders } from './folders.ts'
import { type Goal, goalsOf, oldestOf, type RollbackSelection } from './goals.ts'
import { type HeadNote, headNoteOf } from './head.ts'
import type { RollbackItem } from './items.ts'
import { isLost, planUnstored, type UnstoredPlan, vacatedBy } from './unstored.ts'

export interface RollbackPlan {
  /** The batch taken back, the first of several, or the boundary of `throughBatch`. */
  revertedBatch: number
  /** How many batches are taken back, and the turn or session that they were selected by. */
  batches: number
  turn?: number
  session?: string
  /** Stands for what is wanted of each file, and for that file's identity and bytes. */
  planId: string
  items: RollbackItem[]
  /** The worst `left` of the items: the tree will not be just as it was. */
  partly?: 'lost' | 'minor'
  /** Changes that stay because they lie outside the workspace. */
  elsewhere?: number
  head?: HeadNote
}

export interface PlanOptions {
  /** Restores whole files despite conflicts, and deletes new files that may be an only copy. */
  force?: boolean | undefined
  /** Leaves the conflicting files as they are, and takes back the rest. */
  skipConflicts?: boolean | undefined
}

export interface Work extends Pick<BatchHeader, 'reverts'> {
  plan: RollbackPlan
  steps: Step[]
  writes: Write[]
  folders: FolderPlan
  unstored: UnstoredPlan
}

interface Step {
  goal: Goal
  seen: { hash: string; mode: number; inode: number } | null
  decision: Decision
  marks: Pick<RollbackItem, 'left' | 'collision'>
  /** The change that later work collides with. */
  blocked?: Goal
}

export function planRollback(
  store: Store,
  scope: Scope,
  selection: RollbackSelection,
  options: PlanOptions,
): Work {
  const { force = false } = options
  const { ids, ...author } = resolveRange(store, scope, selection)
  const { throughBatch, batch, part } = selection
  const isOneFile = Boolean(selection.node || part)
  const revertedBatch = throughBatch ?? batch ?? (selection.latest ? ids.at(-1) : ids[0]) ?? 0
  const all = goalsOf(store, ids, selection)
  const history = ids.map((id) => changesOf(store, id))
  const {
    folders = [],
    notices = [],
    head,
  } = compose(history.map((changes) => ({ ...changes, files: [] })))
  const isChosen = chooser(store, scope, selection)
  const goals = all.filter(({ file }) => isChosen(file))
  const own = <Thing extends { path: string }>(things: readonly Thing[]) =>
    things.filter(({ path }) => !isOneFile && isChosen(path))
  const outside = [...all.map(({ file }) => file), ...notices.map(({ path }) => path)].filter(
    (path) => !scope.has(path),
  )
  const isWhole = !isOneFile && goals.length === all.length
  const isFiltered = Boolean(isOneFile || selection.pathContains || selection.files)
  if (goals.length + own(folders).length + own(notices).length === 0 && (!head || isFiltered)) {
    throw nothingMatches(selection, revertedBatch, all.length > outside.length)
  }

  const vacated = vacatedBy(store, own(notices), new Set(goals.map(({ file }) => file)))
  const steps = stepsFor(store, goals, vacated, { version: selection.version, force })
  if (!force && !part && notices.some(isLost)) keepPossibleCopies(store, steps, history)
  const leaving = new Set(
    steps.filter((step) => step.decision.to === null).map((step) => step.goal.file),
  )
  // What is not stored comes along when its folder gets its old spelling back.
  const respelled = own(notices).flatMap(({ path, movedTo }) =>
    movedTo !== undefined && foldName(movedTo) === foldName(path) ? movedTo : [],
  )
  const outOfTheWay = new Set([...leaving, ...respelled])
  for (const step of steps) {
    const obstacle =
      step.decision.to && !step.seen
        ? obstacleTo(store.root, step.goal.file, outOfTheWay)
        : undefined
    if (obstacle) step.decision = conflict(obstacle)
    if (options.skipConflicts && step.decision.action === 'conflict') {
      step.decision = { action: 'skip', detail: step.decision.detail }
      step.marks.left = 'lost'
    }
  }
  const writes = steps.flatMap(({ goal: { file, sealed }, seen, decision: { to } }): Write[] =>
    to === undefined ? [] : [{ file, expected: seen, to, sealed }],
  )

  const unstored = planUnstored(store, scope, own(notices), writes, { force, vacated })
  writes.push(...unstored.writes)
  const arriving = [
    ...writes.filter(({ to }) => to).map(({ file }) => file),
    ...unstored.moves.map(({ to }) => to),
  ]
  for (const path of [...unstored.discards, ...unstored.moves.map((move) => move.path)])
    leaving.add(path)
  const onTheWay = new Set([...leaving, ...arriving].flatMap(foldersAbove))
  const wanted = folders.filter(({ path, beforeMode, mode }) => {
    return (
      (!isOneFile && isChosen(path)) ||
      (onTheWay.has(path) && scope.has(path) && (beforeMode === null || mode === null))
    )
  })
  const folderPlan = planFolders(store, wanted, leaving, arriving)

  // A notice says why a file's earlier content is unknown, so it speaks for the file.
  const noticed = new Set(unstored.items.map(({ file }) => file))
  const isNews = ({ goal, decision, marks }: Step) =>
    decision.action !== 'skip' || (!noticed.has(goal.file) && (ids.length === 1 || marks.left))
  const told = steps.filter(isNews)
  const items = [...told.map(itemOf), ...folderPlan.items, ...unstored.items].map((item) => ({
    ...item,
    file: scope.outward(item.file),
  }))
  const elsewhere = isFiltered ? 0 : outside.length
  const partly =
    elsewhere > 0 || items.some(({ left }) => left === 'lost')
      ? 'lost'
      : items.find(({ left }) => left)?.left
  const identity = [
    store.root,
    revertedBatch,
    steps.map(({ goal, seen }) => [wishOf(goal), seen]),
    own(notices),
    own(folders),
  ]
  const plan: RollbackPlan = {
    ...{
      revertedBatch,
      batches: ids.length,
      ...author,
      planId: hashOf(JSON.stringify(identity)).slice(0, 16),
      items,
    },
    ...(partly && { partly }),
    ...(elsewhere > 0 && { elsewhere }),
    ...(head && !isFiltered && { head: headNoteOf(head) }),
  }
  const undone = selection.version === 'after' ? [] : revertsOf(ids, history, steps, isWhole)
  const reverts = part ? undone?.map(({ batch: id }) => ({ batch: id, wholly: false })) : undone
  return { plan, steps, writes, folders: folderPlan, unstored, reverts }
}

function chooser(
  { root }: Store,
  scope: Scope,
  { pathContains = '', files }: RollbackSelection,
): (path: string) => boolean {
  const named = files && new Set(files)
  return (path) =>
    scope.has(path) &&
    nameKey(root, scope.outward(path)).includes(nameKey(root, pathContains)) &&
    (named?.has(scope.outward(path)) ?? true)
}

function nothingMatches(
  { throughBatch, pathContains }: RollbackSelection,
  batch: number,
  isFilteredOut: boolean,
): LedgerError {
  const where = `${throughBatch === undefined ? 'in' : 'after'} batch ${batch}`
  const filter =
    isFilteredOut && pathContains ? ` has ${JSON.stringify(pathContains)} in its path` : ''
  return new LedgerError('NOTHING_MATCHES', `No file changed ${where}${filter}`)
}

type StepOptions = Pick<RollbackSelection, 'version'> & { force: boolean }

/** A file is absent if its place is `vacated`, or lies behind a link that is among the goals. */
function stepsFor(
  store: Store,
  goals: readonly Goal[],
  vacated: ReadonlySet<string>,
  options: StepOptions,
): Step[] {
  const links = new Set(goals.filter((goal) => concernsLink(store, goal)).map(({ file }) => file))
  const isBehindLink = (file: string) =>
    foldersAbove(file).some((folder) => links.has(folder)) &&
    links.has(linkAbove(store.root, file) ?? '')
  return goals.map((goal) => {
    const isAbsent = vacated.has(goal.file) || isBehindLink(goal.file)
    if (!isAbsent) assertUnlinked(store, goal.file, { mayBeLink: links.has(goal.file) })
    return stepFor(store, goal, isAbsent, options)
  })
}

/** With `force`, a file whose later changes collide is restored whole, and so is a `version`. */
function stepFor(
  store: Store,
  given: Goal,
  isAbsent: boolean,
  { version, force }: StepOptions,
): Step {
  const goal = { ...given, sealed: given.sealed || isSealed(store, given.file) }
  let found: ReturnType<typeof readFound>
  try {
    found = isAbsent ? null : readFound(store.root, goal.file)
  } catch (error) {
    if (!hasCode(error, 'FILE_TOO_LARGE')) throw error
    const decision: Decision = {
      action: 'skip',
      detail: 'it has grown past 64 MiB, so what it holds now could not be kept',
    }
    return { goal, seen: null, decision, marks: { left: 'lost' } }
  }
  const seen = found && { ...found.state, inode: found.stats.ino }
  const decision = decideInTurn(store, goal, found)
  const { target } = oldestOf(goal)
  const keepsLater = decision.action === 'merge' && version !== undefined
  if (force && (decision.action === 'conflict' || keepsLater) && target !== undefined) {
    return { goal, seen, decision: replace(store, target, 'discards later changes'), marks: {} }
  }
  if (decision.action === 'conflict') {
    const collision = collisionOf(
      store,
      { ...(decision.blocked ?? goal), sealed: goal.sealed },
      found,
      decision.lines,
    )
    return {
      goal,
      seen,
      decision: conflict(`${decision.detail} (${nameOf(collision)})`),
      marks: { collision },
      blocked: decision.blocked ?? goal,
    }
  }
  const { unreachable, detail } = decision
  if (!unreachable) return { goal, seen, decision, marks: {} }
  const told = decision.to === undefined ? unreachable : `${detail}; ${unreachable}`
  return { goal, seen, decision: { ...decision, detail: told }, marks: { left: 'lost' } }
}

/** Only a link that the ledger has recorded is the rollback's to replace. */
function concernsLink(store: Store, { file, target, base, older }: Goal): boolean {
  const from = base === undefined ? knownFile(store, file)?.mode : base?.mode
  return isLink(target) || from === LINK_MODE || (older !== undefined && concernsLink(store, older))
}

/**
 * After `gzip big.log`, the new file is all there is of the old. So may be an archive that another
 * of the batches made. A file that was only renamed is not.
 */
function keepPossibleCopies(store: Store, steps: Step[], history: readonly Changes[]): void {
  const losing = history.filter(({ notices }) => notices?.some(isLost))
  const madeWithLoss = new Set(losing.flatMap(({ files }) => files.map(({ file }) => file)))
  const isBinary = (file: string) => !lineCodecOf(readFound(store.root, file)?.bytes ?? Buffer.of())
  const restored = new Set(steps.map(({ decision }) => decision.to?.hash))
  for (const step of steps) {
    if (step.decision.to !== null || restored.has(step.seen?.hash) || isLink(step.seen)) continue
    if (!madeWithLoss.has(step.goal.file) && !isBinary(step.goal.file)) continue
    step.decision = {
      action: 'skip',
      detail: 'kept, as it may be the only copy of what is gone; force deletes it',
    }
    step.marks.left = 'minor'
  }
}

function itemOf({
  goal: { file, sealed, personal = [] },
  decision: { action, detail, to },
  marks,
}: Step): RollbackItem {
  const isPersonal = personal.length > 0 && to !== undefined
  const note = isPersonal
    ? `; takes out the person's own work of ${personal
        .slice(0, 5)
        .map((id) => `b${id}`)
        .join(', ')}`
    : ''
  // A link's target is its content.
  const told = sealed ? detail.replace(/^symbolic link to .*/s, 'symbolic link') : detail
  return {
    file,
    action,
    detail: told + note,
    ...marks,
    ...(isPersonal && { personal }),
    ...(sealed && { sealed }),
  }
}

function wishOf({ file, target, base, older }: Goal): unknown {
  return [file, target && { hash: target.hash, mode: target.mode }, base, older && wishOf(older)]
}

/** A batch is wholly taken back if none of its files is left out or skipped for a conflict. */
function revertsOf(
  ids: readonly number[],
  history: readonly Changes[],
  steps: readonly Step[],
  isWhole: boolean,
): BatchHeader['reverts'] {
  const settled = new Set(
    steps.filter(({ marks }) => !marks.collision).map(({ goal }) => goal.file),
  )
  if (isWhole && settled.size === steps.length) return ids.map((batch) => ({ batch, wholly: true }))
  return ids.flatMap((batch, index) => {
    const files = (history[index]?.files ?? []).map(({ file }) => settled.has(file))
    return files.includes(true) ? [{ batch, wholly: !files.includes(false) }] : []
  })
}
