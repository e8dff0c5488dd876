// One answer from several walks, or in another order than the engines give.
import { crc32 } from 'node:zlib'
import type { NativeQuery } from '@forge/native'
import { FILE_KINDS, kindOf } from '@forge/source'
import {
  type Engine,
  type EngineCoverage,
  type EngineListing,
  type EngineMatches,
  type EngineScope,
  packPaths,
  unpackPaths,
} from './engine.ts'
import { byPath, oldestFirstIn } from './paths.ts'
import { scopeOfFiles } from './places.ts'
import type { FileCount, FileOrder, GrepResult, Hit } from './types.ts'

export type Matcher = Engine['grep']

export type Matches = EngineCoverage & Pick<GrepResult, 'hits' | 'files' | 'total' | 'digest'>

/** The hits of one file that are on a page. */
interface Share {
  path: string
  skip: number
  take: number
}

export async function listAll(
  root: string,
  engine: Engine,
  scopes: readonly EngineScope[],
  oldestFirst: boolean,
  stop: AbortSignal,
): Promise<EngineListing> {
  const listings: EngineListing[] = []
  for (const scope of scopes) {
    if (!scope.files) listings.push(await engine.list(scope, oldestFirst, stop))
  }
  if (scopes.length === 1 && listings[0]) return listings[0]
  const paths = new Set([
    ...scopes.flatMap((scope) => scope.files ?? []),
    ...listings.flatMap((listing) => unpackPaths(listing.paths)),
  ])
  const sorted = oldestFirst ? oldestFirstIn(root, [...paths]) : [...paths].sort(byPath)
  return { ...coverageOfAll(listings), paths: packPaths(sorted) }
}

export async function grepAll(
  match: Matcher,
  scopes: readonly EngineScope[],
  query: NativeQuery,
  order: FileOrder,
  stop: AbortSignal,
): Promise<Matches> {
  const isAsGiven = scopes.length === 1 && order === 'path'
  // Most searches fit one page, and then the first pass brings every line.
  const first = isAsGiven || query.offset === 0 ? query : { ...query, offset: 0, limit: 0 }
  const answers: EngineMatches[] = []
  for (const scope of scopes) answers.push(await match(scope, first, stop))
  const [only] = answers
  if (isAsGiven && only) return { ...only, files: filesOf(only) }

  const files = inOrder(answers.flatMap(filesOf), order)
  const shares = sharesOf(files, query)
  const linesByFile = new Map(answers.flatMap(({ hits }) => [...Map.groupBy(hits, fileOf)]))
  const page = new Map<string, Hit[]>()
  for (const { path, skip, take } of shares) {
    const lines = linesByFile.get(path)?.slice(skip, skip + take)
    if (lines?.length === take) page.set(path, lines)
  }
  const unread = shares.filter((share) => !page.has(share.path))
  const later = await readShares(match, unread, query)
  for (const entry of Map.groupBy(
    later.flatMap(({ hits }) => hits),
    fileOf,
  ))
    page.set(...entry)

  return {
    ...coverageOfAll([...answers, ...later]),
    hits: shares.flatMap(({ path, take }) => page.get(path)?.slice(0, take) ?? []),
    files,
    total: files.reduce((sum, file) => sum + file.count, 0),
    digest: crc32(answers.map((answer) => answer.digest).join()),
  }
}

function fileOf(hit: Hit): string {
  return hit.file
}

function filesOf({ paths, counts }: EngineMatches): FileCount[] {
  return unpackPaths(paths).map((path, index) => ({ path, count: counts[index] as number }))
}

/** A binary file has more hits where it is named than where a walk meets it, so the most count. */
function inOrder(all: FileCount[], order: FileOrder): FileCount[] {
  const files = all
    .sort((a, b) => byPath(a.path, b.path) || b.count - a.count)
    .filter((file, index) => file.path !== all[index - 1]?.path)
  if (order === 'path') return files
  return files
    .map((file) => ({ file, rank: FILE_KINDS.indexOf(kindOf(file.path)) }))
    .sort((a, b) => a.rank - b.rank || b.file.count - a.file.count)
    .map(({ file }) => file)
}

function sharesOf(files: readonly FileCount[], { offset, limit }: NativeQuery): Share[] {
  const end = offset + (limit ?? Number.POSITIVE_INFINITY)
  const shares: Share[] = []
  let before = 0
  for (const { path, count } of files) {
    const skip = Math.max(offset - before, 0)
    const take = Math.min(end - before, count) - skip
    if (take > 0) shares.push({ path, skip, take })
    before += count
  }
  return shares
}

/** Only a page's first file has hits to skip. A search that was stopped still shows its page. */
function readShares(match: Matcher, shares: readonly Share[], query: NativeQuery) {
  const groups = Map.groupBy(shares, (share) => share.skip)
  return Promise.all(
    Array.from(groups, ([offset, group]) => {
      const maxPerFile = offset + group.reduce((most, share) => Math.max(most, share.take), 0)
      const scope = scopeOfFiles(group.map((share) => share.path))
      const unstoppable = new AbortController().signal
      return match(scope, { ...query, offset, limit: undefined, maxPerFile }, unstoppable)
    }),
  )
}

export function coverageOfAll(parts: readonly EngineCoverage[]): EngineCoverage {
  const unreadable = parts.flatMap((part) => part.unreadable)
  return {
    source: parts[0]?.source ?? 'disk',
    stopped: parts.some((part) => part.stopped),
    unreadable: [...new Map(unreadable.map((entry) => [entry.path, entry])).values()],
  }
}
