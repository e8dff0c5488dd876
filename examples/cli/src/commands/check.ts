import type { Command } from 'commander'
import { jsonFlag, wholeNumber } from '../flags.ts'
import { runTool } from '../run.ts'

interface Flags {
  since?: number
  batch?: number
  only?: string
}

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('list what is broken now and was not when the session began')
    .argument('[file]', 'check this one file instead, old errors included')
    .option('--since <batch>', 'compare with the state after this batch', wholeNumber)
    .option('--batch <batch>', 'only what this batch broke', wholeNumber)
    .option('--only <checks>', 'some of syntax,imports,types,ipc,bridge')
    .option('--allow-eval', 'let language servers start that may run build scripts')
    .addOption(jsonFlag())
    .action((path: string | undefined, { since, batch, only }: Flags, command: Command) =>
      runTool(command, 'ff_edit', {
        action: 'verify',
        path,
        since,
        batch,
        verify: only?.split(','),
      }),
    )
}
