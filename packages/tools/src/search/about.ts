// `ff_find` with a question. A sentence that a search cannot match comes here too.

import { asLines, asWords, counted, countFitting, present, some } from '@forge/output-budget'
import type { RankedFile, Ranker, Ranking } from '@forge/rank'
import { isNarrowed } from '@forge/search'
import { fileSetOf, parserOf, searchOf, workspaceResource } from '@forge/workspace'
import type { SearchScope } from '@forge/workspace/search'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { gapsOf, ignoredNotes, limitsOf } from './notes.ts'
import { renderRanked } from './rows.ts'

export interface AboutValue {
  items: RankedFile[]
  /** The files that hold any word of the question. */
  totalMatched: number
  note?: string
}

interface AboutQuery {
  question: string
  scope: SearchScope
  limit?: number | undefined
  /** To be said before the files. */
  preface?: string
  /** It may be no question at all, and so is not worth a long wait or a partial answer. */
  isGuess?: boolean
}

const DEFAULT_LIMIT = 10
const GUESS_TIME_MS = 2000
/** Without a limit, a file needs this share of the best one's score. */
const CONTENDER_SHARE = 0.4

const rankerOf = workspaceResource(
  async (workspace): Promise<Ranker> => {
    const { Ranker } = await import('@forge/rank')
    return new Ranker({
      root: workspace.root,
      files: fileSetOf(workspace),
      parser: await parserOf(workspace),
      cacheDir: workspace.cachePath('rank'),
    })
  },
  (ranker) => ranker.close(),
)

export async function findAbout(
  query: AboutQuery,
  context: ToolContext,
): Promise<ToolResult<AboutValue>> {
  const { question, scope, limit, preface, isGuess } = query
  const limits = limitsOf(context)
  const search = await searchOf(context.workspace)
  const listing = isNarrowed(scope) ? await search.list({ ...scope, ...limits }) : undefined
  const ranking = await (await rankerOf(context.workspace)).rank(question, {
    ...limits,
    ...(isGuess && { timeoutMs: GUESS_TIME_MS }),
    limit: limit ?? DEFAULT_LIMIT,
    among: listing?.paths,
    onProgress: (progress) => context.onProgress?.({ ...progress, first: true }),
  })

  const least = limit === undefined ? CONTENDER_SHARE * (ranking.files[0]?.score ?? 0) : 0
  const contenders =
    isGuess && ranking.pending > 0 ? [] : ranking.files.filter(({ score }) => score >= least)
  const items = contenders.slice(0, countFitting(contenders, context.budget))
  const notes = notesOn(ranking, listing?.unreadable ?? [])
  if (items.length === 0) notes.push(...(await ignoredNotes(search, { ...scope, ...limits })))
  if (items.length < contenders.length)
    notes.push(`Only the best ${items.length} fit; set path for others.`)
  return {
    value: { items, totalMatched: ranking.total, ...present({ note: asWords(preface, notes) }) },
    text: asLines(preface, renderRanked(items), asWords(notes)),
    negative: items.length === 0,
  }
}

function notesOn(ranking: Ranking, unlisted: Ranking['unreadable']): string[] {
  const { total, unknownWords, pending } = ranking
  const notes = gapsOf({ timedOut: false, unreadable: [...unlisted, ...ranking.unreadable] })
  if (pending > 0)
    notes.push(`Incomplete: ${counted(pending, 'file')} still to be indexed. Ask again to go on.`)
  if (notes.length > 0) return total === 0 ? ['Nothing in what could be read.', ...notes] : notes
  if (total === 0) return ['No file holds any word of it.']
  // Chinese is cut into pairs of characters, and many of those are no words.
  const unknown = unknownWords.filter((word) => /^\w+$/.test(word))
  return unknown.length > 0 ? [`No file mentions: ${some(unknown, 5)}.`] : []
}
