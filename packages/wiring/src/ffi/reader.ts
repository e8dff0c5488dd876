/** Exports beyond this many are counted, not listed. */
export const MAX_SYMBOLS = 20_000

/** Longer than any mangled name met in practice, and a bound on the search for a terminator. */
const MAX_NAME_BYTES = 65_536

export interface BinaryExport {
  /** Empty for a PE export that has only an ordinal. */
  name: string
  ordinal?: number
  /** PE: the `LIBRARY.symbol` that this export stands for. */
  forwarder?: string
}

/** What a format's reader has found so far. It stays valid when the reader gives up. */
export interface BinaryContents {
  architecture?: string
  exports: BinaryExport[]
  /** Imported libraries, or modules for WebAssembly. */
  libraries: string[]
  /** There are more exports than `MAX_SYMBOLS`. */
  truncated?: true
}

export class MalformedBinary extends Error {
  override readonly name = 'MalformedBinary'
}

/** Adds an export, or says that the list is full. */
export function addExport(contents: BinaryContents, entry: BinaryExport): boolean {
  if (contents.exports.length < MAX_SYMBOLS) contents.exports.push(entry)
  else contents.truncated = true
  return !contents.truncated
}

/** Reads fields at offsets that the file itself supplies, so every read is checked. */
export class ByteReader {
  readonly #bytes: Buffer
  readonly #littleEndian: boolean
  /** Names may overlap, so without a budget a small file could spell gigabytes of them. */
  #textBudget: number

  constructor(bytes: Uint8Array, littleEndian = true) {
    this.#bytes = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    this.#littleEndian = littleEndian
    this.#textBudget = 4 * bytes.byteLength
  }

  get length(): number {
    return this.#bytes.length
  }

  /** An unsigned integer. One of 8 bytes loses precision only far beyond any valid offset. */
  uint(offset: number, size: 1 | 2 | 4 | 8): number {
    this.require(offset, size)
    const bytes = this.#bytes
    if (size === 8) {
      return Number(
        this.#littleEndian ? bytes.readBigUInt64LE(offset) : bytes.readBigUInt64BE(offset),
      )
    }
    return this.#littleEndian ? bytes.readUIntLE(offset, size) : bytes.readUIntBE(offset, size)
  }

  text(offset: number, size: number): string {
    this.require(offset, size)
    this.#textBudget -= size
    if (this.#textBudget < 0) throw new MalformedBinary('its names are longer than the file')
    return this.#bytes.toString('utf8', offset, offset + size)
  }

  /** Text up to the next NUL. */
  terminatedText(offset: number): string {
    this.require(offset, 1)
    const size = this.#bytes.subarray(offset, offset + MAX_NAME_BYTES).indexOf(0)
    if (size === -1) throw new MalformedBinary(`the name at offset ${offset} has no end`)
    return this.text(offset, size)
  }

  require(offset: number, size: number): void {
    if (offset >= 0 && offset + size <= this.length) return
    throw new MalformedBinary(
      `truncated or corrupt: it refers to byte ${offset + size} but has ${this.length}`,
    )
  }
}
