import type { FileSet } from '@forge/source'
import { LRUCache } from 'lru-cache/raw'
import { type LanguageId, mayBeCode } from '../languages.ts'
import type { SymbolKind } from '../outline/symbol.ts'
import { createParser, type Parser } from '../parser.ts'
import type { SyntaxProblem } from '../problem.ts'
import {
  endingsOf,
  isSecondary,
  nameDistance,
  nearNames,
  simpleName,
  symbolsNamed,
} from '../resolve.ts'
import { stemOf } from '../spellings.ts'
import type { Use, Uses } from '../uses.ts'
import { searchWord, wordOffsets } from '../words.ts'
import { type Flaws, Outlines } from './outlines.ts'
import { Preloader } from './preload.ts'
import { decodeRows, type ListedSymbol } from './rows.ts'
import { byCodeUnits, type Coverage, type Limits, sweep } from './sweep.ts'

export interface SymbolIndexOptions {
  root: string
  /** A plain list works too, but each lookup then reads all of it. */
  files: FileSet | readonly string[]
  parser?: Parser | undefined
  /** An existing folder in which outlines last across restarts. */
  cacheDir?: string | undefined
}

export type FileSearch = Required<Pick<FileSet, 'containing'>>

export interface LookupOptions extends Limits {
  /** Narrows the lookup to other files than the index's own. */
  within?: FileSearch | undefined
}

export interface ReferenceOptions extends LookupOptions {
  /** Only definitions of these kinds are meant. */
  kinds?: readonly SymbolKind[] | undefined
}

export interface FileOutline extends Flaws {
  language: LanguageId
  symbols: ListedSymbol[]
  /** SHA-256 of the text without BOM and with LF line ends. */
  hash: string
}

export type Definition = ListedSymbol & { file: string }

export interface Reference extends Omit<Use, 'tiedTo'> {
  file: string
  confidence: 'certain' | 'candidate'
}

export interface References {
  references: Reference[]
  definitions: { file: string; qualifiedName: string }[]
  coverage: Coverage
}

const MAX_RECENT_USES = 150_000
const MAX_SUSPECTS = 20
const NEAR = { files: 150, words: 3, timeoutMs: 500 }

