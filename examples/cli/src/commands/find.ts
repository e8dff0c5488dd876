import type { FindValue } from '@forge/tools'
import type { Command } from 'commander'
import { jsonFlag, PATH_HELP, wholeNumber } from '../flags.ts'
import { inert, printError } from '../output.ts'
import { flagsOf, readsOnly, runTool } from '../run.ts'

export function addFind(program: Command): void {
  readsOnly(program.command('find'))
    .description('find files by approximate name, or by a glob')
    .argument('<pattern>', 'a name, typos and all; with * or { in it, a glob')
    .argument('[path...]', PATH_HELP)
    .option('--limit <count>', 'the most files to print, up to 200', wholeNumber)
    .addOption(jsonFlag())
    .action((pattern: string, paths: string[], { limit }: { limit?: number }, command: Command) => {
      const args = { pattern, path: paths.join(' '), limit }
      return runTool(command, 'ff_find', args, renderFind, { pathsOnly: !flagsOf(command).json })
    })
}

/** Notes go to standard error, so that a pipe gets only rows. */
function renderFind({ items, note }: FindValue): string {
  if (note !== undefined) printError(note)
  return items.map(({ path }) => inert(path)).join('\n')
}
