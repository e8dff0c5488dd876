// All the hits of a search, a batch at a time, so that memory does not grow with them. The first
// page has counted every file's hits, and the rest are read by name.
import { existsSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Search } from './search.ts'
import type { FileCount, GrepOptions, GrepResult } from './types.ts'

type Batched = Pick<GrepResult, 'hits' | 'timedOut' | 'unreadable'>

const BATCH_HITS = 20_000
const BATCH_FILES = 1000
/** Each batch of one file reads it from its start, so their number must not grow with the file. */
const MOST_BATCHES_A_FILE = 32

/** What follows `first`, which is the start of the answer to the same search, in the order of paths. */
export async function* hitsAfter(
  search: Search,
  patterns: readonly string[],
  options: GrepOptions,
  first: GrepResult,
): AsyncGenerator<Batched> {
  for (const batch of batchesOf(first.files, first.hits.length)) {
    yield await readBatch(search, patterns, options, batch)
  }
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
  patterns: readonly string[],
  options: GrepOptions,
  { files, part }: Batch,
): Promise<Batched> {
  const pathOf = (file: string) => resolve(search.root, file)
  const present = files.filter(({ path }) => existsSync(pathOf(path)))
  if (present.length === 0) return { hits: [], timedOut: false, unreadable: [] }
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
  return { hits, timedOut: found.timedOut, unreadable: found.unreadable }
}
