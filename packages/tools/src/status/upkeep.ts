import { existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type Ledger, listWorkspaces, type Pruned } from '@forge/ledger'
import { counted, sizeOf } from '@forge/output-budget'
import { codeOf, ToolError } from '../core/error.ts'
import type { StatusSection, ToolContext } from '../core/tool.ts'
import { cacheFolderOf, Workspace } from '../core/workspace.ts'
import { guarded } from '../ledger/commit.ts'
import { ledgerOf } from '../resources/ledger.ts'
import { projectsOf } from '../resources/projects.ts'
import { searchOf } from '../resources/search.ts'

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
  const gone = listWorkspaces(workspace.settings.dataDir).filter(({ root }) => !existsSync(root))
  for (const { root, directory } of confirmed ? gone : []) {
    for (const folder of [cacheFolderOf(workspace.settings.dataDir, root), directory]) {
      rmSync(folder, { recursive: true, force: true })
    }
  }

  const lines = [
    `Freed ${describe(freed)}.`,
    ...(preview
      ? [
          `Deleting history before ${before?.toISOString()} would free ${describe(preview)}. ${CONFIRM}`,
        ]
      : []),
    ...gone.map(({ root }) => `${confirmed ? 'Deleted the data of' : 'Folder gone:'} ${root}`),
  ]
  if (gone.length > 0 && !confirmed) {
    lines.push('Their drive may only be unmounted. Add confirm=yes to delete their data.')
  }
  const missingWorkspaces = gone.map(({ root }) => root)
  return { value: { confirmed, freed, ...(preview && { preview }), missingWorkspaces }, lines }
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
  if (confirmed) {
    await ledger.purge()
    projects.purge()
    await emptyCaches(workspace, ledger.repository)
  }

  const counts = Object.entries(contents ?? {}).map(([name, count]) => `${name}: ${count}`)
  const what = `the history and caches of ${ledger.repository} (${counts.join(', ') || 'its store is damaged'})`
  const line = confirmed
    ? `Erased ${what}. No workspace file changed.`
    : `This would erase ${what}, for good. No workspace file would change. ${CONFIRM}`
  return { value: { confirmed, ...contents }, lines: [line] }
}

/** Caches hold text of the files. Any folder of the repository may have been a workspace with its own. */
async function emptyCaches(workspace: Workspace, repository: string): Promise<void> {
  const folders = new Set([repository, workspace.root])
  const whole = new Workspace(repository, { ...workspace.settings, resident: false })
  try {
    for (const file of (await (await searchOf(whole)).list()).paths)
      folders.add(dirname(join(repository, file)))
  } finally {
    await whole.dispose()
  }
  for (const folder of folders) {
    if (folder !== repository) folders.add(dirname(folder))
    rmSync(cacheFolderOf(workspace.settings.dataDir, folder), {
      recursive: true,
      force: true,
      maxRetries: 3,
    })
  }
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
    if (codeOf(error) === 'STORE_DAMAGED') return undefined
    throw error
  }
}

function describe({ batches, snapshots, bytes }: Pruned): string {
  const history = batches > 0 ? `${counted(batches, 'batch', 'batches')} and ` : ''
  return `${history}${counted(snapshots, 'unreferenced snapshot')} (${sizeOf(bytes)})`
}
