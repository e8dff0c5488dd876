import type { ToolContext } from '@forge/tools'
import { membershipFilter } from '@forge/tools/page'
import { ledgerOf, projectsOf, symbolsAt } from '@forge/workspace'
import * as z from 'zod'
import type { SearchReply } from '../../protocol.ts'
import { digits, type Input, parse } from '../http.ts'
import { summarize } from '../summarize.ts'

const Query = z.object({
  q: z.string().max(1000).default(''),
  limit: digits(1, 200).default(50),
  before: digits(1).optional(),
  actor: z.string().optional(),
  kind: z.enum(['edit', 'rollback', 'external']).optional(),
  file: z.string().optional(),
  projectId: z.string().optional(),
  taskId: z.string().optional(),
  unassigned: z.stringbool().default(false),
})

/** Pages are bounded by a batch's number, so a link to one holds for as long as the history does. */
export async function readSearch(context: ToolContext, input: Input): Promise<SearchReply> {
  const { q, limit, before: below, actor, kind, file, ...membership } = parse(Query, input)
  const { workspace } = context
  const { projectId } = membership
  const ledger = await ledgerOf(workspace)
  const project = projectId ? (await projectsOf(workspace)).get(projectId) : undefined
  const filter = { actor, kind, file, ...(await membershipFilter(context, membership)) }
  if (q.trim() === '') {
    const { batches, next, total } = ledger.history(filter, { limit, below })
    return { batches: summarize(ledger, batches, project), next, total, unsearched: 0 }
  }
  const { hits, next, unsearched } = await ledger.search(q, {
    ...{ filter, limit, below },
    symbolsAt: (path, text, lines) => symbolsAt(workspace, { path, text }, lines),
  })
  const batches = summarize(
    ledger,
    hits.map(({ batch }) => batch),
    project,
  )
  return {
    batches: batches.map((batch, index) => ({ ...batch, matches: hits[index]?.matches })),
    next,
    unsearched: unsearched.length,
  }
}
