// Why a search found nothing, and what is nearest to what it asked for.

import { counted } from '@forge/output-budget'
import {
  type GrepOptions,
  type GrepResult,
  hitsKeptOut,
  type KeptOut,
  type Search,
} from '@forge/search'
import { errorCode } from '@forge/workspace'
import { ignoredNotes } from './coverage.ts'

export interface Miss {
  notes: string[]
  /** Fuzzy lines, if there are any. */
  near?: GrepResult
  /** No file of the workspace holds the text, or anything like it. */
  isNowhere?: true
}

const NOWHERE = 'No match anywhere in the searched files.'
export const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdnswDSW.()[{]|[\w)]\|[\w(\\]|^\^|\$$|\[\w-\w|\(\?[<=!]/

export async function explainMiss(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  mayBeFuzzy: boolean,
): Promise<Miss> {
  const ignored = await ignoredNotes(search, options)
  const keptOut = await hitsKeptOut(search, patterns, options)
  if (keptOut) return { notes: [KEPT_OUT[keptOut.by](keptOut.lines), ...ignored] }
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

const KEPT_OUT: Record<KeptOut['by'], (lines: number) => string> = {
  crlf: (lines) =>
    `No match, but ${counted(lines, 'line')} ending in CRLF would match with \\r?$ for $.`,
  'line-end': (lines) =>
    `No match within a line, but ${counted(lines, 'line')} would match with multiline: true.`,
  scope: (lines) =>
    `No match in path, which filtered out ${counted(lines, 'hit')} outside it. Widen or drop path.`,
}
