// Why a search found nothing, and what is nearest to what it asked for.

import { counted } from '@forge/output-budget'
import type { GrepOptions, GrepResult, Search } from '@forge/search'
import { errorCode } from '@forge/workspace'
import { ignoredNotes } from './coverage.ts'
import { isNarrowed } from './scope.ts'

export interface Miss {
  notes: string[]
  /** Fuzzy lines, if there are any. */
  near?: GrepResult
  /** No file of the workspace holds the text, or anything like it. */
  isNowhere?: true
}

const NOWHERE = 'No match anywhere in the searched files.'
export const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdnsw.([]|\w\|\w|^\^|\$$|\[\w-\w|\(\?[<=!]/

export async function explainMiss(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  mayBeFuzzy: boolean,
): Promise<Miss> {
  const ignored = await ignoredNotes(search, options)
  const explanation = await hitsKeptOut(search, patterns, options)
  if (explanation !== undefined) return { notes: [explanation, ...ignored] }
  const [text = ''] = patterns
  if (options.regex || patterns.length > 1) return { notes: [NOWHERE, ...ignored] }
  const hints = LOOKS_LIKE_REGEX.test(text)
    ? ['If this is a regular expression, add regex: true.']
    : []
  const near = mayBeFuzzy ? await search.fuzzyGrep(text, options).catch(unlessUnfit) : undefined
  return near?.total
    ? { near, notes: [fuzzyNote(near), ...hints, ...ignored] }
    : { notes: [NOWHERE, ...hints, ...ignored], isNowhere: true }
}

export function fuzzyNote({ complete }: GrepResult): string {
  const which = complete ? 'the nearest lines' : 'some near lines, not all'
  return `No exact match anywhere; fuzzy matching gives ${which}.`
}

/** Blank text, long text and several lines have no near matches. */
function unlessUnfit(error: unknown): undefined {
  if (errorCode(error) !== 'BAD_PATTERN') throw error
}

/** Looks for the hits that a carriage return, a line end or `path` kept from matching. */
async function hitsKeptOut(search: Search, patterns: string[], options: GrepOptions) {
  const linesOf = async (wanted: string[], changed: GrepOptions = {}) =>
    (await search.count(wanted, { ...options, offset: 0, order: 'path', ...changed })).total
  const has = (part: RegExp) => options.regex && patterns.some((pattern) => part.test(pattern))

  const withCr = patterns.map((pattern) => pattern.replace(/(?<!\\)\$(?=[|)]|$)/g, '\\r$&'))
  const inCrlf = has(/\$/) ? await linesOf(withCr) : 0
  if (inCrlf > 0) {
    return `No match, but ${counted(inCrlf, 'line')} ending in CRLF would match with \\r?$ for $.`
  }
  const mayCross = !options.multiline && has(/\\s[*+]/)
  const across = mayCross ? await linesOf(patterns, { multiline: true }) : 0
  if (across > 0) {
    return `No match within a line, but ${counted(across, 'line')} would match with multiline: true.`
  }
  const everywhere = { path: undefined, paths: undefined, globs: undefined }
  const outside = isNarrowed(options) ? await linesOf(patterns, everywhere) : 0
  if (outside === 0) return undefined
  return `No match in path, which filtered out ${counted(outside, 'hit')} outside it. Widen or drop path.`
}
