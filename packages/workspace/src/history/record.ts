import { type Attribution, type FileChange, type HistoryFilter, textOf } from '@forge/ledger'
import type { Caller, FileDiff } from '../core/caller.ts'
import { BAD_ARGUMENTS, WorkspaceError } from '../core/error.ts'
import type { PlannedWrite } from '../core/host.ts'
import { resolveForWrite } from '../core/paths.ts'
import { creditEdits } from '../libraries/credit.ts'
import { ledgerOf, projectsOf } from '../libraries/ledger.ts'

export interface AttributionFields {
  projectId?: string | undefined
  taskId?: string | undefined
}

/** Records, as an `edit` batch, a write that the host's own tool has made already. */
export async function recordWrite(
  context: Caller,
  { reason, ...change }: FileChange & { reason: string },
): Promise<{ batch?: number; externalBatch?: number }> {
  const ledger = await ledgerOf(context.workspace)
  const { file } = resolveForWrite(context, change.file)
  const changes = [{ ...change, file }]
  const { batch, ...rest } = await ledger.record({ reason, actor: context.host.actor, changes })
  await creditEdits(context, [file])
  return { ...(batch && { batch: batch.id }), ...rest }
}

/** Throws unless a batch may be attributed as asked. */
export async function checkAttribution(
  { workspace }: Caller,
  { projectId, taskId }: AttributionFields,
): Promise<Attribution | undefined> {
  if (projectId === undefined) {
    if (taskId === undefined) return undefined
    throw new WorkspaceError(BAD_ARGUMENTS, 'taskId needs projectId. Send both, or neither.')
  }
  const attribution = { projectId, ...(taskId !== undefined && { taskId }) }
  await (await projectsOf(workspace)).assertAttributable(attribution)
  return attribution
}

/** The ledger filter for `projectId`, `taskId` and `unassigned`. */
export async function membershipFilter(
  { workspace }: Caller,
  { projectId, taskId, unassigned }: AttributionFields & { unassigned?: boolean | undefined },
): Promise<HistoryFilter> {
  if (projectId === undefined) {
    if (taskId !== undefined)
      throw new WorkspaceError(BAD_ARGUMENTS, 'taskId needs projectId. Send both.')
    return unassigned ? (await projectsOf(workspace)).unassignedFilter() : {}
  }
  if (unassigned)
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      'projectId and unassigned exclude each other. Send one.',
    )
  return (await projectsOf(workspace)).filterFor({ projectId, taskId })
}

export function guarded<Result>(
  { host }: Caller,
  files: readonly PlannedWrite[],
  write: () => Promise<Result>,
): Promise<Result> {
  return host.guardWrite ? host.guardWrite(files, write) : write()
}

/** The host's diff card for a change, unless it is not text. */
export function diffCard({ file, before, after }: FileChange): FileDiff[] {
  const [oldText, newText] = [before && textOf(before), after ? textOf(after) : '']
  return oldText === undefined || newText === undefined ? [] : [{ path: file, oldText, newText }]
}
