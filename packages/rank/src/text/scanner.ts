// A file as a run of terms, each marked with what it is part of. This is the hot loop of indexing,
// so it reads bytes, makes no strings for ASCII, and fills arrays that the next scan uses again.
import { isComment, isDocstring, Open, openAfter } from './comments.ts'
import { Declares, declarationIn, declared, isBlank } from './declaration.ts'
import { HASH_START, hashStep, type Lexicon } from './lexicon.ts'
import { LONGEST_NUMBER, LONGEST_WORD, wordsOf } from './words.ts'

/** The low two bits of a token. The rest is its term. */
export const Part = { code: 0, comment: 1, name: 2 } as const

export interface Declaration {
  /** Counted from 0, as are the others. */
  line: number
  /** The first line of the comments directly above it. */
  firstLine: number
  declares: number
  /** Of the name, in bytes. */
  from: number
  to: number
}

export interface Scan {
  tokens: Int32Array
  /** For each line, how many tokens lie before its end. */
  lineEnds: Int32Array
  declarations: Declaration[]
}

/** The rest of a longer line is data, or minified. */
const LONGEST_LINE = 2000

/** A licence fills the rest of its comment, and says nothing of the file. */
const LICENCE =
  /\bcopyright (\(c\)|\d|\xc2\xa9)|\blicensed (under|to)\b|is free software|permission is hereby/i
const LICENCE_LINES = 12

const [OTHER, LOWER, UPPER, DIGIT, WIDE] = [0, 1, 2, 3, 4]
const CLASSES = Uint8Array.from({ length: 256 }, (_, byte) =>
  [/[^a-zA-Z\d\x80-\xff]/, /[a-z]/, /[A-Z]/, /\d/, /./].findIndex((test) =>
    test.test(String.fromCharCode(byte)),
  ),
)
const [NEWLINE, HASH, AT, BRACKET, OPEN, S, X] = [...'\n#@[(sx'].map((character) =>
  character.charCodeAt(0),
)

const PROSE = /\.(md|mdx|markdown|rst|txt|adoc|org|tex)$/i
const PYTHON = /\.py[iw]?$/i
/** Here `/*` at the start of a line is a path. */
const NO_BLOCK_COMMENTS = /\.(sh|bash|zsh|ya?ml|toml|\w*ignore)$|(^|[\\/])[^.]*$/i

