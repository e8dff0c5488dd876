import { text } from 'node:stream/consumers'
import type { Command } from 'commander'
import { allowEvalFlag, budgetFlag, jsonFlag } from '../flags.ts'
import { runTool } from '../run.ts'

export function addCall(program: Command): void {
  program
    .command('call')
    .description('call any tool exactly as an agent does')
    .argument('<tool>', 'such as ff_grep')
    .argument('[json]', 'the arguments, or - to read them from standard input', '{}')
    .addOption(jsonFlag())
    .addOption(budgetFlag())
    .addOption(allowEvalFlag())
    .action(async (tool: string, json: string, _flags, command: Command) => {
      const args = json === '-' ? await text(process.stdin) : json
      await runTool(command, tool, args, undefined, { person: false })
    })
}
