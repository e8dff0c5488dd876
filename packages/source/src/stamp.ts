// The one rule for "unchanged by stat": a file is as it was read if its stamp is the same, and the
// stamp had settled by the time of that read.
import type { Stats } from 'node:fs'

/** File times come from a coarser clock than `Date.now()`, and may lag it by this much. */
export const CLOCK_LAG_MS = 20

/** A program can set `mtime` back, but not `ctime`; a rename over the file changes the inode. */
export function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs} ${ino}`
}

/**
 * A file written within one tick of its file system's clock can change again and look the same.
 * A time in whole seconds points to a file system whose tick may be as long as two.
 * `readAt` is a `Date.now()` from before the file was read.
 */
export function isSettled({ ctimeMs }: Pick<Stats, 'ctimeMs'>, readAt = Date.now()): boolean {
  const tick = ctimeMs % 1000 === 0 ? 2000 : CLOCK_LAG_MS
  return ctimeMs + tick < readAt
}
