// `ff_edit`'s verify action, and the checks in a receipt. `@forge/workspace/checks` runs them; here they are
// worded, and loaded only when a call needs them.

import type { CheckName } from '@forge/code'
import type { VerifyArguments } from '@forge/workspace/checks'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import type { Verification } from './verify.ts'

export const CHECK_NAMES = ['bridge', 'ipc', 'imports', 'syntax', 'types'] as const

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
