import { addExport, type BinaryContents, ByteReader, MalformedBinary } from './reader.ts'

const MACHINES: Record<number, string> = {
  3: 'x86',
  8: 'mips',
  20: 'ppc',
  21: 'ppc64',
  22: 's390',
  40: 'arm',
  62: 'x64',
  183: 'arm64',
  243: 'riscv',
  258: 'loong64',
}

/** Field offsets and record sizes of the two ELF classes. */
const LAYOUTS = {
  1: {
    word: 4,
    header: { sections: 32, sectionSize: 46, sectionCount: 48 },
    section: { offset: 16, size: 20, link: 24, bytes: 40 },
    symbol: { info: 12, section: 14, bytes: 16 },
  },
  2: {
    word: 8,
    header: { sections: 40, sectionSize: 58, sectionCount: 60 },
    section: { offset: 24, size: 32, link: 40, bytes: 64 },
    symbol: { info: 4, section: 6, bytes: 24 },
  },
} as const

const SHT_DYNAMIC = 6
const SHT_DYNSYM = 11
const SHN_UNDEF = 0
const STB_LOCAL = 0
const DT_NULL = 0
const DT_NEEDED = 1

interface Elf {
  reader: ByteReader
  layout: (typeof LAYOUTS)[1 | 2]
}

interface Section {
  type: number
  offset: number
  size: number
  /** Index of the section that holds this one's names. */
  link: number
}

/** Reads the defined dynamic symbols and the needed libraries. */
export function readElf(bytes: Uint8Array, contents: BinaryContents): void {
  const reader = new ByteReader(bytes, bytes[5] !== 2)
  const elfClass = reader.uint(4, 1)
  if (elfClass !== 1 && elfClass !== 2) throw new MalformedBinary(`unknown ELF class ${elfClass}`)
  const elf = { reader, layout: LAYOUTS[elfClass] }
  const machine = reader.uint(18, 2)
  contents.architecture = MACHINES[machine] ?? `machine ${machine}`

  const sections = readSections(elf)
  for (const [type, read] of [
    [SHT_DYNAMIC, readLibraries],
    [SHT_DYNSYM, readSymbols],
  ] as const) {
    const section = sections.find((candidate) => candidate.type === type)
    if (!section) continue
    const names = sections[section.link]
    if (!names) throw new MalformedBinary(`section ${section.link} is referred to but missing`)
    reader.require(section.offset, section.size)
    read(elf, section, names, contents)
  }
}

function readSections({ reader, layout }: Elf): Section[] {
  const table = reader.uint(layout.header.sections, layout.word)
  if (table === 0)
    throw new MalformedBinary('it has no section headers, so its exports are unknown')
  const stride = reader.uint(layout.header.sectionSize, 2)
  if (stride < layout.section.bytes) throw new MalformedBinary('its section headers are too small')
  // A count too large for the file header stands in the size field of section 0.
  const count =
    reader.uint(layout.header.sectionCount, 2) ||
    reader.uint(table + layout.section.size, layout.word)
  reader.require(table, count * stride)

  return Array.from({ length: count }, (_, index) => {
    const at = table + index * stride
    return {
      type: reader.uint(at + 4, 4),
      offset: reader.uint(at + layout.section.offset, layout.word),
      size: reader.uint(at + layout.section.size, layout.word),
      link: reader.uint(at + layout.section.link, 4),
    }
  })
}

function readSymbols(elf: Elf, table: Section, names: Section, contents: BinaryContents): void {
  const { reader, layout } = elf
  const end = table.offset + table.size
  for (let at = table.offset; at + layout.symbol.bytes <= end; at += layout.symbol.bytes) {
    const isImported = reader.uint(at + layout.symbol.section, 2) === SHN_UNDEF
    const binding = reader.uint(at + layout.symbol.info, 1) >> 4
    if (isImported || binding === STB_LOCAL) continue
    const name = reader.terminatedText(names.offset + reader.uint(at, 4))
    if (!addExport(contents, { name })) return
  }
}

function readLibraries(elf: Elf, table: Section, names: Section, contents: BinaryContents): void {
  const { reader } = elf
  const { word } = elf.layout
  for (let at = table.offset; at + 2 * word <= table.offset + table.size; at += 2 * word) {
    const tag = reader.uint(at, word)
    if (tag === DT_NULL) return
    if (tag !== DT_NEEDED) continue
    contents.libraries.push(reader.terminatedText(names.offset + reader.uint(at + word, word)))
  }
}
