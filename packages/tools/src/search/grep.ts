import { CursorError, counted, decodeCursor, encodeCursor } from '@forge/output-budget'
import type { GrepOptions, GrepResult, KindOverview, Search } from '@forge/search'
import { searchOf } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { gapsOf, ignoredNotes, limitsOf, noteOf, pageLine } from './coverage.ts'
import { type AboutValue, findAbout } from './find-about.ts'
import { type FileItem, type GrepItem, LONGEST_LINE } from './grep-items.ts'
import { explainMiss, fuzzyNote } from './grep-miss.ts'
import { pageOf, renderOverview } from './grep-page.ts'
import { type SearchScope, scopeOf } from './scope.ts'
import { isQuestion, isSentence } from './sentence.ts'
import type { GrepArguments } from './tools.ts'

export interface GrepValue {
  /** Lines, or files if `output` asks for those. */
  items: (GrepItem | FileItem)[]
  /** Lines, whatever the items are. */
  totalMatched: number
  totalFiles: number
  /** On the first of several pages. */
  overview?: KindOverview[]
  fuzzy?: true
  /** For a sentence that is nowhere: the files that answer it as a question. */
  about?: AboutValue['items']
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
  isNowhere?: true | undefined
}

const DEFAULT_LIMITS = { lines: 30, files: 100, count: 100 }

export async function grep(
  args: GrepArguments,
  context: ToolContext,
): Promise<ToolResult<GrepValue>> {
  const { path, cursor: _, limit: __, ...asked } = args
  const patterns = patternsOf(args)
  const scope = scopeOf(context, path)
  const query = ['ff_grep', context.workspace.root, asked, scope]
  const position = positionOf(args, query, context.person)
  const { offset, limit } = position
  const options: GrepOptions = {
    ...scope,
    ...limitsOf(context),
    regex: args.regex,
    // A model that must fill every field sends `false` beside a pattern of two lines.
    multiline: args.multiline || undefined,
    maxLineLength: LONGEST_LINE,
    order: limit === undefined ? 'path' : 'source-first',
    ...(args.output === 'lines' ? { context: args.context, offset, limit } : { limit: 0 }),
  }

  const search = await searchOf(context.workspace)
  const { found, fuzzy, notes, isNowhere } =
    position.digest === undefined
      ? await firstPage(search, patterns, options, args)
      : await laterPage(search, patterns, options, position, args)
  const [text = ''] = patterns
  if (isNowhere && isSentence(text)) return asQuestion(text, scope, notes, context)

  const { items, total, rows, overview, warnings } = pageOf(
    found,
    { output: args.output, offset, limit, fuzzy },
    context.budget,
  )
  const next = offset + items.length
  const nextCursor =
    next < total && limit !== undefined
      ? encodeCursor({ query }, [next, limit, Number(fuzzy), found.digest])
      : undefined
  const { note } = noteOf([...notes, ...warnings])
  const value = {
    items,
    totalMatched: found.total,
    totalFiles: found.fileCount,
    ...(overview && { overview }),
    ...(fuzzy && { fuzzy }),
    ...(nextCursor !== undefined && { nextCursor }),
    ...(note !== undefined && { note }),
  }

  // A reader must know that lines are only near before it reads them.
  const lines = fuzzy ? [note, rows] : [overview && renderOverview(overview), rows, note]
  const files = counted(found.fileCount, 'file')
  const all = `${counted(found.total, 'line')} in ${files}`
  if (items.length < total) {
    lines.push(pageLine(offset, items.length, args.output === 'lines' ? all : files, nextCursor))
  } else if (args.output === 'count' && total > 1) lines.push(`${all}.`)
  const negative = found.total === 0 || (fuzzy && !args.fuzzy)
  return { value, text: lines.filter(Boolean).join('\n'), negative }
}

function patternsOf({ pattern, patterns = [], fuzzy, regex }: GrepArguments): string[] {
  const listed = patterns.filter((text) => text !== '')
  const hasBoth = pattern !== undefined && pattern.trim() !== '' && listed.length > 0
  if (hasBoth) throw badArguments('ff_grep takes pattern or patterns, not both. Send one of them.')
  if (listed.length > 0 && listed.length < patterns.length) {
    throw badArguments('patterns holds an empty string, which would match every line. Remove it.')
  }
  if (fuzzy && (regex || listed.length > 1)) {
    throw badArguments('fuzzy takes one plain text. Send it as pattern, without regex.')
  }
  if (listed.length > 0) return listed
  if (pattern !== undefined) return [pattern]
  throw badArguments('ff_grep needs text to look for. Send pattern, or a list as patterns.')
}

function positionOf(args: GrepArguments, query: unknown, person: boolean): Position {
  const { cursor, limit } = args
  if (cursor === undefined) {
    const byDefault = person ? undefined : DEFAULT_LIMITS[args.output]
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
  args: GrepArguments,
): Promise<Outcome> {
  const { fuzzy } = args
  const found = await lookFor(search, patterns, options, fuzzy)
  if (found.total > 0) return { found, fuzzy, notes: notesOf(found, fuzzy, args) }
  const miss = (...notes: string[]) => ({ found, fuzzy: false, notes })
  if (!found.complete) return miss('No match in what could be searched.', ...gapsOf(found))
  if (fuzzy) return miss('No line comes near it.', ...(await ignoredNotes(search, options)))

  const mayBeFuzzy = args.patterns === undefined && args.output === 'lines'
  const { near, notes, isNowhere } = await explainMiss(search, patterns, options, mayBeFuzzy)
  return near ? { found: near, fuzzy: true, notes } : { ...miss(...notes), isNowhere }
}

/** The text is still nowhere, so the result stays negative. */
async function asQuestion(
  question: string,
  scope: SearchScope,
  notes: string[],
  context: ToolContext,
) {
  const preface = `${notes.join(' ')} Taken as a question:`
  const { value, text } = await findAbout(
    { question, scope, preface, isGuess: !isQuestion(question) },
    context,
  )
  const miss = { items: [], totalMatched: 0, totalFiles: 0 }
  if (value.items.length === 0)
    return { value: { ...miss, ...noteOf(notes) }, text: notes.join(' '), negative: true }
  return {
    value: { ...miss, about: value.items, ...noteOf([value.note ?? preface]) },
    text,
    negative: true,
  }
}

async function laterPage(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  { fuzzy, digest }: Position,
  args: GrepArguments,
): Promise<Outcome> {
  const found = await lookFor(search, patterns, options, fuzzy)
  if (found.digest !== digest) throw new CursorError('CURSOR_STALE')
  return { found, fuzzy, notes: notesOf(found, fuzzy, args) }
}

function lookFor(search: Search, patterns: string[], options: GrepOptions, fuzzy: boolean) {
  return fuzzy ? search.fuzzyGrep(patterns.join(), options) : search.grep(patterns, options)
}

function notesOf(found: GrepResult, fuzzy: boolean, args: GrepArguments): string[] {
  if (!fuzzy) return gapsOf(found)
  if (!args.fuzzy) return [fuzzyNote(found)]
  return [found.complete ? 'Nearest first.' : 'Some near lines, not all; nearest first.']
}
