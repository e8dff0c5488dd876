// What an answer of a search says beside its rows: what it may lack, and why it found nothing.

import { counted, shorten, some } from '@forge/output-budget'
import {
  type Coverage,
  type GrepOptions,
  type GrepResult,
  hitsKeptOut,
  type KeptOut,
  type Limits,
  LOOKS_LIKE_REGEX,
  type Scope,
  type Search,
} from '@forge/search'
import { errorCode } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'

const TIME_LIMIT_MS = 30_000
export const NOWHERE = 'No match anywhere in the searched files.'

/** A person at a terminal can press Ctrl-C; an agent would wait for ever. */
export function limitsOf({ signal, person }: ToolContext): Limits {
  return { signal, timeoutMs: person ? undefined : TIME_LIMIT_MS }
}

/** Why an answer may lack something. Empty when it is whole. */
export function gapsOf({ timedOut, unreadable }: Pick<Coverage, 'timedOut' | 'unreadable'>) {
  const gaps = timedOut ? ['Incomplete: the search ran out of time. Narrow it with path.'] : []
  const [first] = unreadable
  if (first === undefined) return gaps
  const names = unreadable.map(({ path }) => shorten(path || '.', 60).text)
  const paths = `${counted(names.length, 'path')}: ${some(names, 2)}`
  return [...gaps, `Incomplete: could not read ${paths}. ${shorten(first.reason, 60).text}.`]
}

/** For a miss: what was not looked at, if anything. */
export async function ignoredNotes(search: Search, options: Scope & Limits): Promise<string[]> {
  const { path, paths: places, signal, timeoutMs } = options
  const { paths, complete } = await search.ignored({ path, paths: places, signal, timeoutMs })
  if (paths.length === 0)
    return complete ? [] : ['Ignored files are left out, unless named in path.']
  const names = paths.slice(0, 4).map((one) => shorten(one, 40).text)
  const more = paths.length > names.length || !complete ? ', …' : ''
  return [
    `Ignored files were passed over (${names.join(', ')}${more}); name one in path to search it.`,
  ]
}

export function filteredOut(count: string): string {
  return `No match in path, which filtered out ${count} outside it. Widen or drop path.`
}

interface Miss {
  notes: string[]
  /** Fuzzy lines, if there are any. */
  near?: GrepResult
  /** No file of the workspace holds the text, or anything like it. */
  isNowhere?: true
}

export async function explainMiss(
  search: Search,
  {
    found,
    patterns,
    options,
  }: { found: GrepResult; patterns: readonly string[]; options: GrepOptions },
  mayBeFuzzy: boolean,
): Promise<Miss> {
  if (!found.complete) return { notes: ['No match in what could be searched.', ...gapsOf(found)] }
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
  scope: (lines) => filteredOut(counted(lines, 'hit')),
}
