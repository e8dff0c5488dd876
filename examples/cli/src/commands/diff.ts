import type { Forge, HistoryValue } from '@forge/tools'
import type { Command } from 'commander'
import { jsonFlag } from '../flags.ts'
import { inert, paint } from '../output.ts'
import { readsOnly, report } from '../run.ts'
import {
  type AuthorFlags,
  atMostOne,
  authorArguments,
  batchHeading,
  batchOrNode,
  boundary,
  sessionFlag,
  type Target,
  turnFlag,
  withRepository,
} from './history.ts'

const LINE_COLOURS = new Map<string | undefined, 'green' | 'red' | 'cyan'>([
  ['+', 'green'],
  ['-', 'red'],
  ['@', 'cyan'],
])

interface DiffFlags extends AuthorFlags {
  since?: number
  path?: string
}

export function addDiff(program: Command): void {
  readsOnly(program.command('diff'))
    .description('show what a batch, a turn or a session changed, as a patch')
    .argument(
      '[batch]',
      'a batch (12) or one of its files (b12:n0); default: the newest',
      batchOrNode,
    )
    .option('--since <batch>', 'the net change after this batch; 0 is the start', boundary)
    .addOption(turnFlag())
    .addOption(sessionFlag())
    .option('--path <text>', 'with those: only files whose path contains this')
    .addOption(jsonFlag())
    .action((given: Target | undefined, flags: DiffFlags, command: Command) => {
      const { since, turn, session, path } = flags
      atMostOne(command, {
        'a batch': given,
        '--since': since,
        '--turn': turn,
        '--session': session,
      })
      const isNet = (since ?? turn ?? session) !== undefined
      if (path !== undefined && !isNet)
        command.error('--path goes with --since, --turn or --session')
      return withRepository(command, async (forge) => {
        if (since !== undefined) await forge.perform('catchUp', { wait: 'never' })
        const args = isNet
          ? { since, ...authorArguments(flags), pathContains: path }
          : await batchArguments(forge, given)
        report(command, await forge.call('ff_history', args), render)
      })
    })
}

async function batchArguments(forge: Forge, given: Target | undefined) {
  if (given) return { ...given, detail: given.node ? 'patch' : 'hunks' }
  const result = await forge.call('ff_history', { limit: 1 })
  // With no batch, or no readable ledger, asking for batch 1 gives the error that says which.
  return { batch: result.isError ? 1 : (result.value.items[0]?.batch ?? 1) }
}

function render({ items: [item] }: HistoryValue, text: string): string {
  // The text of a batch starts with a heading of its own.
  const lines = text.split('\n').slice(item ? 1 : 0)
  const painted = lines.map((line) => {
    const colour = /^(---|\+\+\+) /.test(line) ? 'bold' : LINE_COLOURS.get(line[0])
    return colour ? paint(colour, line) : inert(line)
  })
  return [...(item ? [batchHeading(item)] : []), ...painted].join('\n')
}
