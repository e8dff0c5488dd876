import { readFileSync, statSync } from 'node:fs'
import type { CheckResult } from '@forge/code'
import { hashOf, type Verdict } from '@forge/ledger'
import { MAX_SOURCE_BYTES } from '@forge/symbols'
import { badArguments, explain, ToolError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { withRemedies } from '../ledger/remedies.ts'
import { ledgerOf } from '../ledger/resource.ts'
import { codeOf, leaveOf } from '../symbols/resource.ts'
import { checkBatch } from './batch.ts'
import type { CheckName } from './index.ts'
import { describe, fitted, type Inputs, type Report, reportOf, unchecked } from './report.ts'

export interface VerifyArguments {
  batch?: number | undefined
  path?: string | undefined
  verify?: readonly CheckName[] | undefined
}

/** What a receipt says of the checks that came with its edit. */
export interface Verification {
  status: Verdict
  text: string
  id?: string
  persisted?: boolean
}

const BATCH_DEFAULTS = ['bridge', 'imports', 'syntax'] as const
/** Leaves most of a receipt's budget to the edit itself. */
const RECEIPT_TEXT_BYTES = 3000

export async function runAction(
  context: ToolContext,
  { batch, path, verify }: VerifyArguments,
): Promise<ToolResult> {
  if ((batch === undefined) === (path === undefined))
    throw badArguments('verify takes exactly one of batch and path.')
  const { report, inputs } =
    batch === undefined
      ? await checkPath(context, path ?? '', verify ?? ['syntax'])
      : await withRemedies(() => checkBatch(context, batch, verify ?? BATCH_DEFAULTS))
  const verification = await record(context, report, inputs, 'verify')
  const { status } = report
  const text = describe(report, context.budget.page, verification.persisted)
  // The value repeats the text, so the two share its budget.
  const check = {
    ...report,
    text: describe(report, context.budget.value / 3, verification.persisted),
    verification,
  }
  return {
    value: { status, check: fitted(check, context.budget.value - 100) },
    text,
    negative: status === 'failed' || status === 'stale',
  }
}

export async function afterWrite(
  context: ToolContext,
  batch: number,
  checks: readonly CheckName[],
): Promise<Verification> {
  try {
    const { report, inputs } = await checkBatch(context, batch, checks)
    const verification = await record(context, report, inputs, 'edit')
    return {
      status: report.status,
      text: describe(report, RECEIPT_TEXT_BYTES, verification.persisted),
      ...verification,
    }
  } catch (error) {
    return { status: 'not_run', text: `verify not_run: ${explain(error).message}` }
  }
}

async function checkPath(
  context: ToolContext,
  path: string,
  checks: readonly CheckName[],
): Promise<{ report: Report; inputs: Inputs }> {
  const { real, file, inside } = resolveForRead(context, path)
  if (!inside)
    throw new ToolError(
      'OUTSIDE_WORKSPACE',
      `${file} is outside the workspace. verify checks only files inside it.`,
    )
  const stats = statSync(real)
  if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES) {
    throw badArguments(`${file} is not a regular file of at most 8 MiB. Name one that is.`)
  }
  const bytes = readFileSync(real)
  const alone = checks.filter((name) => name === 'syntax' || name === 'types')
  const code = await codeOf(context.workspace)
  const found = await code.problems([{ file, before: undefined, after: bytes }], {
    ...leaveOf(context),
    checks: alone,
    maxFiles: 0,
  })
  const noBaseline: CheckResult = {
    findings: [],
    limitations: [],
    inputs: [],
    notRun: 'no_baseline',
  }
  const results = new Map(checks.map((name) => [name, found.results.get(name) ?? noBaseline]))
  const inputs = { [file]: hashOf(bytes) }
  const isStale = !readFileSync(real).equals(bytes)
  const report = isStale
    ? unchecked({ path: file }, 'stale', 'it changed during the check')
    : reportOf({ path: file }, results)
  return { report, inputs }
}

/** A verdict that could not be stored is still worth giving. */
async function record(
  { workspace }: ToolContext,
  report: Report,
  inputs: Inputs,
  provenance: string,
): Promise<{ id?: string; persisted: boolean }> {
  const { batch, path, status } = report
  try {
    const { verifications } = await ledgerOf(workspace)
    const subject = batch === undefined ? { path } : { batch }
    const [detail] = describe(report, 240, true).split('\n')
    const { id } = verifications.add({
      ...subject,
      status,
      provenance,
      inputs,
      detail,
      result: report,
    })
    return { id, persisted: true }
  } catch {
    return { persisted: false }
  }
}
