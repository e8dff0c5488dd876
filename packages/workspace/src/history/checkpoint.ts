// A checkpoint as a host takes it: of the whole repository, fed by the search's change feed.

import { homedir } from 'node:os'
import type { ChangeFeed, Checkpoint } from '@forge/ledger'
import { shorten } from '@forge/output-budget'
import { contains } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { WorkspaceError } from '../core/error.ts'
import { sharedWork } from '../core/sharing.ts'
import { Workspace, workspaceResource } from '../core/workspace.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { searchOf } from '../libraries/search.ts'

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
  onProgress?: Caller['onProgress']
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
export async function checkpoint(
  context: Caller,
  request: CheckpointRequest = {},
): Promise<Checkpoint> {
  const { workspace, host } = context
  const { command, actor, automatic, begins, ends, onProgress = context.onProgress } = request
  if (automatic && contains(workspace.root, homedir())) {
    const message = `${workspace.root} is, or holds, the home folder, so no automatic checkpoint is taken. Work in a project's folder.`
    throw new WorkspaceError('WORKSPACE_TOO_BROAD', message)
  }
  const ledger = await ledgerOf(workspace)
  const feed = await feedOf(workspace)
  const session = actor ?? host.actor
  return ledger.checkpoint({
    ...{ automatic, feed, onProgress, actor: begins ? undefined : actor },
    reason:
      request.reason ?? (command && !begins ? `ran: ${shorten(command, 2000).text}` : undefined),
    before: begins && { ...begins, session, callsForge: CALLS_FORGE.test(command ?? '') },
    after: ends && { ...ends, session },
    signal: AbortSignal.any([context.signal, (await lifeOf(workspace)).signal]),
  })
}

const sharedCheckpoint = sharedWork('checkpoint', checkpoint)

/** A first one reports its progress, which only the caller's own process can show. */
export async function checkpointAnywhere(
  context: Caller,
  request: Omit<CheckpointRequest, 'onProgress'>,
): Promise<Checkpoint> {
  const { hasBaseline } = await ledgerOf(context.workspace)
  return (hasBaseline ? sharedCheckpoint : checkpoint)(context, request)
}

let commandsRun = 0

/**
 * Runs a shell command between two automatic checkpoints, so that its changes are one batch.
 * A checkpoint that fails never stops the command: `outcome` then has its error.
 */
export async function aroundCommand<Result>(
  context: Caller,
  { command, actor }: { command: string; actor?: string },
  run: () => Promise<Result>,
): Promise<{ result: Result; outcome: Checkpoint | { error: unknown } }> {
  const attempt = (request: CheckpointRequest, signal: AbortSignal) =>
    checkpoint({ ...context, signal }, { ...request, command, actor, automatic: true }).catch(
      (error: unknown) => ({ error }),
    )
  const { pid } = process
  const id = `${pid}:${++commandsRun}`
  const before = await attempt({ begins: { id, pid } }, context.signal)
  const prepared = 'status' in before && before.status !== 'paused'
  // What a failed or cancelled command changed is just what its user will want to undo.
  const finish = () => (prepared ? attempt({ ends: { id } }, new AbortController().signal) : before)
  try {
    return { result: await run(), outcome: await finish() }
  } catch (error) {
    await finish()
    throw error
  }
}
