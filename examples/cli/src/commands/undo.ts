import { collidingLines, type Forge, leftOver, type RollbackValue } from '@forge/tools'
import { type Command, Option } from 'commander'
import { caller } from '../caller.ts'
import { confirmed } from '../confirm.ts'
import { jsonFlag } from '../flags.ts'
import { EXIT_NEGATIVE, inert, paint, print, printError } from '../output.ts'
import { report } from '../run.ts'
import {
  type AuthorFlags,
  atMostOne,
  authorArguments,
  batchHeading,
  batchOrNode,
  boundary,
  sessionFlag,
  type Target,
  turnFlag,
  withRepository,
} from './history.ts'

const ACTION_COLOURS = {
  restore: 'green',
  merge: 'cyan',
  delete: 'red',
  skip: 'dim',
  conflict: 'yellow',
} as const

interface UndoFlags extends AuthorFlags {
  through?: number
  path?: string
  side?: 'before' | 'after'
  force?: boolean
  skipConflicts?: boolean
  reason?: string
  dryRun?: boolean
  yes?: boolean
  json?: boolean
}

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description(
      'take a batch, a turn or a session back, keeping later work; undoing an undo is a redo',
    )
    .argument(
      '[batch]',
      'a batch (12) or one of its files (b12:n0); default: the newest edit or command',
      batchOrNode,
    )
    .option(
      '--through <batch>',
      'instead undo everything after this batch; 0 is the start',
      boundary,
    )
    .addOption(turnFlag())
    .addOption(sessionFlag())
    .option('--path <text>', 'only files whose path contains this')
    .addOption(
      new Option('--side <side>', 'with a node: the side to restore').choices(['before', 'after']),
    )
    .option('--skip-conflicts', 'leave the files where later changes collide, and undo the rest')
    .option('--force', 'discard colliding changes, and delete new files that may be an only copy')
    .option('-m, --reason <text>', 'why, for the log')
    .option('--dry-run', 'only show the plan')
    .option('-y, --yes', 'apply without asking')
    .addOption(jsonFlag())
    .action((target: Target | undefined, flags: UndoFlags, command: Command) => {
      const { through, turn, session } = flags
      atMostOne(command, {
        'a batch': target,
        '--through': through,
        '--turn': turn,
        '--session': session,
      })
      return withRepository(command, (forge) => undo(forge, command, target, flags))
    })
}

async function undo(forge: Forge, command: Command, target: Target | undefined, flags: UndoFlags) {
  const { through, turn, session, path, side, force, skipConflicts } = flags
  // All that has changed since goes too, so it must be known.
  if (through !== undefined) await forge.perform('catchUp', { wait: 'never' })
  const isOneBatch = (through ?? turn ?? session) === undefined
  const chosen =
    target ?? (isOneBatch ? { latest: true } : { throughBatch: through, ...authorArguments(flags) })
  const selection = { ...chosen, path, version: side, force, skipConflicts }
  const planned = await forge.call('ff_rollback', selection)
  if (planned.isError) return report(command, planned)

  const plan = planned.value
  const hasWork = plan.status === 'plan' && plan.items.some((item) => item.action !== 'skip')
  if (!flags.json)
    print(
      renderPlan(
        plan,
        isOneBatch ? await headingOf(forge, plan.revertedBatch) : inert(plan.subject),
      ),
    )
  if (!hasWork || flags.dryRun || !(flags.yes || (await confirmed()))) {
    report(command, planned, () => '')
    if (plan.status === 'conflict') printError(conflictRemedy(plan))
    else if (!flags.dryRun && (hasWork || plan.partly !== 'minor'))
      caller().exitCode = EXIT_NEGATIVE
    return
  }

  const reason = flags.reason ?? `undo ${plan.subject}`
  // While the person was asked, an agent may have made a newer batch.
  const pinned = isOneBatch
    ? { latest: undefined, batch: plan.revertedBatch }
    : { turn: plan.turn, session: plan.session }
  const args = { ...selection, ...pinned, dryRun: false, planId: plan.planId, reason }
  report(command, await forge.call('ff_rollback', args), (result) => {
    const done = `as b${result.newBatch}. To redo: forge undo ${result.newBatch}`
    const outcome = result.partly
      ? `Partly undone, ${done}\nNot as before: ${inert(leftOver(result))}.`
      : `Undone, ${done}`
    return result.broken ? `${outcome}\n${inert(result.broken)}` : outcome
  })
}

function conflictRemedy({ items }: RollbackValue): string {
  const others = items.filter(({ action }) => action !== 'conflict' && action !== 'skip').length
  const skip =
    others > 0
      ? `--skip-conflicts undoes the other ${others === 1 ? 'file' : `${others} files`}, and `
      : ''
  return `Later changes collide, so nothing was written. ${skip}--force discards those changes.`
}

async function headingOf(forge: Forge, batch: number): Promise<string> {
  const result = await forge.call('ff_history', { batch, detail: 'record' })
  const [item] = result.isError ? [] : result.value.items
  if (!item) return `b${batch}`
  const redo =
    'That is an undo, so this is a redo. To go further back, name a batch of `forge log`.'
  return item.kind === 'rollback' ? `${batchHeading(item)}\n${redo}` : batchHeading(item)
}

function renderPlan(plan: RollbackValue, what: string): string {
  const lines = plan.items.flatMap((item) => {
    const { action, file, detail, left, personal } = item
    const label = paint(left ? 'yellow' : ACTION_COLOURS[action], action.padEnd('conflict'.length))
    const why = paint(left || personal ? 'yellow' : 'dim', `(${detail})`)
    return [
      `  ${label}  ${inert(file)}  ${why}`,
      ...collidingLines(item).map((line) => `              ${inert(line)}`),
    ]
  })
  const warning =
    plan.partly && paint('yellow', `Partly undone at best. Not as before: ${leftOver(plan)}.`)
  return [`Plan to undo ${what}`, ...lines, warning, inert(plan.note ?? '')]
    .filter(Boolean)
    .join('\n')
}
