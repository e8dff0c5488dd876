import { homedir } from 'node:os'
import { posix } from 'node:path'
import type { Checkpoint, CheckpointOptions } from '@forge/ledger'
import { shorten } from '@forge/output-budget'
import { explain, ToolError } from '../core/error.ts'
import { contains } from '../core/paths.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { counted, sizeOf, some } from '../core/wording.ts'
import { workspaceResource } from '../core/workspace.ts'
import { fileSetOf } from '../search/file-set.ts'
import { searchOf } from '../search/resource.ts'
import { withRemedies } from './remedies.ts'
import { ledgerOf } from './resource.ts'

const LEFT_OUT = 'ignored files, .git and empty folders'
const IGNORE_FILE = /(^|\/)\.(git|rg)?ignore$/
const SKIPPED_SHOWN = 10

export interface CheckpointRequest extends Omit<CheckpointOptions, 'files' | 'signal'> {
  /** The shell command that has just run. It words the reason, unless one is given. */
  command?: string
}

export interface CheckpointReport extends Checkpoint {
  /** What no checkpoint covers. */
  leftOut: string
  /** What else an undo cannot rely on: skipped files, or the quota. */
  note?: string
  text: string
}

/** The ledger follows the change feed for as long as it is handed the same file set. */
const checkpointFiles = workspaceResource((workspace) => ({
  async changesSince(since?: string) {
    const { mark, paths } = await fileSetOf(workspace).changesSince(since)
    // The feed does not say whether a file changed or merely left the set. The full list does.
    return { mark, paths: paths?.some((path) => IGNORE_FILE.test(path)) ? undefined : paths }
  },
  async list() {
    const { paths, unreadable } = await (await searchOf(workspace)).list()
    return [...new Set([...paths, ...unreadable.map(({ path }) => posix.normalize(path))])]
  },
}))

/** Records whatever has changed in the workspace since the ledger last saw it. */
export function checkpoint(
  { workspace, signal }: ToolContext,
  { command, ...request }: CheckpointRequest = {},
): Promise<CheckpointReport> {
  return withRemedies(async () => {
    if (request.automatic && contains(workspace.root, homedir())) {
      const message = `${workspace.root} is, or holds, the home folder, so no automatic checkpoint is taken. Work in a project's folder.`
      throw new ToolError('WORKSPACE_TOO_BROAD', message)
    }
    const ledger = await ledgerOf(workspace)
    const files = await checkpointFiles(workspace)
    const reason = request.reason ?? (command ? `ran: ${shorten(command, 2000).text}` : undefined)
    const result = await ledger.checkpoint({ ...request, reason, files, signal })
    const note = noteOn(result, ledger.quotaBytes)
    const lines =
      result.status === 'paused' ? [note] : [outcomeOf(result), `Left out: ${LEFT_OUT}.`, note]
    return { ...result, leftOut: LEFT_OUT, ...(note && { note }), text: lines.join('\n').trim() }
  })
}

export async function runCheckpoint(
  request: Omit<CheckpointRequest, 'onProgress'>,
  context: ToolContext,
): Promise<ToolResult<Omit<CheckpointReport, 'text'>>> {
  const { text, ...value } = await checkpoint(context, {
    ...request,
    onProgress: context.onProgress,
  })
  return { value, text, negative: value.status === 'paused' }
}

/**
 * Runs a shell command between two automatic checkpoints, so that its changes are one batch.
 * A checkpoint that fails never stops the command: `note` then says what cannot be undone.
 */
export async function aroundCommand<Result>(
  context: ToolContext,
  { command, actor }: { command: string; actor?: string },
  run: () => Promise<Result>,
): Promise<{ result: Result; batch?: number; note?: string }> {
  const attempt = (request: CheckpointRequest, signal: AbortSignal) =>
    checkpoint({ ...context, signal }, { ...request, automatic: true }).catch(
      (error): Partial<CheckpointReport> => ({ note: `No checkpoint: ${explain(error).message}` }),
    )
  const before = await attempt({}, context.signal)
  const prepared = before.status !== undefined && before.status !== 'paused'
  // What a failed or cancelled command changed is just what its user will want to undo.
  const finish = () =>
    prepared ? attempt({ command, actor }, new AbortController().signal) : before

  let result: Result
  try {
    result = await run()
  } catch (error) {
    await finish()
    throw error
  }
  const { batch, note } = await finish()
  return { result, ...(batch && { batch }), ...(note && { note }) }
}

function outcomeOf({ status, batch, examined, created, changed, deleted, skipped }: Checkpoint) {
  if (status === 'baseline') {
    return `First checkpoint: ${counted(examined - skipped.length, 'file')} stored.`
  }
  if (status === 'unchanged') return 'Nothing has changed since the last checkpoint.'
  const counts = Object.entries({ changed, created, deleted }).filter(([, count]) => count > 0)
  return `Recorded b${batch}: ${counts.map(([what, count]) => `${count} ${what}`).join(', ')}.`
}

function noteOn({ status, overQuota, skipped }: Checkpoint, quotaBytes: number): string {
  const notes: string[] = []
  if (skipped.length > 0) {
    const names = skipped.map(({ file, why }) => {
      return `${file} (${why === 'too large' ? 'over 64 MiB' : why})`
    })
    notes.push(`Not recorded: ${some(names, SKIPPED_SHOWN)}.`)
  }
  if (overQuota) {
    const lead = status === 'paused' ? 'No checkpoint was taken. ' : ''
    notes.push(
      `${lead}The ledger has reached its quota of ${sizeOf(quotaBytes)}, so automatic checkpoints are paused. Run forge status prune older-than=30d, or raise FORGE_LEDGER_QUOTA_MB.`,
    )
  }
  return notes.join(' ')
}
