// The checks of `@forge/workspace/checks` in words: `ff_edit`'s verify action, and those in a receipt.

import type { CheckName, Finding } from '@forge/code'
import type { Verdict } from '@forge/ledger'
import { fitLists, jsonBytes, present, shorten, textBytes } from '@forge/output-budget'
import {
  type Broken,
  headlineOf,
  listFindings,
  type Report,
  runChecks,
  type VerifyArguments,
} from '@forge/workspace/checks'
import { badArguments, explain } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'

/** What a receipt says of the checks that came with its edit. */
export interface Verification {
  status: Verdict
  text: string
  id?: string
  persisted?: boolean
}

/** Leaves most of a receipt's budget to the edit itself. */
const RECEIPT_TEXT_BYTES = 3000
const SHOWN = 20
/** Old faults are the same after every edit, so a few stand for them all. */
const SHOWN_EXISTING = 5

/** What a write broke, as every receipt says it. */
export function brokenLines(
  { findings, rest }: Broken,
  { person }: ToolContext,
  isWritten = true,
): string[] {
  const verify = person ? 'forge check' : 'verify'
  const lines = [
    findings.length > 0 && listFindings(isWritten ? 'Newly broken:' : 'It would break:', findings),
    rest === 'later' && `Still checking other files and types; ${verify} waits for that.`,
    rest === 'unchecked' && `Other files and types were not checked in full; ${verify} does that.`,
  ]
  return lines.filter((line) => line !== false)
}

export async function verifyAction(
  context: ToolContext,
  args: VerifyArguments,
): Promise<WriteResult> {
  const { batch, since, path, verify } = args
  if ([batch, since, path].filter((one) => one !== undefined).length > 1)
    throw badArguments('verify takes at most one of batch, since and path.')
  const request = { batch, since, path, verify, provenance: 'verify' }
  const { report, verification } = await runChecks(context, request)
  const { status } = report
  const text = describe(report, context.budget.page, verification.persisted)
  // The value repeats the text, so the two share its budget.
  const brief = describe(report, context.budget.value / 3, verification.persisted)
  const check = { ...report, text: brief, verification, checks: undefined, truncated: false }
  // The stored record keeps the lists whole.
  fitLists(check, [[check, 1]], { bytes: context.budget.value - 100 - jsonBytes(report.checks) })
  const { truncated, ...fitted } = { ...check, checks: report.checks }
  const value = { status, check: { ...fitted, ...present({ truncated }) } }
  return { value, text, negative: status === 'failed' || status === 'stale' }
}

/** Checks a batch that has just been written. It never throws, since the write stands either way. */
export async function verifyBatch(
  context: ToolContext,
  batch: number,
  checks: readonly CheckName[],
): Promise<Verification> {
  try {
    const request = { batch, verify: checks, provenance: 'edit' }
    const { report, verification } = await runChecks(context, request)
    return {
      status: report.status,
      text: describe(report, RECEIPT_TEXT_BYTES, verification.persisted),
      ...verification,
    }
  } catch (error) {
    return { status: 'not_run', text: `verify not_run: ${explain(error).message}` }
  }
}

function describe(report: Report, bytes: number, isPersisted: boolean): string {
  const recent = report.findings.filter(({ attribution }) => attribution !== 'existing').length
  const rows = report.findings
    .slice(0, Math.min(SHOWN, recent + SHOWN_EXISTING))
    .map((finding) => shorten(rowOf(finding, report)).text)
  const notes = report.limitations
    .slice(0, 5)
    .map((limitation) => shorten(`not checked: ${limitation}`).text)
  if (report.limitations.length > 5) notes.push(`+${report.limitations.length - 5} more gaps`)
  if (!isPersisted) notes.push('The record of this check could not be saved.')
  const render = () => {
    const rest = report.findingsTotal - rows.length
    return [headlineOf(report), ...rows, ...(rest > 0 ? [`+${rest} more`] : []), ...notes].join(
      '\n',
    )
  }
  while (rows.length > 1 && textBytes(render()) > bytes) rows.pop()
  return render()
}

function rowOf(
  { attribution, file, line, symbol, kind, message }: Finding,
  { path }: Report,
): string {
  const blame = path !== undefined ? '' : `${attribution} `
  return `${blame}${file}:${line}${symbol ? ` in ${symbol}` : ''} ${kind}: ${message}`
}
