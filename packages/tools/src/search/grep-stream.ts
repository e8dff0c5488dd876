// A search with no page, as the command line makes it: all its items, a batch at a time.
import { asWords, present } from '@forge/output-budget'
import { type GrepOptions, grepAsMeant, type Hit, hitsAfter } from '@forge/search'
import { searchOf } from '@forge/workspace'
import { explain } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { explainMiss, gapsOf } from './notes.ts'
import { isQuestion, scopeOf } from './repair.ts'
import { type FileItem, fileItemOf, type GrepItem, itemOf, LONGEST_LINE, notesOn } from './rows.ts'
import { grepTool } from './tools.ts'

export interface GrepRequest {
  patterns: string[]
  /** Folders, files and globs. */
  places: readonly string[]
  /**
   * `matches` gives each match in a line as an item of its own. `others` are the files with no hit,
   * and with no pattern all files.
   */
  output: 'lines' | 'matches' | 'files' | 'count' | 'others'
  /**
   * `fuzzy` gives near lines if the text is nowhere. `either` takes it for text or for an expression,
   * whichever matches, and tries the likelier first.
   */
  reading: 'exact' | 'fuzzy' | 'either'
  /** A match must be a whole line. */
  wholeLines?: boolean | undefined
  /** The most lines, or files, to give. */
  limit?: number | undefined
  options: GrepOptions
}

export interface GrepSummary {
  totalMatched: number
  totalFiles: number
  fuzzy?: true
  note?: string
}

type Take = (items: (GrepItem | FileItem)[]) => Promise<void>

const FIRST_HITS = 2000

/** Gives `take` the items in the order of their paths, and waits for it before it reads more. */
export function streamGrep(
  context: ToolContext,
  request: GrepRequest,
  take: Take,
): Promise<GrepSummary> {
  return stream(context, request, take).catch((error) => {
    throw explain(error, grepTool.remedies)
  })
}

async function stream(context: ToolContext, request: GrepRequest, take: Take) {
  const search = await searchOf(context.workspace)
  const { places, output, reading, wholeLines, limit = Number.POSITIVE_INFINITY } = request
  const hasLines = output === 'lines' || output === 'matches'
  const asked: GrepOptions = {
    ...(output === 'matches' ? { allMatches: true } : { maxLineLength: LONGEST_LINE }),
    ...request.options,
    ...(places.length > 0 && scopeOf(context, JSON.stringify(places))),
    ...(!hasLines &&
      output !== 'count' && { maxPerFile: Math.min(request.options.maxPerFile ?? 1, 1) }),
    limit: hasLines ? Math.min(limit, FIRST_HITS) : 0,
    signal: context.signal,
  }
  const readings = { either: reading === 'either', wholeLines }
  const grep = () => grepAsMeant(search, request.patterns, asked, readings)
  if (output === 'others') {
    const listed = await search.list({ ...asked, order: 'path' })
    const found = request.patterns.length > 0 ? (await grep()).found : undefined
    const matched = new Set(found?.files.map(({ path }) => path))
    const others = listed.paths.filter((path) => !matched.has(path))
    await take(others.slice(0, limit).map((file) => ({ file })))
    const note = asWords(gapsOf(found ?? listed))
    return { totalMatched: others.length, totalFiles: others.length, ...present({ note }) }
  }

  const pass = await grep()
  const { patterns, options } = pass
  const miss =
    pass.found.total === 0 ? await explainMiss(search, pass, reading === 'fuzzy') : undefined
  const [found, fuzzy] = [miss?.near ?? pass.found, miss?.near !== undefined]
  const notes = new Set([
    pass.isSurprise && 'The text is nowhere, so it was read as with regex: true.',
    ...(miss?.notes ?? gapsOf(found)),
    miss?.isNowhere && patterns.some(isQuestion) && 'forge find --about answers a question.',
  ])
  const takeHits = (hits: Hit[]) => {
    const items = output === 'lines' ? hits.map(itemOf) : hits.flatMap(matchesOf)
    for (const note of notesOn(items)) notes.add(note)
    return take(items)
  }
  if (hasLines) await takeHits(found.hits)
  else await take(found.files.slice(0, limit).map((file) => fileItemOf(file, output)))

  let left = limit - found.hits.length
  if (hasLines && !fuzzy && left > 0 && found.hits.length < found.total) {
    for await (const next of hitsAfter(search, patterns, options, found)) {
      for (const gap of gapsOf(next)) notes.add(gap)
      await takeHits(next.hits.slice(0, left))
      left -= next.hits.length
      if (left <= 0) break
    }
  }
  const totals = { totalMatched: found.total, totalFiles: found.fileCount }
  return { ...totals, ...present({ fuzzy, note: asWords([...notes]) }) }
}

function matchesOf({ file, line, text, from, to, ranges = [[from, to]] }: Hit): GrepItem[] {
  return ranges
    .filter(([start, end]) => end > start)
    .map(([start, end]) => ({ file, line, col: start + 1, text: text.slice(start, end) }))
}
