import { type Command, Option } from 'commander'
import { jsonFlag } from '../flags.ts'
import { runTool } from '../run.ts'

interface ReplaceFlags {
  reason?: string
  match?: string
  regex?: boolean
  syntax?: boolean
  dryRun?: boolean
  encoding?: string
  project?: string
  task?: string
}

const HELP = `
Every file changes in one batch, or none does; undo takes it back. Ignored files are left alone
unless they are named. Put -- before a FIND or NEW that starts with a dash.

Examples:
  forge replace 'http://old.test' 'https://new.test' docs '*.json'
  forge replace --regex 'assertEquals\\((\\w+),\\s+(\\w+)\\)' 'assertEqual($2, $1)' test
  forge replace --syntax 'retry($FN, $N)' 'retry($FN, { times: $N })' src`

export function addReplace(program: Command): void {
  program
    .command('replace')
    .description('replace text or a pattern in many files; undo takes it back')
    .argument('<find>')
    .argument('<new>')
    .argument('[path...]', 'folders, files and globs; ! excludes (default: everywhere)')
    .option('-m, --reason <text>', 'why, for the ledger')
    .addOption(
      new Option('--match <kind>', 'what FIND is (default: text)').choices([
        'text',
        'regex',
        'syntax',
      ]),
    )
    .addOption(
      new Option('-E, --regex', 'FIND is a regular expression, and NEW takes $1').conflicts(
        'match',
      ),
    )
    .addOption(
      new Option('--syntax', 'FIND is code with holes: $A, $$$ARGS').conflicts(['match', 'regex']),
    )
    .option('-n, --dry-run', 'show the diff, and write nothing')
    .option('--encoding <name>', 'for files that are neither UTF-8 nor marked by a BOM')
    .option('--project <id>', 'attribute the batch to a project')
    .option('--task <id>', 'and to one of its tasks')
    .addOption(jsonFlag())
    .addHelpText('after', HELP)
    .action((find: string, replaceWith: string, paths: string[], flags: ReplaceFlags, command) =>
      runTool(command, 'ff_refactor', {
        action: 'replace',
        path: paths.length > 0 ? JSON.stringify(paths) : undefined,
        ...{ find, replaceWith, dryRun: flags.dryRun, encoding: flags.encoding },
        match: flags.match ?? (flags.regex ? 'regex' : flags.syntax && 'syntax'),
        reason: flags.reason?.trim() || `forge replace ${find.slice(0, 200)}`,
        projectId: flags.project,
        taskId: flags.task,
      }),
    )
}
