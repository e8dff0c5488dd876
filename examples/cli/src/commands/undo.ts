import type { Forge, RollbackValue } from '@forge/tools'
import { type Command, Option } from 'commander'
import { jsonFlag, wholeNumber } from '../flags.ts'
import { EXIT_NEGATIVE, inert, paint, print, printError } from '../output.ts'
import { report, withForge } from '../run.ts'
import { batchOrNode, type Target } from './diff.ts'
import { batchHeading } from './log.ts'

const ACTION_COLOURS = {
  restore: 'green',
  merge: 'cyan',
  delete: 'red',
  skip: 'dim',
  conflict: 'yellow',
} as const

interface UndoFlags {
  through?: number
  path?: string
  side?: 'before' | 'after'
  force?: boolean
  reason?: string
  dryRun?: boolean
  yes?: boolean
  json?: boolean
}

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description('take a batch back, keeping later work; undoing an undo is a redo')
    .argument(
      '[batch]',
      'a batch (12) or one of its files (b12:n0); default: the newest',
      batchOrNode,
    )
    .option(
      '--through <batch>',
      'instead undo everything after this batch; 0 is the start',
      wholeNumber,
    )
    .option('--path <text>', 'only files whose path contains this')
    .addOption(
      new Option('--side <side>', 'with a node: the side to restore').choices(['before', 'after']),
    )
    .option('--force', 'restore whole files where later changes collide')
    .option('-m, --reason <text>', 'why, for the log')
    .option('--dry-run', 'only show the plan')
    .option('-y, --yes', 'apply without asking')
    .addOption(jsonFlag())
    .action((target: Target | undefined, flags: UndoFlags, command: Command) => {
      if (target && flags.through !== undefined)
        command.error('give a batch or --through, not both')
      return withForge(command, (forge) => undo(forge, command, target, flags))
    })
}

async function undo(forge: Forge, command: Command, target: Target | undefined, flags: UndoFlags) {
  const { through, path, side, force } = flags
  const chosen = target ?? (through === undefined ? { latest: true } : { throughBatch: through })
  const selection = { ...chosen, path, version: side, force }
  const planned = await forge.call('ff_rollback', selection)
  if (planned.isError) return report(command, planned)

  const plan = planned.value
  const what = `${through === undefined ? '' : 'everything after '}b${plan.revertedBatch}`
  const hasWork = plan.status === 'plan' && plan.items.some((item) => item.action !== 'skip')
  if (!flags.json) {
    const subject = through === undefined ? await headingOf(forge, plan.revertedBatch) : what
    print(renderPlan(plan, subject))
  }
  if (!hasWork || flags.dryRun || !(flags.yes || (await confirmed()))) {
    report(command, planned, () => '')
    if (!hasWork && plan.status === 'conflict') printError(CONFLICT_REMEDY)
    else if (!flags.dryRun) process.exitCode = EXIT_NEGATIVE
    return
  }

  const reason = flags.reason ?? `undo ${what}`
  const args = { ...selection, dryRun: false, planId: plan.planId, reason }
  report(command, await forge.call('ff_rollback', args), ({ newBatch }) => {
    return `Undone, as b${newBatch}. To redo: forge undo ${newBatch}`
  })
}

const CONFLICT_REMEDY =
  'Later changes collide, so nothing was written. Narrow the undo with --path, or discard them with --force.'

async function headingOf(forge: Forge, batch: number): Promise<string> {
  const result = await forge.call('ff_history', { batch, detail: 'record' })
  const [item] = result.isError ? [] : result.value.items
  return item ? batchHeading(item) : `b${batch}`
}

function renderPlan({ items, note }: RollbackValue, what: string): string {
  const lines = items.map(({ action, file, detail }) => {
    const label = paint(ACTION_COLOURS[action], action.padEnd('conflict'.length))
    return `  ${label}  ${inert(file)}  ${paint('dim', `(${detail})`)}`
  })
  return [`Plan to undo ${what}`, ...lines, inert(note ?? '')].join('\n')
}

async function confirmed(): Promise<boolean> {
  if (!process.stdin.isTTY) {
    printError(
      'Nothing was written, as there is no terminal to ask on. Add --yes to apply the plan.',
    )
    return false
  }
  const { createInterface } = await import('node:readline')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  // Ctrl+C and Ctrl+D close the interface, which is a no.
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''))
    terminal.question('Apply? [y/N] ', resolve)
  })
  terminal.close()
  const agreed = /^y(es)?$/i.test(answer.trim())
  if (!agreed) process.stderr.write('Nothing was written.\n')
  return agreed
}
