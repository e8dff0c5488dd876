import {
  type CallResult,
  COMMAND_LINE,
  type Forge,
  type HistoryItem,
  type HistoryValue,
} from '@forge/tools'
import { type Command, Option } from 'commander'
import { jsonFlag, wholeNumber } from '../flags.ts'
import { inert, paint } from '../output.ts'
import { readsOnly, report } from '../run.ts'
import { batchHeading, fromHere, KIND_COLOURS, oneLine, withRepository } from './history.ts'

const FILES_SHOWN = 10
const PROMPT_SHOWN = 200
const MAX_PAGE = 100

export function addLog(program: Command): void {
  readsOnly(program.command('log'))
    .description('list recorded changes by session and turn, newest first')
    .argument('[path]', 'only batches with a file whose path contains this')
    .option('-n, --limit <count>', 'at most this many', wholeNumber)
    .option('--file <path>', 'only batches that changed exactly this file')
    .option(
      '--symbol <name>',
      'only batches that changed this symbol: Cart.total, or cart.ts#Cart.total',
    )
    .option('--keyword <text>', 'text in the reason')
    .option('--content <text>', 'text in either side of a changed file')
    .option('--actor <session>', 'only this actor’s')
    .addOption(new Option('--kind <kind>', 'only this kind').choices(Object.keys(KIND_COLOURS)))
    .option('--project <id>', 'only this project’s')
    .option('--task <id>', 'only this task’s, with --project')
    .option('--unassigned', 'only batches of no project')
    .option('--checks', 'show verification records')
    .addOption(jsonFlag())
    .action((pathContains: string | undefined, flags, command: Command) => {
      const { json: _, limit, project, task, file, symbol, ...filters } = flags
      const [, path, name] = /^([^#]*[^#.:])(#.*)$/.exec(symbol ?? '') ?? []
      const args = {
        ...filters,
        file: file && fromHere(command, file),
        symbol: path ? fromHere(command, path) + name : symbol,
        pathContains,
        projectId: project,
        taskId: task,
      }
      return withRepository(command, async (forge) =>
        report(command, await everyPage(forge, args, limit), render),
      )
    })
}

async function everyPage(
  forge: Forge,
  args: object,
  limit?: number,
): Promise<CallResult<HistoryValue>> {
  const items: HistoryItem[] = []
  const notes = new Set<string>()
  const pageSize = limit === undefined ? undefined : Math.min(limit, MAX_PAGE)
  let last: HistoryValue | undefined
  do {
    const cursor = last?.page?.nextCursor
    const result = await forge.call('ff_history', { ...args, limit: pageSize, cursor })
    if (result.isError) return result
    last = result.value
    for (const item of last.items) items.push(item)
    if (last.note) notes.add(last.note)
  } while (last.page?.nextCursor && items.length < (limit ?? Number.POSITIVE_INFINITY))

  const value = { items: items.slice(0, limit), note: [...notes].join(' ') || undefined }
  return { isError: false, value, text: '', negative: items.length === 0 }
}

function render({ items, note }: HistoryValue): string {
  const lines = items.flatMap((item, index) => {
    const newer = items[index - 1]
    const opensGroup = newer?.actor !== item.actor || newer.turn?.id !== item.turn?.id
    const rest = item.files.length - FILES_SHOWN
    const files = [...item.files.slice(0, FILES_SHOWN), ...(rest > 0 ? [`${rest} more`] : [])]
    const checks = (item.checks ?? []).map(({ recorded, effective, finishedAt }) => {
      return `check of ${finishedAt}: ${recorded}${recorded === effective ? '' : `→${effective}`}`
    })
    const details = [...files, ...(item.unstored ? [item.unstored] : []), ...checks]
    return [
      ...(opensGroup ? [`${newer ? '\n' : ''}${groupHeading(item)}`] : []),
      batchHeading(item, { withActor: false }),
      ...details.map((line) => `    ${inert(line)}`),
    ]
  })
  return [...lines, inert(note ?? '')].join('\n')
}

function groupHeading({ actor, turn }: HistoryItem): string {
  if (actor === 'system:external') return paint('underline', 'Outside Forge')
  const session = paint('underline', actor === COMMAND_LINE ? 'Command line' : `Session ${actor}`)
  if (!turn) return session
  const prompt = oneLine(turn.prompt ?? '')
  const shown =
    prompt.length > PROMPT_SHOWN ? `${[...prompt].slice(0, PROMPT_SHOWN).join('')}…` : prompt
  return `${session}, turn ${turn.id}${shown && `: ${inert(shown)}`}`
}
