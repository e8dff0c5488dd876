import { existsSync } from 'node:fs'
import {
  type Integrity,
  Ledger,
  type LedgerStats,
  listWorkspaces,
  type PendingRecovery,
} from '@forge/ledger'
import { counted, sizeOf } from '@forge/output-budget'
import { ledgerOf, projectsOf } from '@forge/workspace'
import { explain } from '../core/error.ts'
import type { StatusSection, ToolContext } from '../core/tool.ts'

/** Reading this much takes a fraction of a second. `check` reads everything. */
const QUICK_CHECK_BYTES = 256 * 2 ** 20

interface LedgerStatus extends Partial<LedgerStats> {
  root: string
  rootExists: boolean
  pendingRecovery?: PendingRecovery
  error?: string
}

export async function ledgerSection(context: ToolContext): Promise<StatusSection> {
  const { settings } = context.workspace
  const ledger = await ledgerOf(context.workspace)
  const own = await statusOf(ledger)
  const others: LedgerStatus[] = []
  for (const other of listWorkspaces(settings.dataDir)) {
    if (other.root !== ledger.repository)
      others.push(await withLedger(context, other.root, statusOf))
  }
  const integrity = await integritySection(context, QUICK_CHECK_BYTES)

  const quota = `${sizeOf(own.usedBytes ?? 0)} of a ${sizeOf(ledger.quotaBytes)} quota`
  const paused = (own.usedBytes ?? 0) >= ledger.quotaBytes
  const lines = [
    `Ledger: ${describe(own)}`,
    `Storage: ${quota}${paused ? '; checkpoints leave out large files' : ''}`,
    `Last checkpoint: ${own.checkpointAt ?? 'none'}`,
    ...integrity.lines,
    ...others.map((other) => `Ledger of ${other.root}: ${describe(other)}`),
  ]
  const value = {
    ledger: { ...own, quotaBytes: ledger.quotaBytes, overQuota: paused },
    otherLedgers: others,
    ...integrity.value,
  }
  const blocked = own.error !== undefined || (own.pendingRecovery?.blockedBy.length ?? 0) > 0
  return { value, lines, unhealthy: blocked || integrity.unhealthy }
}

export async function integritySection(
  { workspace }: ToolContext,
  maxBytes: number,
): Promise<StatusSection> {
  const integrity = (await ledgerOf(workspace)).checkIntegrity({ maxBytes })
  try {
    integrity.problems.push(...(await projectsOf(workspace)).checkIntegrity())
  } catch (error) {
    integrity.problems.push(explain(error).message)
  }
  const lines = [
    `Integrity: ${verdictOf(integrity)}`,
    ...integrity.problems.slice(0, 10).map((line) => `  ${line}`),
  ]
  return { value: { integrity }, lines, unhealthy: integrity.problems.length > 0 }
}

/** Opens the ledger of any workspace, even one whose folder is gone, for one use. */
async function withLedger<Result>(
  { workspace }: ToolContext,
  root: string,
  use: (ledger: Ledger) => Promise<Result>,
): Promise<Result> {
  const { dataDir, recovers } = workspace.settings
  const ledger = new Ledger({ root, dataDir, recovers })
  try {
    return await use(ledger)
  } finally {
    ledger.close()
  }
}

async function statusOf(ledger: Ledger): Promise<LedgerStatus> {
  const identity = { root: ledger.repository, rootExists: existsSync(ledger.repository) }
  try {
    const pendingRecovery = ledger.pendingRecovery()
    return { ...identity, ...ledger.stats(), ...(pendingRecovery && { pendingRecovery }) }
  } catch (error) {
    return { ...identity, error: explain(error).message }
  }
}

function describe(status: LedgerStatus): string {
  const { batches = 0, snapshots = 0, snapshotBytes = 0, pendingRecovery, error } = status
  if (error !== undefined) return error
  const facts = [
    counted(batches, 'batch', 'batches'),
    `${counted(snapshots, 'snapshot')} in ${sizeOf(snapshotBytes)}`,
    ...(status.rootExists ? [] : ['its folder is gone']),
    ...(pendingRecovery ? [describePending(pendingRecovery)] : []),
  ]
  return facts.join(', ')
}

function describePending({ action, files, blockedBy }: PendingRecovery): string {
  if (blockedBy.length > 0) {
    return `recovery pending and blocked: ${blockedBy.join(', ')} changed since a crash (see forge status recover)`
  }
  return `recovery pending: the next write will ${action} a commit of ${counted(files.length, 'file')}`
}

function verdictOf({ problems, snapshotsChecked, complete }: Integrity): string {
  if (problems.length > 0) return `damaged, ${counted(problems.length, 'problem')}`
  const read = counted(snapshotsChecked, 'snapshot')
  return complete
    ? `ok, ${read} read back`
    : `ok in the newest ${read}; forge status check reads all`
}
