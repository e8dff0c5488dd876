import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import type { ChangeToPack, PackedChange } from '@forge/native'
import { hashOf } from '../disk/files.ts'
import { hasCode, LedgerError, messageOf } from '../errors.ts'
import { layoutOf } from '../text/layout.ts'
import type { Database } from './database.ts'

/** Reading a snapshot decompresses each base below it, so chains are bounded in length and bytes. */
const MAX_DEPTH = 16
const MAX_CHAIN_BYTES = 128 * 2 ** 20
const CACHE_BYTES = 8 * 2 ** 20
/** Zstandard would parse content that starts like this as a trained dictionary. */
const DICTIONARY_MAGIC = Buffer.from([0x37, 0xa4, 0x30, 0xec])

export interface Content {
  hash: string
  bytes: Uint8Array
}

/**
 * Whole files, stored once per content. A new version is compressed with the one before it as the
 * dictionary, so a one-line edit costs tens of bytes.
 */
export class Snapshots {
  readonly #database: Database
  /** Contents known to be intact, oldest first. They spare the next edit of a file its reads. */
  readonly #recent = new Map<string, Buffer>()
  #recentBytes = 0

  constructor(database: Database) {
    // These ignore a dictionary, and would call a sound ledger damaged.
    if (/^(23|24\.[0-5])\./.test(process.versions.node)) {
      const message = `This is Node ${process.versions.node}, and a ledger needs 22.19+ or 24.6+`
      throw new LedgerError('STORE_FAILED', message)
    }
    this.#database = database
  }

