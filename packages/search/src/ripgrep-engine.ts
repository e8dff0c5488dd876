import { readdirSync } from 'node:fs'
import { basename, isAbsolute, join } from 'node:path'
import { crc32 } from 'node:zlib'
import type { NativeQuery } from '@forge/native'
import {
  type Engine,
  type EngineListing,
  type EngineMatches,
  type EngineScope,
  packPaths,
} from './engine.ts'
import { byPath, oldestFirstIn } from './paths.ts'
import { hitOf, linesOf, readMatch } from './ripgrep-json.ts'
import { pathOf, runInScope } from './ripgrep-walks.ts'
import { escapeGlob, PLACEHOLDERS, scopeOfSeen } from './scope.ts'
import type { Hit } from './types.ts'

const MOST_SKIPPED_FOLDERS = 200
const CASE_FLAGS = { smart: '--smart-case', sensitive: '--case-sensitive', insensitive: '-i' }

interface FileMatches {
  count: number
  digest: number
  /** No more than a page can need. */
  hits: Hit[]
}

/** Gives the addon's answers by running the ripgrep program for each query. */
export function ripgrepEngine(root: string, reason: string): Engine {
  return {
    list: (scope, oldestFirst, stop) => list(root, scope, oldestFirst, stop),
    sees: (folder, stop) => sees(root, folder, stop),
    grep: (scope, query, stop) => ripgrepMatches(root, scope, query, stop),
    changesSince: async () => undefined,
    eventsSince: async () => undefined,
    settle: async () => {},
    reset() {},
    status: () => ({
      engine: 'ripgrep',
      freshness: 'scan',
      reason,
      files: 0,
      indexedFiles: 0,
      pendingFiles: 0,
      indexBytes: 0,
    }),
    close() {},
  }
}

async function listFiles(cwd: string, scope: EngineScope, stop: AbortSignal) {
  const paths: string[] = []
  const unreadable = await runInScope(scope, {
    cwd,
    args: ['--files', '--null'],
    stop,
    separator: '\0',
    onRecord(record, isOwn) {
      const path = pathOf(record)
      if (isOwn(path)) paths.push(path)
    },
  })
  return { paths, unreadable }
}

/** ripgrep has no glob that only narrows, so each filter gets a listing of its own. */
async function filterOf(root: string, scope: EngineScope, stop: AbortSignal) {
  const listings = await Promise.all(
    scope.filters.map((filter) => {
      const overrides = filter.some((glob) => !glob.startsWith('!'))
        ? [...scope.overrides, ...filter]
        : filter
      return listFiles(root, { ...scope, overrides }, stop)
    }),
  )
  const sets = listings.map(({ paths }) => new Set(paths))
  return (path: string) => sets.every((set) => set.has(path))
}

async function list(
  root: string,
  scope: EngineScope,
  oldestFirst: boolean,
  stop: AbortSignal,
): Promise<EngineListing> {
  const [{ paths, unreadable }, passes] = await Promise.all([
    listFiles(root, scope, stop),
    filterOf(root, scope, stop),
  ])
  const kept = paths.filter(passes)
  const sorted = oldestFirst ? oldestFirstIn(root, kept) : kept.sort(byPath)
  return { paths: packPaths(sorted), unreadable, source: 'ripgrep', stopped: stop.aborted }
}

/** The walk starts at the root, as the rules above `folder` decide, and skips the folders beside the way. */
async function sees(root: string, folder: string, stop: AbortSignal): Promise<boolean> {
  const steps = isAbsolute(folder) ? [] : folder.split('/')
  const beside = steps.flatMap((step, depth) => {
    const parent = steps.slice(0, depth)
    return readdirSync(join(root, ...parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== step)
      .map((entry) => `!/${escapeGlob([...parent, entry.name].join('/'))}`)
  })
  const overrides = beside.slice(0, MOST_SKIPPED_FOLDERS)
  const { paths } = await listFiles(root, { ...scopeOfSeen(folder), overrides }, stop)
  return paths.some(
    (path) => path.startsWith(`${folder}/`) && !PLACEHOLDERS.includes(basename(path)),
  )
}

/** With `pcre2`, patterns may look around and refer back. PCRE2 gives up on a line after ten million steps. */
export async function ripgrepMatches(
  root: string,
  scope: EngineScope,
  query: NativeQuery & { pcre2?: true },
  stop: AbortSignal,
): Promise<EngineMatches> {
  const passes = await filterOf(root, scope, stop)
  const pageEnd = query.offset + (query.limit ?? Number.POSITIVE_INFINITY)
  const files = new Map<string, FileMatches>()

  function onRecord(record: string, isOwn: (path: string) => boolean): void {
    const match = readMatch(record)
    if (match === undefined || !passes(match.path) || !isOwn(match.path)) return
    const file = files.get(match.path) ?? { count: 0, digest: 0, hits: [] }
    files.set(match.path, file)
    for (const line of linesOf(match)) {
      if (file.count === query.maxPerFile) break
      if (file.count < pageEnd && query.limit !== 0)
        file.hits.push(hitOf(match.path, line, query.allMatches))
      file.count += 1
      file.digest = crc32(line.bytes, file.digest)
    }
  }

  const args = queryArguments(query, scope)
  const unreadable = await runInScope(scope, { cwd: root, args, stop, separator: '\n', onRecord })
  return {
    ...pageOf(files, query.offset, pageEnd),
    unreadable,
    source: 'ripgrep',
    stopped: stop.aborted,
  }
}

function queryArguments(query: NativeQuery & { pcre2?: true }, scope: EngineScope): string[] {
  return [
    '--json',
    '--no-mmap',
    CASE_FLAGS[query.case],
    ...(query.regex ? [] : ['--fixed-strings']),
    ...(query.pcre2 ? ['--pcre2'] : []),
    ...(query.multiline ? ['--multiline'] : []),
    ...(query.word ? ['--word-regexp'] : []),
    ...(query.invert ? ['--invert-match'] : []),
    // Across lines ripgrep counts matches, of which a line can have many.
    ...(query.maxPerFile === undefined || query.multiline
      ? []
      : [`--max-count=${query.maxPerFile}`]),
    ...(scope.isFile || query.binary ? ['--text'] : []),
    ...query.patterns.map((pattern) => `--regexp=${pattern}`),
  ]
}

function pageOf(files: Map<string, FileMatches>, pageStart: number, pageEnd: number) {
  const sorted = [...files].sort(([a], [b]) => byPath(a, b))
  const pages: Hit[][] = []
  let total = 0
  let digest = 0
  for (const [path, file] of sorted) {
    pages.push(file.hits.slice(Math.max(pageStart - total, 0), Math.max(pageEnd - total, 0)))
    total += file.count
    digest = crc32(`${path}\0${file.digest}\0`, digest)
  }
  const paths = packPaths(sorted.map(([path]) => path))
  const counts = sorted.map(([, file]) => file.count)
  return { hits: pages.flat(), total, counts, digest, paths }
}
