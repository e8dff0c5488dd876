import type { Ledger, Pruned } from '@forge/ledger'
import { counted, sizeOf } from '@forge/output-budget'
import { errorCode, ledgerOf, projectsOf } from '@forge/workspace'
import { eraseHistory, guarded, missingWorkspaces } from '@forge/workspace/history'
import { ToolError } from '../core/error.ts'
import type { StatusSection, ToolContext } from '../core/tool.ts'

export interface UpkeepOptions {
  confirmed: boolean
  /** History from before this moment goes. */
  before?: Date | undefined
}

const CONFIRM = 'Add confirm=yes to do it.'

export async function prune(
  context: ToolContext,
  { confirmed, before }: UpkeepOptions,
): Promise<StatusSection> {
  const { workspace } = context
  const ledger = await ledgerOf(workspace)
  const freed = await ledger.prune(confirmed ? { before } : {})
  const preview = before && !confirmed ? await ledger.prune({ before, dryRun: true }) : undefined
  const gone = missingWorkspaces(workspace.settings.dataDir, { erase: confirmed })

  const lines = [
    `Freed ${describe(freed)}.`,
    ...(preview
      ? [
          `Deleting history before ${before?.toISOString()} would free ${describe(preview)}. ${CONFIRM}`,
        ]
      : []),
    ...gone.map((root) => `${confirmed ? 'Deleted the data of' : 'Folder gone:'} ${root}`),
  ]
  if (gone.length > 0 && !confirmed) {
    lines.push('Their drive may only be unmounted. Add confirm=yes to delete their data.')
  }
  return {
    value: { confirmed, freed, ...(preview && { preview }), missingWorkspaces: gone },
    lines,
  }
}

export async function purge(
  { workspace }: ToolContext,
  { confirmed }: UpkeepOptions,
): Promise<StatusSection> {
  const ledger = await ledgerOf(workspace)
  const projects = await projectsOf(workspace)
  const contents = readable(() => {
    assertNothingPending(ledger)
    const { batches, snapshots, receipts, verifications } = ledger.stats()
    return { batches, snapshots, receipts, verifications, projects: projects.list().length }
  })
  if (confirmed) await eraseHistory(workspace)

  const counts = Object.entries(contents ?? {}).map(([name, count]) => `${name}: ${count}`)
  const what = `the history and caches of ${ledger.repository} (${counts.join(', ') || 'its store is damaged'})`
  const line = confirmed
    ? `Erased ${what}. No workspace file changed.`
    : `This would erase ${what}, for good. No workspace file would change. ${CONFIRM}`
  return { value: { confirmed, ...contents }, lines: [line] }
}

export async function recover(
  context: ToolContext,
  { confirmed }: UpkeepOptions,
): Promise<StatusSection> {
  const ledger = await ledgerOf(context.workspace)
  const pending = ledger.pendingRecovery()
  if (!pending) return { value: { recovered: false }, lines: ['No recovery is pending.'] }

  await guarded(context, [], () => ledger.recover({ keepChanged: confirmed }))
  const lines = [
    `The interrupted commit is ${pending.action === 'finish' ? 'finished' : 'undone'}.`,
    ...pending.blockedBy.map((file) => `Kept as it is: ${file}`),
  ]
  return { value: { recovered: true, ...pending }, lines }
}

function assertNothingPending(ledger: Ledger): void {
  if (!ledger.pendingRecovery()) return
  const message = 'A recovery is pending, so nothing was erased. Run forge status recover first.'
  throw new ToolError('RECOVERY_PENDING', message)
}

/** A damaged store cannot be counted, yet a purge is the way to be rid of it. */
function readable<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (errorCode(error) === 'STORE_DAMAGED') return undefined
    throw error
  }
}

function describe({ batches, snapshots, bytes }: Pruned): string {
  const history = batches > 0 ? `${counted(batches, 'batch', 'batches')} and ` : ''
  return `${history}${counted(snapshots, 'unreferenced snapshot')} (${sizeOf(bytes)})`
}
