import {
  type Budget,
  CursorError,
  countFitting,
  decodeCursor,
  encodeCursor,
} from '@forge/output-budget'
import type { GrepOptions, GrepResult, Search } from '@forge/search'
import { badArguments, codeOf } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { counted } from '../core/wording.ts'
import { gapsOf, limitsOf, noteOf, pageLine } from './coverage.ts'
import {
  type GrepItem,
  itemOf,
  LONGEST_LINE,
  notesOn,
  renderItems,
  shrunkToFit,
} from './grep-items.ts'
import { searchOf } from './resource.ts'
import { isNarrowed, scopeOf } from './scope.ts'
import type { GrepArguments } from './tools.ts'

export interface GrepValue {
  items: GrepItem[]
  totalMatched: number
  fuzzy?: true
  nextCursor?: string
  note?: string
}

/** What a cursor holds. The search needs the offset before it can tell whether the content changed. */
interface Position {
  offset: number
  limit: number | undefined
  fuzzy: boolean
  digest?: number
}

interface Outcome {
  found: GrepResult
  fuzzy: boolean
  notes: string[]
}

const DEFAULT_LIMIT = 30
const NOWHERE = 'No match anywhere in the searched files.'
const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdsw.([]|\w\|\w|^\^|\$$|\[\w-\w/

export async function grep(
  args: GrepArguments,
  context: ToolContext,
): Promise<ToolResult<GrepValue>> {
  const patterns = patternsOf(args)
  const scope = scopeOf(context, args.path)
  const query = ['ff_grep', context.workspace.root, patterns, args.regex, scope, args.context]
  const position = positionOf(args, query, context.person)
  const { offset, limit } = position
  const options: GrepOptions = {
    ...scope,
    ...limitsOf(context),
    regex: args.regex,
    context: args.context,
    maxLineLength: LONGEST_LINE,
    offset,
    limit,
  }

  const search = await searchOf(context.workspace)
  const { found, fuzzy, notes } =
    position.digest === undefined
      ? await firstPage(search, patterns, options, args.patterns === undefined)
      : await laterPage(search, patterns, options, position)

  const items = fittingItems(found, context.budget)
  const next = offset + items.length
  const nextCursor =
    next < found.total && limit !== undefined
      ? encodeCursor({ query }, [next, limit, Number(fuzzy), found.digest])
      : undefined
  const value: GrepValue = {
    items,
    totalMatched: found.total,
    ...(fuzzy && { fuzzy }),
    ...(nextCursor !== undefined && { nextCursor }),
    ...noteOf([...notes, ...notesOn(items)]),
  }
  return {
    value,
    text: textOf(value, offset, found.fileCount),
    negative: fuzzy || found.total === 0,
  }
}

function patternsOf({ pattern, patterns = [] }: GrepArguments): string[] {
  const listed = patterns.filter((text) => text !== '')
  const hasBoth = pattern !== undefined && pattern.trim() !== '' && listed.length > 0
  if (hasBoth) throw badArguments('ff_grep takes pattern or patterns, not both. Send one of them.')
  if (listed.length > 0 && listed.length < patterns.length) {
    throw badArguments('patterns holds an empty string, which would match every line. Remove it.')
  }
  if (listed.length > 0) return listed
  if (pattern !== undefined) return [pattern]
  throw badArguments('ff_grep needs text to look for. Send pattern, or a list as patterns.')
}

function positionOf({ cursor, limit }: GrepArguments, query: unknown, person: boolean): Position {
  if (cursor === undefined) {
    const byDefault = person ? undefined : DEFAULT_LIMIT
    return { offset: 0, limit: limit ?? byDefault, fuzzy: false }
  }
  const [offset = 0, firstLimit, fuzzy, digest = 0] = decodeCursor({ query }, cursor)
  if (limit !== undefined && limit !== firstLimit) throw new CursorError('CURSOR_LIMIT')
  return { offset, limit: firstLimit, fuzzy: fuzzy === 1, digest }
}

async function firstPage(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  mayBeFuzzy: boolean,
): Promise<Outcome> {
  const found = await search.grep(patterns, options)
  const exact = (...notes: string[]) => ({
    found,
    fuzzy: false,
    notes: [...notes, ...gapsOf(found)],
  })
  if (found.total > 0) return exact()
  if (!found.complete) return exact('No match in what could be searched.')

  const explanation = await explainNothing(search, patterns, options)
  if (explanation !== undefined) return exact(explanation)
  if (options.regex || !mayBeFuzzy) return exact(NOWHERE)
  const [text = ''] = patterns
  const hints = LOOKS_LIKE_REGEX.test(text)
    ? ['If this is a regular expression, add regex: true.']
    : []
  try {
    const near = await search.fuzzyGrep(text, options)
    if (near.total === 0) return exact(NOWHERE, ...hints)
    return { found: near, fuzzy: true, notes: [...fuzzyNotes(near), ...hints] }
  } catch (error) {
    if (codeOf(error) !== 'SEARCH_FAILED') throw error
    return exact(NOWHERE, 'Near matches could not be looked for.', ...hints)
  }
}

/** Looks for the hits that `path`, or a carriage return before `$`, kept from matching. */
async function explainNothing(search: Search, patterns: string[], options: GrepOptions) {
  const counting = { ...options, limit: 0 }
  if (options.regex && patterns.some((pattern) => pattern.includes('$'))) {
    const withCr = patterns.map((pattern) => pattern.replace(/(?<!\\)\$(?=[|)]|$)/g, '\\r$&'))
    const { total } = await search.grep(withCr, counting)
    if (total > 0)
      return `No match, but ${counted(total, 'line')} ending in CRLF would match with \\r?$ for $.`
  }
  if (isNarrowed(options)) {
    const { total } = await search.grep(patterns, {
      ...counting,
      path: undefined,
      globs: undefined,
    })
    if (total > 0)
      return `No match in path, which filtered out ${counted(total, 'hit')} outside it. Widen or drop path.`
  }
  return undefined
}

async function laterPage(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  { fuzzy, digest }: Position,
): Promise<Outcome> {
  const [text = ''] = patterns
  const found = await (fuzzy ? search.fuzzyGrep(text, options) : search.grep(patterns, options))
  if (found.digest !== digest) throw new CursorError('CURSOR_STALE')
  return { found, fuzzy, notes: fuzzy ? fuzzyNotes(found) : gapsOf(found) }
}

function fuzzyNotes({ complete }: GrepResult): string[] {
  const which = complete ? 'the nearest lines' : 'some near lines, not all'
  return [`No exact match anywhere; fuzzy matching gives ${which}.`]
}

function fittingItems({ hits }: GrepResult, budget: Budget): GrepItem[] {
  const items = hits.map(itemOf)
  const count = countFitting(items, budget)
  return count > 0
    ? items.slice(0, count)
    : items.slice(0, 1).map((item) => shrunkToFit(item, budget))
}

function textOf(value: GrepValue, offset: number, fileCount: number): string {
  const { items, totalMatched, fuzzy, nextCursor, note } = value
  const total = `${counted(totalMatched, 'line')} in ${counted(fileCount, 'file')}`
  const isWhole = items.length === totalMatched
  const rows = items.length > 0 ? renderItems(items) : undefined
  // A reader must know that lines are only near before it reads them.
  const lines = fuzzy ? [note, rows] : [rows, note]
  if (!isWhole) lines.push(pageLine(offset, items.length, total, nextCursor))
  return lines.filter((line) => line !== undefined).join('\n')
}
