import { renderRanked, type ToolValue } from '@forge/tools'
import type { Command } from 'commander'
import { forTheShell } from '../advice.ts'
import { jsonFlag, PATH_HELP, wholeNumber } from '../flags.ts'
import { inert, printError } from '../output.ts'
import { progressOf } from '../progress.ts'
import { flagsOf, readsOnly, runTool } from '../run.ts'

interface Flags {
  about?: string
  limit?: number
}

export function addFind(program: Command): void {
  readsOnly(program.command('find'))
    .description('find files by approximate name, by a glob, or by a question')
    .argument('[pattern]', 'a name, typos and all; with * or { in it, a glob')
    .argument('[path...]', PATH_HELP)
    .option('--about <question>', 'in place of a pattern: rank files, with their best symbols')
    .option('--limit <count>', 'the most files to print, up to 200', wholeNumber)
    .addOption(jsonFlag())
    .action(
      (first: string | undefined, rest: string[], { about, limit }: Flags, command: Command) => {
        const paths = first === undefined ? [] : [first, ...rest]
        const pattern = about === undefined ? paths.shift() : undefined
        if (pattern === undefined && about === undefined)
          command.error("missing required argument 'pattern'")
        return runTool(command, 'ff_find', { pattern, about, path: paths, limit }, renderFind, {
          pathsOnly: !flagsOf(command).json,
          onProgress: progressOf('indexing'),
        })
      },
    )
}

/** Notes go to standard error, so that a pipe gets only rows. */
function renderFind({ items, note }: ToolValue<'ff_find'>): string {
  if (note !== undefined) printError(forTheShell(note))
  const ranked = items.filter((item) => 'symbols' in item)
  return ranked.length > 0
    ? inert(renderRanked(ranked))
    : items.map(({ path }) => inert(path)).join('\n')
}
