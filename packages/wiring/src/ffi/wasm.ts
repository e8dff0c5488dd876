import { addExport, type BinaryContents, ByteReader, MalformedBinary } from './reader.ts'

const IMPORT_SECTION = 2
const EXPORT_SECTION = 7
const IMPORT_KINDS = ['function', 'table', 'memory', 'global', 'tag'] as const
/** Reference types that are followed by a heap type. */
const TYPED_REFERENCES = [0x63, 0x64]
const LIMITS = { hasMaximum: 1, is64Bit: 4, hasPageSize: 8 }

/** The format has no offsets: it is read front to back. */
class Cursor {
  readonly reader: ByteReader
  at = 8

  constructor(bytes: Uint8Array) {
    this.reader = new ByteReader(bytes)
  }

  byte(): number {
    return this.reader.uint(this.at++, 1)
  }

  /** LEB128, of up to 64 bits. */
  number(): number {
    let value = 0
    for (let shift = 0; shift < 70; shift += 7) {
      const byte = this.byte()
      value += (byte & 0x7f) * 2 ** shift
      if (byte < 0x80) return value
    }
    throw new MalformedBinary(`the number at offset ${this.at} has no end`)
  }

  name(): string {
    const size = this.number()
    this.at += size
    return this.reader.text(this.at - size, size)
  }
}

/** Reads export names and imported modules without compiling anything. */
export function readWasm(bytes: Uint8Array, contents: BinaryContents): void {
  const cursor = new Cursor(bytes)
  const version = cursor.reader.uint(4, 4)
  if (version !== 1) throw new MalformedBinary('it is a component or of an unknown version')
  contents.architecture = 'wasm32'

  while (cursor.at < cursor.reader.length) {
    const id = cursor.byte()
    const size = cursor.number()
    const end = cursor.at + size
    cursor.reader.require(cursor.at, size)
    if (id === IMPORT_SECTION) readImports(cursor, contents)
    if (id === EXPORT_SECTION) readExports(cursor, contents)
    if (cursor.at > end) throw new MalformedBinary(`section ${id} is longer than it says`)
    cursor.at = end
  }
}

function readExports(cursor: Cursor, contents: BinaryContents): void {
  for (let left = cursor.number(); left > 0; left--) {
    if (!addExport(contents, { name: cursor.name() })) return
    cursor.byte()
    cursor.number()
  }
}

function readImports(cursor: Cursor, contents: BinaryContents): void {
  const modules = new Set<string>()
  for (let left = cursor.number(); left > 0; left--) {
    modules.add(cursor.name())
    cursor.name()
    skipDescription(cursor, contents)
  }
  contents.libraries = [...modules]
}

function skipDescription(cursor: Cursor, contents: BinaryContents): void {
  const kind = IMPORT_KINDS[cursor.byte()]
  if (kind === undefined) throw new MalformedBinary('it has an import of an unknown kind')
  if (kind === 'table' || kind === 'global') skipValueType(cursor)
  if (kind === 'global' || kind === 'tag') cursor.byte()
  if (kind === 'function' || kind === 'tag') cursor.number()
  if (kind === 'table' || kind === 'memory') skipLimits(cursor, contents)
}

function skipValueType(cursor: Cursor): void {
  if (TYPED_REFERENCES.includes(cursor.byte())) cursor.number()
}

function skipLimits(cursor: Cursor, contents: BinaryContents): void {
  const flags = cursor.byte()
  if (flags & LIMITS.is64Bit) contents.architecture = 'wasm64'
  cursor.number()
  if (flags & LIMITS.hasMaximum) cursor.number()
  if (flags & LIMITS.hasPageSize) cursor.number()
}
