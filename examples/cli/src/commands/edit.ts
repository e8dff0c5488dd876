import { buffer } from 'node:stream/consumers'
import type { ToolValue } from '@forge/tools'
import { BAD_ARGUMENTS, ToolError } from '@forge/tools'
import { type Command, Option } from 'commander'
import { jsonFlag } from '../flags.ts'
import { inert } from '../output.ts'
import { runTool } from '../run.ts'

interface EditFlags {
  reason?: string
  find?: string
  replaceWith?: string
  replaceAll?: boolean
  literal?: boolean
  steps?: string
  symbol?: string
  edit?: string
  content?: string
  includeLeadingComment?: boolean
  ticket?: string
  choice?: string
  encoding?: string
  diff?: boolean
  revertOnSyntaxError?: boolean
  verify?: string[]
  project?: string
  task?: string
}

const DEFAULT_REASON = 'forge edit'

const HELP = `
With none of --find, --steps, --symbol and --ticket, a patch is read from standard input: a unified
diff, "*** Begin Patch", SEARCH/REPLACE blocks, or JSON with old_string and new_string. It lands in
all of its files or in none. PATH is the file for a patch that names none.

Examples:
  forge edit src/port.ts --find 'port = 80' --replace-with 'port = 8080'
  forge edit src/store.ts --symbol Store.save --content - < save.ts
  git diff main | forge edit -m 'take the changes of main'`

export function addEdit(program: Command): void {
  program
    .command('edit')
    .description('change a file exactly, or apply a patch; undo takes it back')
    .argument('[path]')
    .option('-m, --reason <text>', 'why, for the ledger')
    .option('--find <text>', 'the text to replace')
    .option('--replace-with <text>', 'the new text')
    .option('--replace-all', 'replace every exact match')
    .option('--literal', 'match and write byte for byte')
    .option('--steps <json>', 'the steps of ff_edit')
    .option('--symbol <name>', 'the symbol to edit')
    .addOption(
      new Option('--edit <kind>', 'what to do with the symbol (default: replace)').choices([
        'replace',
        'delete',
        'insert_before',
        'insert_after',
      ]),
    )
    .option('--content <text>', 'code for the symbol, or - for standard input')
    .option('--include-leading-comment', 'count the comment above the symbol as part of it')
    .option('--no-include-leading-comment', 'leave that comment alone')
    .option('--ticket <id>', 'answer an ambiguous edit')
    .option('--choice <indexes>', 'such as 0, or 0,2, or all')
    .option('--encoding <name>', 'for a file that is neither UTF-8 nor marked by a BOM')
    .option('--diff', 'show the diff')
    .option('--revert-on-syntax-error', 'refuse an edit that breaks a file which parsed')
    .option('--verify <checks>', 'any of bridge,ipc,imports,syntax', (list) => list.split(','))
    .option('--project <id>', 'attribute the batch to a project')
    .option('--task <id>', 'and to one of its tasks')
    .addOption(jsonFlag())
    .addHelpText('after', HELP)
    .action(edit)
}

async function edit(path: string | undefined, flags: EditFlags, command: Command): Promise<void> {
  const { find, replaceWith, replaceAll, steps, ticket, choice, symbol, content } = flags
  const common = {
    path,
    reason: flags.reason ?? (ticket ? undefined : DEFAULT_REASON),
    encoding: flags.encoding,
    receipt: flags.diff ? ('diff' as const) : undefined,
    revertOnSyntaxError: flags.revertOnSyntaxError,
    verify: flags.verify,
    projectId: flags.project,
    taskId: flags.task,
  }
  const own = {
    ...{ find, replaceWith, replaceAll, steps, ticket, choice },
    match: flags.literal ? 'literal' : undefined,
    sourceSymbol: symbol,
    edit: flags.edit ?? (symbol && 'replace'),
    content: content === '-' ? await standardInput() : content,
    includeLeadingComment: flags.includeLeadingComment,
  }
  const isPatch = Object.values(own).every((value) => value === undefined)
  if (!isPatch) return runTool(command, 'ff_edit', { ...common, ...own }, inShellTerms)
  const patch = process.stdin.isTTY ? '' : await standardInput()
  if (patch.trim() === '') command.error('give --find, --steps or --symbol, or pipe in a patch')
  const reason = common.reason?.trim() || DEFAULT_REASON
  return runTool(command, 'ff_edit', { ...common, reason, patch })
}

async function standardInput(): Promise<string> {
  const bytes = await buffer(process.stdin)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new ToolError(BAD_ARGUMENTS, 'Standard input is not UTF-8. Convert it first.')
  }
}

function inShellTerms({ ticket }: ToolValue<'ff_edit'>, text: string): string {
  const reply = `Choose: forge edit --ticket ${ticket} --choice 0 (or 0,1, or all)`
  return inert(ticket ? text.replace(/^Choose: .*/m, reply) : text)
}
