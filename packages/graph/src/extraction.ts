import { setImmediate } from 'node:timers/promises'
import type { DiskCache, Snapshot } from '@forge/source'
import { LIMITS } from './limits.ts'
import type { Collector, Issue } from './types.ts'

/** What was extracted from one file, and from which state of it. */
export interface Extracted<T> {
  stamp: string
  value?: T
  issue?: Issue
}

export interface Reader<T> extends Pick<Collector<T>, 'extract' | 'maxBytes'> {
  /** Is offered each file by absolute path. One for which it gives nothing goes to `extract`. */
  extractFromDisk?(file: string): Promise<T | undefined>
}

/** Files in flight: enough to keep a pool of parsers busy. */
const LANES = 128
/** Beside files that are read from the disk in batches, such a file goes first, and alone. */
const LARGE_BYTES = 1 << 20
const SLICE_SECONDS = 0.015

/** Returns a function to await in a long loop: it lets the event loop turn now and then. */
export function pacer(signal?: AbortSignal): () => Promise<void> | undefined {
  let due = process.uptime() + SLICE_SECONDS
  return () => {
    signal?.throwIfAborted()
    if (process.uptime() < due) return undefined
    return setImmediate().then(() => {
      due = process.uptime() + SLICE_SECONDS
    })
  }
}

/** Brings `store` up to date for `paths`, reading only files that changed. Keeps their order. */
export async function extractChanged<T, Entry extends Extracted<T>>(
  view: Snapshot,
  paths: readonly string[],
  openReader: () => Reader<T> | Promise<Reader<T>>,
  store: DiskCache<Entry | Extracted<T>>,
  signal?: AbortSignal,
): Promise<Map<string, Entry | Extracted<T>>> {
  const pause = pacer(signal)
  const entries = new Map<string, Entry | Extracted<T>>()
  const changed: string[] = []
  for (const path of paths) {
    const known = store.entries.get(path)
    entries.set(path, known ?? { stamp: '' })
    if (known?.stamp !== view.stamp(path)) changed.push(path)
    if (entries.size % 512 === 0) await pause()
  }

  if (changed.length === 0) return entries
  const reader = await openReader()
  const isLarge = (path: string) => Number(view.sizeOf(path) >= LARGE_BYTES)
  if (reader.extractFromDisk) changed.sort((a, b) => isLarge(b) - isLarge(a))
  const queue = changed.values()
  const lane = async () => {
    for (const path of queue) {
      const entry = await extractOne(view, path, reader)
      entries.set(path, entry)
      store.set(path, entry)
      await pause()
    }
  }
  const length = Math.min(LANES, changed.length)
  await Promise.all(Array.from({ length }, lane))
  return entries
}

/** A slice of a string keeps all of it alive. Copying a value lets its file's text be freed. */
export function detached<T>(value: T): T {
  return value === undefined ? value : JSON.parse(JSON.stringify(value))
}

async function extractOne<T>(
  view: Snapshot,
  path: string,
  reader: Reader<T>,
): Promise<Extracted<T>> {
  const stamp = view.proof(path)
  const maxBytes = reader.maxBytes ?? LIMITS.sourceBytes
  try {
    if (reader.extractFromDisk && view.mayReadFromDisk(path, Math.min(maxBytes, LARGE_BYTES))) {
      const value = await reader.extractFromDisk(view.absolute(path))
      if (value !== undefined) return { stamp, value }
    }
    const reading = view.read(path, maxBytes)
    // A failure that may not be the file's fault gets no stamp, and so is tried again.
    if ('issue' in reading)
      return { stamp: reading.issue.reason === 'file_too_large' ? stamp : '', issue: reading.issue }
    const value = await reader.extract(reading.file)
    return value === undefined ? { stamp } : { stamp, value }
  } catch (cause) {
    const message = cause instanceof Error ? cause.message : String(cause)
    const tooComplex =
      cause instanceof RangeError || (cause as { code?: string }).code === 'TOO_COMPLEX'
    return { stamp: tooComplex ? stamp : '', issue: { path, reason: 'parse_failed', message } }
  }
}
