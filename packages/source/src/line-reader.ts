import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs'
import { StringDecoder } from 'node:string_decoder'
import { setImmediate as yieldTurn } from 'node:timers/promises'
import { decode, decoderFor, markedEncoding } from './encoding.ts'
import { SourceError } from './error.ts'
import { isNotebook, notebookView } from './notebook.ts'

const CHUNK_BYTES = 64 * 1024
/** Chunks between turns of the event loop. */
const CHUNKS_PER_TURN = 32
/** As for a write. */
const MAX_NOTEBOOK_BYTES = 64 * 1024 * 1024

export interface LineWindow {
  startLine: number
  /** May be `Infinity`. */
  endLine: number
  /** The part of those lines' text to keep, in UTF-16 units. */
  offset: number
  length: number
}

export interface LinesRead {
  text: string
  /** The length of all the selected lines. */
  total: number
  /** The last line of the selection that exists; less than `startLine` if none does. */
  endLine: number
  /** Whole lines of the selection that come before `text`. */
  linesBefore: number
}

/** Reads a range as LF text, in constant memory, and stops at its end. */
export async function readLines(
  path: { real: string; file: string },
  window: LineWindow,
  signal: AbortSignal,
): Promise<LinesRead> {
  const read = { text: '', total: 0, linesBefore: 0 }
  let line = 1
  let isMidLine = false
  let chunks = 0
  for (const chunk of textChunks(path)) {
    let from = line >= window.startLine ? 0 : chunk.length
    let to = chunk.length
    for (let at = chunk.indexOf('\n'); at !== -1; at = chunk.indexOf('\n', at + 1)) {
      if (line >= window.startLine && read.total + at - from < window.offset) read.linesBefore++
      if (++line === window.startLine) from = at + 1
      if (line > window.endLine) {
        to = at + 1
        break
      }
    }
    const wanted = window.offset - read.total + from
    read.text += chunk.slice(
      Math.max(from, wanted),
      Math.max(0, Math.min(to, wanted + window.length)),
    )
    read.total += to - from
    if (line > window.endLine) return { ...read, endLine: window.endLine }
    if (chunk !== '') isMidLine = !chunk.endsWith('\n')
    if (++chunks % CHUNKS_PER_TURN === 0) await yieldTurn(undefined, { signal })
  }
  return { ...read, endLine: isMidLine ? line : line - 1 }
}

/** The file's text in pieces, with no BOM and LF line ends. */
function* textChunks({ real, file }: { real: string; file: string }): Generator<string> {
  const isSmall = isNotebook(file) && statSync(real).size <= MAX_NOTEBOOK_BYTES
  const cells = isSmall ? notebookView(decode(readFileSync(real))) : undefined
  if (cells) return yield cells.text.replace(/\r\n?/g, '\n')
  const descriptor = openSync(real, 'r')
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
    let bytes = buffer.subarray(0, readSync(descriptor, buffer))
    const decodeChunk = chunkDecoder(bytes)
    let endedInCr = false
    for (let isFirst = true; ; isFirst = false) {
      let text = decodeChunk(bytes)
      if (isFirst && text.includes('\0'))
        throw new SourceError('BINARY_FILE', `${file} is binary, so it has no lines to read.`)
      if (endedInCr && text.startsWith('\n')) text = text.slice(1)
      endedInCr = text.endsWith('\r')
      yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text
      if (bytes.length === 0) return
      bytes = buffer.subarray(0, readSync(descriptor, buffer))
    }
  } finally {
    closeSync(descriptor)
  }
}

/** An empty chunk ends the text. */
function chunkDecoder(start: Buffer): (bytes: Buffer) => string {
  if (markedEncoding(start)) {
    const decoder = decoderFor(start)
    return (bytes) => decoder.decode(bytes, { stream: bytes.length > 0 })
  }
  // Several times as fast as a streaming TextDecoder.
  const decoder = new StringDecoder()
  return (bytes) => (bytes.length > 0 ? decoder.write(bytes) : decoder.end())
}
