// Tells a busy process from a hung one. While long work blocks the main thread, no frame can be
// sent, so a second thread touches a file instead. A stopped process touches nothing.
import { statSync } from 'node:fs'
import { fileOf, type Place } from './address.ts'

/** Work that blocks for longer than this is taken to be an endless loop. */
const LONGEST_BLOCK_S = 60
const FRESH_MS = 3000

const SCRIPT = `
  const { file, blockedFor } = process.getBuiltinModule('node:worker_threads').workerData
  setInterval(() => {
    const seconds = Atomics.add(blockedFor, 0, 1)
    if (seconds < 1 || seconds > ${LONGEST_BLOCK_S}) return
    try {
      process.getBuiltinModule('node:fs').utimesSync(file, new Date(), new Date())
    } catch {}
  }, 1000)`

/** Gives the function that the main thread calls every second while it is not blocked. */
export function startPulse(place: Place): () => void {
  const blockedFor = new Int32Array(new SharedArrayBuffer(4))
  const workerData = { file: fileOf(place, 'pid'), blockedFor }
  const { Worker } = process.getBuiltinModule('node:worker_threads')
  new Worker(SCRIPT, { eval: true, workerData, execArgv: [] }).on('error', () => undefined).unref()
  return () => Atomics.store(blockedFor, 0, 0)
}

export function isBusy(place: Place): boolean {
  const touched = statSync(fileOf(place, 'pid'), { throwIfNoEntry: false })?.mtimeMs ?? 0
  return Math.abs(Date.now() - touched) < FRESH_MS
}
