import { basename } from 'node:path/posix'
import { byPath } from '../paths.ts'
import type { NameMatch } from '../types.ts'
import type { Finder } from './finder.ts'
import { ForeignFolders } from './foreign-folders.ts'
import type { Requests } from './messages.ts'
import { spellingScorer } from './spelling.ts'

type FindRequest = Requests['find']['request']

/** fff takes these for filters of its own, and answers a single character with every file. */
const BEYOND_FFF = /^.$|(^|\s)(!|(status|git|type):)|[*?[{\0]/u

/** Rows beyond the limit, so that a few that are ignored here need no second query. */
const SPARE_ROWS = 2
const MOST_ROWS = 2000

/**
 * fff's ranking of `files`. Its own file set is not quite ripgrep's: rows that are not among `files`
 * are dropped, and where it may have missed files, those are matched by their spelling.
 */
export function rankNames(finder: Finder, request: FindRequest, files: ReadonlySet<string>) {
  const { query, limit } = request
  const ranked = BEYOND_FFF.test(query) ? undefined : askFff(finder, request, files)
  const matches = new Map(ranked?.matches.map((match) => [match.path, match]))
  const mayHaveMissed =
    ranked === undefined ||
    !finder.seesHiddenFiles ||
    request.scoped !== undefined ||
    ranked.knownFiles < files.size ||
    matches.size === 0

  if (mayHaveMissed) {
    const scoreOf = spellingScorer(query)
    for (const path of files) {
      const score = matches.has(path) ? 0 : scoreOf(path)
      if (score > 0) matches.set(path, { path, score, match: kindOf(query, path), frecency: 0 })
    }
  }
  const best = [...matches.values()].sort(byRank).slice(0, limit)
  const total = Math.min(Math.max(ranked?.total ?? 0, matches.size), files.size)
  return { matches: best, total }
}

function askFff(finder: Finder, request: FindRequest, files: ReadonlySet<string>) {
  const { query, folder, limit } = request
  const foreign = request.scoped === undefined ? foreignTo(files) : undefined
  for (let rows = limit + SPARE_ROWS; ; ) {
    const found = finder.names(query, folder, foreign?.all ?? [], rows)
    if (found === undefined) return undefined
    const matches = found.items.flatMap((item, index): NameMatch[] => {
      const path = item.relativePath
      const score = found.scores[index]
      if (score === undefined || !files.has(path)) return []
      const frecency = item.totalFrecencyScore + score.comboMatchBoost
      return [{ path, score: score.total, match: kindOf(query, path), frecency }]
    })
    const unseen = found.totalMatched - found.items.length
    if (matches.length >= limit || unseen === 0 || rows >= MOST_ROWS) {
      return { matches, total: matches.length + unseen, knownFiles: found.totalFiles }
    }
    const dropped = found.items.map((item) => item.relativePath).filter((path) => !files.has(path))
    if (!foreign?.learn(dropped)) rows *= 8
  }
}

const foreignFolders = new WeakMap<ReadonlySet<string>, ForeignFolders>()

function foreignTo(files: ReadonlySet<string>): ForeignFolders {
  const known = foreignFolders.get(files) ?? new ForeignFolders(files)
  foreignFolders.set(files, known)
  return known
}

function kindOf(query: string, path: string): NameMatch['match'] {
  const wanted = query.toLowerCase()
  const lowerPath = path.toLowerCase()
  if (!lowerPath.includes(wanted)) return 'fuzzy'
  const name = basename(lowerPath)
  return [lowerPath, name, name.replace(/\.[^.]*$/, '')].includes(wanted) ? 'exact' : 'substring'
}

/** fff scores `store.ts` and `old-session-store.ts` alike for `store`. */
function byRank(a: NameMatch, b: NameMatch): number {
  return (
    b.score - a.score ||
    basename(a.path).length - basename(b.path).length ||
    a.path.length - b.path.length ||
    byPath(a.path, b.path)
  )
}