export class Scanner {
  readonly #lexicon: Lexicon
  #tokens: Int32Array = new Int32Array(1 << 14)
  #lineEnds: Int32Array = new Int32Array(1 << 10)
  #count = 0

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon
  }

  /** `bytes` are UTF-8. The result's arrays hold until the next scan. In prose all is comment. */
  scan(path: string, bytes: Buffer): Scan {
    const [isProse, isPython] = [PROSE.test(path), PYTHON.test(path)]
    const hasBlocks = !isProse && !NO_BLOCK_COMMENTS.test(path)
    const declarations: Declaration[] = []
    this.#count = 0
    let line = 0
    let commentsFrom = 0
    let lastCommentsFrom = 0
    let licenceFrom = -1
    let open: number = Open.nothing
    let lastCode = 0
    for (let lineStart = 0; lineStart < bytes.length; line++) {
      let end = lineStart
      while (end < bytes.length && bytes[end] !== NEWLINE) end++
      const nextLine = end + 1
      let start = lineStart
      while (start < end && isBlank(bytes[start])) start++
      const wasOpen = open !== Open.nothing
      if (hasBlocks) open = openAfter(bytes, start, end, open, isPython)
      end = Math.min(end, start + LONGEST_LINE)
      while (end > start && isBlank(bytes[end - 1])) end--
      this.#reserve(end - start, line)

      if (start === end) {
        if (!wasOpen) commentsFrom = line + 1
      } else if (isProse || (isPython && (wasOpen || isDocstring(bytes, start)))) {
        this.#add(bytes, start, end, Part.comment)
        // A docstring belongs to what is above it.
        commentsFrom = line + 1
      } else if (wasOpen || isComment(bytes, start, end)) {
        if (line < LICENCE_LINES && LICENCE.test(bytes.toString('latin1', start, end)))
          licenceFrom = commentsFrom
        if (licenceFrom !== commentsFrom) this.#add(bytes, start, end, Part.comment)
      } else {
        const declares = declarationIn(bytes, start, end, start === lineStart, lastCode)
        if (declares === Declares.nothing) this.#add(bytes, start, end, Part.code)
        else if (declares !== Declares.imports) {
          const { from, to } = declared
          // A function's name starts a line only where its return type has the line above.
          const followsType =
            declares === Declares.function && from === lineStart && bytes[to] === OPEN
          declarations.push({
            line,
            firstLine: followsType ? lastCommentsFrom : commentsFrom,
            declares,
            from,
            to,
          })
          this.#add(bytes, start, from, Part.code)
          this.#add(bytes, from, to, Part.name)
          this.#add(bytes, to, end, Part.code)
        }
        const isAttribute =
          bytes[start] === AT || (bytes[start] === HASH && bytes[start + 1] === BRACKET)
        lastCommentsFrom = commentsFrom
        if (!isAttribute) commentsFrom = line + 1
        lastCode = bytes[end - 1] as number
      }
      this.#lineEnds[line] = this.#count
      lineStart = nextLine
    }
    const tokens = this.#tokens.subarray(0, this.#count)
    return { tokens, lineEnds: this.#lineEnds.subarray(0, line), declarations }
  }

  /** Normalising can make several words of one character, so there is room to spare. */
  #reserve(byteCount: number, line: number): void {
    if (this.#count + 2 * byteCount > this.#tokens.length) this.#tokens = doubled(this.#tokens)
    if (line === this.#lineEnds.length) this.#lineEnds = doubled(this.#lineEnds)
  }

  #add(bytes: Buffer, start: number, end: number, part: number): void {
    const lexicon = this.#lexicon
    const tokens = this.#tokens
    let count = this.#count
    for (let at = start; at < end; ) {
      const kind = CLASSES[bytes[at] as number]
      if (kind === OTHER) {
        at++
        continue
      }
      const from = at
      let hash = HASH_START
      if (kind === DIGIT) {
        for (; at < end && CLASSES[bytes[at] as number] === DIGIT; at++)
          hash = hashStep(hash, bytes[at] as number)
        // A hexadecimal number is no word, although it has letters.
        if (bytes[at] === X && bytes[from] === 0x30) {
          while (at < end && CLASSES[bytes[at] as number] !== OTHER && (bytes[at] as number) < 0x80)
            at++
          continue
        }
        if (at - from > LONGEST_NUMBER) continue
      } else {
        for (; at < end && CLASSES[bytes[at] as number] === UPPER; at++) {
          if (at > from && startsWord(bytes, at, end)) break
          hash = hashStep(hash, (bytes[at] as number) | 0x20)
        }
        for (; at < end && CLASSES[bytes[at] as number] === LOWER; at++)
          hash = hashStep(hash, bytes[at] as number)
        if (at < end && CLASSES[bytes[at] as number] === WIDE) {
          while (at < end && CLASSES[bytes[at] as number] !== OTHER) at++
          for (const word of wordsOf(bytes.toString('utf8', from, at)))
            tokens[count++] = (lexicon.termOf(word) << 2) | part
          continue
        }
        // One letter says something only with a number, as in `s3` and `v2`.
        if (at - from === 1) {
          for (; at < end && CLASSES[bytes[at] as number] === DIGIT; at++)
            hash = hashStep(hash, bytes[at] as number)
        }
        if (at - from === 1 || at - from > LONGEST_WORD) continue
      }
      let term = lexicon.find(hash)
      if (term === -1) term = lexicon.termOf(bytes.toString('latin1', from, at).toLowerCase())
      tokens[count++] = (term << 2) | part
    }
    this.#count = count
  }
}

/** After other capitals: the `S` of `HTTPServer`, but not the `L` of `URLs`. */
function startsWord(bytes: Buffer, at: number, end: number): boolean {
  if (at + 1 >= end || CLASSES[bytes[at + 1] as number] !== LOWER) return false
  return bytes[at + 1] !== S || (at + 2 < end && CLASSES[bytes[at + 2] as number] === LOWER)
}

export function doubled(array: Int32Array): Int32Array {
  const larger = new Int32Array(array.length * 2)
  larger.set(array)
  return larger
}
