import { addExport, type BinaryContents, ByteReader, MalformedBinary } from './reader.ts'

const MACHINES: Record<number, string> = {
  332: 'x86',
  452: 'arm',
  34404: 'x64',
  43620: 'arm64',
}

/** Where the data directories start in the optional header, by its magic number: PE32, PE32+. */
const DIRECTORIES_AT: Record<number, number> = { 267: 96, 523: 112 }

const SIGNATURE = 0x4550
const SECTION_BYTES = 40
const IMPORT_BYTES = 20
/** The limit of the Windows loader. */
const MAX_SECTIONS = 96
/** Ordinals are 16 bits wide. */
const MAX_ORDINALS = 65_536

interface Span {
  address: number
  size: number
}

interface Image {
  reader: ByteReader
  /** Turns an address in the loaded image into an offset in the file. */
  offsetOf(address: number): number
}

/** Reads the export table and the names of the imported libraries. */
export function readPe(bytes: Uint8Array, contents: BinaryContents): void {
  const reader = new ByteReader(bytes)
  const header = reader.uint(0x3c, 4)
  if (reader.uint(header, 4) !== SIGNATURE) throw new MalformedBinary('it has no PE header')
  const machine = reader.uint(header + 4, 2)
  contents.architecture = MACHINES[machine] ?? `machine 0x${machine.toString(16)}`

  const optionalHeader = header + 24
  const sectionTable = optionalHeader + reader.uint(header + 20, 2)
  const image = mapSections(reader, sectionTable, reader.uint(header + 6, 2))
  const exported = readDirectory(reader, optionalHeader, 0)
  const imported = readDirectory(reader, optionalHeader, 1)
  if (exported) readExports(image, exported, contents)
  if (imported) readLibraries(image, imported, contents)
}

function mapSections(reader: ByteReader, table: number, count: number): Image {
  if (count > MAX_SECTIONS) throw new MalformedBinary(`it claims ${count} sections`)
  const sections = Array.from({ length: count }, (_, index) => {
    const at = table + index * SECTION_BYTES
    return {
      address: reader.uint(at + 12, 4),
      size: reader.uint(at + 16, 4),
      offset: reader.uint(at + 20, 4),
    }
  })
  return {
    reader,
    offsetOf(address) {
      const section = sections.find((candidate) => holds(candidate, address))
      if (!section) throw new MalformedBinary(`address 0x${address.toString(16)} is in no section`)
      return section.offset + address - section.address
    },
  }
}

function readDirectory(
  reader: ByteReader,
  optionalHeader: number,
  index: number,
): Span | undefined {
  const start = DIRECTORIES_AT[reader.uint(optionalHeader, 2)]
  if (start === undefined) throw new MalformedBinary('its optional header is of an unknown kind')
  const table = optionalHeader + start
  if (index >= reader.uint(table - 4, 4)) return undefined
  const address = reader.uint(table + 8 * index, 4)
  return address === 0 ? undefined : { address, size: reader.uint(table + 8 * index + 4, 4) }
}

function readExports(image: Image, directory: Span, contents: BinaryContents): void {
  const { reader, offsetOf } = image
  const table = offsetOf(directory.address)
  const firstOrdinal = reader.uint(table + 16, 4)
  const count = reader.uint(table + 20, 4)
  if (count > MAX_ORDINALS) throw new MalformedBinary(`it claims ${count} exports`)
  const addresses = reader.uint(table + 28, 4)
  const names = readExportNames(image, table)

  for (let index = 0; index < count; index++) {
    const address = reader.uint(offsetOf(addresses + 4 * index), 4)
    if (address === 0) continue
    // An address inside the export directory is not code but the name of another library's export.
    const forwarding = holds(directory, address)
      ? { forwarder: reader.terminatedText(offsetOf(address)) }
      : {}
    for (const name of names.get(index) ?? ['']) {
      if (!addExport(contents, { name, ordinal: firstOrdinal + index, ...forwarding })) return
    }
  }
}

/** Names by index into the address table. One export may have several. */
function readExportNames({ reader, offsetOf }: Image, table: number): Map<number, string[]> {
  const count = reader.uint(table + 24, 4)
  const namePointers = reader.uint(table + 32, 4)
  const indexes = reader.uint(table + 36, 4)
  const names = new Map<number, string[]>()
  for (let entry = 0; entry < count; entry++) {
    const index = reader.uint(offsetOf(indexes + 2 * entry), 2)
    const address = reader.uint(offsetOf(namePointers + 4 * entry), 4)
    const known = names.get(index) ?? []
    known.push(reader.terminatedText(offsetOf(address)))
    names.set(index, known)
  }
  return names
}

function readLibraries(
  { reader, offsetOf }: Image,
  directory: Span,
  contents: BinaryContents,
): void {
  for (let at = offsetOf(directory.address); ; at += IMPORT_BYTES) {
    const name = reader.uint(at + 12, 4)
    if (name === 0) return
    contents.libraries.push(reader.terminatedText(offsetOf(name)))
  }
}

function holds(span: Span, address: number): boolean {
  return address >= span.address && address < span.address + span.size
}
