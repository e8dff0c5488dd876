import { type Attribution, type FileChange, textOf } from '@forge/ledger'
import { badArguments } from '../core/error.ts'
import type { PlannedWrite } from '../core/host.ts'
import { resolveForWrite } from '../core/paths.ts'
import type { FileDiff, ToolContext } from '../core/tool.ts'
import { ledgerOf } from '../resources/ledger.ts'
import { projectsOf } from '../resources/projects.ts'
import { creditEdits } from '../search/credit.ts'
import { withRemedies } from './remedies.ts'

export interface AttributionFields {
  projectId?: string | undefined
  taskId?: string | undefined
}

/** Records, as an `edit` batch, a write that the host's own tool has made already. */
export function recordWrite(
  context: ToolContext,
  { reason, ...change }: FileChange & { reason: string },
): Promise<{ batch?: number; externalBatch?: number }> {
  return withRemedies(async () => {
    const ledger = await ledgerOf(context.workspace)
    const { file } = resolveForWrite(context, change.file)
    const changes = [{ ...change, file }]
    const { batch, ...rest } = await ledger.record({ reason, actor: context.host.actor, changes })
    await creditEdits(context, [file])
    return { ...(batch && { batch: batch.id }), ...rest }
  })
}

/** Throws unless a batch may be attributed as asked. */
export async function checkAttribution(
  { workspace }: ToolContext,
  { projectId, taskId }: AttributionFields,
): Promise<Attribution | undefined> {
  if (projectId === undefined) {
    if (taskId === undefined) return undefined
    throw badArguments('taskId needs projectId. Send both, or neither.')
  }
  const attribution = { projectId, ...(taskId !== undefined && { taskId }) }
  await withRemedies(async () => (await projectsOf(workspace)).assertAttributable(attribution))
  return attribution
}

export function guarded<Result>(
  { host }: ToolContext,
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
