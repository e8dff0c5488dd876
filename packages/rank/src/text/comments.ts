// Telling comments from code by a line's look, in any language.
const [SLASH, STAR, HASH, DASH, QUOTE, APOSTROPHE, BRACKET, BANG, SPACE] = [...`/*#-"'[! `].map(
  (character) => character.charCodeAt(0),
)

/** What keeps a comment or a long string open past the end of a line. */
export const Open = { nothing: 0, block: 1, quotes: 2, apostrophes: 3 } as const

export function isComment(bytes: Buffer, start: number, end: number): boolean {
  const first = bytes[start]
  const second = start + 1 < end ? (bytes[start + 1] as number) : (SPACE as number)
  if (first === SLASH) return second === SLASH || second === STAR
  if (first === DASH) return second === DASH
  if (first !== STAR && first !== HASH) return false
  // Not `#define`, `#[derive]`, `#!/bin/sh` or `*pointer`.
  return (second < 0x61 || second > 0x7a) && second !== BRACKET && second !== BANG
}

export function isDocstring(bytes: Buffer, start: number): boolean {
  return tripleAt(bytes, bytes[start] === 0x72 ? start + 1 : start) !== Open.nothing
}

/** A block comment counts only if it starts its line: elsewhere `/*` may be part of a glob. */
export function openAfter(
  bytes: Buffer,
  start: number,
  end: number,
  before: number,
  isPython: boolean,
): number {
  if (isPython) return stringAfter(bytes, start, end, before)
  if (before === Open.nothing && (bytes[start] !== SLASH || bytes[start + 1] !== STAR))
    return before
  for (let at = end - 1; at > start; at--) {
    if (bytes[at] === SLASH && bytes[at - 1] === STAR) return Open.nothing
  }
  return Open.block
}

function stringAfter(bytes: Buffer, start: number, end: number, before: number): number {
  let open = before
  if (open === Open.nothing && bytes[start] === HASH) return open
  for (let at = start; at + 2 < end; at++) {
    const triple = tripleAt(bytes, at)
    if (triple === Open.nothing || (open !== Open.nothing && triple !== open)) continue
    open = open === Open.nothing ? triple : Open.nothing
    at += 2
  }
  return open
}

function tripleAt(bytes: Buffer, at: number): number {
  const quote = bytes[at]
  if (
    (quote !== QUOTE && quote !== APOSTROPHE) ||
    bytes[at + 1] !== quote ||
    bytes[at + 2] !== quote
  )
    return Open.nothing
  return quote === QUOTE ? Open.quotes : Open.apostrophes
}
