// What the tools add to a commit: the caller's paths, its authorship and the host's guard.

import { type ChangedFile, ChangeSet, commit, type Receipt } from '@forge/changes'
import { type CommitRequest, hashOf } from '@forge/ledger'
import type { Caller } from '../core/caller.ts'
import type { PlannedWrite } from '../core/host.ts'
import { resolveForWrite } from '../core/paths.ts'
import { workspaceResource } from '../core/workspace.ts'
import { type AttributionFields, checkAttribution, diffCard, guarded } from '../history/record.ts'
import { creditEdits } from '../libraries/credit.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { parserOf } from '../libraries/symbols.ts'
import { assertCaptured } from '../records/captures.ts'

export interface CommitCall extends AttributionFields {
  reason: string
  /** A trace capture that the files must still match. */
  snapshotId?: string | undefined
  revertOnSyntaxError?: boolean | undefined
}

/** A card holds both sides of a file whole. */
const MAX_DIFF_CARDS = 50

/** For each session, the versions of the files in its last dry run. */
const previewsOf = workspaceResource(() => new Map<string, Set<string>>())
const versionOf = ({ real, before }: ChangedFile) => `${real} ${hashOf(before ?? '')}`

/** Under a host's read-before-write rule, a dry run confirms a change as a rollback's plan does. */
export async function notePreview({ workspace, host }: Caller, changes: ChangeSet) {
  if (!host.guardWrite) return
  ;(await previewsOf(workspace)).set(host.actor, new Set(changes.files.map(versionOf)))
}

/** An empty change set, whose paths are those that the caller may write. */
export function changeSetOf(context: Caller): ChangeSet {
  return new ChangeSet({
    root: context.workspace.root,
    parser: () => parserOf(context.workspace),
    locate: (path) => resolveForWrite(context, path),
  })
}

/** Commits as the caller, under the host's guard. */
export async function commitChanges(
  context: Caller,
  changes: ChangeSet,
  call: CommitCall,
): Promise<Receipt> {
  const { workspace, host, signal } = context
  const { reason, snapshotId, revertOnSyntaxError: refuseSyntaxErrors } = call
  // Checked now, so that a call that is bound to fail asks the host for nothing.
  const attribution = await checkAttribution(context, call)
  const precondition = async () => {
    await checkAttribution(context, call)
    if (snapshotId !== undefined) assertCaptured(workspace, snapshotId, changes.seen)
  }
  const { files } = changes
  const real = await ledgerOf(workspace)
  const ledger = {
    commit: (request: CommitRequest) =>
      guarded(
        context,
        files.map((file) => plannedWrite(context, file)),
        () => real.commit(request),
      ),
  }
  const authorship = { reason, actor: host.actor, attribution }
  const options = { ledger, refuseSyntaxErrors, precondition, signal }
  const receipt = await commit(changes, { ...authorship, ...options })
  if (receipt.batch) context.showDiffs?.(files.slice(0, MAX_DIFF_CARDS).flatMap(diffCard))
  await creditEdits(context, receipt.files)
  return receipt
}

function plannedWrite({ workspace, host }: Caller, file: ChangedFile): PlannedWrite {
  const { absolute: path, before, after } = file
  const op = after === null ? 'delete' : before === null ? 'create' : 'update'
  const wasPreviewed = previewsOf.ifOpen(workspace)?.get(host.actor)?.has(versionOf(file))
  return { path, op, ...(wasPreviewed && { unseen: true }) }
}
