// The inverted index of some files, which never changes once it is made. It is plain data, so that
// it can be kept on disk as it is.
import type { FileKind } from '@forge/source'
import { HASH_START, hashStep, type Lexicon } from '../text/lexicon.ts'
import { doubled, type Scan } from '../text/scanner.ts'
import { wordsOf } from '../text/words.ts'

export interface Segment {
  paths: string[]
  stamps: string[]
  kinds: FileKind[]
  /** Each file's number of tokens. */
  lengths: number[]
  /** The hashes of the terms, in order, and where the postings of each start. */
  terms: Int32Array
  starts: Int32Array
  /** A file's place in the high 16 bits, and its `Use` of the term in the low. */
  postings: Int32Array
  /** The hashes of the declared names, file after file, and where each file's end. */
  names: Int32Array
  nameEnds: number[]
}

/** How a file uses a term: where each count lies and its ceiling, or a flag. */
export const Use = {
  code: { shift: 0, most: 63 },
  comment: { shift: 6, most: 31 },
  name: { shift: 11, most: 7 },
  inFileName: 1 << 14,
  inFolder: 1 << 15,
} as const

/** By the part that a token is. */
const COUNTS = [Use.code, Use.comment, Use.name]
const UNITS = COUNTS.map(({ shift }) => 1 << shift)
const MASKS = COUNTS.map(({ shift, most }) => most << shift)

/** A segment is made again whole when half of it is out of date, so it is kept small. */
const MOST_POSTINGS = 1 << 19
const MOST_FILES = 4096

/** These name a file after its folder. */
const FOLDER_FILE = /\/(index|mod|lib|main|__init__|init)$/

export function namePartsOf(path: string): { name: string; folder: string } {
  const stem = path
    .replace(/(?<=[^/])\.[^/.]*$/, '')
    .replace(/(\/src)?(\/[^/]*)$/, (whole, _, last) => (FOLDER_FILE.test(last) ? '' : whole))
  const slash = stem.lastIndexOf('/')
  return { name: stem.slice(slash + 1), folder: stem.slice(0, slash + 1) }
}

/** Letter case, `_` and `$` do not count, so `retry_policy` is `RetryPolicy`. */
export function nameHash(bytes: Uint8Array, from = 0, to = bytes.length): number {
  let hash = HASH_START
  for (let at = from; at < to; at++) {
    if (bytes[at] !== 0x5f && bytes[at] !== 0x24)
      hash = hashStep(hash, (bytes[at] as number) | 0x20)
  }
  return hash
}

export function postingsOf({ terms, starts, postings }: Segment, hash: number): Int32Array {
  let [low, high] = [0, terms.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((terms[middle] as number) < hash) low = middle + 1
    else high = middle
  }
  return terms[low] === hash
    ? postings.subarray(starts[low], starts[low + 1])
    : postings.subarray(0, 0)
}

export class SegmentBuilder {
  readonly #lexicon: Lexicon
  readonly #files: Pick<Segment, 'paths' | 'stamps' | 'kinds' | 'lengths' | 'nameEnds'> = {
    paths: [],
    stamps: [],
    kinds: [],
    lengths: [],
    nameEnds: [],
  }
  readonly #names: number[] = []
  /** Pairs of a term and a posting, file after file. */
  #pairs: Int32Array = new Int32Array(1 << 12)
  #length = 0
  /** By term, where in `#pairs` its latest posting is. */
  #latest: Int32Array = new Int32Array(1 << 12)

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon
  }

  get fileCount(): number {
    return this.#files.paths.length
  }

  get isFull(): boolean {
    return this.#length >= 2 * MOST_POSTINGS || this.fileCount >= MOST_FILES
  }

  add(file: { path: string; stamp: string; kind: FileKind }, bytes: Buffer, scan: Scan): void {
    const { tokens, declarations } = scan
    const { name, folder } = namePartsOf(file.path)
    const [inName = [], inFolder = []] = [name, folder].map((text) =>
      tokens.length === 0 ? [] : wordsOf(text).map((word) => this.#lexicon.termOf(word)),
    )
    const most = this.#length + 2 * (tokens.length + inName.length + inFolder.length)
    while (this.#pairs.length < most) this.#pairs = doubled(this.#pairs)
    while (this.#latest.length < this.#lexicon.hashes.length) this.#latest = doubled(this.#latest)

    const pairs = this.#pairs
    const first = this.#length
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as number
      const place = this.#placeOf(token >> 2, first)
      const mask = MASKS[token & 3] as number
      const posting = pairs[place] as number
      if ((posting & mask) !== mask) pairs[place] = posting + (UNITS[token & 3] as number)
    }
    for (const term of inName) (pairs[this.#placeOf(term, first)] as number) |= Use.inFileName
    for (const term of inFolder) (pairs[this.#placeOf(term, first)] as number) |= Use.inFolder
    for (const { from, to } of declarations) this.#names.push(nameHash(bytes, from, to))

    this.#files.paths.push(file.path)
    this.#files.stamps.push(file.stamp)
    this.#files.kinds.push(file.kind)
    this.#files.lengths.push(tokens.length)
    this.#files.nameEnds.push(this.#names.length)
  }

  /** Sorts the postings by term, by counting. */
  finish(): Segment {
    const { hashes } = this.#lexicon
    const pairs = this.#pairs
    const places = this.#latest.fill(0)
    const used: number[] = []
    for (let at = 0; at < this.#length; at += 2) {
      if ((places[pairs[at] as number] as number)++ === 0) used.push(pairs[at] as number)
    }
    used.sort((a, b) => (hashes[a] as number) - (hashes[b] as number))
    const starts = new Int32Array(used.length + 1)
    for (const [index, term] of used.entries()) {
      starts[index + 1] = (starts[index] as number) + (places[term] as number)
      places[term] = starts[index] as number
    }
    const postings = new Int32Array(this.#length / 2)
    for (let at = 0; at < this.#length; at += 2) {
      postings[(places[pairs[at] as number] as number)++] = pairs[at + 1] as number
    }
    const terms = Int32Array.from(used, (term) => hashes[term] as number)
    return { ...this.#files, terms, starts, postings, names: Int32Array.from(this.#names) }
  }

  /** Of the current file's posting for `term`. Its pairs begin at `first`. */
  #placeOf(term: number, first: number): number {
    const latest = this.#latest[term] as number
    if (latest > first) return latest
    this.#pairs[this.#length] = term
    this.#pairs[this.#length + 1] = this.fileCount << 16
    this.#latest[term] = this.#length + 1
    this.#length += 2
    return this.#length - 1
  }
}
