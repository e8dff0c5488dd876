import { readSettings } from '@forge/tools'
import { type Command, InvalidArgumentError, Option } from 'commander'
import type { McpOptions } from 'forge-mcp'
import { serverSharing } from '../background/sharing.ts'
import { allowEvalFlag, budgetFlag } from '../flags.ts'
import { keepHeapSmall } from '../heap.ts'
import { flagsOf, overridesOf } from '../run.ts'
import { tolerateClosedOutput } from '../standard-output.ts'

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools over MCP')
    .addOption(
      new Option('--surface <name>', 'which tools to offer (default: full)').choices([
        'retrieval',
        'full',
      ]),
    )
    .addOption(allowEvalFlag())
    .addOption(budgetFlag())
    .option('--structured', "add each result's value as structuredContent")
    .option('--record <file>', "write the agent's calls as a trace")
    .addOption(
      new Option(
        '--http [address]',
        'serve HTTP at PORT or HOST:PORT (default: loopback, any port)',
      )
        .preset('0')
        .argParser(address),
    )
    .addOption(
      new Option('--token <token>', 'with --http (default: a random one)').env('FORGE_MCP_TOKEN'),
    )
    .option('--attachable', 'over stdio, let forge repl --attach step in')
    .action(async (flags: Omit<McpOptions, 'settings'>, command: Command) => {
      const { serveMcp } = await import('forge-mcp')
      tolerateClosedOutput()
      await keepHeapSmall()
      const settings = overridesOf(command)
      const sharing = serverSharing(readSettings(process.env, settings))
      await serveMcp({ ...flags, cwd: flagsOf(command).cwd, settings, sharing })
    })
}

function address(value: string): McpOptions['http'] {
  const [, host, port] = /^(?:\[?(.+?)\]?:)?(\d+)$/.exec(value) ?? []
  if (port === undefined || Number(port) > 65_535) {
    throw new InvalidArgumentError('Give PORT or HOST:PORT.')
  }
  return { host, port: Number(port) }
}
