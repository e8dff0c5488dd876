// How well a path spells one word of a query. Its letters are aligned with the path's, in order:
// each that is found earns points, and each gap in the path or letter left out costs some.

/** Each letter of a term is one bit of a number. */
export const MOST_LETTERS = 30

/** Separators count in neither the query nor the path, but begin a word. */
export const SEPARATORS = /[\s_./-]/g

/** Points count in quarters here, so that all sums are whole numbers. */
const UNIT = 4
/** A term is looked for in the name, or before a `/` in the folders, but counts in both. */
const WHERE_MEANT = 14 * UNIT
const ELSEWHERE = 11 * UNIT
const AT_NAME_EDGE = 8 * UNIT
const AT_WORD_EDGE = 4 * UNIT
const LEFT_OUT = 3 * UNIT
const SWAPPED = 9 * UNIT
/** A gap costs its opening, and a rate for each letter. Only at a word's start is a long one cheap. */
const GAP = 5 * UNIT
const GAP_RATE = 2 * UNIT
const GAP_RATE_TO_WORD = 1
/** What a match must earn for each letter. An alignment is given up when it falls this far behind. */
const LEAST = 7 * UNIT
const MOST_BEHIND = 22 * UNIT
const NEVER = -(2 ** 29)

/** For each place in the term: its latest alignment, and its best before either kind of gap. */
const [RUN, RUN_AT, BEFORE_GAP, BEFORE_WORD, CELLS] = [0, 1, 2, 3, 4]
/** Before those stands what holds for the whole: see `#align`. */
const [LETTERS, REACHED, PREVIOUS, BEST, HEAD] = [0, 1, 2, 3, 4]

const [SEPARATOR, SMALL, CAPITAL, DIGIT] = [0, 1, 2, 3]
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code)
  if (code === 0 || character.replace(SEPARATORS, '') === '') return SEPARATOR
  return /[A-Z]/.test(character) ? CAPITAL : /\d/.test(character) ? DIGIT : SMALL
})

function kindAt(text: string, at: number): number {
  const code = text.charCodeAt(at)
  return code < 128 ? (KINDS[code] as number) : SMALL
}

function startsWord(before: number, kind: number): boolean {
  return before !== kind && !(before === CAPITAL && kind === SMALL)
}

export class Term {
  readonly #isFolder: boolean
  readonly #length: number
  readonly #typos: number
  /** By character, the places in the term that it stands at. */
  readonly #ascii = new Int32Array(128)
  readonly #others = new Map<number, number>()
  readonly #blank: Int32Array
  readonly #state: Int32Array
  /** The state after the folder that was last read, which the next file often shares. */
  readonly #afterFolder: Int32Array
  #folder = -1
  #inFolder = -1
  #isFolderAligned = false

  constructor(letters: string, isFolder: boolean) {
    this.#isFolder = isFolder
    const { length } = letters
    this.#length = length
    this.#typos = Math.max(Math.floor(Math.log2(length)) - 1, 0)
    for (const [place, letter] of letters.split('').entries()) {
      for (const form of [letter, letter.toLowerCase(), letter.toUpperCase()]) {
        const code = form.charCodeAt(0)
        const places = this.#placesOf(code) | (1 << place)
        if (code < 128) this.#ascii[code] = places
        else this.#others.set(code, places)
      }
    }
    this.#blank = new Int32Array(HEAD + length * CELLS).fill(NEVER, HEAD)
    this.#state = this.#blank.slice()
    this.#afterFolder = this.#blank.slice()
  }

  /**
   * Of the path that lies in `text` from `from` to `to`; 0 is no match. Paths with the same `folder`
   * number are equal up to `nameStart`. Letters come easily in a long path, so it is allowed fewer
   * typos than a name.
   */
  score(text: string, folder: number, from: number, nameStart: number, to: number): number {
    if (folder !== this.#folder) {
      this.#folder = folder
      this.#inFolder = this.#follow(-1, text, from, nameStart)
      this.#isFolderAligned = false
    }
    const missing = this.#missing(this.#follow(this.#inFolder, text, nameStart, to))
    if (missing > this.#typos) return 0
    if (this.#isFolder || missing <= this.#typos >> 1) {
      if (!this.#isFolderAligned) {
        this.#afterFolder.set(this.#blank)
        this.#align(this.#afterFolder, text, from, nameStart, this.#isFolder)
        this.#isFolderAligned = true
      }
      this.#state.set(this.#afterFolder)
    } else if (this.#missing(this.#follow(-1, text, nameStart, to)) <= this.#typos) {
      this.#state.set(this.#blank)
    } else return 0
    const best = this.#align(this.#state, text, nameStart, to, !this.#isFolder)
    return best < LEAST * this.#length ? 0 : best / UNIT
  }

  /** From -1 on, the zero bits count the longest common subsequence (Hyyrö, 2004). */
  #follow(bits: number, text: string, from: number, to: number): number {
    for (let at = from; at < to; at++) {
      const found = bits & this.#placesOf(text.charCodeAt(at))
      bits = (bits + found) | (bits - found)
    }
    return bits
  }

