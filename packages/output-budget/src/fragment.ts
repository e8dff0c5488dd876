import { jsonBytes } from './budget.ts'
import { type CursorScope, decodeCursor, encodeCursor } from './cursor.ts'

/** A piece of a long text. Joined in `offset` order, the pieces give the text. */
export interface Fragment {
  text: string
  /** UTF-16 units, like `end` and `total`. */
  offset: number
  end: number
  total: number
  /** True on the last piece. */
  complete: boolean
}

/** The longest piece from `offset` whose JSON takes at most `bytes`. It holds at least one character. */
export function takeFragment(text: string, offset: number, bytes: number): Fragment {
  if (!Number.isInteger(offset) || offset < 0 || offset > text.length) {
    throw new RangeError(`offset must be from 0 to ${text.length}, not ${offset}`)
  }
  if (splitsPair(text, offset)) throw new RangeError(`offset ${offset} is inside a character`)

  const wholeCharacters = (end: number) => (splitsPair(text, end) ? end + 1 : end)
  let fits = Math.min(offset + 1, text.length)
  // Every unit takes at least a byte, so no more than `bytes` of them can fit.
  let tooLong = Math.min(offset + Math.floor(bytes), text.length) + 1
  for (let end = tooLong - 1; end > fits; end = Math.floor((fits + tooLong) / 2)) {
    if (jsonBytes(text.slice(offset, wholeCharacters(end))) <= bytes) fits = end
    else tooLong = end
  }

  const end = wholeCharacters(fits)
  const complete = end === text.length
  return { text: text.slice(offset, end), offset, end, total: text.length, complete }
}

/** The piece of `text` that a cursor points to, and the cursor of the next. */
export function fragmentAt(
  text: string,
  { cursor, bytes, ...scope }: CursorScope & { cursor: string | undefined; bytes: number },
): Fragment & { nextCursor?: string } {
  const [offset = 0] = cursor ? decodeCursor(scope, cursor) : []
  const piece = takeFragment(text, offset, bytes)
  return piece.complete ? piece : { ...piece, nextCursor: encodeCursor(scope, [piece.end]) }
}

/** Cuts display text to at most `length` UTF-16 units, the closing `…` included. */
export function shorten(text: string, length = 240): { text: string; truncated: boolean } {
  if (text.length <= length) return { text, truncated: false }
  const end = splitsPair(text, length - 1) ? length - 2 : length - 1
  return { text: `${text.slice(0, end)}…`, truncated: true }
}

function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff
}
