import type {
  Batch,
  Ledger,
  RollbackItem,
  RollbackPlan,
  RollbackResult,
  RollbackSelection,
} from '@forge/ledger'
import {
  asLines,
  type Budget,
  counted,
  countFitting,
  pathList,
  present,
  textBytes,
} from '@forge/output-budget'
import { ledgerOf } from '@forge/workspace'
import { applyRollback } from '@forge/workspace/history'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { authorRange, subjectOf, withSlashes } from './range.ts'
import type { RollbackArguments } from './tools.ts'
import { collidingLines, leftOver } from './wording.ts'

const MAX_NAMED = 4

export interface RollbackValue extends Omit<RollbackPlan, 'planId'> {
  status: 'plan' | 'applied' | 'conflict'
  /** What is taken back, in words: `b12`, `turn 3`. */
  subject: string
  dryRun: boolean
  planId?: string
  newBatch?: number
  /** Recorded what had changed outside Forge, before the rollback. */
  externalBatch?: number
  /** Present when `items` holds only some of them, conflicts first. */
  totalItems?: number
  note?: string
  /** What the undo has broken, as when later code needs what it took out. */
  broken?: string
}

export async function rollback(
  args: RollbackArguments,
  context: ToolContext,
): Promise<ToolResult<RollbackValue>> {
  const { dryRun, force, skipConflicts, planId, reason } = args
  const selection = selectionOf(args, context)
  const ledger = await ledgerOf(context.workspace)
  let outcome: RollbackPlan | RollbackResult
  if (dryRun) outcome = ledger.planRollback(selection, { force, skipConflicts })
  else if (reason)
    outcome = await applyRollback(context, selection, { reason, planId, force, skipConflicts })
  else
    throw badArguments(
      'Applying a rollback needs a reason. Send reason, or leave dryRun out to plan.',
    )

  const broken = 'batch' in outcome && outcome.batch && (await brokenBy(context, outcome.batch))
  const described = describeOutcome(outcome, selection, dryRun, ledger)
  const budget = { ...context.budget, page: context.budget.page - textBytes(broken || '') }
  const whole = { ...described, ...(broken && { broken }) }
  const value = withinBudget(whole, budget)
  const explained = whole.items.filter((item) => !isPlain(whole, item))
  const isBrief = countFitting(explained, budget) === explained.length
  const negative =
    value.status === 'conflict' || (value.status === 'applied' && value.partly === 'lost')
  return { value, text: render(isBrief ? whole : value), negative }
}

async function brokenBy(context: ToolContext, batch: Batch): Promise<string> {
  const { brokenByBatch } = await import('@forge/workspace/checks')
  const { brokenLines } = await import('../verify/verify.ts')
  const { findings, rest } = await brokenByBatch(context, batch)
  // Most undos only step back, so a check that goes on is mentioned if it finds something.
  return brokenLines({ findings, ...(rest === 'unchecked' && { rest }) }, context).join('\n')
}

function selectionOf(args: RollbackArguments, { host }: ToolContext): RollbackSelection {
  const { batch, latest, node, path } = args
  const author = authorRange(args, host)
  // A model that must fill every field sends 0, and the first choice of an enum.
  const isFiller =
    args.throughBatch === 0 &&
    (batch ?? author.turn ?? author.session ?? (latest || undefined)) !== undefined
  const version = node === undefined && args.version === 'before' ? undefined : args.version
  const throughBatch = isFiller ? undefined : args.throughBatch
  // `latest` beside a turn or session says only which one.
  const isAction = latest && (author.turn ?? author.session) === undefined
  const pathContains = path && withSlashes(path)
  return { ...author, batch, latest: isAction, throughBatch, node, version, pathContains }
}

