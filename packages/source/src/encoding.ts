// Bytes to text, in two strengths. A reader takes `decode`, which never fails. A writer takes
// `decodeExactly`, which refuses unless the text encodes back to the very same bytes.
import { isAscii, isUtf8 } from 'node:buffer'
import { SourceError } from './error.ts'

/** UTF-32LE's mark begins with UTF-16LE's, so it comes first. */
const MARKS = [
  ['efbbbf', 'utf-8'],
  ['fffe0000', 'utf-32le'],
  ['0000feff', 'utf-32be'],
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
] as const

export type MarkedEncoding = (typeof MARKS)[number][1]

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

/** The encoding that a byte order mark names. */
export function markedEncoding(bytes: Uint8Array): MarkedEncoding | undefined {
  const start = asBuffer(bytes).toString('hex', 0, 4)
  return MARKS.find(([mark]) => start.startsWith(mark))?.[1]
}

/** The text without its BOM. Unmarked bytes are UTF-8, and what is not valid becomes U+FFFD. */
export function decode(bytes: Uint8Array): string {
  return decoderFor(bytes).decode(bytes)
}

/** `decode` for a file that is read in pieces. The first piece must hold the whole mark. */
export async function* decodeChunks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: Decoder | undefined
  for await (const bytes of chunks) {
    decoder ??= decoderFor(bytes)
    yield decoder.decode(bytes, { stream: true })
  }
  if (decoder) yield decoder.decode()
}

export interface Decoder {
  decode(bytes?: Uint8Array, options?: { stream: boolean }): string
}

/** A streaming decoder for the file that begins with `start`. It drops a BOM that it is fed first. */
export function decoderFor(start: Uint8Array): Decoder {
  const encoding = markedEncoding(start)
  return encoding?.startsWith('utf-32')
    ? utf32Decoder(encoding === 'utf-32le')
    : new TextDecoder(encoding)
}

/** `TextDecoder` lacks UTF-32. */
function utf32Decoder(littleEndian: boolean): Decoder {
  let rest = Buffer.alloc(0)
  let isFirst = true
  return {
    decode(chunk = new Uint8Array(), options) {
      const bytes = Buffer.concat([rest, chunk])
      const end = bytes.length - (bytes.length % 4)
      let text = ''
      for (let at = 0; at < end; at += 4) {
        const point = littleEndian ? bytes.readUInt32LE(at) : bytes.readUInt32BE(at)
        const isValid = point < 0xd800 || (point > 0xdfff && point <= 0x10ffff)
        if (!isFirst || point !== 0xfeff) text += String.fromCodePoint(isValid ? point : 0xfffd)
        isFirst = false
      }
      rest = bytes.subarray(end)
      return rest.length > 0 && !options?.stream ? `${text}\ufffd` : text
    },
  }
}

/** Text that encodes back to the very bytes it came from. It keeps its BOM and line ends. */
export interface DecodedText {
  text: string
  encoding: string
  /** Throws `UNENCODABLE` if the encoding cannot hold `text`. */
  encode(text: string): Buffer
}

/** `file` names the bytes in errors. `encoding` is for those that are neither marked nor UTF-8. */
export async function decodeExactly(
  content: Uint8Array,
  file: string,
  encoding?: string,
): Promise<DecodedText> {
  const bytes = asBuffer(content)
  const evident = markedEncoding(bytes) ?? (isUtf8(bytes) && !isAscii(bytes) ? 'utf-8' : undefined)
  if (evident && encoding && !simplified(evident).startsWith(simplified(encoding))) {
    throw new SourceError(
      'WRONG_ENCODING',
      `${file} is ${evident}, not ${encoding}. Leave encoding out.`,
    )
  }
  const name = evident ?? encoding ?? 'utf-8'
  const codec = simplified(name) === 'utf8' ? UTF8 : await codecFor(name)
  const text = codec.decode(bytes)
  if (text.includes('\0')) {
    throw new SourceError(
      'BINARY_FILE',
      `${file} is binary. If it is UTF-16 text with no BOM, send encoding.`,
    )
  }
  if (!(codec === UTF8 ? isUtf8(bytes) : codec.encode(text).equals(bytes))) {
    throw new SourceError(
      'WRONG_ENCODING',
      `${file} is not valid ${name}, so writing it back would change other bytes. Name its ` +
        'encoding, such as encoding: "windows-1252", "gbk" or "shift_jis".',
    )
  }
  return {
    text,
    encoding: name,
    encode: (changed) => encodeExactly(codec, changed, `${file} is ${name}`),
  }
}

/** The bytes of a new file. Throws `UNENCODABLE` for a lone surrogate. */
export function encodeUtf8(text: string, file: string): Buffer {
  return encodeExactly(UTF8, text, `${file} is utf-8`)
}

interface Codec {
  decode(bytes: Buffer): string
  encode(text: string): Buffer
}

const UTF8: Codec = { decode: (bytes) => bytes.toString(), encode: (text) => Buffer.from(text) }

const simplified = (name: string) => name.toLowerCase().replace(/[^a-z\d]/g, '')

async function codecFor(name: string): Promise<Codec> {
  const { default: iconv } = await import('iconv-lite')
  if (!iconv.encodingExists(name) || /^(?:hex|base64)$/i.test(name)) {
    throw new SourceError(
      'UNKNOWN_ENCODING',
      `encoding ${JSON.stringify(name)} is unknown. Use a name such as "windows-1252".`,
    )
  }
  return {
    decode: (bytes) => iconv.decode(bytes, name, { stripBOM: false }),
    encode: (text) => iconv.encode(text, name, { addBOM: false }),
  }
}

function encodeExactly(codec: Codec, text: string, fact: string): Buffer {
  const bytes = codec.encode(text)
  const holds = (part: string) => codec.decode(codec.encode(part)) === part
  if (codec === UTF8 ? text.isWellFormed() : codec.decode(bytes) === text) return bytes
  const character = JSON.stringify([...new Set(text)].find((each) => !holds(each)) ?? '')
  throw new SourceError(
    'UNENCODABLE',
    `${fact}, an encoding that cannot hold ${character}. Use an escape sequence or another character.`,
  )
}
