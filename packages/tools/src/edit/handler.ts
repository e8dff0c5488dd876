// ff_edit's forms, each planned by `@forge/changes` and worded here.

import {
  applyPatch,
  type ChangeSet,
  type Edited,
  editSymbol,
  editText,
  type Report,
  type Undecided,
} from '@forge/changes'
import type { Choice, EditOptions, LineRange, Step } from '@forge/edit-engine'
import { hashOf } from '@forge/ledger'
import { discardTicket, errorCode, issueTicket, loadTicket } from '@forge/workspace'
import { checkAttribution } from '@forge/workspace/history'
import { badArguments, ToolError } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { evalAction } from '../eval/index.ts'
import { verifyAction } from '../verify/index.ts'
import { stepsOf } from './steps.ts'
import type { EditArguments } from './tool.ts'
import { changeSetOf, type WriteCall, withinBudget, write } from './write.ts'

interface TextCall extends WriteCall, Pick<EditOptions, 'match' | 'choices'> {
  path: string
  encoding?: string | undefined
  steps: Step[]
}

interface Ticket {
  call: TextCall
  /** The step that is ambiguous. */
  step: number
  /** SHA-256 of the file when the ticket was issued. */
  hash: string
}

/** Places, candidates and files that the text lists. The value, or the archive, has them all. */
const MAX_LISTED = 20

export async function handleEdit(args: EditArguments, context: ToolContext): Promise<WriteResult> {
  if (args.action === 'verify') return verifyAction(context, args)
  if (args.action === 'eval') return evalAction(context, args)
  if (args.ticket !== undefined) return answerTicket(context, args.ticket, args)

  const { path, reason, patch, sourceSymbol: symbol, edit, encoding } = args
  if (patch !== undefined) {
    if (reason === undefined) throw badArguments('A patch needs reason. Send {patch, reason}.')
    return writePatch(context, patch, { ...args, reason })
  }
  if (path === undefined || reason === undefined) {
    const missing = [path ? [] : 'path', reason ? [] : 'reason'].flat().join(' and ')
    throw badArguments(`An edit needs ${missing}. Send {path, reason, find, replaceWith}.`)
  }
  const { receipt, revertOnSyntaxError, verify, projectId, taskId, snapshotId } = args
  const call = { reason, receipt, revertOnSyntaxError, verify, projectId, taskId, snapshotId }
  const changes = changeSetOf(context)
  if (symbol === undefined) {
    const steps = stepsOf(args)
    return writeText(context, changes, { ...call, path, encoding, steps, match: args.match })
  }
  if (edit === undefined) {
    throw badArguments('sourceSymbol needs edit: replace, delete, insert_before or insert_after.')
  }
  const edited = await editSymbol(changes, path, { ...args, symbol, edit })
  return writeEdited(context, changes, call, edited)
}

async function writePatch(context: ToolContext, patch: string, call: EditArguments & WriteCall) {
  const changes = changeSetOf(context)
  const sections = await applyPatch(changes, patch, { path: call.path, encoding: call.encoding })
  return write(context, changes, call, ({ batch, findings }) => {
    const listed = sections.map(
      ({ op, file, movedFrom }) => `  ${movedFrom ? `move ${movedFrom} to` : op} ${file}`,
    )
    const broken = findings.filter(({ kind }) => kind === 'syntax_error')
    const files = sections.map((section) => {
      const syntaxWarning = broken.find(({ file }) => file === section.file)?.message
      return { ...section, ...(syntaxWarning && { syntaxWarning }) }
    })
    const headline = [`Applied as batch ${batch}:`, ...shortened(context, [...new Set(listed)])]
    return { headline: headline.join('\n'), value: { files } }
  })
}

async function writeText(context: ToolContext, changes: ChangeSet, call: TextCall) {
  const result = await editText(changes, call.path, call.steps, call)
  return result.status === 'applied'
    ? writeEdited(context, changes, call, result)
    : offerTicket(context, changes, call, result)
}

function writeEdited(context: ToolContext, changes: ChangeSet, call: WriteCall, edited: Edited) {
  const { file, bytes } = edited.file
  const created = changes.files[0]?.before === null
  // The parse that names the symbols runs beside the write.
  const naming = edited.reports()
  naming.catch(() => undefined)
  return write(context, changes, call, async ({ batch }) => {
    const reports = await naming
    const applied = batch === undefined ? 0 : edited.applied
    const places = reports.map((report) => describeReport(report, call.receipt !== 'diff'))
    const listed = [...new Set(places.slice(0, MAX_LISTED))].filter(Boolean)
    if (listed.length > 0 && places.length > MAX_LISTED) listed.push('…')
    const count = applied > 1 ? `, ${applied} places` : ''
    const where = listed.length > 0 ? `: ${listed.join('; ')}` : ''
    const hash = hashOf(bytes ?? '').slice(0, 12)
    return {
      headline: `${created ? 'Created' : 'Edited'} ${file} (batch ${batch}${count})${where}`,
      value: { applied, hash, reports, ...(created && { created }) },
    }
  })
}

