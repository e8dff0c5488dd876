// The page's routes, one file for each, and this one for the list of batches. Each turns a request into
// calls of the ledger, and replies with a type of protocol.ts.

import { CursorError, decodeCursor, encodeCursor } from '@forge/output-budget'
import type { ToolContext } from '@forge/tools'
import { membershipFilter } from '@forge/tools/page'
import { ledgerOf, projectsOf, resolveForRead } from '@forge/workspace'
import * as z from 'zod'
import type { TimelineReply } from '../../protocol.ts'
import { digits, type Input, parse } from '../http.ts'
import { summarize } from '../summarize.ts'

const CURSOR_LIFE_MS = 10 * 60_000

const Query = z.object({
  limit: digits(1, 200).default(50),
  cursor: z
    .string()
    .regex(/^c[0-9a-z]+(\.[0-9a-z]+){2}$/, 'expected a nextCursor')
    .optional(),
  keyword: z.string().optional(),
  pathContains: z.string().optional(),
  actor: z.string().optional(),
  kind: z.enum(['edit', 'rollback', 'external']).optional(),
  projectId: z.string().optional(),
  taskId: z.string().optional(),
  file: z.string().optional(),
  unassigned: z.stringbool().default(false),
})

export async function readTimeline(context: ToolContext, input: Input): Promise<TimelineReply> {
  const { cursor, ...query } = parse(Query, input)
  const { limit, keyword, pathContains, actor, kind, projectId } = query
  const ledger = await ledgerOf(context.workspace)
  const membership = await membershipFilter(context, query)
  const project = projectId ? (await projectsOf(context.workspace)).get(projectId) : undefined

  const content = [ledger.head().generation, membership, project?.revision]
  const scope = { query: [ledger.root, query], content }
  const [below, expiresAt = Number.POSITIVE_INFINITY] = cursor ? decodeCursor(scope, cursor) : []
  if (Date.now() > expiresAt) throw new CursorError('CURSOR_EXPIRED')

  const file = query.file && resolveForRead(context, query.file).file
  const filter = { anywhere: keyword, pathMatches: pathContains, actor, kind, file, ...membership }
  const { batches: found, total = 0, next } = ledger.history(filter, { limit, below })
  const batches = summarize(ledger, found, project)
  return {
    workspace: ledger.root,
    batches,
    total,
    returned: batches.length,
    nextCursor: next ? encodeCursor(scope, [next, Date.now() + CURSOR_LIFE_MS]) : undefined,
    generation: ledger.head().generation,
    verification: {
      revision: ledger.verifications.count(),
      records: batches.filter(({ check }) => check).length,
    },
  }
}