export function describeOutcome(
  outcome: RollbackPlan & Partial<RollbackResult>,
  { throughBatch }: RollbackSelection,
  dryRun: boolean,
  ledger: Ledger,
): RollbackValue {
  const { planId, batch, ...plan } = outcome
  const { items, head, elsewhere, revertedBatch, turn, session } = plan
  const collides = items.some((item) => item.action === 'conflict')
  const status = collides ? 'conflict' : dryRun ? 'plan' : 'applied'
  const note = asLines(
    items.every((item) => item.action === 'skip') &&
      'No file needs to change, so no batch is made.',
    elsewhere &&
      `${counted(elsewhere, 'change')} outside this folder ${elsewhere === 1 ? 'stays' : 'stay'}.`,
    head &&
      `Git's HEAD moved from ${head.from} to ${head.to}, and Forge never writes in .git. To move it back: ${head.commands.join('; ')}`,
    throughBatch !== undefined &&
      !ledger.hasBaseline &&
      'No checkpoint has been taken, so only files that Forge wrote are covered.',
    dryRun && ledger.pendingRecovery() && 'A commit was interrupted: forge status recover ends it.',
  )
  const subject = subjectOf({ turn, session, throughBatch, batch: revertedBatch })
  const optional = present({ planId: status !== 'applied' && planId, newBatch: batch?.id, note })
  return { ...plan, status, dryRun, subject, ...optional }
}

function withinBudget(value: RollbackValue, budget: Budget): RollbackValue {
  if (countFitting(value.items, budget) === value.items.length) return value
  const groups = Map.groupBy(value.items, (item) => (item.left ? 'left' : item.action))
  const order = ['conflict', 'left', 'delete', 'merge', 'skip', 'restore'] as const
  const sorted = order.flatMap((action) => groups.get(action) ?? [])
  const items = sorted.slice(0, countFitting(sorted, budget))
  const counts = [...groups].map(([action, { length }]) => `${length} ${action}`).join(', ')
  const note = `Showing ${items.length} of ${sorted.length} files (${counts}); a plan with path shows the others.`
  return { ...value, items, totalItems: sorted.length, note: `${note} ${value.note ?? ''}`.trim() }
}

/** Once it is done, a file that simply went back needs no explaining, and many need only a count. */
function isPlain({ status }: RollbackValue, { action, left, personal }: RollbackItem): boolean {
  return status === 'applied' && (action === 'restore' || action === 'delete') && !left && !personal
}

function render(value: RollbackValue): string {
  const { status, subject, newBatch, planId, items, note, partly } = value
  const apply = `"dryRun":false, "planId":"${planId}" and reason`
  const left = `Not as before: ${leftOver(value)}.`
  const done = newBatch ? `Undid ${subject} as b${newBatch}.` : `Nothing to undo in ${subject}.`
  const hasOthers = items.some(({ action }) => action !== 'conflict' && action !== 'skip')
  const [heading, next] = {
    plan: [
      `Plan to undo ${subject}; nothing written yet.${partly ? ` Partly undone if applied. ${left}` : ''}`,
      `To apply, add ${apply}.`,
    ],
    applied: [
      partly ? `Partly undone: ${subject}${newBatch ? `, as b${newBatch}` : ''}. ${left}` : done,
    ],
    conflict: [
      `Conflict undoing ${subject}; nothing was written.`,
      `${hasOthers ? 'To undo the other files, add "skipConflicts":true; to' : 'To'} discard the later changes, add "force":true. Apply with ${apply}.`,
    ],
  }[status]
  const simple = items.filter((item) => isPlain(value, item))
  const plain = [...Map.groupBy(simple, ({ action }) => action)].map(([action, group]) => {
    const names = group.map(({ file }) => file)
    return `${action} ${names.length > MAX_NAMED ? counted(names.length, 'file') : pathList(names)}`
  })
  const lines = items
    .filter((item) => !isPlain(value, item))
    .flatMap((item) => [
      `${item.action} ${item.file}: ${item.detail}`,
      ...collidingLines(item).map((line) => `  ${line}`),
    ])
  return asLines(heading, plain, lines, note, value.broken, next)
}