  /** How many letters `#follow` has not found, up to one more than are allowed. */
  #missing(bits: number): number {
    let count = 0
    for (let rest = bits & ~(-1 << this.#length); rest !== 0 && count <= this.#typos; count++) {
      rest &= rest - 1
    }
    return count
  }

  /** Takes `state` through the folders or the name, and gives the best whole alignment so far. */
  #align(state: Int32Array, text: string, from: number, to: number, isMeant: boolean): number {
    const earned = isMeant ? WHERE_MEANT : ELSEWHERE
    const starts = ~(-2 << this.#typos)
    const edge = isMeant && !this.#isFolder ? AT_NAME_EDGE : AT_WORD_EDGE
    const first = (state[LETTERS] as number) + 1
    let letter = first - 1
    let here = state[PREVIOUS] as number
    let kind = SEPARATOR
    for (let at = from; at < to; at++) {
      const before = kind
      kind = kindAt(text, at)
      if (kind === SEPARATOR) continue
      letter++
      const previous = here
      here = this.#placesOf(text.charCodeAt(at))
      // From the term's end, so that no letter of the path is used twice.
      for (let places = here & (((state[REACHED] as number) << 1) | starts); places !== 0; ) {
        const place = 31 - Math.clz32(places)
        places ^= 1 << place
        const isWordStart = startsWord(before, kind)
        const cell = HEAD + (place - 1) * CELLS
        let points = NEVER
        let whole = NEVER
        if (place <= this.#typos) {
          points = (letter === first ? edge : isWordStart ? AT_WORD_EDGE : 0) - place * LEFT_OUT
        }
        if (place > 0) {
          const gap = letter - 1 - (state[cell + RUN_AT] as number)
          const run = state[cell + RUN] as number
          const toWord = (state[cell + BEFORE_WORD] as number) - GAP_RATE_TO_WORD * letter
          const toHere = (state[cell + BEFORE_GAP] as number) - GAP_RATE * letter
          points = Math.max(points, gap === 0 ? run : NEVER, (isWordStart ? toWord : toHere) - GAP)
          if (gap === 1 && previous & (2 << place)) {
            whole = this.#reach(state, place + 1, letter, run + 2 * earned - SWAPPED)
          }
        }
        whole = Math.max(whole, this.#reach(state, place, letter, points + earned))
        if (whole < 0) continue
        const isLast = at + 1 === to || text[at + 1] === '.'
        const end = isLast ? edge : startsWord(kind, kindAt(text, at + 1)) ? AT_WORD_EDGE : 0
        state[BEST] = Math.max(state[BEST] as number, whole + end)
      }
    }
    state[LETTERS] = letter
    state[PREVIOUS] = here
    return state[BEST] as number
  }

  /**
   * Notes an alignment up to `place`, and those that leave out the letters after it. Gives the points
   * of the one that reaches the term's end, if any does.
   */
  #reach(state: Int32Array, place: number, letter: number, earned: number): number {
    for (let reached = place; reached <= place + this.#typos; reached++) {
      const points = earned - (reached - place) * LEFT_OUT
      const cell = HEAD + reached * CELLS
      if (points < LEAST * (reached + 1) - MOST_BEHIND) break
      if (reached === this.#length - 1) return points
      if (state[cell + RUN_AT] === letter && (state[cell + RUN] as number) >= points) break
      state[REACHED] = (state[REACHED] as number) | (1 << reached)
      state[cell + RUN] = points
      state[cell + RUN_AT] = letter
      const beforeGap = points + GAP_RATE * (letter + 1)
      state[cell + BEFORE_GAP] = Math.max(state[cell + BEFORE_GAP] as number, beforeGap)
      const beforeWord = points + GAP_RATE_TO_WORD * (letter + 1)
      state[cell + BEFORE_WORD] = Math.max(state[cell + BEFORE_WORD] as number, beforeWord)
    }
    return NEVER
  }

  #placesOf(code: number): number {
    return code < 128 ? (this.#ascii[code] as number) : (this.#others.get(code) ?? 0)
  }
}
