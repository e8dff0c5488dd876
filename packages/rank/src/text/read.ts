// A file's bytes as the scanner takes them.
import { closeSync, constants, fstatSync, openSync, read } from 'node:fs'
import { promisify } from 'node:util'
import { decode, type FileKind, isSettled, kindOf, markedEncoding, stampOf } from '@forge/source'

/** Of a longer file, only the start counts. */
const MOST_BYTES = 2 ** 20
const HEAD_BYTES = 8192
const GENERATED =
  /@generated\b|\b(auto-?|code |automatically )generated\b|\bgenerated (by|from|file|code)\b.*\bdo not (edit|modify)/is

const readAsync = promisify(read)

export interface Contents {
  /** UTF-8 without a byte order mark. Empty for a binary file. */
  bytes: Buffer
  /** One that had not settled ends in `?`, and so matches no other. */
  stamp: string
}

/**
 * Only the read itself goes to another thread: that is what waits for a cold disk, and each further
 * hop costs more than the call. It does not wait for a pipe that has just taken the file's place.
 */
export async function readContents(path: string): Promise<Contents> {
  const readAt = Date.now()
  const file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0))
  try {
    const stats = fstatSync(file)
    const stamp = stampOf(stats) + (isSettled(stats, readAt) ? '' : '?')
    const buffer = Buffer.allocUnsafeSlow(stats.isFile() ? Math.min(stats.size, MOST_BYTES) : 0)
    const { bytesRead } = await readAsync(file, buffer, 0, buffer.length, 0)
    const raw = buffer.subarray(0, bytesRead)
    const bytes = markedEncoding(raw) ? Buffer.from(decode(raw)) : raw
    return { bytes: bytes.subarray(0, HEAD_BYTES).includes(0) ? Buffer.alloc(0) : bytes, stamp }
  } finally {
    closeSync(file)
  }
}

/** As by its path, unless its first lines say that a program wrote it, or it is minified. */
export function kindByContents(path: string, bytes: Buffer, lineCount: number): FileKind {
  const kind = kindOf(path)
  if (kind === 'document') return kind
  const isMinified = bytes.length > 500 * (lineCount + 4)
  return isMinified || GENERATED.test(bytes.toString('latin1', 0, 300)) ? 'generated' : kind
}
