import type { PackedParse } from '@forge/native'
import type { Span } from '@forge/source'

export interface RawCapture extends Span {
  name: string
}

export interface RawMatch {
  pattern: number
  captures: RawCapture[]
}

/** Text that the grammar could not place, or the empty span where `missing` should stand. */
export interface Flaw extends Span {
  missing: string
}

export interface Parse {
  matches: RawMatch[]
  flaws: Flaw[]
}

export function unpack({ captureNames, matches: packed, errors, missing }: PackedParse): Parse {
  let at = 0
  const next = () => packed[at++] as number
  const matches: RawMatch[] = []
  while (at < packed.length) {
    const pattern = next()
    // An array that is pushed to takes room for seventeen, and a bundle has millions of these.
    const captures = new Array<RawCapture>(next())
    for (let place = 0; place < captures.length; place++) {
      captures[place] = { name: captureNames[next()] as string, from: next(), to: next() }
    }
    matches.push({ pattern, captures })
  }
  const flaws = missing.map((token, index) => ({
    from: errors[2 * index] as number,
    to: errors[2 * index + 1] as number,
    missing: token,
  }))
  return { matches, flaws }
}

export function shifted(matches: readonly RawMatch[], by: number): RawMatch[] {
  return matches.map(({ pattern, captures }) => ({
    pattern,
    captures: captures.map(({ name, from, to }) => ({ name, from: from + by, to: to + by })),
  }))
}

/** Every capture called `name`, in document order, outer ones first. */
export function spansNamed(matches: readonly RawMatch[], name: string): Span[] {
  const spans: Span[] = []
  for (const { captures } of matches) {
    for (const capture of captures) if (capture.name === name) spans.push(capture)
  }
  return spans.sort(outerFirst)
}

export function outerFirst(a: Span, b: Span): number {
  return a.from - b.from || b.to - a.to
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to
}

/** A span as one number: sources are far shorter than 2 ** 26. */
export function keyOf(span: Span): number {
  return span.from * 2 ** 26 + span.to
}
