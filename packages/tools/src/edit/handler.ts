// ff_edit's forms, each planned by `@forge/changes` and worded here.

import { applyPatch, type ChangeSet, type Edited, editSymbol, type Report } from '@forge/changes'
import type { LineRange } from '@forge/edit-engine'
import { hashOf } from '@forge/ledger'
import { asLines, asWords, firstLines } from '@forge/output-budget'
import { discardTicket } from '@forge/workspace'
import { answerEdit, type PreparedEdit, prepareEdit, type TextEdit } from '@forge/workspace/changes'
import { badArguments } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { verifyAction } from '../verify/verify.ts'
import { choiceOf, stepsOf } from './repair.ts'
import type { EditArguments } from './tool.ts'
import { changeSetOf, type WriteCall, withinBudget, write } from './write.ts'

type TextCall = WriteCall & TextEdit

/** Places, candidates and files that the text lists. The value, or the archive, has them all. */
const MAX_LISTED = 20
const mostListed = ({ person }: ToolContext) => (person ? Number.POSITIVE_INFINITY : MAX_LISTED)

export async function handleEdit(args: EditArguments, context: ToolContext): Promise<WriteResult> {
  if (args.action === 'verify') return verifyAction(context, args)
  if (args.action === 'eval') return (await import('../eval/action.ts')).evalAction(context, args)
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
    const edit = { ...call, path, encoding, steps, match: args.match }
    return writeText(context, changes, await prepareEdit(context, changes, edit))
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
    const shown = firstLines([...new Set(listed)], mostListed(context))
    return { headline: asLines(`Applied as batch ${batch}:`, shown), value: { files } }
  })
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
  return asWords(
    withLines && (newRange ? describeRange(newRange) : removal),
    symbol && `in ${symbol}`,
    drift && `(step ${report.index} drifted ${drift > 0 ? '+' : ''}${drift})`,
    report.indentShifted && '(indentation shifted)',
  )
}

function describeRange({ start, end }: LineRange): string {
  return start === end ? `line ${start}` : `lines ${start}-${end}`
}

async function writeText(
  context: ToolContext,
  changes: ChangeSet,
  prepared: PreparedEdit<TextCall>,
): Promise<WriteResult> {
  if (prepared.status === 'applied') return writeEdited(context, changes, prepared.call, prepared)
  const { call, ticket, voided, step, message, candidates, total } = prepared
  const given = call.steps[step] ?? {}
  const op =
    call.steps[step]?.op ?? ('find' in given ? 'target' : 'after' in given ? 'insert' : 'replace')
  const reason = asWords(voided, call.steps.length > 1 && `Step ${step}:`, message)
  const reports = [{ index: step, op, status: 'ambiguous', reason: message }]
  const listed = candidates.map(({ index, symbol, preview, ...range }) => {
    return `#${index} ${describeRange(range)}${symbol ? ` in ${symbol}` : ''}: ${preview.trim()}`
  })
  const lines = [
    `Nothing written. ${reason}`,
    ...firstLines(listed, mostListed(context), total),
    `Choose: ff_edit {"ticket":"${ticket}","choice":"0"} (or "0,1", or "all").`,
  ]
  const value = { status: 'ticket', ticket, reason, total, candidates, reports }
  return { ...(await withinBudget(context, value, lines)), negative: true }
}

async function answerTicket(context: ToolContext, id: string, args: EditArguments) {
  const choice = choiceOf(args.choice, [])
  if (!choice)
    throw badArguments(
      'A ticket needs choice: an index such as "0", several such as "0,2", or "all".',
    )
  const changes = changeSetOf(context)
  const prepared = await answerEdit<TextCall>(context, changes, id, choice)
  if (args.receipt === 'diff') prepared.call.receipt = 'diff'
  const result = await writeText(context, changes, prepared)
  await discardTicket(context, id)
  return result
}
