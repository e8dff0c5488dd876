import { isUtf8 } from 'node:buffer'
import { markedEncoding } from '@forge/source'
import type { BatchNode } from '../types.ts'

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
}

/** The text, with its BOM and line ends, or `undefined` when no string could give the bytes back. */
export function textOf(bytes: Uint8Array): string | undefined {
  const buffer = asBuffer(bytes)
  return !buffer.includes(0) && isUtf8(buffer) ? buffer.toString() : undefined
}

/** A reversible view of bytes as a string in which `\n` ends a line, whatever the encoding. */
export interface LineCodec {
  decode(bytes: Buffer): string
  encode(text: string): Buffer
  bom: string
}

const SINGLE_BYTE: LineCodec = {
  decode: (bytes) => bytes.toString('latin1'),
  encode: (text) => Buffer.from(text, 'latin1'),
  bom: '\xef\xbb\xbf',
}
const UTF16_LE: LineCodec = {
  decode: (bytes) => bytes.toString('utf16le'),
  encode: (text) => Buffer.from(text, 'utf16le'),
  bom: '\ufeff',
}
const UTF16_BE: LineCodec = {
  decode: (bytes) => Buffer.from(bytes).swap16().toString('utf16le'),
  encode: (text) => Buffer.from(text, 'utf16le').swap16(),
  bom: '\ufeff',
}

/** `undefined` for binary content. */
export function lineCodecOf(bytes: Buffer): LineCodec | undefined {
  const marked = bytes.length % 2 === 0 ? markedEncoding(bytes) : undefined
  if (marked === 'utf-16le') return UTF16_LE
  if (marked === 'utf-16be') return UTF16_BE
  return bytes.includes(0) ? undefined : SINGLE_BYTE
}

export function layoutOf(bytes: Uint8Array): Pick<BatchNode, 'eol' | 'bom'> {
  const buffer = asBuffer(bytes)
  const codec = lineCodecOf(buffer)
  if (!codec) return { eol: 'none', bom: false }
  const bom = codec.decode(buffer.subarray(0, 4)).startsWith(codec.bom)
  if (!buffer.includes('\r')) return { eol: buffer.includes('\n') ? 'lf' : 'none', bom }

  const text = codec.decode(buffer)
  const endings = [
    ['crlf', /\r\n/],
    ['lf', /(?<!\r)\n/],
    ['cr', /\r(?!\n)/],
  ] as const
  const found = endings.filter(([, pattern]) => pattern.test(text))
  return { eol: found.length > 1 ? 'mixed' : (found[0]?.[0] ?? 'none'), bom }
}
