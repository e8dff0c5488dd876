// Checkpoints as hosts take them: by hand, or around a command.
import { homedir } from 'node:os'
import type { ChangeFeed, Checkpoint, SkippedFile, Turn } from '@forge/ledger'
import { counted, shorten, sizeOf, some } from '@forge/output-budget'
import { explain, ToolError } from '../core/error.ts'
import { contains } from '../core/paths.ts'
import { sharedWork } from '../core/sharing.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { Workspace, workspaceResource } from '../core/workspace.ts'
import { ledgerOf } from '../resources/ledger.ts'
import { searchOf } from '../resources/search.ts'
import { callerOf } from './caller.ts'
import { withRemedies } from './remedies.ts'
import { unstoredLine } from './wording.ts'

const NAMES_SHOWN = 10
const CALLS_FORGE = /(^|[\s;&|(`/\\'"])forge(\.\w+)?['"]?\s+[a-z-]/i

export interface CheckpointRequest {
  reason?: string | undefined
  /** The shell command that `begins`, or has just run. It words the reason, unless one is given. */
  command?: string | undefined
  /** The session whose changes these are. With `begins` or `ends` it is the host's by default. */
  actor?: string | undefined
  /** Nobody asked for it: what it finds is the person's, and no action that `latest` means. */
  automatic?: boolean | undefined
  /** A command is about to run. `pid` is that of a process which lives until it has ended. */
  begins?: { id: string; pid?: number | undefined } | undefined
  /** That command has ended. With `files`, only the changes to those are its own: none, if it never ran. */
  ends?:
    | { id: string; files?: readonly string[] | undefined; since?: number | undefined }
    | undefined
  onProgress?: ToolContext['onProgress']
}

export interface CheckpointReport extends Checkpoint {
  /** What an undo cannot rely on: skipped files, or the quota. */
  note?: string
  text: string
}

/** Ends a checkpoint that is still running when the workspace closes. */
const lifeOf = workspaceResource(
  () => new AbortController(),
  (life) => life.abort(),
)

/** A checkpoint covers the whole repository, so a subfolder's own search cannot feed it. */
const feedOf = workspaceResource(async (workspace): Promise<ChangeFeed | undefined> => {
  if (!workspace.settings.resident) return undefined
  const { repository } = await ledgerOf(workspace)
  if (repository === workspace.root) return searchOf(workspace)
  const whole = new Workspace(repository, { ...workspace.settings, contentIndex: false })
  workspace.onDispose(() => whole.dispose())
  return searchOf(whole)
})

/** Records whatever has changed in the repository since the ledger last saw it. */
export function checkpoint(
  context: ToolContext,
  request: CheckpointRequest = {},
): Promise<CheckpointReport> {
  return withRemedies(async () => {
    const { workspace, host } = context
    const { command, actor, automatic, begins, ends, onProgress = context.onProgress } = request
    if (automatic && contains(workspace.root, homedir())) {
      const message = `${workspace.root} is, or holds, the home folder, so no automatic checkpoint is taken. Work in a project's folder.`
      throw new ToolError('WORKSPACE_TOO_BROAD', message)
    }
    const ledger = await ledgerOf(workspace)
    const feed = await feedOf(workspace)
    const session = actor ?? host.actor
    const result = await ledger.checkpoint({
      ...{ automatic, feed, onProgress, actor: begins ? undefined : actor },
      reason:
        request.reason ?? (command && !begins ? `ran: ${shorten(command, 2000).text}` : undefined),
      before: begins && { ...begins, session, callsForge: CALLS_FORGE.test(command ?? '') },
      after: ends && { ...ends, session },
      signal: AbortSignal.any([context.signal, (await lifeOf(workspace)).signal]),
    })
    const note = noteOn(result, ledger.quotaBytes)
    const lines =
      result.status === 'paused' ? [note] : [outcomeOf(result), unstoredLine(result.unstored), note]
    return { ...result, ...(note && { note }), text: lines.filter(Boolean).join('\n') }
  })
}

const sharedCheckpoint = sharedWork('checkpoint', checkpoint)

/** With `begins`, the value names the session that `ends` must give as its `actor`. */
export async function runCheckpoint(
  request: Omit<CheckpointRequest, 'onProgress'>,
  context: ToolContext,
): Promise<ToolResult<Omit<CheckpointReport, 'text'> & { session?: string }>> {
  const ledger = await ledgerOf(context.workspace)
  const { actor } = await callerOf(context)
  const session = request.actor ?? actor
  // A first one reports its progress, which only the caller's own process can show.
  const take = (await withRemedies(() => ledger.hasBaseline)) ? sharedCheckpoint : checkpoint
  const { text, ...report } = await take(
    context,
    request.begins ? { ...request, actor: session } : request,
  )
  const value = { ...report, ...(request.begins && { session }) }
  return { value, text, negative: value.status === 'paused' }
}

/** The session's later batches belong to a new turn, unless `key` is that of its present one. */
export async function beginTurn(
  { prompt, key }: { prompt?: string | undefined; key?: string | undefined },
  { workspace, host }: ToolContext,
): Promise<ToolResult<{ turn: number }>> {
  const ledger = await ledgerOf(workspace)
  const turn = await withRemedies(() => ledger.beginTurn({ session: host.actor, prompt, key }))
  return { value: { turn }, text: `Turn ${turn} has begun.` }
}

export async function presentTurn(
  _: object,
  { workspace, host }: ToolContext,
): Promise<ToolResult<{ turn: Turn | undefined }>> {
  const ledger = await ledgerOf(workspace)
  return { value: { turn: await withRemedies(() => ledger.presentTurn(host.actor)) }, text: '' }
}

let commandsRun = 0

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
    checkpoint({ ...context, signal }, { ...request, actor, automatic: true }).catch(
      (error): Partial<CheckpointReport> => ({ note: `No checkpoint: ${explain(error).message}` }),
    )
  const { pid } = process
  const id = `${pid}:${++commandsRun}`
  const before = await attempt({ command, begins: { id, pid } }, context.signal)
  const prepared = before.status !== undefined && before.status !== 'paused'
  // What a failed or cancelled command changed is just what its user will want to undo.
  const finish = () =>
    prepared ? attempt({ command, ends: { id } }, new AbortController().signal) : before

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
