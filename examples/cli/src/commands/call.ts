import { isReader } from '@forge/tools'
import type { Command } from 'commander'
import { caller } from '../caller.ts'
import { allowEvalFlag, budgetFlag, jsonFlag } from '../flags.ts'
import { readsOnly, runTool } from '../run.ts'

export function addCall(program: Command): void {
  readsOnly(program.command('call'), (_, [tool = '']) => isReader(tool))
    .description('call any tool exactly as an agent does')
    .argument('<tool>', 'such as ff_grep')
    .argument('[json]', 'the arguments, or - to read them from standard input', '{}')
    .addOption(jsonFlag())
    .addOption(budgetFlag())
    .addOption(allowEvalFlag())
    .action(
      async (tool: string, json: string, { budget }: { budget?: number }, command: Command) => {
        const args = json === '-' ? new TextDecoder().decode(await caller().readInput()) : json
        await runTool(command, tool, args, undefined, { person: false, budget })
      },
    )
}
