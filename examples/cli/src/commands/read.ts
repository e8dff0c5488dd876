import type { ReadPage } from '@forge/tools'
import type { Command } from 'commander'
import { caller } from '../caller.ts'
import { jsonFlag } from '../flags.ts'
import { EXIT_NEGATIVE, inert } from '../output.ts'
import { readsOnly, report, withForge } from '../run.ts'

export function addRead(program: Command): void {
  readsOnly(program.command('read'))
    .description('print files, symbols or ranges of lines')
    .argument('<selection...>', "PATH, PATH#Symbol, PATH:10-20, or '#Symbol' wherever it is")
    .addOption(jsonFlag())
    .action((files: string[], _flags, command: Command) =>
      withForge(command, async (forge) => {
        const result = await forge.call('ff_read', { files })
        report(command, result, files.length === 1 ? render : undefined)
        const items = result.isError ? [] : result.value.read.items
        if (items.some((item) => 'error' in item)) caller().exitCode = EXIT_NEGATIVE
      }),
    )
}

/** One selection going into a pipe is its text alone, as from `cat`. A blank line parts overloads. */
function render({ read }: { read: ReadPage }, text: string): string {
  const texts = read.items.flatMap((item) => ('text' in item ? item.text : []))
  const isBare = texts.length === read.total && !caller().isTerminal
  return inert(isBare ? texts.join('\n') : text)
}
