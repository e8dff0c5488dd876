import { setImmediate } from 'node:timers/promises'
import pMap from 'p-map'
import { SymbolsError } from '../error.ts'

export interface Limits {
  /** Aborting rejects the call. */
  signal?: AbortSignal | undefined
  /** Running out of time gives what was found so far. 20 s unless given. */
  timeoutMs?: number | undefined
}

/** How far an answer can be trusted. */
export interface Coverage {
  /** Files that may be code and hold the name. */
  candidates: number
  /** How many of them had to be parsed. */
  parsed: number
  /** How many of them there was no time for. */
  unsearched: number
  /** Those that were not understood: unreadable, in another language, or unparsed at the name. */
  skipped: { file: string; reason: string }[]
}

const DEFAULT_TIMEOUT_MS = 20_000
/** Enough to keep eight parser threads busy while further files are read. */
const FILES_IN_FLIGHT = 16
const YIELD_AFTER_MS = 8

/** Visits `files` until time runs out. A file that cannot be read or parsed is reported. */
export async function sweep(
  files: readonly string[],
  { signal, timeoutMs = DEFAULT_TIMEOUT_MS }: Limits,
  visit: (file: string) => Promise<{ parsed: boolean } | undefined>,
): Promise<Coverage> {
  const coverage: Coverage = { candidates: files.length, parsed: 0, unsearched: 0, skipped: [] }
  const deadline = performance.now() + timeoutMs
  let yieldAt = performance.now() + YIELD_AFTER_MS
  let pause: Promise<void> | undefined

  async function step(file: string): Promise<void> {
    // Cached files never wait for I/O, and thousands in a row would hold up the event loop.
    if (performance.now() > yieldAt) {
      pause ??= setImmediate().then(() => {
        yieldAt = performance.now() + YIELD_AFTER_MS
        pause = undefined
      })
      await pause
    }
    signal?.throwIfAborted()
    if (performance.now() >= deadline) coverage.unsearched++
    else if ((await visit(file).catch((error) => skip(file, error)))?.parsed) coverage.parsed++
  }

  function skip(file: string, error: NodeJS.ErrnoException): undefined {
    if (error.code === 'ENOENT') return
    if (!(error instanceof SymbolsError || error.syscall)) throw error
    coverage.skipped.push({ file, reason: error.message })
  }

  await pMap(files, step, { concurrency: FILES_IN_FLIGHT })
  coverage.skipped.sort((a, b) => byCodeUnits(a.file, b.file))
  return coverage
}

export function byCodeUnits(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}
