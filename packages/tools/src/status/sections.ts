// Each area's part of the status report. Making one starts nothing.

import type { Integrity, PendingRecovery } from '@forge/ledger'
import { counted, present, sizeOf } from '@forge/output-budget'
import type { SearchStatus } from '@forge/search'
import {
  countTickets,
  graphOf,
  ledgerOf,
  parserOf,
  projectsOf,
  searchOf,
  symbolsOf,
} from '@forge/workspace'
import { type LedgerStatus, otherLedgers, statusOf } from '@forge/workspace/history'
import { explain } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'

export interface StatusSection {
  /** Merged into the report's value. */
  value: Record<string, unknown>
  /** Each of the form `Topic: facts`. */
  lines: string[]
  /** Something here needs the user's attention. */
  unhealthy?: boolean
}

/** Reading this much takes a fraction of a second. `check` reads everything. */
const QUICK_CHECK_BYTES = 256 * 2 ** 20

export async function report(context: ToolContext): Promise<StatusSection> {
  const { workspace, surface } = context
  const { dataDir } = workspace.settings
  const tickets = await countTickets(context)
  const sections: StatusSection[] = [
    {
      value: { workspace: workspace.root, surface, dataDir },
      lines: [`Workspace: ${workspace.root}`, `Surface: ${surface}`, `Data directory: ${dataDir}`],
    },
    await searchSection(context),
    await parserSection(context),
    await ledgerSection(context),
    { value: { tickets }, lines: [`Tickets: ${tickets} live`] },
    traceSection(context),
  ]
  return {
    value: Object.assign({}, ...sections.map((section) => section.value)),
    lines: sections.flatMap((section) => section.lines),
    unhealthy: sections.some((section) => section.unhealthy),
  }
}

/** Opening the search loads the addon, but reads and watches nothing. */
async function searchSection({ workspace }: ToolContext): Promise<StatusSection> {
  const status = (await searchOf(workspace)).status()
  const native = status.engine === 'addon'
  const lines = native
    ? ['Native search: on', `Search index: ${health(status, workspace.settings.contentIndex)}`]
    : [`Native search: off, so ripgrep runs for each search (${status.reason})`]
  return { value: { search: { native, ...status } }, lines }
}

function health(status: SearchStatus, hasContentIndex: boolean): string {
  const { freshness, reason, files, indexedFiles, pendingFiles, indexBytes } = status
  if (freshness === 'scan') return `none, each search scans (${reason})`
  if (freshness === 'unloaded') return 'not started'
  if (freshness === 'loading') return 'loading; searches scan meanwhile'
  const kept = freshness === 'watch' ? 'watched' : `checked on disk for each search (${reason})`
  const contents = hasContentIndex
    ? `${indexedFiles} indexed in ${Math.ceil(indexBytes / 2 ** 20)} MB, ${pendingFiles} waiting`
    : 'contents not indexed (FORGE_CONTENT_INDEX)'
  // A host's own grep and glob list files by other rules, and those are not counted.
  return `${files > 0 ? counted(files, 'file') : 'files'} ${kept}; ${contents}`
}

/** Opening the parser loads the addon, but no grammar. */
async function parserSection({ workspace }: ToolContext): Promise<StatusSection> {
  const { name, reason, threads } = (await parserOf(workspace)).engine
  const cachedFiles = symbolsOf.ifOpen(workspace)?.cachedFiles ?? 0
  const engine = name === 'native' ? 'on' : `off, so WASM parses (${reason})`
  const parser = { native: name === 'native', ...present({ reason }), threads, cachedFiles }
  return {
    value: { parser },
    lines: [`Native parser: ${engine}; ${counted(cachedFiles, 'outline')} in memory`],
  }
}

function traceSection({ workspace }: ToolContext): StatusSection {
  const graph = graphOf.ifOpen(workspace)?.cached()
  if (!graph) return { value: { trace: null }, lines: ['Trace: no graph in this process yet'] }
  const { scanned, pages } = graph.coverage
  const facts = [
    counted(scanned, 'source file'),
    counted(pages, 'page'),
    counted(graph.issues.length, 'issue'),
  ]
  return { value: { trace: graph.coverage }, lines: [`Trace: ${facts.join(', ')}`] }
}

async function ledgerSection(context: ToolContext): Promise<StatusSection> {
  const ledger = await ledgerOf(context.workspace)
  const own = statusOf(ledger, explain)
  const others = otherLedgers(context.workspace, ledger, explain)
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
