// Windows refuses to replace or delete a file that another program has open. A virus scanner or an
// indexer lets go within moments. An editor or a server may not, but mostly lets others write.
import { chmodSync, renameSync } from 'node:fs'
import { hasCode } from '../errors.ts'
import { statOf } from './files.ts'

const PATIENCE_MS = 3000
/** How long a rename is tried before the other way is, too. */
const RENAME_ONLY_MS = 60

export function isInUse(error: unknown): boolean {
  return process.platform === 'win32' && hasCode(error, 'EPERM', 'EBUSY', 'EACCES')
}

/** Repeats a step for as long as its file may be in use for a moment only. */
export function patiently(step: (waitedMs: number) => void): void {
  for (let waited = 0; ; ) {
    try {
      step(waited)
      return
    } catch (error) {
      if (!isInUse(error) || waited >= PATIENCE_MS) throw error
    }
    const pause = Math.min(200, waited + 5)
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    waited += pause
  }
}

/** Renames `staged` over `path`, or calls `overwrite` if that file stays in use. */
export function replaceFile(staged: string, path: string, overwrite?: () => void): void {
  patiently((waited) => {
    try {
      renameSync(staged, path)
    } catch (error) {
      if (!isInUse(error)) throw error
      // Nor does Windows replace a read-only file, which an undo may have to.
      const stats = statOf(path)
      if (stats?.isFile() && (stats.mode & 0o200) === 0) chmodSync(path, 0o666)
      if (!overwrite || waited < RENAME_ONLY_MS) throw error
      overwrite()
    }
  })
}
