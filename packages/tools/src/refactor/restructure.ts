// rename, move and delete: the library plans and checks them, and this words the outcome.

import type { Choice, Refactored, Refactoring } from '@forge/code'
import { counted, some, textBytes } from '@forge/output-budget'
import { discardTicket, errorCode, issueTicket, loadTicket } from '@forge/workspace'
import { digestOf, planRefactoring, replayed } from '@forge/workspace/changes'
import { badArguments, explain } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { changeSetOf, write } from '../edit/write.ts'
import type { RefactorArguments } from './tool.ts'

const MAX_NAMED_FILES = 4
const MAX_MENTIONS = 12

interface Ticket {
  args: RefactorArguments
  request: Refactoring
  /** Other types' members of the same name, which a candidate may mean as well. */
  namesakes?: string[]
  /** Of the candidates as they were listed. */
  digest: string
}

/** A syntax error here is in no replacement that the caller could mend. */
export function restructure(args: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  return planAndWrite(args, context).catch((error) => {
    throw errorCode(error) === 'SYNTAX_ERROR' ? explain(error) : error
  })
}

async function planAndWrite(given: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  const ticket =
    given.ticket === undefined
      ? undefined
      : await loadTicket<Ticket>(context, given.ticket, 'ff_refactor')
  const args = ticket
    ? { ...ticket.args, dryRun: given.dryRun, reason: given.reason ?? ticket.args.reason }
    : given
  const also = given.choice === 'namesakes' &&
    ticket?.request.action === 'rename' && {
      also: [...(ticket.request.also ?? []), ...(ticket.namesakes ?? [])],
    }
  const request = { ...(ticket?.request ?? requestOf(args)), ...also }
  const { dryRun, reason = dryRun ? '' : undefined } = args
  if (reason === undefined)
    throw badArguments(`action "${args.action}" needs reason, or dryRun for the diff.`)

  const answer =
    ticket &&
    (also
      ? { digest: undefined, choice: choiceOf('all') }
      : { digest: ticket.digest, choice: choiceOf(given.choice) })
  const { result, files } = await planRefactoring(context, { request, answer })
  if (result.status === 'undecided') return undecided(context, args, result)

  const changes = replayed(changeSetOf(context), files)
  const { edits, moved, mentions, notes } = result
  const shown = context.person ? mentions : mentions.slice(0, MAX_MENTIONS)
  const left = Array.from(
    Map.groupBy(shown, ({ file }) => file),
    ([file, sites]) => `${file}:${sites.map(({ line }) => line).join(',')}`,
  )
  const more = mentions.length > shown.length ? ` (+${mentions.length - shown.length} more)` : ''
  const what = 'path' in request ? 'Still name the old path' : 'Mentions left as they are'
  const receipt = await write(
    context,
    changes,
    {
      ...args,
      reason,
      revertOnSyntaxError: true,
      isChecked: !notes.some((note) => note.includes('their check took')),
    },
    ({ batch }) => ({
      headline: `${headlineOf(request, result, dryRun)}${dryRun ? '. Nothing written.' : ` (batch ${batch}).`}`,
      details: [...notes, ...(left.length > 0 ? [`${what}: ${left.join(' ')}${more}`] : [])],
      value: { edits, moved, mentions, notes },
    }),
  )
  if (given.ticket !== undefined && !dryRun) await discardTicket(context, given.ticket)
  return receipt
}

function requestOf({ action, symbol, path, to }: RefactorArguments): Refactoring {
  // A path beside a symbol says which file declares it.
  const address = symbol && path && !symbol.includes('#') ? `${path}#${symbol}` : symbol
  if (action === 'delete' && address) return { action, symbol: address }
  if ((action === 'rename' || action === 'move') && address && to)
    return { action, symbol: address, to }
  if (action === 'move' && path && to)
    return path.includes('#') ? { action, symbol: path, to } : { action, path, to }
  const needs =
    { rename: 'symbol and to', move: 'path or symbol, and to' }[String(action)] ?? 'symbol'
  throw badArguments(
    `action "${action}" needs ${needs}.${path && action === 'rename' ? ' A file is renamed by action "move".' : ''}`,
  )
}

function headlineOf(
  request: Refactoring,
  { edits, edited, moved }: Extract<Refactored, { status: 'planned' }>,
  dryRun: boolean,
): string {
  const verb = dryRun
    ? `Would ${request.action}`
    : { rename: 'Renamed', move: 'Moved', delete: 'Deleted' }[request.action]
  const [first] = moved
  const subject =
    'symbol' in request
      ? request.symbol
      : moved.length === 1
        ? first?.from
        : `${request.path} (${counted(moved.length, 'file')})`
  const place =
    'to' in request ? ` to ${'path' in request && moved.length === 1 ? first?.to : request.to}` : ''
  const files =
    edited.length > MAX_NAMED_FILES ? counted(edited.length, 'file') : some(edited, MAX_NAMED_FILES)
  const along = 'symbol' in request && first ? `; ${first.from} is now ${first.to}` : ''
  return `${verb} ${subject}${place}${edits > 0 ? `: ${counted(edits, 'place')} in ${files}` : ''}${along}`
}

async function undecided(
  context: ToolContext,
  args: RefactorArguments,
  {
    candidates,
    edits,
    notes,
    request,
    namesakes = [],
  }: Extract<Refactored, { status: 'undecided' }> & Pick<Ticket, 'request' | 'namesakes'>,
): Promise<WriteResult> {
  const ticket = await issueTicket(
    context,
    { args, request, namesakes, digest: digestOf(candidates) } satisfies Ticket,
    'ff_refactor',
  )
  const lines: string[] = []
  let room = context.budget.page - 600
  let count = 0
  for (const { file, line, text, action } of candidates) {
    const row = `${file === candidates[count - 1]?.file ? '' : `${file}\n`}[${count}] ${line}: ${text}${action ? ` -> ${action}` : ''}`
    room -= textBytes(row) + 1
    if (room < 0) break
    lines.push(row)
    count++
  }
  const rest =
    count < candidates.length
      ? [
          `… and ${candidates.length - count} more in ${counted(new Set(candidates.slice(count).map(({ file }) => file)).size, 'file')}`,
        ]
      : []
  const reply = JSON.stringify({ action: args.action, ticket, choice: 'all' })
  return {
    value: {
      status: 'ambiguous',
      ticket,
      edits,
      total: candidates.length,
      candidates: candidates.slice(0, count),
    },
    text: [
      `Nothing written. ${counted(edits, 'place')} certain, and ${counted(candidates.length, 'candidate')} for you to decide:`,
      ...lines,
      ...rest,
      ...notes,
      `Choose: ${reply}, or "none", or such as "0,2-4".`,
      ...(namesakes.length > 0
        ? [`If they also serve ${some(namesakes, 4)}, choice "namesakes" renames those too.`]
        : []),
    ].join('\n'),
    negative: true,
  }
}

function choiceOf(choice = ''): Choice {
  const text = choice.replace(/[[\]\s]/g, '').toLowerCase()
  if (text === 'all') return text
  if (text === 'none') return []
  if (!/^\d{1,6}(-\d{1,6})?(,\d{1,6}(-\d{1,6})?)*$/.test(text))
    throw badArguments('choice must be "all", "none", or indexes such as "0,2-4".')
  return text.split(',').flatMap((part) => {
    const [from = 0, to = from] = part.split('-').map(Number)
    return Array.from({ length: to - from + 1 }, (_, index) => from + index)
  })
}
