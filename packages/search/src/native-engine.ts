import type { NativeMatches, NativeStopFlag, SearchAddon } from '@forge/native'
import { type Engine, hitAt, unpackPaths } from './engine.ts'
import { badPattern, SearchError } from './error.ts'
import { scopeOfSeen } from './scope.ts'
import type { Hit, Range } from './types.ts'

const ROW_LENGTH = 6

interface NativeEngineOptions {
  root: string
  /** Why nothing is kept between calls, if nothing is. */
  scanReason: string | undefined
  contentIndex: boolean
  watch: boolean
}

export function nativeEngine(addon: SearchAddon, options: NativeEngineOptions): Engine {
  const resident = options.scanReason === undefined
  const root = new addon.SearchRoot(options.root, { ...options, resident })
  let watched: { at?: number; folders: ReadonlySet<string> } = { folders: new Set() }

  async function run<Result>(
    stop: AbortSignal,
    query: (flag: NativeStopFlag) => Result | Promise<Result>,
  ) {
    const flag = new addon.StopFlag()
    const raise = () => flag.raise()
    if (stop.aborted) raise()
    stop.addEventListener('abort', raise)
    try {
      return await query(flag)
    } catch (error) {
      throw explain(error as Error)
    } finally {
      stop.removeEventListener('abort', raise)
    }
  }

  return {
    list: (scope, oldestFirst, stop) => run(stop, (flag) => root.list(scope, oldestFirst, flag)),
    sees: (folder) => root.hasFiles(scopeOfSeen(folder)),
    async grep(scope, query, stop) {
      const matches = await run(stop, (flag) => root.grep(scope, query, flag))
      const { listing, total, counts, digest } = matches
      return { ...listing, total, counts, digest, hits: unpackHits(matches, query.allMatches) }
    },
    changesSince: async (sequence) => (await root.changesSince(sequence)) ?? undefined,
    async eventsSince(sequence) {
      const known = watched
      const events = await root.eventsSince(sequence, known.at)
      if (events === null) return undefined
      const folders =
        events.watched === undefined ? known.folders : new Set(unpackPaths(events.watched))
      watched = { at: events.listSequence, folders }
      return { ...events, watched: folders }
    },
    settle: () => root.settle(),
    reset: () => root.reset(),
    status() {
      const { sweepReason, freshness, ...counts } = root.status()
      const reason = options.scanReason ?? sweepReason
      return { engine: 'addon', freshness: resident ? freshness : 'scan', reason, ...counts }
    },
    close: () => root.close(),
  }
}

function unpackHits({ rows, ranges, text, listing }: NativeMatches, keepsRanges: boolean): Hit[] {
  if (rows.length === 0) return []
  const files = unpackPaths(listing.paths)
  const hits: Hit[] = []
  let textStart = 0
  let range = 0
  for (let row = 0; row < rows.length; row += ROW_LENGTH) {
    const clipped = rows[row + 3] as number
    const textEnd = rows[row + 4] as number
    const own: Range[] = []
    for (let left = rows[row + 2] as number; left > 0; left--, range += 2) {
      own.push([ranges[range] as number, ranges[range + 1] as number])
    }
    const file = files[rows[row] as number] as string
    const hit = hitAt(
      file,
      rows[row + 1] as number,
      text.slice(textStart, textEnd),
      own,
      keepsRanges,
    )
    if (clipped > 0) hit.excerpt = { from: clipped, more: false }
    if (rows[row + 5] === 1) hit.lossy = true
    hits.push(hit)
    textStart = textEnd
  }
  return hits
}

function explain(error: Error): SearchError {
  const [, code, report = ''] = /^(BAD_PATTERN|BAD_GLOB): (.*)$/s.exec(error.message) ?? []
  if (code === 'BAD_PATTERN') return badPattern(report)
  if (code === 'BAD_GLOB') return new SearchError(code, report)
  return new SearchError('SEARCH_FAILED', error.message, { cause: error })
}
