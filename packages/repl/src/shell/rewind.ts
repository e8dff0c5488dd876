import { counted } from '@forge/output-budget'
import type { ToolContext } from '@forge/tools/kit'
import { ToolError } from '@forge/tools/kit'
import { ledgerOf } from '@forge/workspace'
import { applyRollback } from '@forge/workspace/history'

const REASON = 'rewind for a fork'

/** Rolls back the batches of `actors` that no earlier rewind has undone. */
export async function rewind(context: ToolContext, actors: readonly string[]): Promise<string> {
  const ledger = await ledgerOf(context.workspace)
  const rewinds = ledger.batchIds({ kind: 'rollback', keyword: REASON })
  const batches = actors.flatMap((actor) => {
    const undoneThrough = rewinds.findLast((id) => ledger.batch(id).reason.includes(actor)) ?? 0
    return ledger.batchIds({ actor }).filter((id) => id > undoneThrough && !rewinds.includes(id))
  })
  if (batches.length === 0) return 'rewind: no edits to undo'

  const reason = `${REASON}: the edits of ${actors.join(', ')}`
  const { items, batch } = await applyRollback(context, { batches }, { reason })
  const conflicts = items.filter(({ action }) => action === 'conflict')
  if (conflicts.length > 0) {
    const listed = conflicts.map(({ file, detail }) => `${file} (${detail})`).join(', ')
    const remedy = 'Nothing was restored or replayed. Settle those changes, or fork without rewind.'
    throw new ToolError('ROLLBACK_CONFLICT', `Later changes collide in ${listed}. ${remedy}`)
  }
  if (!batch) return 'rewind: the files are as they were'
  return `rewind: restored ${counted(batch.nodes.length, 'file')} as batch ${batch.id}`
}
