// rename, move and delete: the library plans and checks them, and this words the outcome.

import type { Choice, Planned, Refactoring, Undecided } from '@forge/code'
import { asLines, counted, pathList, some, textBytes } from '@forge/output-budget'
import { errorCode } from '@forge/workspace'
import { type Prepared, prepareRefactoring } from '@forge/workspace/changes'
import { badArguments, explain } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { choiceOf } from '../edit/repair.ts'
import { write } from '../edit/write.ts'
import type { RefactorArguments } from './tool.ts'

const MAX_NAMED_FILES = 4
const MAX_MENTIONS = 12

/** A syntax error here is in no replacement that the caller could mend. */
export function restructure(args: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  return planAndWrite(args, context).catch((error) => {
    throw errorCode(error) === 'SYNTAX_ERROR' ? explain(error) : error
  })
}

async function planAndWrite(given: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  const { ticket, dryRun } = given
  if (ticket === undefined && given.reason === undefined && !dryRun) throw needsReason(given)
  const result = await prepareRefactoring<RefactorArguments>(
    context,
    ticket === undefined
      ? { request: requestOf(given), args: given }
      : { ticket, choice: chosen(given.choice) },
  )
  if (result.status === 'undecided') return undecided(context, result)

  const { args, request, changes, edits, moved, mentions, notes } = result
  const reason = given.reason ?? args.reason ?? (dryRun ? '' : undefined)
  if (reason === undefined) throw needsReason(args)
  const shown = context.person ? mentions : mentions.slice(0, MAX_MENTIONS)
  const left = Array.from(
    Map.groupBy(shown, ({ file }) => file),
    ([file, sites]) => `${file}:${sites.map(({ line }) => line).join(',')}`,
  )
  const more = mentions.length > shown.length ? ` (+${mentions.length - shown.length} more)` : ''
  const what = 'path' in request ? 'Still name the old path' : 'Mentions left as they are'
  const isChecked = result.isChecked ?? true
  const call = { ...args, dryRun, reason, revertOnSyntaxError: true, isChecked }
  const receipt = await write(context, changes, call, ({ batch }) => ({
    headline: `${headlineOf(request, result, dryRun)}${dryRun ? '. Nothing written.' : ` (batch ${batch}).`}`,
    details: [
      ...notes,
      ...(left.length > 0
        ? [`${what}: ${context.person ? left.join(' ') : pathList(left, ' ')}${more}`]
        : []),
    ],
    value: { edits, moved, mentions, notes },
  }))
  if (typeof receipt.value.batch === 'number') await result.written(receipt.value.batch)
  return receipt
}

const needsReason = ({ action }: RefactorArguments) =>
  badArguments(`action "${action}" needs reason, or dryRun for the diff.`)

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
  { edits, edited, moved }: Planned,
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
  const files = edited.length > MAX_NAMED_FILES ? counted(edited.length, 'file') : pathList(edited)
  const along = 'symbol' in request && first ? `; ${first.from} is now ${first.to}` : ''
  return `${verb} ${subject}${place}${edits > 0 ? `: ${counted(edits, 'place')} in ${files}` : ''}${along}`
}

function undecided(context: ToolContext, result: Extract<Prepared<RefactorArguments>, Undecided>) {
  const { args, ticket, candidates, edits, notes, namesakes } = result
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
  const [shown, rest] = [candidates.slice(0, count), candidates.slice(count)]
  const files = counted(new Set(rest.map(({ file }) => file)).size, 'file')
  const reply = JSON.stringify({
    action: args.action,
    ticket,
    choice: 'all',
    ...(args.reason === undefined && { reason: '…' }),
  })
  const text = asLines(
    `Nothing written. ${counted(edits, 'place')} certain, and ${counted(candidates.length, 'candidate')} for you to decide:`,
    lines,
    rest.length > 0 && `… and ${rest.length} more in ${files}`,
    notes,
    `Choose: ${reply}, or "none"${candidates.length > 1 ? ', or such as "0,2-4"' : ''}.`,
    namesakes.length > 0 &&
      `If they also serve ${some(namesakes, 4)}, choice "namesakes" renames those too.`,
  )
  const value = { status: 'ambiguous', ticket, edits, total: candidates.length, candidates: shown }
  return { value, text, negative: true }
}

function chosen(given: string | undefined): Choice | 'namesakes' {
  const choice = choiceOf(given, ['none', 'namesakes'])
  if (choice) return choice === 'none' ? [] : choice
  throw badArguments('choice must be "all", "none", or indexes such as "0,2-4".')
}
