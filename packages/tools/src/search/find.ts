// `ff_find`: a pattern is a glob or an approximate name, and `about` is a question.

import { isAbsolute } from 'node:path'
import { crc32 } from 'node:zlib'
import {
  asLines,
  asWords,
  counted,
  countFitting,
  type Part,
  pageLine,
  paginate,
  present,
  some,
} from '@forge/output-budget'
import { type Coverage, type GitState, isNarrowed, isWeak, type Search } from '@forge/search'
import { contains, displayPath } from '@forge/source'
import { searchOf } from '@forge/workspace'
import {
  describeFiles,
  type FindItem,
  FOUND_BY_DEFAULT,
  type FoundNames,
  findByName,
  findOnMachine,
  globIn,
  type NameQuery,
  type SearchScope,
  unranked,
} from '@forge/workspace/search'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { type AboutValue, findAbout } from './about.ts'
import { filteredOut, gapsOf, ignoredNotes, limitsOf, NOWHERE } from './notes.ts'
import { isQuestion, isSentence, scopeOf, withSlashes } from './repair.ts'
import type { FindArguments } from './tools.ts'

export interface FindValue {
  items: FindItem[]
  totalMatched: number
  /** The file list was not in memory yet. The answer is whole, and later ones come sooner. */
  warming?: true
  nextCursor?: string
  note?: string
}

const LONGEST_NAME = 1000
const STATES_WORTH_SHOWING: readonly GitState[] = ['modified', 'added', 'untracked']

export async function find(
  args: FindArguments,
  context: ToolContext,
): Promise<ToolResult<FindValue | AboutValue>> {
  const { pattern, about, path, limit, cursor } = args
  if (about !== undefined && pattern !== undefined) {
    throw badArguments('ff_find takes pattern or about, not both. To narrow a question, set path.')
  }
  if (pattern !== undefined && /[*{]/.test(pattern)) return byGlob(pattern, args, context)
  if (cursor !== undefined) {
    throw badArguments(
      'Only a glob has further pages. Leave cursor out, and raise limit or sharpen pattern.',
    )
  }
  if (about !== undefined)
    return findAbout({ question: about, scope: scopeOf(context, path), limit }, context)
  if (pattern === undefined)
    throw badArguments('ff_find needs a name or a glob as pattern, or a question as about.')
  if (pattern.length > LONGEST_NAME) {
    throw badArguments(
      `pattern is over ${LONGEST_NAME} characters. Send a file's name; ff_grep searches text.`,
    )
  }
  return byName(pattern, args, context)
}

async function byName(pattern: string, { path, limit }: FindArguments, context: ToolContext) {
  const { root } = context.workspace
  const typed = withSlashes(context, pattern.trim()).replace(/^\.\/(?=.)/, '')
  const name = isAbsolute(typed) && contains(root, typed) ? displayPath(root, typed) : typed
  const scope = scopeOf(context, path)
  const query = { name, scope, limit }
  const warming = isWarming(await searchOf(context.workspace), scope)
  const found = await findByName(context, query, limitsOf(context))
  const { rows, total, machine, coverage } = found
  const isUnnamed = rows.every(
    (row) => row.match === 'fuzzy' && (isQuestion(pattern) || isWeak(row, name)),
  )
  if (isSentence(pattern) && isUnnamed) {
    const preface = 'No file has such a name. Taken as a question:'
    return findAbout({ question: pattern, scope, limit, preface }, context)
  }

  const described = await describeFiles(context, rows)
  const items = described.slice(0, countFitting(described, context.budget))
  const isWeeded = limit === undefined && rows.length < FOUND_BY_DEFAULT
  const rest = isWeeded ? 'the rest are weak' : 'raise limit for more'
  const why = items.length < rows.length ? 'no more fit, so set path' : rest
  return answer({ items, totalMatched: total, ...present({ warming }) }, [
    items.length < total && `The best ${items.length} of ${total}; ${why}.`,
    machine?.failure && `Everything is unavailable: ${machine.failure}.`,
    machine?.cutAt && `Only Everything's first ${machine.cutAt} names were read.`,
    found.isMiss && (await explainName(query, found, context)),
    coverage && gapsOf(coverage),
  ])
}

async function explainName({ name, scope }: NameQuery, found: FoundNames, context: ToolContext) {
  const search = await searchOf(context.workspace)
  const countEverywhere = async () => (await search.find(name, limitsOf(context))).total
  const { paths } = found.machine ?? (await findOnMachine(context, name, {}))
  return asWords(
    found.total === 0
      ? await explainNothing(found.coverage, scope, countEverywhere)
      : 'No name holds the pattern; these weak matches are probably coincidences.',
    await ignoredNotes(search, { ...scope, ...limitsOf(context) }),
    'To search inside files, use ff_grep, or ask a question as about.',
    paths.length > 0 && `The machine index has: ${some(paths, 1)}.`,
  )
}

async function byGlob(
  pattern: string,
  { path, cursor, limit }: FindArguments,
  context: ToolContext,
) {
  const given = scopeOf(context, path)
  const { glob, globs, scope } = globIn(context, withSlashes(context, pattern.trim()), given)
  const search = await searchOf(context.workspace)
  const warming = isWarming(search, scope)
  const options = { ...scope, ...limitsOf(context) }
  const found = await search.glob(globs, options)

  const query = ['ff_find', context.workspace.root, globs, scope]
  const paging = { cursor, limit, defaultLimit: FOUND_BY_DEFAULT, budget: context.budget }
  const request = { query, content: crc32(found.paths.join('\0')), ...paging }
  // Only the paths that could be on the page are looked up; then the page is cut to the items' size.
  const likely = unranked(paginate(found.paths, request).items, 'glob')
  const candidates = await describeFiles(context, likely)
  const rows = { length: found.paths.length, slice: () => candidates }
  const { items, offset, total, nextCursor } = paginate(rows, request)

  const countEverywhere = async () => (await search.glob(glob, limitsOf(context))).paths.length
  return answer({ items, totalMatched: total, ...present({ warming, nextCursor }) }, [
    total === 0 && (await explainNothing(found, given, countEverywhere)),
    gapsOf(found),
    total === 0 && (await ignoredNotes(search, options)),
    pageLine(offset, items.length, counted(total, 'file'), nextCursor),
  ])
}

/** To be asked before the search, which starts the load. Nothing is kept of a place outside. */
function isWarming(search: Search, { path = '' }: SearchScope): boolean {
  return search.isWarming && !isAbsolute(path)
}

async function explainNothing(
  found: Coverage | undefined,
  scope: SearchScope,
  countEverywhere: () => Promise<number>,
) {
  if (!found?.complete) return 'No file matches among those that could be listed.'
  const outside = isNarrowed(scope) ? await countEverywhere() : 0
  return outside === 0 ? NOWHERE : filteredOut(counted(outside, 'file'))
}

function answer(value: FindValue, notes: Part[]): ToolResult<FindValue> {
  const note = asWords(...notes)
  const rows = value.items.map(({ path, git }) =>
    STATES_WORTH_SHOWING.includes(git) ? `${path} (${git})` : path,
  )
  const negative = value.totalMatched === 0
  return { value: { ...value, ...present({ note }) }, text: asLines(rows, note), negative }
}
