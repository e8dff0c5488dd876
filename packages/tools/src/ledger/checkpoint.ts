// Checkpoints as hosts take them: by hand, or around a command.

import type { Checkpoint, SkippedFile } from '@forge/ledger'
import { asLines, counted, present, sizeOf, some } from '@forge/output-budget'
import { hostOf, ledgerOf } from '@forge/workspace'
import {
  aroundCommand as around,
  type CheckpointRequest,
  checkpoint,
  checkpointAnywhere,
} from '@forge/workspace/history'
import { explain } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { unstoredLine } from './wording.ts'

const NAMES_SHOWN = 10

export interface CheckpointReport extends Checkpoint {
  /** What an undo cannot rely on: skipped files, or the quota. */
  note?: string
  text: string
}

export async function reportedCheckpoint(
  context: ToolContext,
  request?: CheckpointRequest,
): Promise<CheckpointReport> {
  return reportOn(await checkpoint(context, request), context)
}

async function reportOn(result: Checkpoint, { workspace }: ToolContext): Promise<CheckpointReport> {
  const note = noteOn(result, (await ledgerOf(workspace)).quotaBytes)
  const lines =
    result.status === 'paused' ? [note] : [outcomeOf(result), unstoredLine(result.unstored), note]
  return { ...result, ...present({ note }), text: asLines(lines) }
}

/** With `begins`, the value names the session that `ends` must give as its `actor`. */
export async function runCheckpoint(
  request: Omit<CheckpointRequest, 'onProgress'>,
  context: ToolContext,
): Promise<ToolResult<Omit<CheckpointReport, 'text'> & { session?: string }>> {
  const session = request.actor ?? (await hostOf(context)).actor
  const taken = await checkpointAnywhere(
    context,
    request.begins ? { ...request, actor: session } : request,
  )
  const { text, ...report } = await reportOn(taken, context)
  const value = { ...report, ...(request.begins && { session }) }
  return { value, text, negative: value.status === 'paused' }
}

/** Runs a command so that its changes are one batch. `note` says what cannot be undone. */
export async function aroundCommand<Result>(
  context: ToolContext,
  request: { command: string; actor?: string },
  run: () => Promise<Result>,
): Promise<{ result: Result; batch?: number; note?: string }> {
  const { result, outcome } = await around(context, request, run)
  if ('error' in outcome)
    return { result, note: `No checkpoint: ${explain(outcome.error).message}` }
  const { batch, note } = await reportOn(outcome, context)
  return { result, ...present({ batch, note }) }
}

function outcomeOf({ status, batch, examined, created, changed, deleted, skipped }: Checkpoint) {
  if (status === 'baseline')
    return `First checkpoint: ${counted(Math.max(0, examined - skipped.length), 'file')} stored.`
  if (status === 'unchanged') return 'Nothing has changed since the last checkpoint.'
  const counts = Object.entries({ changed, created, deleted }).filter(([, count]) => count > 0)
  return `Recorded b${batch}: ${counts.map(([what, count]) => `${count} ${what}`).join(', ') || 'no stored file changed'}.`
}

const WHY_SKIPPED: Record<SkippedFile['why'], string> = {
  'too large': 'over 64 MiB',
  'no room': 'no room',
  unreadable: 'unreadable',
}

function noteOn({ status, overQuota, skipped }: Checkpoint, quotaBytes: number): string {
  const names = skipped.map(({ file, why }) => `${file} (${WHY_SKIPPED[why]})`)
  const notes = names.length > 0 ? [`Not recorded: ${some(names, NAMES_SHOWN)}.`] : []
  const quota = `quota of ${sizeOf(quotaBytes)}`
  const remedy = 'Run forge status prune older-than=30d, or raise FORGE_LEDGER_QUOTA_MB.'
  if (status === 'paused')
    notes.push(`No checkpoint was taken: the files do not fit in the ledger's ${quota}. ${remedy}`)
  else if (overQuota)
    notes.push(`The ledger has reached its ${quota}, so large files are left out. ${remedy}`)
  else if (skipped.some(({ why }) => why === 'no room'))
    notes.push(`The ledger's ${quota}, or its disk, is nearly full. ${remedy}`)
  return notes.join(' ')
}
