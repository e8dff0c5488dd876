import { readFileSync, statSync } from 'node:fs'
import type { CheckResult } from '@forge/code'
import { hashOf, type Verdict } from '@forge/ledger'
import { MAX_SOURCE_BYTES } from '@forge/symbols'
import { badArguments, explain, ToolError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import { sharedWork } from '../core/sharing.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { withRemedies } from '../ledger/remedies.ts'
import { codeOf, leaveOf } from '../resources/code.ts'
import { ledgerOf } from '../resources/ledger.ts'
import { checkBatch } from './batch.ts'
import type { CheckName } from './index.ts'
import { describe, fitted, type Inputs, type Report, reportOf, unchecked } from './report.ts'
import { checkSession } from './session.ts'

export interface VerifyArguments {
  batch?: number | undefined
  since?: number | undefined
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

const BATCH_DEFAULTS = ['bridge', 'imports', 'syntax', 'types'] as const
/** Leaves most of a receipt's budget to the edit itself. */
const RECEIPT_TEXT_BYTES = 3000

type Request = VerifyArguments & { provenance: string }

export async function runChecks(
  context: ToolContext,
  { batch, since, path, verify, provenance }: Request,
) {
  const { report, inputs } = await withRemedies(async () => {
    if (path !== undefined) return checkPath(context, path, verify ?? ['syntax', 'types'])
    const checks = verify ?? BATCH_DEFAULTS
    return batch === undefined
      ? checkSession(context, since, checks)
      : checkBatch(context, batch, checks)
  })
  return { report, verification: await record(context, report, inputs, provenance) }
}

const sharedChecks = sharedWork('verify', runChecks)

export async function runAction(context: ToolContext, args: VerifyArguments): Promise<WriteResult> {
  const { batch, since, path, verify } = args
  if ([batch, since, path].filter((one) => one !== undefined).length > 1)
    throw badArguments('verify takes at most one of batch, since and path.')
  const request = { batch, since, path, verify, provenance: 'verify' }
  const { report, verification } = await sharedChecks(context, request)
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
    const request = { batch, verify: checks, provenance: 'edit' }
    const { report, verification } = await sharedChecks(context, request)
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
    const ledger = await ledgerOf(workspace)
    // A session's check is kept with its newest batch.
    const subject = path === undefined ? { batch: batch ?? ledger.head().lastBatch } : { path }
    if (subject.batch === 0) return { persisted: true }
    const [detail] = describe(report, 240, true).split('\n')
    const { id } = ledger.verifications.add({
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
