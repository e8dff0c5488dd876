import type { ToolContext } from '@forge/tools'
import { ledgerOf } from '@forge/workspace'
import * as z from 'zod'
import { digits, type Input, parse } from '../http.ts'
import { fileReplyOf, originsOf } from '../review/file.ts'
import { batchesIn, describeFiles, fileIn, reviewOf } from '../review/reviews.ts'
import { summaryOf } from '../review/summary.ts'

const Range = z
  .object({
    ...{ batch: digits(1), turn: digits(1), since: digits(0) },
    ...{ session: z.string(), projectId: z.string() },
  })
  .partial()

const View = z.object({
  totals: z.stringbool().default(false),
  file: z.string().optional(),
  version: z.string().optional(),
  whole: z.stringbool().default(false),
  hunk: z.string().optional(),
  line: digits(1).optional(),
  side: z.enum(['before', 'after']).default('after'),
})

export async function readReview(context: ToolContext, input: Input): Promise<object> {
  const range = parse(Range, input)
  const { totals, file, version, whole, ...lines } = parse(View, input)
  if (totals) {
    const ledger = await ledgerOf(context.workspace)
    const files = describeFiles(ledger, reviewOf(ledger, await batchesIn(context, range)))
    const sum = (count: 'added' | 'deleted') => files.reduce((all, one) => all + one[count], 0)
    return { files: files.length, added: sum('added'), deleted: sum('deleted') }
  }
  if (file === undefined) return summaryOf(context, range)
  if (lines.hunk === undefined && lines.line === undefined)
    return fileReplyOf(context, await fileIn(context, range, { file, version }), whole)
  // Another range may have the same version, with other batches behind it.
  const now = await fileIn(context, range, { file })
  const isAsRead = version === undefined || version === now.version
  return originsOf(context, isAsRead ? now : await fileIn(context, range, { file, version }), lines)
}
