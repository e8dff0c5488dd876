// A search with no page, as the command line makes it: all its items, a batch at a time.
import {
  escapeRegex,
  type GrepOptions,
  type GrepResult,
  type Hit,
  hitsAfter,
  type Search,
} from '@forge/search'
import { errorCode, searchOf } from '@forge/workspace'
import { explain } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { gapsOf, noteOf } from './coverage.ts'
import { type FileItem, type GrepItem, itemOf, LONGEST_LINE, notesOn } from './grep-items.ts'
import { explainMiss, LOOKS_LIKE_REGEX } from './grep-miss.ts'
import { scopeOf } from './scope.ts'
import { isQuestion } from './sentence.ts'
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

const REGEX_SYNTAX = /[\\^$.|?*+([{]/
const FIRST_HITS = 2000
/** Gives `take` the items in the order of their paths, and waits for it before it reads more. */
export async function streamGrep(
  context: ToolContext,
  request: GrepRequest,
  take: Take,
): Promise<GrepSummary> {
  try {
    return await stream(await searchOf(context.workspace), context, request, take)
  } catch (error) {
    throw explain(error, grepTool.remedies)
  }
}

async function stream(search: Search, context: ToolContext, request: GrepRequest, take: Take) {
  const { places, output, limit = Number.POSITIVE_INFINITY } = request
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
  if (output === 'others') return otherFiles(search, request, asked, take)

  const { found, patterns, options, fuzzy, ...said } = await firstPass(search, request, asked)
  const notes = new Set([...said.notes, ...(fuzzy ? [] : gapsOf(found))])
  const takeHits = (hits: Hit[]) => {
    const items = output === 'lines' ? hits.map(itemOf) : hits.flatMap(matchesOf)
    for (const note of notesOn(items)) notes.add(note)
    return take(items)
  }
  const itemOfFile = ({ path, count }: GrepResult['files'][number]) =>
    output === 'count' ? { file: path, count } : { file: path }
  await (hasLines ? takeHits(found.hits) : take(found.files.slice(0, limit).map(itemOfFile)))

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
  return { ...totals, ...(fuzzy && { fuzzy }), ...noteOf([...notes]) }
}

async function otherFiles(search: Search, request: GrepRequest, options: GrepOptions, take: Take) {
  const listed = await search.list({ ...options, order: 'path' })
  const found =
    request.patterns.length > 0 && (await likeliestReading(search, request, options)).found
  const matched = new Set(found ? found.files.map(({ path }) => path) : [])
  const others = listed.paths.filter((path) => !matched.has(path))
  await take(others.slice(0, request.limit).map((file) => ({ file })))
  return {
    totalMatched: others.length,
    totalFiles: others.length,
    ...noteOf(gapsOf(found || listed)),
  }
}

async function firstPass(search: Search, request: GrepRequest, asked: GrepOptions) {
  const pass = { ...(await likeliestReading(search, request, asked)), fuzzy: false }
  const { found, patterns, options } = pass
  if (found.total > 0) return pass
  if (!found.complete) return { ...pass, notes: ['No match in what could be searched.'] }

  const miss = await explainMiss(search, patterns, options, request.reading === 'fuzzy')
  if (miss.isNowhere && patterns.some(isQuestion))
    miss.notes.push('forge find --about answers a question.')
  return { ...pass, notes: miss.notes, ...(miss.near && { found: miss.near, fuzzy: true }) }
}

async function likeliestReading(search: Search, request: GrepRequest, asked: GrepOptions) {
  const read = async (regex: boolean | undefined, more?: GrepOptions) => {
    const wholeLine = (text: string) => `^(?:${regex ? text : escapeRegex(text)})\\r?$`
    const patterns = request.wholeLines ? request.patterns.map(wholeLine) : request.patterns
    const options = { ...asked, regex: regex || request.wholeLines, ...more }
    return { found: await search.grep(patterns, options), patterns, options, notes: [] as string[] }
  }
  const holds = (sign: RegExp) => request.patterns.some((text) => sign.test(text))
  if (request.reading !== 'either' || asked.regex || !holds(REGEX_SYNTAX)) return read(asked.regex)

  // Any reading leaves lines that do not match, so the one is chosen that matches some.
  const probe = asked.invert ? { invert: false, limit: 0, maxPerFile: 1 } : undefined
  const likelier = holds(LOOKS_LIKE_REGEX)
  let valid: boolean | undefined
  for (const regex of [likelier, !likelier]) {
    const pass = await read(regex, probe).catch((error) => {
      if (!regex || errorCode(error) !== 'BAD_PATTERN') throw error
    })
    if (pass) valid ??= regex
    if (!pass?.found.total) continue
    const notes =
      regex && !likelier ? ['The text is nowhere, so it was read as with regex: true.'] : []
    return { ...(probe ? await read(regex) : pass), notes }
  }
  return read(valid)
}

function matchesOf({ file, line, text, from, to, ranges = [[from, to]] }: Hit): GrepItem[] {
  return ranges
    .filter(([start, end]) => end > start)
    .map(([start, end]) => ({ file, line, col: start + 1, text: text.slice(start, end) }))
}
