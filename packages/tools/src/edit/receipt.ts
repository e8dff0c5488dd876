import type { Candidate, LineRange, StepReport } from '@forge/edit-engine'
import { jsonBytes, shorten, textBytes } from '@forge/output-budget'
import { explain } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import type { CommitReceipt } from '../ledger/commit.ts'
import { type DiffPage, firstDiffPage } from '../ledger/diff-page.ts'
import { ledgerOf } from '../ledger/resource.ts'

export type Report = StepReport & { symbol?: string }

export interface Receipt extends Omit<CommitReceipt, 'files'> {
  status: 'applied'
  workspace: string
  /** Places changed. */
  applied: number
  hash: string
  reports: Report[]
  audit?: { status: string; reason: string }
  created?: true
  syntaxWarning?: string
  verification?: { status: string; text: string; id?: string | undefined }
  diff?: DiffPage
  note?: string
}

interface TicketReceipt {
  status: 'ticket'
  ticket: string
  reason: string
  total: number
  candidates: (Candidate & { symbol?: string })[]
  reports: { index: number; op: string; status: 'ambiguous'; reason: string }[]
}

interface Wording {
  file: string
  auditText?: string | undefined
  breaksSyntax?: boolean
  withDiff?: boolean
}

/** Places and candidates that the text lists. The value, or the archive, has them all. */
const MAX_LISTED = 20
const LEAST_DIFF_BYTES = 1000

export async function appliedReceipt(
  context: ToolContext,
  receipt: Receipt,
  wording: Wording,
): Promise<ToolResult> {
  const lines = describeApplied(receipt, wording)
  const value = { ...receipt }
  if (wording.withDiff && receipt.batch !== undefined) {
    const { page, value: most } = context.budget
    const room = Math.min(page - textBytes(lines.join('\n')), most - jsonBytes(receipt) - 400)
    const { diff, text } = await firstDiffPage(
      context,
      receipt.batch,
      Math.max(room, LEAST_DIFF_BYTES),
    )
    value.diff = diff
    lines.push(text)
  }
  const { reports, diff: _, audit, verification, ...identity } = value
  const brief = {
    ...identity,
    reportCount: reports.length,
    ...(audit && { audit: { status: audit.status, reason: audit.reason } }),
    ...(verification && {
      verification: { ...verification, text: shorten(verification.text).text },
    }),
  }
  return withinBudget(context, { value, brief, lines, batch: receipt.batch })
}

function describeApplied(
  receipt: Receipt,
  { file, auditText, breaksSyntax, withDiff }: Wording,
): string[] {
  const { batch, applied, reports, syntaxWarning, externalBatch } = receipt
  if (batch === undefined) {
    return [`${file} is unchanged. ${receipt.note}`, receipt.verification?.text ?? []].flat()
  }
  const places = reports.map((report) => describeReport(report, !withDiff)).filter(Boolean)
  const listed = [...new Set(places.slice(0, MAX_LISTED))]
  if (places.length > MAX_LISTED) listed.push('…')
  const count = applied > 1 ? `, ${applied} places` : ''
  const where = listed.length > 0 ? `: ${listed.join('; ')}` : ''
  const lines = [
    breaksSyntax && syntaxWarning,
    `${receipt.created ? 'Created' : 'Edited'} ${file} (batch ${batch}${count})${where}`,
    !breaksSyntax && syntaxWarning,
    externalBatch && `Batch ${externalBatch} records an earlier change from outside.`,
    receipt.note,
    auditText,
    receipt.verification?.text,
  ]
  return lines.filter((line): line is string => Boolean(line))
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

export async function ticketReceipt(
  context: ToolContext,
  value: TicketReceipt,
): Promise<ToolResult> {
  const { candidates, reports: _, ...brief } = value
  const listed = candidates.slice(0, context.person ? undefined : MAX_LISTED)
  const lines = [
    `Nothing written. ${value.reason}`,
    ...listed.map(({ index, symbol, preview, ...range }) => {
      const place = describeRange(range) + (symbol ? ` in ${symbol}` : '')
      return `#${index} ${place}: ${preview.trim()}`
    }),
    ...(value.total > listed.length
      ? [`… and ${value.total - listed.length} more; a longer find has fewer.`]
      : []),
    `Choose: ff_edit {"ticket":"${value.ticket}","choice":"0"} (or "0,1", or "all").`,
  ]
  return { ...(await withinBudget(context, { value, brief, lines })), negative: true }
}

/** A receipt that is too large goes to the archive, and `brief` stands for it. */
async function withinBudget(
  { workspace, budget }: ToolContext,
  {
    value,
    brief,
    lines,
    batch,
  }: { value: object; brief: object; lines: string[]; batch?: number | undefined },
): Promise<ToolResult> {
  const text = lines.join('\n')
  if (jsonBytes(value) <= budget.value) return { value, text }
  try {
    const receiptRef = (await ledgerOf(workspace)).receipts.archive(value, batch)
    const route = JSON.stringify({ detail: 'receipt', receiptRef })
    return {
      value: { ...brief, receiptComplete: false, receiptRef },
      text: `${text}\nWhole receipt: ff_history ${route}`,
    }
  } catch (error) {
    const note = `The whole receipt could not be archived, so its diagnostics are lost: ${explain(error).message}`
    return { value: { ...brief, receiptComplete: false, note }, text: `${text}\n${note}` }
  }
}
