// Words as small numbers. Every form of a word has the number of its stem, so `retries` is `retry`.
import { stem } from 'porter2'

export const HASH_START = 0x811c9dc5 | 0

/** One step of FNV-1a. */
export function hashStep(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193)
}

export function hashOf(text: string): number {
  let hash = HASH_START
  for (let at = 0; at < text.length; at++) hash = hashStep(hash, text.charCodeAt(at))
  return hash
}

/** `word` is in lower case. British endings are made American first. */
export function stemOf(word: string): string {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return word
  return stem(
    word
      .replace(/(?<=^.{3,}[lmnrt])is(?=(e[drs]?|ers|ing|ations?|able)$)/, 'iz')
      .replace(/(?<=^.{2,}[blnimv])our(?=(s|ed|ing|ful)?$)/, 'or'),
  )
}

export class Lexicon {
  /** By number, the hash of the stem: what stands for a term on disk. */
  readonly hashes: number[] = []
  readonly #byStem = new Map<number, number>()
  /** Pairs of a spelling's hash and its term plus one, by open addressing. A `Map` is far slower. */
  #slots = new Int32Array(1 << 13)
  #spellings = 0

  /** The term of the spelling with this hash, or -1 if it is yet to be learnt. */
  find(hash: number): number {
    const slots = this.#slots
    return (slots[slotOf(slots, hash) + 1] as number) - 1
  }

  termOf(word: string): number {
    const hash = hashOf(word)
    const known = this.find(hash)
    if (known !== -1) return known
    const stemHash = hashOf(stemOf(word))
    const term = this.#byStem.get(stemHash) ?? this.hashes.push(stemHash) - 1
    this.#byStem.set(stemHash, term)
    if (++this.#spellings * 4 > this.#slots.length) this.#grow()
    this.#slots.set([hash, term + 1], slotOf(this.#slots, hash))
    return term
  }

  #grow(): void {
    const old = this.#slots
    this.#slots = new Int32Array(old.length * 2)
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === 0) continue
      const slot = slotOf(this.#slots, old[at] as number)
      this.#slots[slot] = old[at] as number
      this.#slots[slot + 1] = old[at + 1] as number
    }
  }
}

function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - 2
  let slot = ((hash ^ (hash >>> 15)) << 1) & mask
  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask
  return slot
}
