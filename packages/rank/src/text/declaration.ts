// Whether a line declares a name, by its look alone. A parser would take minutes over a large tree,
// and a ranking can bear a wrong guess. What is shown to the caller comes from the parser.
import { HASH_START, hashOf, hashStep } from './lexicon.ts'

/** How much a declaration says of what its file is for. */
export const Declares = { imports: -1, nothing: 0, value: 1, function: 2, type: 3 } as const

/** Where the last declared name lies. One object is reused, as this runs for every line. */
export const declared = { from: 0, to: 0 }

const [FUNCTION, TYPE, TAG, VALUE, STATEMENT, IMPORT] = [1, 2, 3, 4, 5, 6]
const KEYWORDS = new Map(
  (
    [
      [FUNCTION, 'def defp fn func fun function sub proc macro_rules'],
      [TYPE, 'class interface trait type protocol object record module defmodule namespace'],
      // In C these also begin the type of a variable.
      [TAG, 'struct enum union'],
      [IMPORT, 'import from use using include'],
      [VALUE, 'const let var val'],
      [
        STATEMENT,
        'if else elif for foreach while do switch case match when try catch except with return yield ' +
          'await throw raise new delete assert package goto go defer select ' +
          'impl where loop not and or in lambda',
      ],
    ] as const
  ).flatMap(([role, words]) => words.split(' ').map((word) => [hashOf(word) >> 2, role] as const)),
)

const code = (character: string) => character.charCodeAt(0)
const [SPACE, TAB, OPEN, CLOSE, BRACE, LESS, MORE] = [...' \t(){<>'].map(code)
const [EQUALS, COLON, SEMICOLON, DOT, HASH, STAR] = [...'=:;.#*'].map(code)
const tableOf = (test: RegExp) =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(test.test(String.fromCharCode(byte))))
const IS_NAME = tableOf(/[\w$\x80-\xff]/)
const IS_FILLER = tableOf(/[ \t*&!?[\]]/)
const FUNCTION_VALUE = /^[=:]\s*(async\s*)?(function\b|(<.*>)?\(.*(=>|\($)|\($|\w+\s*=>)/
const CALLBACK = /["'`]|=>|\bfunc(tion)?\b/

/**
 * `start` and `end` leave out the line's indentation and its trailing white space. `lastCode` is the
 * byte that ended the code above.
 */
export function declarationIn(
  bytes: Buffer,
  start: number,
  end: number,
  isTop: boolean,
  lastCode: number,
): number {
  let at = bytes[start] === HASH ? start + 1 : start
  let expected = 0
  let wordsBefore = 0
  let isMember = false
  while (at < end && IS_NAME[bytes[at] as number]) {
    let hash = HASH_START
    declared.from = at
    for (; at < end && IS_NAME[bytes[at] as number]; at++)
      hash = hashStep(hash, bytes[at] as number)
    declared.to = at
    const mayBeKeyword = at - declared.from <= 11 && expected !== FUNCTION && !isMember
    const role = mayBeKeyword ? (KEYWORDS.get(hash >> 2) ?? 0) : 0
    if (role === IMPORT && isTop && wordsBefore === 0 && isBlank(bytes[at])) return Declares.imports
    if (role === STATEMENT || role === IMPORT) return Declares.nothing
    const isGeneric = bytes[at] === LESS
    if (isGeneric) at = after(bytes, at, end, MORE)
    while (at < end && IS_FILLER[bytes[at] as number]) at++
    const next = at < end ? (bytes[at] as number) : 0

    const isWord = IS_NAME[next] === 1
    if (role !== 0 && isWord) expected = role
    else if (next === OPEN && (role === FUNCTION || hash === PUB)) {
      // Go's receiver, or Rust's `pub(crate)`.
      at = after(bytes, at, end, CLOSE)
      while (bytes[at] === SPACE) at++
      expected = role
    } else if (next === DOT || (next === COLON && bytes[at + 1] === COLON)) {
      at += next === DOT ? 1 : 2
      isMember = true
      continue
    } else if (expected === FUNCTION) return Declares.function
    else if (expected === TYPE) return Declares.type
    else if (expected === TAG && !isWord) {
      return next === SEMICOLON && wordsBefore < 2 ? Declares.nothing : Declares.type
    } else if (next === OPEN) {
      // In C the return type may have a line of its own.
      const isTyped = wordsBefore > 0 || (isTop && followsType(bytes, start, lastCode))
      return callOrFunction(bytes, at, end, isTyped, isMember, isTop)
    } else if (next === EQUALS || next === COLON) return assigned(bytes, at, end, isTop)
    else if (bytes[start] === HASH) {
      if (wordsBefore > 0) return expected === VALUE ? Declares.value : Declares.nothing
      expected = hash === DEFINE ? VALUE : 0
    } else if (expected === TAG) expected = 0
    wordsBefore += 1
  }
  return Declares.nothing
}

const PUB = hashOf('pub')
const DEFINE = hashOf('define')

function followsType(bytes: Buffer, start: number, lastCode: number): boolean {
  const isJustAbove = bytes[start - (bytes[start - 2] === 0x0d ? 3 : 2)] === lastCode
  return isJustAbove && (IS_NAME[lastCode] === 1 || lastCode === STAR)
}

/** The place after the bracket that closes the one at `at`. */
function after(bytes: Buffer, at: number, end: number, closer: number | undefined): number {
  const opener = bytes[at]
  for (let depth = 0; at < end; at++) {
    if (bytes[at] === opener) depth += 1
    else if (bytes[at] === closer && --depth === 0) return at + 1
  }
  return end
}

function callOrFunction(
  bytes: Buffer,
  open: number,
  end: number,
  isTyped: boolean,
  isMember: boolean,
  isTop: boolean,
) {
  const last = bytes[end - 1]
  if (last === SEMICOLON) return Declares.nothing
  if (isTyped) return Declares.function
  if (isMember || last !== BRACE || isTop) return Declares.nothing
  const isClosed = after(bytes, open, end, CLOSE) < end
  return isClosed && !CALLBACK.test(bytes.toString('latin1', open, end))
    ? Declares.function
    : Declares.nothing
}

function assigned(bytes: Buffer, at: number, end: number, isTop: boolean): number {
  const last = bytes[end - 1]
  const mayOpenBody = last === BRACE || last === MORE || (isTop && last === OPEN)
  if (mayOpenBody && FUNCTION_VALUE.test(bytes.toString('latin1', at, Math.min(end, at + 200)))) {
    return Declares.function
  }
  if (!isTop || at + 1 === end) return Declares.nothing
  const isImport = /^=\s*require\(/.test(bytes.toString('latin1', at, Math.min(end, at + 12)))
  return isImport ? Declares.imports : Declares.value
}

export function isBlank(byte: number | undefined): boolean {
  return byte === SPACE || byte === TAB || byte === 0x0d
}
