import { realpathSync } from 'node:fs'
import { isAbsolute, resolve } from 'node:path'
import { countFitting, some } from '@forge/output-budget'
import { contenders, isWeak, type NameMatch, perfectScore } from '@forge/search'
import { contains, displayPath, spelledOnDisk } from '@forge/source'
import { mayRead, searchOf } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { gapsOf, ignoredNotes, limitsOf, noteOf } from './coverage.ts'
import { type AboutValue, findAbout } from './find-about.ts'
import { findByGlob } from './find-glob.ts'
import {
  answer,
  DEFAULT_LIMIT,
  explainNothing,
  type FindValue,
  itemsOf,
  type Row,
  statIfAllowed,
  unranked,
  warmingOf,
} from './find-items.ts'
import { findOnMachine } from './find-machine.ts'
import { type SearchScope, scopeOf, withSlashes } from './scope.ts'
import { isQuestion, isSentence } from './sentence.ts'
import type { FindArguments, NameArguments } from './tools.ts'

interface NameQuery {
  name: string
  scope: SearchScope
  limit: number | undefined
}

interface Ranking {
  rows: Row[]
  total: number
  notes: string[]
}

const LONGEST_NAME = 1000
const MOST_COINCIDENCES = 12
export async function find(
  args: FindArguments,
  context: ToolContext,
): Promise<ToolResult<FindValue | AboutValue>> {
  const { pattern, about, path, limit, cursor } = args
  if (about !== undefined && pattern !== undefined) {
    throw badArguments('ff_find takes pattern or about, not both. To narrow a question, set path.')
  }
  if (pattern !== undefined && /[*{]/.test(pattern))
    return findByGlob({ ...args, pattern }, context)
  if (cursor !== undefined) {
    throw badArguments(
      'Only a glob has further pages. Leave cursor out, and raise limit or sharpen pattern.',
    )
  }
  if (about !== undefined)
    return findAbout({ question: about, scope: scopeOf(context, path), limit }, context)
  if (pattern === undefined)
    throw badArguments('ff_find needs a name or a glob as pattern, or a question as about.')

  const query = nameQueryOf({ ...args, pattern }, context)
  const warming = warmingOf(await searchOf(context.workspace), query.scope)
  const machine = machineGoesFirst(query, context) ? await rankByMachine(query, context) : undefined
  const { rows, total, notes } = machine?.total
    ? machine
    : await rankByName(query, context, machine?.notes)
  if (
    isSentence(pattern) &&
    rows.every((row) => row.match === 'fuzzy' && (isQuestion(pattern) || isWeak(row, query.name)))
  ) {
    const preface = 'No file has such a name. Taken as a question:'
    return findAbout({ question: pattern, scope: query.scope, limit, preface }, context)
  }

  const described = await itemsOf(context, rows)
  const items = described.slice(0, countFitting(described, context.budget))
  if (items.length < total) {
    const isWeeded = limit === undefined && rows.length < DEFAULT_LIMIT
    const why =
      items.length < rows.length
        ? 'no more fit, so set path'
        : isWeeded
          ? 'the rest are weak'
          : 'raise limit for more'
    notes.unshift(`The best ${items.length} of ${total}; ${why}.`)
  }
  return answer({ items, totalMatched: total, ...warming, ...noteOf(notes) })
}

function nameQueryOf({ pattern, path, limit }: NameArguments, context: ToolContext): NameQuery {
  if (pattern.length > LONGEST_NAME) {
    throw badArguments(
      `pattern is over ${LONGEST_NAME} characters. Send a file's name; ff_grep searches text.`,
    )
  }
  const { root } = context.workspace
  const typed = withSlashes(context, pattern.trim()).replace(/^\.\/(?=.)/, '')
  const name = isAbsolute(typed) && contains(root, typed) ? displayPath(root, typed) : typed
  return { name, scope: scopeOf(context, path), limit }
}

function machineGoesFirst({ scope }: NameQuery, { workspace }: ToolContext): boolean {
  return workspace.settings.globalIndex === 'everything' || isAbsolute(scope.path ?? '')
}

async function rankByMachine(
  { name, scope, limit }: NameQuery,
  context: ToolContext,
): Promise<Ranking> {
  const { paths, notes } = await findOnMachine(context, name, scope)
  const rows = unranked(paths.slice(0, limit ?? DEFAULT_LIMIT), 'everything')
  return { rows, total: paths.length, notes }
}

async function rankByName(
  query: NameQuery,
  context: ToolContext,
  notes: string[] = [],
): Promise<Ranking> {
  const { name, scope, limit } = query
  const search = await searchOf(context.workspace)
  // A coincidence is judged on all its rows, however few were asked for.
  const rowCount = Math.max(limit ?? DEFAULT_LIMIT, MOST_COINCIDENCES)
  const options = { ...limitsOf(context), limit: rowCount }
  const found = await search.find(name, { ...options, ...scope })
  const named = namedFile(query, context)
  const isPassedOver = named !== undefined && !found.matches.some(({ path }) => path === named.path)
  const matches = isPassedOver ? [named, ...found.matches] : found.matches
  const total = found.total + Number(isPassedOver)

  if (total <= MOST_COINCIDENCES && matches.every((match) => isWeak(match, name))) {
    const countEverywhere = async () => (await search.find(name, options)).total
    const verdict =
      total === 0
        ? await explainNothing(found, scope, countEverywhere)
        : 'No name holds the pattern; these weak matches are probably coincidences.'
    const ignored = await ignoredNotes(search, { ...scope, ...limitsOf(context) })
    notes.push(verdict, ...ignored, ...(await otherWays(query, context)))
  }

  const rows = limit === undefined ? contenders(matches) : matches.slice(0, limit)
  search.noteShown(
    name,
    rows.map((row) => row.path),
  )
  return { rows, total, notes: [...notes, ...gapsOf(found)] }
}

/** The file whose exact path the name is, from the workspace or from `path`. It may be ignored. */
function namedFile({ name, scope }: NameQuery, context: ToolContext): NameMatch | undefined {
  if (scope.globs || scope.paths || name.includes('\0')) return undefined
  const { root } = context.workspace
  const folder = resolve(root, scope.path ?? '.')
  const file = [resolve(root, name), resolve(folder, name)].find(
    (path) =>
      contains(folder, path) &&
      statIfAllowed(path)?.isFile() &&
      mayRead(context, realpathSync.native(path)),
  )
  if (file === undefined) return undefined
  const score = perfectScore(name)
  return { path: displayPath(root, spelledOnDisk(root, file)), score, match: 'exact', frecency: 0 }
}

async function otherWays(query: NameQuery, context: ToolContext): Promise<string[]> {
  const hints = ['To search inside files, use ff_grep, or ask a question as about.']
  if (machineGoesFirst(query, context)) return hints
  const { paths } = await findOnMachine(context, query.name, {})
  return paths.length === 0 ? hints : [...hints, `The machine index has: ${some(paths, 1)}.`]
}
