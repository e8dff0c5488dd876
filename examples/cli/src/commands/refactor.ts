import type { Command } from 'commander'
import { jsonFlag } from '../flags.ts'
import { inert } from '../output.ts'
import { runTool } from '../run.ts'

interface Flags {
  reason?: string
  dryRun?: boolean
  ticket?: string
  choice?: string
  project?: string
  task?: string
}

const RENAME_HELP = `
Every file changes in one batch, or none does; undo takes it back. Where a use cannot be proved,
nothing is written, and a ticket lists the candidates.

Examples:
  forge rename Cart.total sum
  forge rename src/cart.ts#total sum --dry-run`

const MOVE_HELP = `
Imports on both sides follow, in the style that each has. One batch; undo takes it back.

Examples:
  forge mv src/cart.ts src/shop/cart.ts
  forge mv src/util src/shared/
  forge mv src/cart.ts#total src/prices.ts`

export function addRename(program: Command): void {
  const command = program
    .command('rename')
    .description('rename a symbol and its uses; undo takes it back')
    .argument('[symbol]', 'Name, Type.member, or either after PATH#')
    .argument('[name]', 'the new name')
  finish(command, 'rename', RENAME_HELP)
}

export function addMove(program: Command): void {
  const command = program
    .command('mv')
    .description('move a file, folder or declaration, and mend the imports')
    .argument('[from]', 'a file, a folder, or PATH#Name')
    .argument('[to]')
  finish(command, 'move', MOVE_HELP)
}

function finish(command: Command, action: 'rename' | 'move', help: string): void {
  command
    .option('-m, --reason <text>', 'why, for the ledger')
    .option('-n, --dry-run', 'show the diff, and write nothing')
    .option('--ticket <id>', 'answer a ticket, in place of the arguments')
    .option('--choice <indexes>', 'the candidates to include: all, none, or such as 0,2-4')
    .option('--project <id>', 'attribute the batch to a project')
    .option('--task <id>', 'and to one of its tasks')
    .addOption(jsonFlag())
    .addHelpText('after', help)
    .action((subject: string | undefined, to: string | undefined, flags: Flags) => {
      const { ticket, choice, dryRun } = flags
      if (ticket === undefined && to === undefined)
        command.error('give both arguments, or --ticket')
      const usual = ticket ? undefined : `forge ${command.name()} ${subject} ${to}`
      const args = {
        ...{ action, to, ticket, choice, dryRun },
        [action === 'rename' ? 'symbol' : 'path']: subject,
        reason: flags.reason?.trim() || usual,
        projectId: flags.project,
        taskId: flags.task,
      }
      const reply = `Choose: forge ${command.name()} --ticket $1 --choice all (or none, or 0,2-4)`
      return runTool(command, 'ff_refactor', args, (_, text) =>
        inert(text.replace(/^Choose: .*"ticket":"(\w+)".*/m, reply)),
      )
    })
}
