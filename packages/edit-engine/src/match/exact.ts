// Finding where a step fits. This is the exact way; the files beside it each forgive one kind of slip,
// or say what came nearest. None of them changes text.

import type { Source, Span } from '../source.ts'
import { occurrences } from './scanner.ts'

const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}_]$/u
const STARTS_WORD = /^[\p{L}\p{N}_]/u
/** Scripts that put no spaces around words, so that any boundary may be one. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}]/u
/** The second half of a surrogate pair, or a mark that belongs to the character before it. */
const CONTINUES_CHARACTER = /^(?:[\udc00-\udfff\p{M}\p{Emoji_Modifier}]|\u200d)/u

const OPERATOR = /^(?:[-+*/%&|^<>!=]=|\+\+|&&|\|\||[-=]>)$/

/** Whether `offset` lies inside a word, a number, an operator or a character. */
export function cutsToken(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 2), offset)
  const after = text.slice(offset, offset + 2)
  if (before === '' || before.endsWith('\n')) return false
  if (CONTINUES_CHARACTER.test(after)) return true
  if (OPERATOR.test(before.slice(-1) + after.charAt(0))) return true
  if (/^(?:\w\$\w.?|.\w\$\w)$/s.test(before + after)) return true
  if (/\d$/.test(before) && /^\.\d/.test(after)) return true
  if (/\d$/.test(before) && /^,\d{3}(?!\d)/.test(text.slice(offset, offset + 5))) return true
  if (/\d\.$/.test(before) && /^\d/.test(after)) return true
  // In "one\ntwo", the n belongs to the escape and not to the word after it.
  if (/\\[nrt]$/.test(before) || !STARTS_WORD.test(after)) return false
  const last = ENDS_IN_WORD.exec(before)?.[0]
  return last !== undefined && !UNSPACED.test(last + after.charAt(0))
}

/** Where `find` stands as written, cutting nothing. */
export function exactSpans(text: string, find: string): Span[] {
  return occurrences(text, find)
    .filter((from) => !cutsToken(text, from) && !cutsToken(text, from + find.length))
    .map((from) => ({ from, to: from + find.length }))
}

export function isWholeLines(source: Source, { from, to }: Span): boolean {
  const starts = source.startsLine(from) || source.endsLine(from)
  return starts && (source.endsLine(to) || source.startsLine(to))
}

/** Whether only indentation stands between the start of the line and `offset`. */
export function opensLine(source: Source, offset: number): boolean {
  let at = offset
  while (source.text[at - 1] === ' ' || source.text[at - 1] === '\t') at--
  return source.startsLine(at)
}

/** Keeps the leftmost of spans that overlap. */
export function disjoint<Item extends Span>(spans: readonly Item[]): Item[] {
  const kept: Item[] = []
  for (const span of spans) {
    if (span.from >= (kept.at(-1)?.to ?? 0)) kept.push(span)
  }
  return kept
}
