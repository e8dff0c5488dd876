import { type GrepValue, type ShownLine, shownLines } from '@forge/tools'
import type { Command } from 'commander'
import { collect, jsonFlag, PATH_HELP, wholeNumber } from '../flags.ts'
import { inert, paint, printError } from '../output.ts'
import { readsOnly, runTool } from '../run.ts'

interface SearchFlags {
  limit?: number
  regex?: boolean
  context?: number
  or?: string[]
}

export function addGrep(program: Command): void {
  readsOnly(program.command('grep'))
    .description('print the lines that hold some text; all-lowercase text ignores case')
    .argument('<pattern>', 'literal text')
    .argument('[path...]', PATH_HELP)
    .option('-E, --regex', "the pattern is a regular expression in ripgrep's syntax")
    .option('--or <pattern>', 'another pattern that may match; may be repeated', collect)
    .option('-C, --context <lines>', 'lines on each side of a hit, up to 20', wholeNumber)
    .option('--limit <count>', 'the most lines to print, up to 200', wholeNumber)
    .addOption(jsonFlag())
    .action((pattern: string, paths: string[], flags: SearchFlags, command: Command) => {
      const { or, regex, context, limit } = flags
      const wanted = or ? { patterns: [pattern, ...or] } : { pattern }
      const args = { ...wanted, path: paths.join(' '), regex, context, limit }
      return runTool(command, 'ff_grep', args, renderGrep)
    })
}

function renderGrep({ items, note }: GrepValue): string {
  if (note !== undefined) printError(note)
  return shownLines(items).map(renderLine).join('\n')
}

function renderLine({ file, line, text, hit }: ShownLine): string {
  const parts = [
    paint('magenta', file),
    paint('green', `${line}`),
    hit ? inert(text) : paint('dim', text),
  ]
  return parts.join(hit ? ':' : '-')
}
