import type { CheckName } from '@forge/code'
import type { Verdict } from '@forge/ledger'
import { runChecks, type VerifyArguments } from '@forge/workspace/checks'
import { badArguments, explain } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { describe, fitted } from './wording.ts'

/** What a receipt says of the checks that came with its edit. */
export interface Verification {
  status: Verdict
  text: string
  id?: string
  persisted?: boolean
}

/** Leaves most of a receipt's budget to the edit itself. */
const RECEIPT_TEXT_BYTES = 3000

export async function runAction(context: ToolContext, args: VerifyArguments): Promise<WriteResult> {
  const { batch, since, path, verify } = args
  if ([batch, since, path].filter((one) => one !== undefined).length > 1)
    throw badArguments('verify takes at most one of batch, since and path.')
  const request = { batch, since, path, verify, provenance: 'verify' }
  const { report, verification } = await runChecks(context, request)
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
