// Which of the question's concepts a term stands for, and what a set of mentions is worth.
import type { Lexicon } from '../text/lexicon.ts'
import { Part, type Scan } from '../text/scanner.ts'
import type { Weighed } from './shortlist.ts'
import { COMMENT_WEIGHT } from './weights.ts'

interface Meaning {
  concept: number
  /** Of the whole question. */
  share: number
}

/** A place in a file where a term of the question stands. */
export interface Mention extends Meaning {
  /** Which token it is. */
  at: number
  line: number
  part: number
}

export class Meanings {
  readonly concepts: readonly Weighed[]
  readonly #lexicon: Lexicon
  readonly #byTerm = new Map<number, Meaning[]>()
  /** By a term's low bits: a quicker first test than the map. */
  readonly #mayBeAsked = new Uint8Array(1 << 16)
  readonly #shares: Float64Array
  readonly #sums: Float64Array

  constructor(concepts: readonly Weighed[], lexicon: Lexicon) {
    this.concepts = concepts
    this.#lexicon = lexicon
    this.#shares = new Float64Array(concepts.length)
    this.#sums = new Float64Array(concepts.length)
    for (const [concept, { terms }] of concepts.entries()) {
      for (const [term, share] of terms) {
        this.#byTerm.set(term, [...(this.#byTerm.get(term) ?? []), { concept, share }])
        this.#mayBeAsked[term & 0xffff] = 1
      }
    }
  }

  of(word: string): readonly Meaning[] {
    return this.#byTerm.get(this.#lexicon.termOf(word)) ?? []
  }

  mentionsIn({ tokens, lineEnds }: Scan): Mention[] {
    const mentions: Mention[] = []
    const mayBeAsked = this.#mayBeAsked
    let line = 0
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as number
      if (mayBeAsked[(token >> 2) & 0xffff] === 0) continue
      while ((lineEnds[line] as number) <= at) line++
      for (const { concept, share } of this.#byTerm.get(token >> 2) ?? []) {
        mentions.push({ at, line, part: token & 3, concept, share })
      }
    }
    return mentions
  }

  /** From 0 to 1. Without `damping` each concept counts once; with it, repeats count for ever less. */
  worthOf(mentions: readonly (Meaning & { part?: number })[], damping = 0): number {
    const shares = this.#shares
    const sums = this.#sums
    for (const { concept, share, part } of mentions) {
      if (share > (shares[concept] as number)) shares[concept] = share
      sums[concept] =
        (sums[concept] as number) + share * (part === Part.comment ? COMMENT_WEIGHT : 1)
    }
    let worth = 0
    for (let concept = 0; concept < shares.length; concept++) {
      const share = shares[concept] as number
      if (share === 0) continue
      const count = (sums[concept] as number) / share
      worth += (share * count) / (count + damping)
      shares[concept] = sums[concept] = 0
    }
    return worth
  }
}
