import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { crc32 } from 'node:zlib'
import type { NativeQuery } from '@forge/native'
import type { Engine, EngineListing, EngineMatches, EngineScope } from './engine.ts'
import { byPath } from './paths.ts'
import { pathOf, runInScope } from './ripgrep-walks.ts'
import type { Hit } from './types.ts'

const CASE_FLAGS = { smart: '--smart-case', sensitive: '--case-sensitive', insensitive: '-i' }

type JsonText = { text: string } | { text?: undefined; bytes: string }

interface JsonMatch {
  path: JsonText
  lines: JsonText
  line_number: number
  submatches: { start: number; end: number }[]
}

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
    grep: (scope, query, stop) => grep(root, scope, query, stop),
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

/** Files of one age are in the order of their paths' parts, as the addon gives them. */
function oldestFirstIn(root: string, paths: readonly string[]): string[] {
  const dated = paths.map((path) => {
    const stats = statSync(resolve(root, path), { bigint: true, throwIfNoEntry: false })
    return { path, time: stats?.mtimeNs ?? 0n, parts: path.replaceAll('/', '\0') }
  })
  return dated
    .sort((a, b) => Number(a.time - b.time) || byPath(a.parts, b.parts))
    .map(({ path }) => path)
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

async function grep(
  root: string,
  scope: EngineScope,
  query: NativeQuery,
  stop: AbortSignal,
): Promise<EngineMatches> {
  const passes = await filterOf(root, scope, stop)
  const pageEnd = query.offset + (query.limit ?? Number.POSITIVE_INFINITY)
  const files = new Map<string, FileMatches>()

  function onRecord(record: string, isOwn: (path: string) => boolean): void {
    if (!record.startsWith('{"type":"match"')) return
    const match: JsonMatch = JSON.parse(record).data
    const path = pathOf(match.path.text ?? bytesOf(match.path).toString())
    if (!passes(path) || !isOwn(path)) return
    const file = files.get(path) ?? { count: 0, digest: 0, hits: [] }
    files.set(path, file)
    const line = bytesOf(match.lines)
    if (file.count < pageEnd && !query.firstOnly) file.hits.push(hitOf(path, line, match))
    file.count += 1
    file.digest = crc32(line, file.digest)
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

function queryArguments(query: NativeQuery, scope: EngineScope): string[] {
  return [
    '--json',
    '--no-mmap',
    CASE_FLAGS[query.case],
    ...(query.regex ? [] : ['--fixed-strings']),
    ...(query.firstOnly ? ['--max-count=1'] : []),
    ...(scope.isFile ? ['--text'] : []),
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
  return { hits: pages.flat(), total, fileCount: files.size, digest, paths }
}

function hitOf(file: string, line: Buffer, match: JsonMatch): Hit {
  const text = line.toString().replace(/\r?\n$/, '')
  const { start, end } = match.submatches[0] ?? { start: line.length, end: line.length }
  const offsetOf = (byte: number) => Math.min(line.toString('utf8', 0, byte).length, text.length)
  const hit: Hit = { file, line: match.line_number, from: offsetOf(start), to: offsetOf(end), text }
  if (match.lines.text === undefined) hit.lossy = true
  return hit
}

function bytesOf(value: JsonText): Buffer {
  return value.text === undefined ? Buffer.from(value.bytes, 'base64') : Buffer.from(value.text)
}

function packPaths(paths: readonly string[]): string {
  return paths.map((path) => `${path}\0`).join('')
}
