import type { Span } from '@forge/source'
import { keyOf, spansNamed } from '../captures.ts'
import type { ParsedSource } from './build.ts'

export interface Literals {
  /**
   * The literals that span lines. A line that starts after `from` and not after `to` is part of the
   * value. A `doc` string's indentation means nothing.
   */
  strings: (Span & { doc?: true })[]
  comments: Span[]
}

/** Offsets are those of the text as it was given. */
export function literalsOf({ matches, plain }: ParsedSource): Literals {
  const original = ({ from, to }: Span) => ({
    from: plain.toOriginal(from),
    to: plain.toOriginal(to),
  })
  const docs = new Set(spansNamed(matches, 'doc').map(keyOf))
  const wholeLines = spansNamed(matches, 'string.lines').map(({ from, to }) => ({
    from: plain.lineStart(from) - 1,
    to,
  }))
  const strings = [...spansNamed(matches, 'string'), ...wholeLines]
    .filter((span, index, all) => span.from !== all[index - 1]?.from)
    .filter(({ from, to }) => plain.lineEnd(from) < to)
    .map((span) => ({ ...original(span), ...(docs.has(keyOf(span)) && { doc: true as const }) }))
  return { strings, comments: spansNamed(matches, 'comment').map(original) }
}
