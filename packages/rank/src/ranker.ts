// Ranks a codebase's files for a question in two passes: an index gives a shortlist, and a close
// reading of those files orders it. No model is used, and each answer is that of a fresh index.
import { resolve } from 'node:path'
import { filesBelow, LineIndex } from '@forge/source'
import { createParser, type Parser } from '@forge/symbols'
import { LRUCache } from 'lru-cache/raw'
import pLimit from 'p-limit'
import { CloseReader } from './score/closely.ts'
import { isAside } from './score/path.ts'
import { parseQuestion } from './score/question.ts'
import { byScore, type Candidate, shortlist } from './score/shortlist.ts'
import { ASIDE_FACTOR, weighted } from './score/weights.ts'
import { describe, type ShownText } from './show/describe.ts'
import { Store } from './store/store.ts'
import { readContents } from './text/read.ts'
import type { RankerOptions, Ranking, RankOptions } from './types.ts'

const SHORTLIST = 30
/** The first files show more symbols than the others. */
const LEADERS = 3
const LEADERS_SYMBOLS = 3
const LONGEST_QUESTION = 2000
const MOST_TEXT_BYTES = 24 * 2 ** 20
/** So few files are indexed for one call sooner than all the others could be. */
const FEW_FILES = 2000

export class Ranker {
  readonly #root: string
  readonly #store: Store
  readonly #parser: Pick<Parser, 'outline'>
  readonly #ownParser: Parser | undefined
  readonly #inTurn = pLimit(1)
  readonly #closing = new AbortController()
  /** By stamp and path, as the store's own lexicon numbers them. */
  readonly #texts = new LRUCache<string, ShownText>({
    maxSize: MOST_TEXT_BYTES,
    sizeCalculation: ({ bytes }) => 3 * bytes.length + 1000,
  })

  constructor({ root, files = filesBelow(root), cacheDir, parser }: RankerOptions) {
    this.#root = root
    this.#store = new Store(root, files, cacheDir)
    this.#ownParser = parser ? undefined : createParser()
    this.#parser = parser ?? (this.#ownParser as Parser)
  }

  /** Every write that finished before the call is in the answer. */
  async rank(question: string, options: RankOptions = {}): Promise<Ranking> {
    const { limit = 10 } = options
    if (!Number.isInteger(limit) || limit < 1) {
      throw new RangeError(`limit must be a whole number from 1, not ${limit}`)
    }
    const signal = AbortSignal.any([
      this.#closing.signal,
      ...(options.signal ? [options.signal] : []),
    ])
    const { best, meanings, ...rest } = await this.#inTurn(() =>
      this.#order(question, { ...options, signal }, limit),
    )
    const files = await Promise.all(
      best.map(async ({ path, score, factor, text, reading }, place) => ({
        path,
        score: Math.round(1000 * score * factor) / 1000,
        ...(await describe(
          text,
          reading,
          place < LEADERS ? LEADERS_SYMBOLS : 1,
          meanings,
          this.#parser,
        )),
      })),
    )
    return { files, ...rest }
  }

  /** Rejects the calls that are indexing. */
  async close(): Promise<void> {
    this.#closing.abort(new Error('This ranker has been closed'))
    await this.#inTurn(() => this.#ownParser?.close())
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  async #order(asked: string, options: RankOptions, limit: number) {
    options.signal?.throwIfAborted()
    const { shelves, coverage } = await this.#shelvesFor(options)
    const { lexicon } = this.#store
    const question = parseQuestion(asked.slice(0, LONGEST_QUESTION))
    const { concepts, total, candidates } = shortlist(
      shelves,
      lexicon,
      question,
      Math.max(SHORTLIST, limit),
    )
    const reader = new CloseReader(question, concepts, lexicon)
    const paths = candidates.map(({ path }) => path)
    const words = concepts.map(({ word }) => word)
    const texts = await Promise.all(candidates.map((candidate) => this.#textOf(candidate)))
    const read = candidates.flatMap((candidate, place) => {
      const text = texts[place]
      if (text === undefined) return []
      const reading = reader.read(candidate.path, text)
      const score = candidate.score + weighted(reading.signals)
      const factor = candidate.factor * (isAside(candidate.path, paths, words) ? ASIDE_FACTOR : 1)
      return { ...candidate, score, factor, text, reading }
    })
    const unknownWords = concepts.filter(({ share }) => share === 0).map(({ word }) => word)
    return {
      best: read.sort(byScore).slice(0, limit),
      meanings: reader.meanings,
      total,
      unknownWords,
      ...coverage,
    }
  }

  /** Words are weighed among the files that are ranked, so either index gives the same answer. */
  async #shelvesFor(options: RankOptions) {
    const { among } = options
    const store = this.#store
    if (among === undefined)
      return { coverage: await store.refresh(options), shelves: store.shelves }
    if (store.isLoaded || among.length > FEW_FILES) {
      const coverage = await store.refresh(options)
      if (among.every((path) => store.has(path))) return store.narrowed(new Set(among), coverage)
    }
    const passing = new Store(this.#root, { list: async () => among }, undefined, store.lexicon)
    return { coverage: await passing.refresh(options), shelves: passing.shelves }
  }

  /** `undefined` if the file has gone since the index was brought up to date. */
  async #textOf({ path, stamp }: Candidate): Promise<ShownText | undefined> {
    const known = this.#texts.get(`${stamp} ${path}`)
    if (known) return known
    const contents = await readContents(resolve(this.#root, path)).catch(() => undefined)
    if (contents === undefined) return undefined
    const { bytes } = contents
    const { tokens, lineEnds, declarations } = this.#store.scanner.scan(path, bytes)
    let lines: LineIndex | undefined
    const text: ShownText = {
      path,
      bytes,
      tokens: tokens.slice(),
      lineEnds: lineEnds.slice(),
      declarations,
      symbols: new Map(),
      lines: () =>
        (lines ??= new LineIndex(
          bytes.toString().replace(/\r\n?/g, (end) => (end === '\r' ? ' ' : '\n')),
        )),
    }
    if (!contents.stamp.endsWith('?')) this.#texts.set(`${contents.stamp} ${path}`, text)
    return text
  }
}
