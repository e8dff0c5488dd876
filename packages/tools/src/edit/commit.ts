// What the tools add to a commit: the caller's paths, its authorship and the host's guard.
import { type ChangedFile, ChangeSet, type Check, commit, type Receipt } from '@forge/changes'
import type { CommitRequest } from '@forge/ledger'
import type { PlannedWrite } from '../core/host.ts'
import { resolveForWrite } from '../core/paths.ts'
import type { ToolContext } from '../core/tool.ts'
import { type AttributionFields, checkAttribution, diffCard, guarded } from '../ledger/commit.ts'
import { withRemedies } from '../ledger/remedies.ts'
import { ledgerOf } from '../ledger/resource.ts'
import { creditEdits } from '../search/credit.ts'
import { parserOf } from '../symbols/resource.ts'

export interface CommitCall extends AttributionFields {
  reason: string
  /** A trace capture that the files must still match. */
  snapshotId?: string | undefined
  revertOnSyntaxError?: boolean | undefined
  checks?: readonly Check[]
}

/** An empty change set, whose paths are those that the caller may write. */
export function changeSetOf(context: ToolContext): ChangeSet {
  return new ChangeSet({
    root: context.workspace.root,
    parser: () => parserOf(context.workspace),
    locate: (path) => resolveForWrite(context, path),
  })
}

/** Commits as the caller, under the host's guard. */
export function commitChanges(
  context: ToolContext,
  changes: ChangeSet,
  call: CommitCall,
): Promise<Receipt> {
  return withRemedies(async () => {
    const { workspace, host, signal } = context
    const { reason, snapshotId, checks, revertOnSyntaxError: refuseSyntaxErrors } = call
    // Checked now, so that a call that is bound to fail asks the host for nothing.
    const attribution = await checkAttribution(context, call)
    const precondition = async () => {
      await checkAttribution(context, call)
      if (snapshotId === undefined) return
      const { assertCaptured } = await import('../graph/captures.ts')
      assertCaptured(workspace, snapshotId, changes.seen)
    }
    const { files } = changes
    const real = await ledgerOf(workspace)
    const ledger = {
      commit: (request: CommitRequest) =>
        guarded(context, files.map(plannedWrite), () => real.commit(request)),
    }
    const authorship = { reason, actor: host.actor, attribution }
    const options = { ledger, checks, refuseSyntaxErrors, precondition, signal }
    const receipt = await commit(changes, { ...authorship, ...options })
    if (receipt.batch) context.showDiffs?.(files.flatMap(diffCard))
    await creditEdits(context, receipt.files)
    return receipt
  })
}

function plannedWrite({ absolute: path, before, after }: ChangedFile): PlannedWrite {
  if (after === null) return { path, op: 'delete' }
  return { path, op: before === null ? 'create' : 'update' }
}
