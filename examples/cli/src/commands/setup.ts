import { Argument, type Command, Option } from 'commander'
import type { SetupFlags } from '../setup.ts'

const HOSTS = ['claude', 'codex', 'gemini', 'opencode', 'pi', 'cursor', 'vscode', 'dsh']

export function addSetup(program: Command): void {
  program
    .command('setup')
    .description("give your agents Forge's tools, and record each of their edits and commands")
    .addArgument(new Argument('[hosts...]', 'default: all that are installed').choices(HOSTS))
    .option('-y, --yes', 'do not ask')
    .addOption(
      new Option('--check', 'change nothing; exit 1 if something is not set up').conflicts(
        'remove',
      ),
    )
    .option('--remove', 'take out what setup put in')
    .option('--approve', "let the agent call Forge's tools, which can write, without asking")
    .option('--prompts', 'record the prompt of each turn (default at first)')
    .option('--no-prompts', 'leave prompts unrecorded')
    .action(async (hosts, flags: SetupFlags) => (await import('../setup.ts')).setUp(hosts, flags))
}