function describeReport(report: Report, withLines: boolean): string {
  const { newRange, originalRange, drift, symbol } = report
  const removal = originalRange ? `removed old ${describeRange(originalRange)}` : ''
  const words = [
    withLines && (newRange ? describeRange(newRange) : removal),
    symbol && `in ${symbol}`,
    drift && `(step ${report.index} drifted ${drift > 0 ? '+' : ''}${drift})`,
    report.indentShifted && '(indentation shifted)',
  ]
  return words.filter(Boolean).join(' ')
}

function describeRange({ start, end }: LineRange): string {
  return start === end ? `line ${start}` : `lines ${start}-${end}`
}

function shortened({ person }: ToolContext, lines: string[], total = lines.length): string[] {
  const listed = person ? lines : lines.slice(0, MAX_LISTED)
  return total > listed.length ? [...listed, `… and ${total - listed.length} more`] : listed
}

async function offerTicket(
  context: ToolContext,
  changes: ChangeSet,
  call: TextCall,
  { step, message, candidates, total }: Undecided,
  preface = '',
): Promise<WriteResult> {
  await checkAttribution(context, call)
  const hash = hashOf(changes.bytes(call.path) ?? '')
  const ticket = await issueTicket(context, { call, step, hash }, 'ff_edit')
  const given = call.steps[step] ?? {}
  const op =
    call.steps[step]?.op ?? ('find' in given ? 'target' : 'after' in given ? 'insert' : 'replace')
  const reason = `${preface}${call.steps.length > 1 ? `Step ${step}: ` : ''}${message}`
  const reports = [{ index: step, op, status: 'ambiguous', reason: message }]
  const listed = candidates.map(({ index, symbol, preview, ...range }) => {
    return `#${index} ${describeRange(range)}${symbol ? ` in ${symbol}` : ''}: ${preview.trim()}`
  })
  const lines = [
    `Nothing written. ${reason}`,
    ...shortened(context, listed, total),
    `Choose: ff_edit {"ticket":"${ticket}","choice":"0"} (or "0,1", or "all").`,
  ]
  const value = { status: 'ticket', ticket, reason, total, candidates, reports }
  return { ...(await withinBudget(context, value, lines)), negative: true }
}

async function answerTicket(context: ToolContext, id: string, args: EditArguments) {
  const chosen = parseChoice(args.choice)
  const { call, step, hash } = await loadTicket<Ticket>(context, id, 'ff_edit')
  const changes = changeSetOf(context)
  if (hashOf(changes.bytes(call.path) ?? '') !== hash) {
    await discardTicket(context, id)
    return reissue(context, changes, { ...call, choices: {} })
  }
  const answered = { ...call, choices: { ...call.choices, [step]: chosen } }
  if (args.receipt === 'diff') answered.receipt = 'diff'
  const result = await writeText(context, changes, answered)
  await discardTicket(context, id)
  return result
}

/** The choice was made for other bytes, so even a match that is now unique is not written. */
async function reissue(context: ToolContext, changes: ChangeSet, call: TextCall) {
  const result = await editText(changes, call.path, call.steps, call).catch((error: unknown) => {
    if (errorCode(error) === undefined || errorCode(error) === 'ENOENT') throw error
  })
  const cause = `${changes.locate(call.path).file} changed after the ticket was issued, so that ticket is void.`
  if (result?.status === 'ambiguous')
    return offerTicket(context, changes, call, result, `${cause} `)
  throw new ToolError('TICKET_VOID', `${cause} Nothing written. Read it and send the edit again.`)
}

function parseChoice(choice: string | undefined): Choice {
  const text = choice?.trim().toLowerCase() ?? ''
  if (text === 'all') return 'all'
  const indexes = text.split(/[\s,]+/).map((word) => /^#?(\d+)$/.exec(word)?.[1])
  if (indexes.every((index) => index !== undefined)) return indexes.map(Number)
  throw badArguments(
    'A ticket needs choice: an index such as "0", several such as "0,2", or "all".',
  )
}
