import { readFileSync, statSync } from 'node:fs'
import type { CheckName, CheckResult } from '@forge/code'
import { hashOf } from '@forge/ledger'
import { MAX_SOURCE_BYTES } from '@forge/symbols'
import type { Caller } from '../core/caller.ts'
import { BAD_ARGUMENTS, WorkspaceError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import { sharedWork } from '../core/sharing.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { checkBatch } from './batch.ts'
import { headlineOf, type Inputs, type Report, reportOf, unchecked } from './report.ts'
import { checkSession } from './session.ts'

export interface VerifyArguments {
  batch?: number | undefined
  since?: number | undefined
  path?: string | undefined
  verify?: readonly CheckName[] | undefined
}

const BATCH_DEFAULTS = ['bridge', 'imports', 'syntax', 'types'] as const
const FILE_DEFAULTS = ['syntax', 'types'] as const

type Request = VerifyArguments & { provenance: string }

async function check(context: Caller, { batch, since, path, verify, provenance }: Request) {
  const checks = verify ?? (path === undefined ? BATCH_DEFAULTS : FILE_DEFAULTS)
  const { report, inputs } = await (path !== undefined
    ? checkPath(context, path, checks)
    : batch === undefined
      ? checkSession(context, since, checks)
      : checkBatch(context, batch, checks))
  return { report, verification: await record(context, report, inputs, provenance) }
}

/** Checks a file, a batch or a session, and records the verdict. */
export const runChecks = sharedWork('verify', check)

async function checkPath(
  context: Caller,
  path: string,
  checks: readonly CheckName[],
): Promise<{ report: Report; inputs: Inputs }> {
  const { real, file, inside } = resolveForRead(context, path)
  if (!inside)
    throw new WorkspaceError(
      'OUTSIDE_WORKSPACE',
      `${file} is outside the workspace. verify checks only files inside it.`,
    )
  const stats = statSync(real)
  if (!stats.isFile() || stats.size > MAX_SOURCE_BYTES) {
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      `${file} is not a regular file of at most 8 MiB. Name one that is.`,
    )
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
    : await reportOf({ path: file }, results)
  return { report, inputs }
}

/** A verdict that could not be stored is still worth giving. */
async function record(
  { workspace }: Caller,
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
    const detail = headlineOf(report)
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
