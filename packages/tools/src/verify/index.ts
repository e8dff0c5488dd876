// `ff_edit`'s verify action, and the checks in a receipt. `@forge/workspace/checks` runs them; here they are
// worded, and loaded only when a call needs them.

import type { CheckName } from '@forge/code'
import type { Audit, EditedText } from '@forge/wiring/electron'
import { graphOf } from '@forge/workspace'
import type { VerifyArguments } from '@forge/workspace/checks'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import type { Verification } from './verify.ts'

export const CHECK_NAMES = ['bridge', 'ipc', 'imports', 'syntax', 'types'] as const

const MAY_PROVIDE = /\.([cm]?[jt]sx?|html?|vue|svelte)$/i

/** The audit of a write that it does not apply to. */
export const NOT_AUDITED: Audit = notAudited('not_applicable')

function notAudited(reason: Audit['reason'], detail?: string): Audit {
  const status = reason === 'stale' ? 'stale' : 'not_run'
  return {
    status,
    reason,
    ...(detail && { detail }),
    verdict: 'unknown',
    coverage: 'none',
    baseline: null,
    rows: [],
    globals: [],
  }
}

export async function verifyAction(
  context: ToolContext,
  args: VerifyArguments,
): Promise<WriteResult> {
  return (await import('./verify.ts')).runAction(context, args)
}

/** Checks a batch that has just been written. It never throws, since the write stands either way. */
export async function verifyBatch(
  context: ToolContext,
  batch: number,
  checks: readonly CheckName[],
): Promise<Verification> {
  return (await import('./verify.ts')).afterWrite(context, batch, checks)
}

/** Looks for callers of what an edit removed. It never throws, and starts no scan. */
export async function auditEdit(
  { workspace, signal }: ToolContext,
  edit: EditedText,
): Promise<{ audit: Audit; text?: string }> {
  const { file, before } = edit
  if (before === null || !MAY_PROVIDE.test(file)) return { audit: NOT_AUDITED }
  try {
    const graph = workspace.settings.resident ? graphOf.ifOpen(workspace)?.cached() : undefined
    if (!graph) return { audit: notAudited('no_baseline') }
    if (!graph.files.has(file))
      return { audit: notAudited('stale', `the last trace did not see ${file}`) }
    return await (await import('@forge/wiring/electron')).audit(graph, { ...edit, before }, signal)
  } catch (error) {
    return { audit: notAudited('audit_error', (error as Error).message) }
  }
}
