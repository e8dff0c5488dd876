import {
  type Batch,
  type BatchNode,
  type HistoryFilter,
  type Ledger,
  LedgerError,
} from '@forge/ledger'
import { ProjectError } from './errors.ts'
import type { Evidence, Membership, Overview, Project, Report } from './types.ts'

/** Counting the lines of a larger file is not worth the time. */
const MAX_COUNTED_BYTES = 2 * 2 ** 20

/** Selects the batches of a project, or of one of its tasks. */
export function batchFilter(project: Project, taskId?: string): HistoryFilter {
  const linked = project.links
    .filter((link) => taskId === undefined || link.taskId === taskId)
    .map((link) => link.batchId)
  return { project: { projectId: project.id, taskId, linked } }
}

export function membershipOf(project: Project, batch: Batch): Membership | undefined {
  if (batch.attribution?.projectId === project.id) return 'direct'
  return project.links.some((link) => link.batchId === batch.id) ? 'linked' : undefined
}

export function batchesOf(ledger: Ledger, project: Project): Batch[] {
  return ledger.batchIds(batchFilter(project)).map((id) => ledger.batch(id))
}

export function overviewOf(ledger: Ledger, project: Project, batches: readonly Batch[]): Overview {
  const nodes = batches.flatMap((batch) => batch.nodes)
  const method = 'line diff of each node, summed'
  const lineChanges = { added: 0, deleted: 0, unavailable: 0, method }
  for (const node of nodes) {
    const lines = countLines(ledger, node)
    lineChanges.added += lines?.added ?? 0
    lineChanges.deleted += lines?.deleted ?? 0
    if (!lines) lineChanges.unavailable++
  }
  return {
    batches: batches.length,
    tasks: project.tasks.length,
    actors: tally(batches.map(({ actor }) => actor)).map(([actor, n]) => ({ actor, batches: n })),
    files: tally(nodes.map(({ file }) => file)).map(([file, n]) => ({ file, changes: n })),
    lineChanges,
  }
}

function countLines(
  ledger: Ledger,
  node: BatchNode,
): { added: number; deleted: number } | undefined {
  const sizes = [node.before, node.after].map((hash) => (hash && ledger.snapshotSize(hash)) || 0)
  const unknownBefore = node.op === 'external' && node.before === null
  if (node.sealed || unknownBefore || Math.max(...sizes) > MAX_COUNTED_BYTES) return undefined
  try {
    const diff = ledger.diff(node)
    return diff.binary ? undefined : diff
  } catch (error) {
    if (error instanceof LedgerError && error.code === 'SNAPSHOT_UNREADABLE') return undefined
    throw error
  }
}

/** The most frequent first. */
function tally(values: readonly string[]): [string, number][] {
  const counts = new Map<string, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
}

export function captureEvidence(
  ledger: Ledger,
  project: Project,
  report: Omit<Report, 'evidence'>,
): Evidence {
  const batches = batchesOf(ledger, project)
  const checks = [...ledger.verifications.ofBatches(batches.map(({ id }) => id)).values()]
  const [unreadable] = checks.flatMap((ofBatch) => ofBatch.unreadable)
  if (unreadable) {
    const message = `Verification record ${unreadable} is damaged, so no report was made`
    throw new ProjectError('RECORD_UNREADABLE', message)
  }
  return {
    reportId: report.id,
    revision: report.revision,
    submitter: report.submitter,
    capturedAt: report.createdAt,
    overview: overviewOf(ledger, project, batches),
    tasks: project.tasks,
    batches: batches.map((batch) => ({
      ...batch,
      membership: membershipOf(project, batch) ?? 'linked',
      taskIds: tasksOfBatch(project, batch),
    })),
    verifications: checks.flatMap((ofBatch) => ofBatch.records),
  }
}

function tasksOfBatch(project: Project, { id, attribution }: Batch): string[] {
  const direct = attribution?.projectId === project.id ? attribution.taskId : undefined
  const linked = project.links.filter((link) => link.batchId === id).map((link) => link.taskId)
  return [...new Set(direct ? [direct, ...linked] : linked)]
}
