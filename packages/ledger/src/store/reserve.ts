// A little disk space, held so that an undo can still be recorded when the disk is full.
import { randomBytes } from 'node:crypto'
import { existsSync, rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unlessUnreadable } from '../disk/files.ts'

/** Enough to open the database, and to record a checkpoint and an undo of a few hundred files. */
export const RESERVE_BYTES = 2 ** 20

export function freeBytes(directory: string): number {
  const stats = unlessUnreadable(() => statfsSync(directory))
  return stats?.blocks ? stats.bavail * stats.bsize : Number.POSITIVE_INFINITY
}

export function holdReserve(directory: string): void {
  const path = join(directory, 'reserve')
  if (existsSync(path) || freeBytes(directory) < RESERVE_BYTES * 2) return
  // Random, since a file system may compress anything else away.
  unlessUnreadable(() => writeFileSync(path, randomBytes(RESERVE_BYTES), { mode: 0o600 }))
}

export function releaseReserveIfNeeded(directory: string): void {
  if (freeBytes(directory) >= RESERVE_BYTES / 2) return
  unlessUnreadable(() => rmSync(join(directory, 'reserve'), { force: true }))
}
