import { hash as digest } from 'node:crypto'
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsyncSync,
  ftruncateSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { spelledOnDisk } from '@forge/source'
import { hasCode, isSystemError, LedgerError } from '../errors.ts'
import { asBuffer } from '../text/layout.ts'
import { type FileState, LINK_MODE } from '../types.ts'
import { copyAttributes } from './attributes.ts'
import type { Syncs } from './syncs.ts'

export const MAX_FILE_BYTES = 64 * 2 ** 20

export function hashOf(content: Uint8Array | string): string {
  return digest('sha256', content)
}

export interface FoundFile {
  state: FileState
  bytes: Buffer
  stats: Stats
}

/** `lstat`, or `undefined` when nothing is there. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (hasCode(error, 'ENOTDIR')) return undefined
    throw error
  }
}

/** For something that may be gone by now, or closed to us. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch (error) {
    if (isSystemError(error)) return undefined
    throw error
  }
}

/** Stays the same when a file or folder is renamed, and differs for a new one in its place. */
export function identityOf({ ino, birthtimeMs }: Stats): string {
  return `${ino} ${birthtimeMs}`
}

export function modeOf(stats: Stats): number {
  return stats.isSymbolicLink() ? LINK_MODE : stats.mode & 0o7777
}

/**
 * The regular file or symbolic link at `file`, or `null` when there is none of just that spelling.
 * Comparing it with the `likely` content is cheaper than hashing it.
 */
export function readFound(
  root: string,
  file: string,
  likely?: { hash: string; bytes?: Uint8Array } | null,
): FoundFile | null {
  const path = join(root, file)
  const stats = statOf(path)
  if (!stats?.isFile() && !stats?.isSymbolicLink()) return null
  if (spelledOnDisk(root, path) !== path) return null
  assertWithinLimit(file, stats.size)
  try {
    const bytes = stats.isFile() ? readFileSync(path) : readlinkSync(path, 'buffer')
    const hash = likely?.bytes && bytes.equals(likely.bytes) ? likely.hash : hashOf(bytes)
    return { state: { hash, mode: modeOf(stats) }, bytes, stats }
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null
    throw error
  }
}

export function assertWithinLimit(file: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return
  const message = `${file} has ${size} bytes, and the ledger records files of up to 64 MiB`
  throw new LedgerError('FILE_TOO_LARGE', message, { paths: [file] })
}

/**
 * Writes a new file or link durably, or leaves the wait for the disk to `syncs`. `isFaithful` is
 * false when it could not be given the owner and the attributes of the file that it `replaces`.
 */
export function writeNew(
  path: string,
  bytes: Uint8Array,
  mode: number | undefined,
  { replaces, syncs }: { replaces?: { path: string; stats: Stats }; syncs?: Syncs },
): { mode: number; isFaithful: boolean } {
  if (mode === LINK_MODE) {
    symlinkSync(asBuffer(bytes), path)
    return { mode, isFaithful: true }
  }
  const opened = openSync(path, 'wx', mode === undefined ? 0o666 : 0o600)
  const write = (descriptor: number) => {
    writeFileSync(descriptor, bytes)
    const stats = fstatSync(descriptor)
    const isFaithful =
      !replaces ||
      (takeOwner(descriptor, stats, replaces.stats) && copyAttributes(replaces.path, path))
    // After the change of owner, which clears the set-user-id bit.
    if (mode !== undefined) fchmodSync(descriptor, mode)
    if (!syncs) fsyncSync(descriptor)
    // Windows keeps only whether a file is read-only.
    return { mode: modeOf(mode === undefined ? stats : fstatSync(descriptor)), isFaithful }
  }
  return withFile(opened, write, syncs ? () => syncs.add(opened) : closeSync)
}

function takeOwner(descriptor: number, own: Stats, { uid, gid }: Stats): boolean {
  try {
    if (own.uid !== uid || own.gid !== gid) fchownSync(descriptor, uid, gid)
    return true
  } catch (error) {
    if (hasCode(error, 'EPERM', 'EINVAL')) return false
    throw error
  }
}

/** Overwrites a file without replacing it, which keeps its owner and its attributes. */
export function writeInPlace(path: string, bytes: Uint8Array, mode: number): void {
  withFile(openSync(path, 'r+'), (descriptor) => {
    writeFileSync(descriptor, bytes)
    ftruncateSync(descriptor, bytes.length)
    if (modeOf(fstatSync(descriptor)) !== mode) fchmodSync(descriptor, mode)
    fsyncSync(descriptor)
  })
}

/** Makes the renames and deletions in a folder durable, where the platform has a way to. */
export function syncDirectory(path: string): void {
  try {
    withFile(openSync(path, 'r'), fsyncSync)
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR', 'EPERM', 'EINVAL', 'ENOTSUP')) throw error
  }
}

/** Removes a tree of folders. It throws, rather than delete a file. */
export function removeEmptyTree(path: string): void {
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(path, entry.name))
  }
  rmdirSync(path)
}

function withFile<Result>(
  descriptor: number,
  use: (descriptor: number) => Result,
  release = closeSync,
): Result {
  try {
    return use(descriptor)
  } finally {
    release(descriptor)
  }
}
