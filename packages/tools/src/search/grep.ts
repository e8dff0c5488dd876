// `ff_grep`: one page of a search's lines or files, or why there are none.

import {
  asLines,
  asWords,
  type Budget,
  CursorError,
  counted,
  countFitting,
  decodeCursor,
  encodeCursor,
  jsonBytes,
  pageLine,
  present,
  shorten,
} from '@forge/output-budget'
import {
  byPath,
  type FileCount,
  type GrepOptions,
  type GrepResult,
  type KindOverview,
  overviewOf,
  type Search,
} from '@forge/search'
import { searchOf } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { type AboutValue, findAbout } from './about.ts'
import { explainMiss, fuzzyNote, gapsOf, ignoredNotes, limitsOf } from './notes.ts'
import { isQuestion, isSentence, scopeOf } from './repair.ts'
import {
  type FileItem,
  fileItemOf,
  type GrepItem,
  itemOf,
  LONGEST_LINE,
  notesOn,
  renderItems,
  shrunkToFit,
} from './rows.ts'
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
const LONGEST_PATH = 90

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
  const { found, fuzzy, notes, isNowhere } = await lookFor(
    search,
    patterns,
    options,
    position,
    args,
  )
  const [question = ''] = patterns
  const totals = { totalMatched: found.total, totalFiles: found.fileCount }
  if (isNowhere && isSentence(question)) {
    const preface = asWords(notes, 'Taken as a question:')
    const isGuess = !isQuestion(question)
    const { value, text } = await findAbout({ question, scope, preface, isGuess }, context)
    const answered = { items: [], ...totals, about: value.items, note: value.note ?? preface }
    // The text is still nowhere, so the result stays negative.
    if (value.items.length > 0) return { value: answered, text, negative: true }
  }

  const page = pageOf(found, args.output, { ...position, fuzzy }, context.budget)
  const { items, total, rows, overview } = page
  const next = offset + items.length
  const nextCursor =
    next < total && limit !== undefined
      ? encodeCursor({ query }, [next, limit, Number(fuzzy), found.digest])
      : undefined
  const note = asWords(notes, page.warnings)
  const files = counted(found.fileCount, 'file')
  const all = `${counted(found.total, 'line')} in ${files}`
  const text = asLines(
    // A reader must know that lines are only near before it reads them.
    fuzzy ? [note, rows] : [overview?.map(renderOverview).join('\n'), rows, note],
    pageLine(offset, items.length, args.output === 'lines' ? all : files, nextCursor) ??
      (args.output === 'count' && total > 1 && `${all}.`),
  )
  const value = { items, ...totals, ...present({ overview, fuzzy, nextCursor, note }) }
  return { value, text, negative: found.total === 0 || (fuzzy && !args.fuzzy) }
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
    return { offset: 0, limit: limit ?? byDefault, fuzzy: args.fuzzy }
  }
  const [offset = 0, firstLimit, fuzzy, digest = 0] = decodeCursor({ query }, cursor)
  if (limit !== undefined && limit !== firstLimit) throw new CursorError('CURSOR_LIMIT')
  return { offset, limit: firstLimit, fuzzy: fuzzy === 1, digest }
}

async function lookFor(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  { fuzzy, digest }: Position,
  args: GrepArguments,
): Promise<Outcome> {
  const found = await (fuzzy
    ? search.fuzzyGrep(patterns.join(), options)
    : search.grep(patterns, options))
  if (digest !== undefined && found.digest !== digest) throw new CursorError('CURSOR_STALE')
  if (found.total > 0) {
    const order = found.complete ? 'Nearest first.' : 'Some near lines, not all; nearest first.'
    return { found, fuzzy, notes: fuzzy ? [args.fuzzy ? order : fuzzyNote(found)] : gapsOf(found) }
  }
  if (fuzzy && found.complete) {
    const notes = ['No line comes near it.', ...(await ignoredNotes(search, options))]
    return { found, fuzzy: false, notes }
  }
  const mayBeFuzzy = args.patterns === undefined && args.output === 'lines'
  const { near, ...miss } = await explainMiss(search, { found, patterns, options }, mayBeFuzzy)
  return { found: near ?? found, fuzzy: near !== undefined, ...miss }
}

/** An answer that fits one page is in the order of its paths. Any other opens with an overview. */
function pageOf(found: GrepResult, output: string, position: Position, budget: Budget) {
  const { fuzzy, offset, limit = Number.POSITIVE_INFINITY } = position
  const total = output === 'lines' ? found.total : found.fileCount
  const fit = <Item extends FileItem>(all: Item[]) => {
    const isWhole = all.length === total && countFitting(all, budget) === total
    if (isWhole) return { items: fuzzy ? all : all.sort((a, b) => byPath(a.file, b.file)), budget }
    const hasOverview = offset === 0 && !fuzzy && found.fileCount > 1
    const overview = hasOverview ? overviewOf(found.files).map(withShortPaths) : undefined
    const page = budget.page - jsonBytes(overview)
    const rest = { ...budget, page, item: Math.min(budget.item, page) }
    return { items: all.slice(0, countFitting(all, rest)), overview, budget: rest }
  }

  if (output === 'lines') {
    const all = found.hits.map(itemOf)
    const { items: fitting, overview, budget: rest } = fit(all)
    const items =
      fitting.length > 0 ? fitting : all.slice(0, 1).map((item) => shrunkToFit(item, rest))
    return { items, total, overview, rows: renderItems(items), warnings: notesOn(items) }
  }
  const files = found.files.slice(offset, offset + limit)
  const { items, overview } = fit(files.map((file) => fileItemOf(file, output)))
  const rows = items.map(({ file, count }) => (count === undefined ? file : `${file}: ${count}`))
  return { items, total, overview, rows: rows.join('\n'), warnings: [] }
}

function withShortPaths(kind: KindOverview): KindOverview {
  const short = ({ path, count }: FileCount) => ({ path: shorten(path, LONGEST_PATH).text, count })
  return { ...kind, folders: kind.folders.map(short), top: kind.top.map(short) }
}

function renderOverview({ kind, lines, files, folders, top }: KindOverview): string {
  const list = (rows: readonly FileCount[]) =>
    rows.map(({ path, count }) => `${path} ${count}`).join(', ')
  const head = `${kind}: ${counted(lines, 'line')} in ${counted(files, 'file')}`
  if (folders.length === 0) return `${head}: ${list(top)}`
  return asLines(`${head}: ${list(folders)}`, top.length > 0 && `  most in ${list(top)}`)
}
