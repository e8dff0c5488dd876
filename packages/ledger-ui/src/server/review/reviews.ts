// A review is asked for many times: once for its list, once for each file that scrolls into view,
// and again whenever a batch arrives. So each ledger remembers its last few, and each file's counts.
import { hash } from 'node:crypto'
import { extname } from 'node:path'
import type { Ledger, Review, ReviewedFile } from '@forge/ledger'
import type { ToolContext } from '@forge/tools'
import { ledgerOf, projectsOf } from '@forge/workspace'
import type { ChangedFile, ReviewRange } from '../../protocol.ts'
import { modeFactsOf, unlessLost } from '../diffs.ts'
import { HttpError } from '../http.ts'

const REVIEWS_KEPT = 16
const COUNTS_KEPT = 100_000

const IMAGE_TYPES = new Map(
  Object.entries({
    ...{ '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg', '.gif': 'gif', '.webp': 'webp' },
    ...{ '.avif': 'avif', '.bmp': 'bmp', '.ico': 'x-icon', '.svg': 'svg+xml' },
  }),
)

interface Memory {
  generation: string
  /** Least recently used first. */
  reviews: Map<string, Review>
  counts: Map<string, ChangedFile>
}

const memories = new WeakMap<Ledger, Memory>()

/** A new generation may have sealed a file, so nothing outlives it. */
function memoryOf(ledger: Ledger): Memory {
  const { generation } = ledger.head()
  const kept = memories.get(ledger)
  const memory =
    kept?.generation === generation ? kept : { generation, reviews: new Map(), counts: new Map() }
  memories.set(ledger, memory)
  return memory
}

/** The batches that a range means now, oldest first. */
export async function batchesIn({ workspace }: ToolContext, range: ReviewRange): Promise<number[]> {
  const { batch, turn, session, since, projectId } = range
  if ([batch, turn, session, since, projectId].filter((one) => one !== undefined).length !== 1)
    throw new HttpError(400, 'Give exactly one of batch, turn, session, since and projectId.')
  const ledger = await ledgerOf(workspace)
  if (projectId === undefined)
    return ledger.batchesIn({ batch, turn, session, throughBatch: since })
  return ledger.batchIds((await projectsOf(workspace)).filterFor({ projectId }))
}

export function reviewOf(ledger: Ledger, batches: number[]): Review {
  if (batches.length === 0) return { batches, files: [], unstored: [] }
  const { reviews } = memoryOf(ledger)
  const key = hash('sha1', batches.join())
  const review = reviews.get(key) ?? ledger.review({ batches })
  reviews.delete(key)
  reviews.set(key, review)
  for (const oldest of [...reviews.keys()].slice(0, -REVIEWS_KEPT)) reviews.delete(oldest)
  return review
}

/** The file in the `version` that the reader has, while that is remembered, or else as it is now. */
export async function fileIn(
  context: ToolContext,
  range: ReviewRange,
  { file, version }: { file: string; version?: string | undefined },
): Promise<ReviewedFile> {
  const ledger = await ledgerOf(context.workspace)
  const remembered = [...memoryOf(ledger).reviews.values()].reverse()
  for (const { files } of version ? remembered : []) {
    const same = files.find((one) => one.version === version && one.file === file)
    if (same) return same
  }
  const { files } = reviewOf(ledger, await batchesIn(context, range))
  const found = files.find((one) => one.file === file)
  if (found) return found
  throw new HttpError(404, `${file} has no change in that range.`, 'NOTHING_MATCHES')
}

export function imageTypeOf(file: string): string | undefined {
  const type = IMAGE_TYPES.get(extname(file).toLowerCase())
  return type && `image/${type}`
}

export function describeFiles(ledger: Ledger, { files }: Review): ChangedFile[] {
  const { counts } = memoryOf(ledger)
  if (counts.size > COUNTS_KEPT) counts.clear()
  return files.map((file) => {
    const described = counts.get(file.version) ?? describe(file)
    if (!described.unreadable) counts.set(file.version, described)
    return described
  })
}

function describe(reviewed: ReviewedFile): ChangedFile {
  const { file, status, from, version, sealed, unknownBefore, mixed, modes } = reviewed
  const diff = unlessLost(reviewed.diff)
  const facts = modeFactsOf(modes.before, modes.after)
  return {
    ...{ file, status, from, version, sealed, unknownBefore, mixed, ...facts },
    added: diff?.added ?? 0,
    deleted: diff?.deleted ?? 0,
    rows: diff?.hunks.reduce((sum, hunk) => sum + hunk.split('\n').length - 1, 0) ?? 0,
    ...(diff === undefined && { unreadable: true }),
    ...(diff?.binary && { binary: true }),
    ...(diff && !sealed && !facts.link && imageTypeOf(file) && { image: true }),
  }
}
