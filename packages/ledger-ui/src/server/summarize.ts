import type { Batch, Ledger } from '@forge/ledger'
import { membershipOf, type Project } from '@forge/projects'
import type { BatchSummary, Check } from '../protocol.ts'

/** Batches as a list shows them, each with its newest check. */
export function summarize(ledger: Ledger, batches: Batch[], project?: Project): BatchSummary[] {
  const checks = ledger.verifications.ofBatches(
    batches.map(({ id }) => id),
    1,
  )
  return batches.map((batch) => {
    const { nodes, ...heading } = batch
    const [newest] = checks.get(batch.id)?.records ?? []
    const check: Check | undefined = newest && {
      id: newest.record.id,
      recorded: newest.record.status,
      effective: newest.effective,
      applicable: newest.applicable,
      drifted: newest.drifted,
      finishedAt: newest.record.finishedAt,
    }
    const files = nodes.map(({ file, op, bytes }) => ({ file, op, bytes }))
    return { ...heading, files, membership: project && membershipOf(project, batch), check }
  })
}