/** Lookups across files, with no indexing step: each parses what it needs and keeps the result. */
export class SymbolIndex {
  readonly #files: FileSet
  readonly #parser: Parser
  readonly #outlines: Outlines
  readonly #preloader: Preloader
  /** Recent uses by name and file, so that a further page parses nothing. */
  readonly #recent = new LRUCache<string, Uses & { stamp: string }>({
    maxSize: MAX_RECENT_USES,
    sizeCalculation: ({ uses }) => uses.length + 1,
  })

  constructor({ root, files, parser = createParser(), cacheDir }: SymbolIndexOptions) {
    this.#files = 'list' in files ? files : { list: async () => files }
    this.#parser = parser
    this.#outlines = new Outlines(root, parser, cacheDir)
    this.#preloader = new Preloader(this.#files, this.#outlines)
  }

  /** Outlines held in memory. */
  get cachedFiles(): number {
    return this.#outlines.size
  }

  async outline(file: string): Promise<FileOutline> {
    const { language, rows, hash, flaws } = (await this.#outlines.load(file)).entry
    return { language, symbols: decodeRows(rows), hash, ...flaws }
  }

  /** Top-level definitions first, prototypes and `impl` blocks last, and otherwise by path. */
  async definitions(name: string, options: LookupOptions = {}) {
    const word = simpleName(name)
    const names = endingsOf(name)
    const definitions: Definition[] = []
    const coverage = await sweep(
      await this.#declarers(names, word, options),
      options,
      async (file) => {
        const loaded = await this.#outlines.rowsFor(file, word)
        const symbols = names.flatMap((simple) => decodeRows(loaded.rows, simple))
        for (const symbol of symbolsNamed(symbols, name)) {
          if (symbol.kind !== 'section') definitions.push({ file, ...symbol })
        }
        return loaded
      },
    )
    definitions.sort((a, b) => rank(a) - rank(b) || byCodeUnits(a.file, b.file))
    return { definitions, coverage }
  }

  /** By path and position. For a qualified name, uses that scope ties to another are left out. */
  async references(name: string, options: ReferenceOptions = {}): Promise<References> {
    const word = simpleName(name)
    const found = new Map<string, Uses>()
    const coverage = await sweep(
      await this.#candidates(stemOf(word), options),
      options,
      async (file) => {
        const { uses, parsed } = await this.#usesIn(file, word)
        found.set(file, uses)
        return { parsed }
      },
    )
    const result: References = { references: [], definitions: [], coverage }
    for (const [file, { definitions, uses }] of [...found].sort(([a], [b]) => byCodeUnits(a, b))) {
      const ofKind = definitions.filter(({ kind }) => options.kinds?.includes(kind) ?? true)
      const meant = new Set(symbolsNamed(ofKind, name).map((one) => one.qualifiedName))
      for (const qualifiedName of meant) result.definitions.push({ file, qualifiedName })
      for (const { tiedTo, ...use } of uses) {
        if (tiedTo !== undefined && !meant.has(tiedTo)) continue
        result.references.push({ file, ...use, confidence: tiedTo ? 'certain' : 'candidate' })
      }
    }
    return result
  }

  /** Defined names that are near one that has no definition. Quick rather than exhaustive. */
  async suggest(written: string, options: LookupOptions = {}): Promise<string[]> {
    // Ruby and JSDoc write a method as `Cart#total`.
    const name = written.replace(/(?<=\w)#/, '.')
    const quick = { ...options, timeoutMs: NEAR.timeoutMs }
    const word = simpleName(name)
    const namesakes = word === name ? [] : (await this.definitions(word, quick)).definitions
    if (namesakes.length > 0) return nearNames(namesakes, name)
    const words = await this.#nearWords(word, quick)
    const found = await Promise.all(words.map((near) => this.definitions(near, quick)))
    return nearNames(
      found.flatMap(({ definitions }) => definitions),
      name,
    )
  }

  /** A parse error that may hide a definition of `name`. Quick rather than exhaustive. */
  async hidingError(name: string, options: LookupOptions = {}) {
    const word = simpleName(name)
    const files = (await this.#candidates(word, options)).slice(0, MAX_SUSPECTS)
    const errors: (SyntaxProblem & { file: string })[] = []
    await sweep(files, { ...options, timeoutMs: NEAR.timeoutMs }, async (file) => {
      const error = await this.#outlines.errorIn(file, word)
      if (error) errors.push({ file, ...error })
      return undefined
    })
    return errors.sort((a, b) => byCodeUnits(a.file, b.file)).at(0)
  }

  /**
   * Parses the files that changed since the last call, all of them the first time, so that later
   * lookups parse nothing. It takes one file at a time, and goes on until `signal` aborts.
   * It waits for `giveWay` before each.
   */
  preload(signal?: AbortSignal, giveWay?: () => Promise<void>): Promise<void> {
    return this.#preloader.run(signal, giveWay)
  }

  /** Once the workspace is preloaded, a search is needed only for files that have changed since. */
  async #declarers(
    names: string[],
    word: string,
    options: LookupOptions,
  ): Promise<readonly string[]> {
    const found = options.within ? undefined : await this.#preloader.declarers(names)
    if (found?.unknown.length === 0) return found.known
    this.#outlines.warmUp()
    const candidates = await this.#candidates(word, options)
    const possible = found && new Set([...found.known, ...found.unknown])
    return candidates.filter((file) => possible?.has(file) ?? true)
  }

  async #candidates(word: string, options: LookupOptions, ignoreCase = false): Promise<string[]> {
    const { within = this.#files, signal } = options
    const holders = within.containing?.(searchWord(word), { signal, ignoreCase })
    return (await (holders ?? this.#files.list())).filter(mayBeCode)
  }

  async #usesIn(file: string, name: string): Promise<{ uses: Uses; parsed: boolean }> {
    const key = `${name}\0${file}`
    const stamp = this.#outlines.stamp(file)
    const known = this.#recent.get(key)
    if (known && known.stamp === stamp) return { uses: known, parsed: false }

    const text = this.#outlines.readCode(file, name) ?? ''
    const parsed = [name, stemOf(name)].some((word) => wordOffsets(text, word).length > 0)
    // The copy lets go of the source, of which each line's text is a slice.
    const uses = parsed
      ? structuredClone(await this.#parser.uses({ path: file, text }, name))
      : { definitions: [], uses: [] }
    if (stamp) this.#recent.set(key, { ...uses, stamp })
    return { uses, parsed }
  }

  /** One slip leaves one half of a name intact, so the files that hold a half hold the word. */
  async #nearWords(word: string, options: LookupOptions): Promise<string[]> {
    const size = Math.max(2, Math.floor((word.length - 1) / 2))
    const halves = [...new Set([word.slice(0, size), word.slice(-size)])]
    const lists = await Promise.all(halves.map((half) => this.#candidates(half, options, true)))
    const [few = [], many = []] = lists.sort((a, b) => a.length - b.length)
    const inMany = new Set(many)
    const files = new Set([...few.filter((file) => inMany.has(file)), ...few, ...many])

    const scores = new Map<string, number>([[word, Infinity]])
    await sweep([...files].slice(0, NEAR.files), options, async (file) => {
      for (const found of this.#outlines.read(file).match(/#?[\p{ID_Continue}$]+/gu) ?? []) {
        if (!scores.has(found)) scores.set(found, nameDistance(word, found))
      }
      return undefined
    })
    return [...scores]
      .filter(([, score]) => score !== Infinity)
      .sort(([a, first], [b, second]) => first - second || byCodeUnits(a, b))
      .slice(0, NEAR.words)
      .map(([near]) => near)
  }
}

export function createSymbolIndex(options: SymbolIndexOptions): SymbolIndex {
  return new SymbolIndex(options)
}

function rank(symbol: ListedSymbol): number {
  if (isSecondary(symbol)) return 2
  return Number(symbol.local || symbol.kind === 'field')
}
