// What a range comes to, at a glance: its files, its turns, what it broke, and the person's part.

import { type Ledger, PERSONAL_ACTORS, type Review } from '@forge/ledger'
import type { ToolContext } from '@forge/tools'
import { ledgerOf } from '@forge/workspace'
import * as z from 'zod'
import type { Problem, ReviewRange, ReviewReply, SomeBatches } from '../../protocol.ts'
import { summarize } from '../summarize.ts'
import { batchesIn, describeFiles, reviewOf } from './reviews.ts'

const BATCHES_LISTED = 50
const LATER_EXAMINED = 200

const Findings = z.object({
  findings: z.array(
    z.object({ message: z.string(), file: z.string().optional(), line: z.number().optional() }),
  ),
})

export async function summaryOf(context: ToolContext, range: ReviewRange): Promise<ReviewReply> {
  const ledger = await ledgerOf(context.workspace)
  const ids = await batchesIn(context, range)
  const review = reviewOf(ledger, ids)
  const { session, turns, all, steps } = authorsOf(ledger, range, ids)
  const personal = some(ledger, range.batch === undefined ? personalAmong(ledger, all, review) : [])
  const touched = new Set(personal.batches.flatMap(({ files }) => files.map(({ file }) => file)))
  const nodes = range.batch !== undefined && ids.length === 1 ? ledger.batch(range.batch).nodes : []
  const nodeOf = new Map(nodes.map(({ file, id }) => [file, id]))
  return {
    files: describeFiles(ledger, review).map((file) => ({
      ...file,
      personal: touched.has(file.file) || undefined,
      node: nodeOf.get(file.file),
    })),
    unstored: review.unstored,
    problems: problemsOf(ledger, all),
    ...{ session, turns, personal, steps: some(ledger, steps) },
    neighbours: range.batch === undefined ? undefined : neighboursOf(ledger, range.batch),
  }
}

/** `all` has the undone batches too, which are listed though they add nothing to the diff. */
function authorsOf(ledger: Ledger, { batch, turn, session }: ReviewRange, ids: number[]) {
  if (session !== undefined) {
    const named = ledger.sessions().filter(({ id }) => id.startsWith(session))
    const actor = named.length === 1 && named[0] ? named[0].id : session
    const [turns, all] = [ledger.turns(actor), ledger.batchIds({ actor })]
    const inTurns = new Set(turns.flatMap(({ batches }) => batches))
    return { session: actor, turns, all, steps: all.filter((id) => !inTurns.has(id)) }
  }
  const all = turn === undefined ? ids : ledger.batchIds({ turn })
  const first = batch ?? (turn === undefined ? undefined : all[0])
  const { actor, turn: own } = first === undefined ? {} : ledger.batch(first)
  const turns = actor && own ? ledger.turns(actor).filter(({ id }) => id === own.id) : []
  const isSession = actor !== undefined && !PERSONAL_ACTORS.includes(actor)
  return { session: isSession ? actor : undefined, turns, all, steps: all }
}

/**
 * The person's batches from the first of `ids` on, until someone else follows the last. Of later
 * ones, those that change a file of the review or take some of it back.
 */
function personalAmong(ledger: Ledger, ids: number[], review: Review): number[] {
  const [first] = ids
  let end = ids.at(-1)
  if (first === undefined || end === undefined) return []
  const personal = PERSONAL_ACTORS.flatMap((actor) => ledger.batchIds({ actor }))
    .filter((id) => id >= first)
    .sort((a, b) => a - b)
  for (const id of personal) if (id === end + 1) end = id
  const [files, own] = [new Set(review.files.map(({ file }) => file)), new Set(review.batches)]
  const concerns = (id: number) =>
    own.has(id) || ledger.batch(id).nodes.some(({ file }) => files.has(file))
  const later = personal.filter((id) => id > end).slice(0, LATER_EXAMINED)
  return [...personal.filter((id) => id <= end), ...later.filter(concerns)]
}

function some(ledger: Ledger, ids: number[]): SomeBatches {
  const newest = ids.slice(-BATCHES_LISTED).reverse()
  return {
    batches: summarize(
      ledger,
      newest.map((id) => ledger.batch(id)),
    ),
    total: ids.length,
  }
}

function neighboursOf(ledger: Ledger, batch: number): ReviewReply['neighbours'] {
  const [older] = ledger.history({}, { limit: 1, below: batch }).batches
  return { older: older?.id, newer: ledger.batchIds({ since: batch })[0] }
}

/** What each write found that it broke, and the newest check of each batch if that failed. */
function problemsOf({ verifications }: Ledger, ids: number[]): Problem[] {
  if (verifications.count() === 0) return []
  return [...verifications.ofBatches(ids)].flatMap(([batch, { records }]) => {
    const newestCheck = records.find(({ record }) => record.provenance !== 'write')
    return records
      .filter((one) => one === newestCheck || one.record.provenance === 'write')
      .filter(({ record }) => record.status === 'failed')
      .flatMap(({ record: { result, detail = '' }, applicable }) => {
        const findings = Findings.safeParse(result).data?.findings ?? [{ message: detail }]
        return findings.map((finding) => ({ ...finding, batch, stale: !applicable }))
      })
  })
}