  /**
   * Stores `bytes`, whose hash is `hash`, and gives the room that this took. A damaged earlier copy
   * is mended. Content that would take more than `room` is not stored, and gives `undefined`.
   */
  put(
    hash: string,
    bytes: Uint8Array,
    similarTo?: string | null,
    room = Number.POSITIVE_INFINITY,
  ): number | undefined {
    const exists = this.#depth(hash) !== undefined
    if (exists && this.#recall(hash, bytes)) return 0

    // A mended copy stands alone: its would-be base might itself be built on it.
    const base = exists || !similarTo ? undefined : this.#asBase(similarTo, bytes.length)
    const data = compress(bytes, base?.bytes)
    if (data.length > room) return undefined
    this.#insert({ hash, bytes }, data, base)
    if (similarTo !== undefined) this.#remember(hash, Buffer.from(bytes))
    return data.length
  }

  /** What the addon needs to do the work of `put` for both sides of a change, if it is a plain one. */
  toPack(before: Content, after: Content): ChangeToPack | undefined {
    const stored: Uint8Array[] = []
    let room = 0
    for (let hash: string | null = before.hash; hash !== null && stored.length <= MAX_DEPTH; ) {
      const row = this.#row(hash)
      if (!row && stored.length > 0) return undefined
      if (row) stored.unshift(row.data)
      room = Math.max(room, row?.size ?? 0)
      hash = row?.base ?? null
    }
    if (!canBuildOn(stored.length - 1, after.bytes.length) || !isDictionary(before.bytes)) return
    const logs = logsFor(after.bytes, before.bytes)
    return { before: before.bytes, after: after.bytes, stored, room, logs }
  }

  /** Stores what the addon made of `toPack`. False if another change of the batch came between. */
  putPacked(before: Content, after: Content, packed: PackedChange): boolean {
    const depth = this.#depth(before.hash)
    if (this.#depth(after.hash) !== undefined || (depth ?? 0) >= MAX_DEPTH) return false
    if (depth === undefined && packed.before) this.#insert(before, packed.before)
    this.#insert(after, packed.after, { hash: before.hash, depth: depth ?? 0 })
    return true
  }

  /** The content, from the store and checked against its hash, or against a `copy` that has it. */
  read(hash: string, copy?: Uint8Array): Buffer {
    try {
      const bytes = this.#decode(hash, MAX_DEPTH)
      const isIntact = copy ? bytes.equals(copy) : hashOf(bytes) === hash
      if (!isIntact) throw new Error('its content does not match its hash')
      return bytes
    } catch (cause) {
      if (cause instanceof LedgerError) throw cause
      const message = `Snapshot ${hash} cannot be read: ${messageOf(cause)}`
      throw new LedgerError('SNAPSHOT_UNREADABLE', message, { cause })
    }
  }

  /** The size of a snapshot that is still stored and has been read intact. */
  verifiedSize(hash: string): number {
    const known = this.#depth(hash) !== undefined && this.#recall(hash)
    return (known || this.read(hash)).length
  }

  tryRead(hash: string, copy?: Uint8Array): Buffer | undefined {
    try {
      return this.read(hash, copy)
    } catch (error) {
      if (hasCode(error, 'SNAPSHOT_UNREADABLE')) return undefined
      throw error
    }
  }

  size(hash: string): number | undefined {
    return this.#database.value('SELECT size FROM snapshots WHERE hash = ?', hash)
  }

  #depth(hash: string): number | undefined {
    return this.#database.value('SELECT depth FROM snapshots WHERE hash = ?', hash)
  }

  #insert(
    { hash, bytes }: Content,
    data: Uint8Array,
    base?: { hash: string; depth: number },
  ): void {
    const { eol, bom } = layoutOf(bytes)
    this.#database.run(
      'INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?)',
      ...[hash, bytes.length, eol, Number(bom)],
      ...[base?.hash ?? null, base ? base.depth + 1 : 0, data],
    )
  }

  #row(hash: string): { size: number; base: string | null; data: Uint8Array } | undefined {
    return this.#database.get('SELECT size, base, data FROM snapshots WHERE hash = ?', hash)
  }

  #decode(hash: string, depthLeft: number): Buffer {
    const row = this.#row(hash)
    if (!row || depthLeft < 0) throw new Error('it is missing from the store')
    const options = {
      chunkSize: Math.max(row.size + 1, constants.Z_MIN_CHUNK),
      ...(row.base !== null && { dictionary: this.#decode(row.base, depthLeft - 1) }),
    }
    return zstdDecompressSync(row.data, options)
  }

  #asBase(hash: string, size: number): { hash: string; depth: number; bytes: Buffer } | undefined {
    const depth = this.#depth(hash)
    if (depth === undefined || !canBuildOn(depth, size)) return undefined
    const bytes = this.#recall(hash)
    return bytes && isDictionary(bytes) ? { hash, depth, bytes } : undefined
  }

  #recall(hash: string, copy?: Uint8Array): Buffer | undefined {
    const bytes = this.#recent.get(hash) ?? this.tryRead(hash, copy)
    if (bytes) this.#remember(hash, bytes)
    return bytes
  }

  #remember(hash: string, bytes: Buffer): void {
    if (!this.#recent.delete(hash)) this.#recentBytes += bytes.length
    this.#recent.set(hash, bytes)
    for (const [oldest, { length }] of this.#recent) {
      if (this.#recentBytes <= CACHE_BYTES) break
      this.#recent.delete(oldest)
      this.#recentBytes -= length
    }
  }
}

const canBuildOn = (depth: number, size: number) =>
  depth < MAX_DEPTH && depth * size <= MAX_CHAIN_BYTES

const isDictionary = (bytes: Uint8Array) =>
  bytes.length > 0 && !DICTIONARY_MAGIC.equals(bytes.subarray(0, 4))

/**
 * The match finder is sized to the file. Its default takes longer to set up than a small file takes
 * to compress, and sees only the last megabyte or two of a large one.
 */
function logsFor(bytes: Uint8Array, dictionary: Uint8Array) {
  const bits = Math.ceil(Math.log2(Math.max(dictionary.length, bytes.length, 1024)))
  return [Math.min(bits + 1, 27), bits - 3, Math.min(bits - 4, 16)] as const
}

function compress(bytes: Uint8Array, dictionary?: Buffer): Buffer {
  if (!dictionary) return zstdCompressSync(bytes)
  const [window, hash, chain] = logsFor(bytes, dictionary)
  const params = {
    [constants.ZSTD_c_windowLog]: window,
    [constants.ZSTD_c_hashLog]: hash,
    [constants.ZSTD_c_chainLog]: chain,
  }
  const options = { dictionary, params }
  return zstdCompressSync(bytes, options)
}
