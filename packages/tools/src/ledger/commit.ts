import { join } from 'node:path'
import { type Attribution, type FileChange, textOf } from '@forge/ledger'
import { badArguments } from '../core/error.ts'
import type { PlannedWrite } from '../core/host.ts'
import { displayPath, resolveForWrite } from '../core/paths.ts'
import type { FileDiff, ToolContext } from '../core/tool.ts'
import { projectsOf } from '../project/resource.ts'
import { creditEdits } from '../search/credit.ts'
import { withRemedies } from './remedies.ts'
import { ledgerOf } from './resource.ts'

export interface AttributionFields {
  projectId?: string | undefined
  taskId?: string | undefined
}

export interface ChangeRequest extends AttributionFields {
  reason: string
  changes: readonly FileChange[]
  /** A trace capture that the files must still match. */
  snapshotId?: string | undefined
  /** Files that the change was derived from but leaves alone. `snapshotId` covers them too. */
  alsoRead?: readonly Pick<FileChange, 'file' | 'before'>[]
}

export interface CommitReceipt {
  /** Absent when nothing would have changed. */
  batch?: number
  files: string[]
  externalBatch?: number
  beforeEvidence?: { snapshotId: string; verified: true }
}

/** The one way to the disk: all the changes land as one batch, or none does. */
export function commitChanges(
  context: ToolContext,
  request: ChangeRequest,
): Promise<CommitReceipt> {
  return withRemedies(async () => {
    const { workspace, host, signal } = context
    const { reason, snapshotId, alsoRead = [] } = request
    const changes = request.changes.map((change) => located(context, change))
    // Checked now, so that a call that is bound to fail asks the host for nothing.
    const attribution = await checkAttribution(context, request)
    const precondition = async () => {
      await checkAttribution(context, request)
      if (snapshotId === undefined) return
      const { assertCaptured } = await import('../graph/captures.ts')
      assertCaptured(workspace, snapshotId, [...changes, ...alsoRead])
    }

    const ledger = await ledgerOf(workspace)
    const planned = changes.map((change) => plannedWrite(context, change))
    const { batch, externalBatch } = await guarded(context, planned, () =>
      ledger.commit({ reason, actor: host.actor, attribution, changes, precondition, signal }),
    )
    if (batch) context.showDiffs?.(changes.flatMap(diffCard))
    await creditEdits(
      context,
      changes.map(({ file }) => file),
    )
    return {
      ...(batch && { batch: batch.id }),
      files: batch?.nodes.map((node) => node.file) ?? [],
      ...(externalBatch && { externalBatch }),
      ...(snapshotId !== undefined && { beforeEvidence: { snapshotId, verified: true } }),
    }
  })
}

/** Records, as an `edit` batch, a write that the host's own tool has made already. */
export function recordWrite(
  context: ToolContext,
  { reason, ...change }: FileChange & { reason: string },
): Promise<{ batch?: number; externalBatch?: number }> {
  return withRemedies(async () => {
    const ledger = await ledgerOf(context.workspace)
    const changes = [located(context, change)]
    const { batch, ...rest } = await ledger.record({ reason, actor: context.host.actor, changes })
    await creditEdits(
      context,
      changes.map(({ file }) => file),
    )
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

function located(context: ToolContext, change: FileChange): FileChange {
  const { absolute } = resolveForWrite(context, change.file)
  return { ...change, file: displayPath(context.workspace.root, absolute) }
}

function plannedWrite(context: ToolContext, { file, before, after }: FileChange): PlannedWrite {
  const path = join(context.workspace.root, file)
  if (after === null) return { path, op: 'delete' }
  return { path, op: before === null ? 'create' : 'update' }
}
