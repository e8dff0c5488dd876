// A search with no page: all its hits, a batch at a time, so that memory does not grow with them.
// The first pass counts every file's hits and brings the first batch. The rest are read by name.

import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { FileCount, GrepOptions, GrepResult, Hit, Search } from '@forge/search'
import { errorCode, searchOf } from '@forge/workspace'
import { explain } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { gapsOf } from './coverage.ts'
import { type FileItem, type GrepItem, itemOf, LONGEST_LINE, notesOn } from './grep-items.ts'
import { explainMiss, LOOKS_LIKE_REGEX } from './grep-miss.ts'
import { scopeOf } from './scope.ts'
import { isQuestion } from './sentence.ts'
import { grepTool } from './tools.ts'

export interface GrepRequest {
  patterns: string[]
  /** Folders, files and globs. */
  places: readonly string[]
  /** `matches` gives each match in a line as an item of its own. */
  output: 'lines' | 'matches' | 'files' | 'count'
  /** What is tried if literal text is nowhere: near lines, or the text as an expression. */
  onMiss: 'fuzzy' | 'regex' | 'nothing'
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
const BATCH_HITS = 20_000
const BATCH_FILES = 1000
/** Each batch of one file reads it from its start, so their number must not grow with the file. */
const MOST_BATCHES_A_FILE = 32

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
  const { patterns, places, output, limit = Number.POSITIVE_INFINITY } = request
  const hasLines = output === 'lines' || output === 'matches'
  const { found, options, notes, fuzzy } = await firstPass(search, request, {
    ...request.options,
    ...(places.length > 0 && scopeOf(context, JSON.stringify(places))),
    ...(output === 'matches' ? { allMatches: true } : { maxLineLength: LONGEST_LINE }),
    ...(output === 'files' && { maxPerFile: Math.min(request.options.maxPerFile ?? 1, 1) }),
    limit: hasLines ? Math.min(limit, FIRST_HITS) : 0,
    signal: context.signal,
  })
  const takeHits = (hits: Hit[]) => {
    const items = output === 'lines' ? hits.map(itemOf) : hits.flatMap(matchesOf)
    for (const note of notesOn(items)) notes.add(note)
    return take(items)
  }

  if (hasLines) await takeHits(found.hits)
  else {
    const files = found.files.slice(0, limit)
    await take(
      files.map(({ path, count }) => ({ file: path, ...(output === 'count' && { count }) })),
    )
  }
  let left = hasLines && !fuzzy ? Math.min(limit, found.total) - found.hits.length : 0
  for (const batch of left > 0 ? batchesOf(found.files, found.hits.length) : []) {
    const next = await readBatch(search, patterns, options, batch)
    for (const gap of next.gaps) notes.add(gap)
    await takeHits(request.limit === undefined ? next.hits : next.hits.slice(0, left))
    left -= next.hits.length
    if (left <= 0 && request.limit !== undefined) break
  }
  return {
    totalMatched: found.total,
    totalFiles: found.fileCount,
    ...(fuzzy && { fuzzy }),
    ...(notes.size > 0 && { note: [...notes].join(' ') }),
  }
}

async function firstPass(search: Search, { patterns, onMiss }: GrepRequest, options: GrepOptions) {
  const outcome = (found: GrepResult, notes: string[], used = options, fuzzy = false) => ({
    found,
    options: used,
    notes: new Set([...notes, ...(fuzzy ? [] : gapsOf(found))]),
    fuzzy,
  })
  const found = await search.grep(patterns, options)
  const mayMeanRegex = (sign: RegExp) =>
    onMiss === 'regex' && !options.regex && patterns.some((text) => sign.test(text))
  // One line that quotes `TODO|FIXME` must not pass for the whole answer.
  const asText = 'The pattern was read as literal text; regex: true reads it as an expression.'
  if (found.total > 0) return outcome(found, mayMeanRegex(LOOKS_LIKE_REGEX) ? [asText] : [])
  if (!found.complete) return outcome(found, ['No match in what could be searched.'])

  if (mayMeanRegex(REGEX_SYNTAX)) {
    const asRegex = { ...options, regex: true }
    const again = await search.grep(patterns, asRegex).catch((error) => {
      if (errorCode(error) !== 'BAD_PATTERN') throw error
    })
    const note = 'The text is nowhere, so it was read as with regex: true.'
    if (again?.total) return outcome(again, [note], asRegex)
  }
  const { near, notes, isNowhere } = await explainMiss(
    search,
    patterns,
    options,
    onMiss === 'fuzzy',
  )
  if (isNowhere && patterns.some(isQuestion)) notes.push('forge find --about answers a question.')
  return outcome(near ?? found, notes, options, near !== undefined)
}

function matchesOf({ file, line, text, from, to, ranges = [[from, to]] }: Hit): GrepItem[] {
  return ranges
    .filter(([start, end]) => end > start)
    .map(([start, end]) => ({ file, line, col: start + 1, text: text.slice(start, end) }))
}

interface Batch {
  files: FileCount[]
  /** For one file that is read in parts. */
  part?: { offset: number; limit: number }
}

function* batchesOf(all: readonly FileCount[], done: number): Generator<Batch> {
  let files: FileCount[] = []
  let hits = 0
  let skip = done
  for (const file of all) {
    if (files.length > 0 && (hits + file.count > BATCH_HITS || files.length === BATCH_FILES)) {
      yield { files }
      files = []
      hits = 0
    }
    if (skip === 0 && file.count <= BATCH_HITS) {
      files.push(file)
      hits += file.count
      continue
    }
    const size = Math.max(BATCH_HITS, Math.ceil(file.count / MOST_BATCHES_A_FILE))
    for (let offset = skip; offset < file.count; offset += size) {
      yield { files: [file], part: { offset, limit: Math.min(size, file.count - offset) } }
    }
    skip = Math.max(skip - file.count, 0)
  }
  if (files.length > 0) yield { files }
}

async function readBatch(
  search: Search,
  patterns: string[],
  options: GrepOptions,
  { files, part }: Batch,
): Promise<{ hits: Hit[]; gaps: string[] }> {
  const pathOf = (file: string) => resolve(search.root, file)
  const present = files.filter(({ path }) => existsSync(pathOf(path)))
  if (present.length === 0) return { hits: [], gaps: [] }
  const found = await search.grep(patterns, {
    ...options,
    path: undefined,
    globs: undefined,
    paths: present.map(({ path }) => path),
    limit: undefined,
    ...(part && { ...part, maxPerFile: part.offset + part.limit }),
  })
  const byFile = Map.groupBy(found.hits, (hit) => hit.file)
  const hits = present.flatMap(({ path, count }) => {
    const own = byFile.get(path) ?? []
    // A binary file is searched whole when it is named, but the walk stopped at its first NUL.
    return own.length > count && readFileSync(pathOf(path)).includes(0) ? own.slice(0, count) : own
  })
  return { hits, gaps: gapsOf(found) }
}
