import type { Span } from '@forge/source'
import type { Place, Reference } from '../types.ts'

export function placeOf(spec: Span, statement: Span = spec): Place {
  return [spec.from, spec.to, statement.from, statement.to]
}

/** The span of `part` in a longer text that starts at `from`. */
export function spanIn({ text, from }: { text: string; from: number }, part: string): Span {
  const start = from + text.lastIndexOf(part)
  return { from: start, to: start + part.length }
}

export function moved(reference: Reference, move: (offset: number) => number): Reference {
  return reference.at ? { ...reference, at: reference.at.map(move) as Place } : reference
}
