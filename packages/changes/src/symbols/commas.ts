// The commas between the keys of a document. JSON allows none too many and none too few.

import type { Step } from '@forge/edit-engine'
import { traitsOf } from '@forge/symbols'
import type { Parsed } from '../parsed.ts'
import { isFilled, type SymbolSpan, withoutComments } from './span.ts'

export function isListedKey({ path }: Parsed, { symbol }: SymbolSpan): boolean {
  return symbol.listed && traitsOf(path)?.document === true
}

export const hasComma = ({ suffix }: SymbolSpan): boolean => /^\s*,/.test(suffix)

/** Whether new lines beside a member of a list in code need a comma that is not there. */
export function lacksComma(span: SymbolSpan, isAfter: boolean, lines: readonly string[]): boolean {
  const last = lines.findLast(isFilled) ?? ''
  if (!span.symbol.listed || !span.opensLine || /\/[/*]|--|#/.test(last)) return false
  if (hasComma(span)) return span.closesLine && !/[,;]\s*$/.test(last)
  return span.suffix.trim() === '' && (isAfter || !/[,;]\s*$/.test(last))
}

/** The step that takes out a last key with the comma before it, if there is one. */
export function removalOfLast(parsed: Parsed, span: SymbolSpan): Step | undefined {
  const { text, lines } = parsed
  const from = lines.startOf(span.start) + span.prefix.length
  let comma = text.lastIndexOf(',', from)
  const isInComment = () => parsed.comments.some((one) => one.from <= comma && comma < one.to)
  while (comma > 0 && isInComment()) comma = text.lastIndexOf(',', comma - 1)
  if (comma === -1 || withoutComments(parsed, comma + 1, from).trim() !== '') return undefined
  const kept = text.slice(lines.lineStart(comma), comma) + (span.closesLine ? '' : span.suffix)
  const comments = text.slice(comma + 1, from).trimEnd()
  return { start: lines.lineOf(comma), end: span.end, text: `${kept}${comments}\n` }
}

/** The step that puts a key beside another, on its line if that has no line to itself. */
export function keyInsertion(
  span: SymbolSpan,
  isAfter: boolean,
  lines: readonly string[],
  finalSpaces: string,
) {
  const { start, end, prefix, suffix, text, indent } = span
  const code = lines.join('\n').trim().replace(/,$/, '')
  const gap = span.opensLine ? `\n${indent}` : ' '
  // A comment after the key stays with it.
  const comment = span.closesLine ? suffix.replace(/^\s*,/, '') : ''
  const rest = suffix.slice(0, suffix.length - comment.length)
  const spaces = (isAfter ? span.closesLine : span.opensLine) ? finalSpaces : ''
  const both = isAfter
    ? `${text},${comment}${gap}${code}${rest}${spaces}`
    : `${code},${spaces}${gap}${text}${suffix}`
  return {
    step: { start, end, text: `${prefix}${both}\n` },
    line: isAfter ? end + Number(span.opensLine) : start,
  }
}
