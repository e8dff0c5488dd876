import { readElf } from './elf.ts'
import { readPe } from './pe.ts'
import { type BinaryContents, MalformedBinary } from './reader.ts'
import { readWasm } from './wasm.ts'

export const MAX_BINARY_BYTES = 32 * 1024 * 1024

export interface Binary extends BinaryContents {
  format: 'pe' | 'elf' | 'wasm' | 'unknown'
  /** Why reading stopped. The lists hold what came before. */
  problem?: string
}

const FORMATS = [
  { format: 'pe', magic: 'MZ', read: readPe },
  { format: 'elf', magic: '\x7fELF', read: readElf },
  { format: 'wasm', magic: '\0asm', read: readWasm },
] as const

/** Whether the name is that of a library or program, such as `a.dll` or `libz.so.1.3`. */
export function isBinaryPath(path: string): boolean {
  return /\.(exe|dll|node|elf|wasm|dylib|so(\.\d+)*)$/i.test(path)
}

/** Reads the exports and libraries of a PE, ELF or WebAssembly file. Nothing is loaded or run. */
export function readBinary(bytes: Uint8Array): Binary {
  const start = String.fromCharCode(...bytes.subarray(0, 4))
  const known = FORMATS.find(({ magic }) => start.startsWith(magic))
  const binary: Binary = { format: known?.format ?? 'unknown', exports: [], libraries: [] }
  if (!known) return { ...binary, problem: 'it is not a PE, ELF or WebAssembly file' }

  try {
    known.read(bytes, binary)
  } catch (error) {
    if (!(error instanceof MalformedBinary)) throw error
    binary.problem = error.message
  }
  return binary
}
