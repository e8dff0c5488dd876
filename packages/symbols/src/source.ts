import { readFileSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { decode, sourceTextOf } from '@forge/source'
import { SymbolsError } from './error.ts'

/** Text in memory. `path` only chooses the language. */
export interface Source {
  path: string
  text: string
}

export const MAX_SOURCE_BYTES = 8 * 1024 * 1024

export function checkSize(path: string, bytes: number): void {
  if (bytes <= MAX_SOURCE_BYTES) return
  throw new SymbolsError('SOURCE_TOO_LARGE', `${path} is over the limit of 8 MiB for parsing`)
}

/** A file's text without its BOM and with LF line ends. */
export async function readSource(path: string): Promise<string> {
  // Anything but a regular file may keep its reader waiting.
  return statSync(path).isFile() ? readSourceSync(path) : decodeSource(path, await readFile(path))
}

/** A trip to the thread pool costs more than the read. */
export function readSourceSync(path: string): string {
  checkSize(path, statSync(path).size)
  return decodeSource(path, readFileSync(path))
}

function decodeSource(path: string, bytes: Buffer): string {
  const text = sourceTextOf(path, decode(bytes))
  // An MPEG stream is also named `.ts`. One stray NUL does not make a source binary.
  if (text.slice(0, 4096).split('\0').length > 8) {
    throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${path} is a binary file`)
  }
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
}
