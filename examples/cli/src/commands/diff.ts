import type { Forge, HistoryValue } from '@forge/tools'
import { type Command, InvalidArgumentError } from 'commander'
import { jsonFlag } from '../flags.ts'
import { inert, paint } from '../output.ts'
import { readsOnly, report, withForge } from '../run.ts'
import { batchHeading } from './log.ts'

const LINE_COLOURS = new Map<string | undefined, 'green' | 'red' | 'cyan'>([
  ['+', 'green'],
  ['-', 'red'],
  ['@', 'cyan'],
])

export interface Target {
  batch: number
  node?: string
}

/** Parses `12`, `b12` or `b12:n0`. */
export function batchOrNode(value: string): Target {
  const [, batch, index] = /^b?(\d+)(?::n(\d+))?$/.exec(value) ?? []
  if (!Number(batch)) throw new InvalidArgumentError('Give a batch (12) or a node (b12:n0).')
  return { batch: Number(batch), ...(index && { node: `b${batch}:n${index}` }) }
}

export function addDiff(program: Command): void {
  readsOnly(program.command('diff'))
    .description('show what a batch changed, as a patch')
    .argument(
      '[batch]',
      'a batch (12) or one of its files (b12:n0); default: the newest',
      batchOrNode,
    )
    .addOption(jsonFlag())
    .action((given: Target | undefined, _flags, command: Command) =>
      withForge(command, async (forge) => {
        const target = given ?? { batch: await newestBatch(forge) }
        const detail = 'node' in target ? 'patch' : 'hunks'
        report(command, await forge.call('ff_history', { ...target, detail }), render)
      }),
    )
}

/** With no batch, or no readable ledger, asking for batch 1 gives the error that says which. */
async function newestBatch(forge: Forge): Promise<number> {
  const result = await forge.call('ff_history', { limit: 1 })
  return result.isError ? 1 : (result.value.items[0]?.batch ?? 1)
}

function render({ items: [item] }: HistoryValue, text: string): string {
  // The tool's text starts with a heading of its own.
  const lines = text.split('\n').slice(1)
  const painted = lines.map((line) => {
    const colour = /^(---|\+\+\+) /.test(line) ? 'bold' : LINE_COLOURS.get(line[0])
    return colour ? paint(colour, line) : inert(line)
  })
  return [item && batchHeading(item), ...painted].join('\n')
}
