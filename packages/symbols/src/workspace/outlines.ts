import { hash } from 'node:crypto'
import { existsSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { crc32 } from 'node:zlib'
import { isSettled, LineIndex, readRecord, stampOf, writeRecord } from '@forge/source'
import { LRUCache } from 'lru-cache/raw'
import { outerFirst } from '../captures.ts'
import { SymbolsError } from '../error.ts'
import { cutsAround, without } from '../excerpt.ts'
import { hasSymbols, isUnread, LANGUAGES, type LanguageId, languageOf } from '../languages.ts'
import type { Parser } from '../parser.ts'
import type { SyntaxProblem } from '../problem.ts'
import { queriesOf } from '../runtime.ts'
import { readSourceSync } from '../source.ts'
import { searchWord, wordOffsets, wordsIn } from '../words.ts'
import { isPlainUseInC } from './plain-uses.ts'
import { decodeRows, encodeRows, namesIn } from './rows.ts'

/** Raise it when the same query would give other rows. */
const FORMAT = 12
const MEMORY_CHARACTERS = 48 * 1024 * 1024
const IDENTIFIER = /^[\p{ID_Continue}$#]+$/u
/** A shorter file is parsed whole, which then serves every name in it. */
const LEAST_EXCERPTED = 2000
const MOST_PASSED_OVER = 50_000

/** Why an outline may lack symbols. */
export interface Flaws {
  errorCount: number
  firstError?: SyntaxProblem | undefined
  /** Where there is no sure error, the first line that the grammar could not parse. */
  unreadLine?: number | undefined
}

interface Entry {
  /** Absent if the file was too fresh for its stamp to prove anything. */
  stamp: string | undefined
  /** SHA-256 of the text without BOM and with LF line ends. */
  hash: string
  language: LanguageId
  flaws: Flaws
  rows: string
  /** The words on the lines that did not parse, each between spaces. */
  unplaced: string
}

export interface Loaded {
  entry: Entry
  parsed: boolean
}

/** Outlines of files on disk. A cached one is used only if the file's stamp or text is the same. */
export class Outlines {
  readonly #memory = new LRUCache<string, Entry>({
    maxSize: MEMORY_CHARACTERS,
    sizeCalculation: ({ rows }) => rows.length + 300,
  })
  /** Holds one record for each source. */
  readonly #cacheDir: string | undefined
  readonly #root: string
  readonly #parser: Parser
  /** By name and file, the stamp of a file that holds the name and does not declare it. */
  readonly #passedOver = new LRUCache<string, string>({ max: MOST_PASSED_OVER })
  #isWarm = false

  constructor(root: string, parser: Parser, cacheDir: string | undefined) {
    this.#root = root
    this.#parser = parser
    this.#cacheDir = cacheDir
  }

  get size(): number {
    return this.#memory.size
  }

  forget(file: string): undefined {
    this.#memory.delete(file)
    try {
      if (this.#cacheDir) rmSync(this.#recordOf(file))
    } catch {
      // It is checked before any use, so one that stays does no harm.
    }
  }

  /** Readies the project's likely language once, so that it is done when the first search is. */
  warmUp(): void {
    if (this.#isWarm || this.#parser.engine.name !== 'native') return
    this.#isWarm = true
    for (const [id, { landmark }] of Object.entries(LANGUAGES)) {
      if (!landmark || !existsSync(resolve(this.#root, landmark))) continue
      // The parse that needs the language reports whatever makes this fail.
      this.#parser.warmUp(id as LanguageId).catch(() => undefined)
    }
  }

  /** Take it before reading, so that a write in between makes the stamp old, not the content. */
  stamp(file: string): string | undefined {
    const stats = statSync(resolve(this.#root, file))
    return isSettled(stats) ? stampOf(stats) : undefined
  }

  read(file: string): string {
    return readSourceSync(resolve(this.#root, file))
  }

  async load(file: string): Promise<Loaded> {
    const stamp = this.stamp(file)
    const entry = this.#current(file, stamp)
    return entry ? { entry, parsed: false } : this.#refresh(file, stamp, this.read(file))
  }

  /** The names for which a lookup must visit the file: those that it declares, or may. */
  async namesIn(file: string): Promise<string[]> {
    const text = hasSymbols(file) ? undefined : this.#textOfUnknown(file)
    if (!hasSymbols(file, text))
      return isUnread(file, text) ? structuredClone([...wordsIn(text ?? '')]) : []
    const { rows, unplaced } = (await this.load(file)).entry
    return [...namesIn(rows), ...wordsIn(unplaced)]
  }

  /** What has no known language and is binary or huge is no code. */
  #textOfUnknown(file: string): string {
    try {
      return this.read(file)
    } catch (error) {
      if (error instanceof SymbolsError) return ''
      throw error
    }
  }

  /** The text of a file that is code. One that holds `name` and cannot be parsed throws. */
  readCode(file: string, name: string): string | undefined {
    const text = hasSymbols(file) ? this.read(file) : this.#textOfUnknown(file)
    if (hasSymbols(file, text)) return text
    if (!isUnread(file, text) || wordOffsets(text, searchWord(name)).length === 0) return undefined
    throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${file} is not in a supported language`)
  }

  /**
   * At least the rows of the symbols called `name`; a file without that word is not parsed. Throws
   * if the name stands, undefined, where the file did not parse.
   */
  async rowsFor(file: string, name: string): Promise<{ rows: string; parsed: boolean }> {
    const stamp = this.stamp(file)
    const key = `${name}\0${file}`
    if (stamp && this.#passedOver.get(key) === stamp) return { rows: '', parsed: false }
    const known = this.#current(file, stamp)
    if (known) return { rows: this.#wholeRows(file, known, name), parsed: false }

    const text = this.readCode(file, name) ?? ''
    if (holdsName(text, name) && (await this.#mayDeclare(file, text, name))) {
      const whole = await this.#refresh(file, stamp, text)
      return { rows: this.#wholeRows(file, whole.entry, name), parsed: whole.parsed }
    }
    if (stamp) this.#passedOver.set(key, stamp)
    return { rows: '', parsed: false }
  }

  /** Most files that hold a name only use it, as the statements around it show for far less work. */
  async #mayDeclare(path: string, text: string, name: string): Promise<boolean> {
    const language = languageOf(path)
    if (!language || text.length < LEAST_EXCERPTED || !IDENTIFIER.test(name)) return true
    const places = wordOffsets(text, searchWord(name)).map((from) => ({ from, to: from + 1 }))
    if (language === 'c' && places.every(({ from }) => isPlainUseInC(text, from, name)))
      return false
    // Whether a macro's body is read as Rust depends on all of it.
    const cuts = cutsAround(language, text, places, language === 'rust' ? text.length : -1)
    const excerpt = cuts && without(text, cuts).text
    if (excerpt === undefined || excerpt.length > text.length / 2) return true
    const { rows, unplaced } = await this.#parse(path, excerpt)
    return namesIn(rows).has(name) || unplaced.includes(` ${name} `)
  }

  #wholeRows(file: string, { rows, unplaced, flaws }: Entry, name: string): string {
    const isHidden = unplaced.includes(` ${name} `) && decodeRows(rows, name).length === 0
    if (!isHidden) return rows
    const line = flaws.firstError?.line ?? flaws.unreadLine
    throw new SymbolsError('NOT_PARSED', `${file} does not parse at line ${line}`)
  }

  /** The first parse error of a file whose text holds `name`. */
  async errorIn(file: string, name: string): Promise<SyntaxProblem | undefined> {
    if (!holdsName(this.readCode(file, name) ?? '', name)) return undefined
    return (await this.load(file)).entry.flaws.firstError
  }

  #stored(file: string): Entry | undefined {
    const held = this.#memory.get(file)
    if (held || !this.#cacheDir) return held
    const entry = readRecord<Entry>(this.#recordOf(file), versionFor(file))
    if (entry) this.#memory.set(file, entry)
    return entry
  }

  #recordOf(file: string): string {
    return join(this.#cacheDir ?? '', hash('sha256', file).slice(0, 32))
  }

  #current(file: string, stamp: string | undefined): Entry | undefined {
    const known = this.#stored(file)
    return stamp && known?.stamp === stamp ? known : undefined
  }

  async #refresh(file: string, stamp: string | undefined, text: string): Promise<Loaded> {
    const known = this.#stored(file)
    const version = hash('sha256', text)
    const parsed = known?.hash !== version
    const entry = {
      ...(known && !parsed ? known : await this.#parse(file, text)),
      stamp,
      hash: version,
    }
    if (parsed || stamp) {
      this.#memory.set(file, entry)
      if (this.#cacheDir) writeRecord(this.#recordOf(file), versionFor(file), entry)
    }
    return { entry, parsed }
  }

  async #parse(path: string, text: string) {
    const outline = await this.#parser.outline({ path, text })
    const { language, symbols, errors, unreadLine } = outline
    const lines = new LineIndex(text)
    const words = new Set<string>()
    let end = 0
    for (const { from, to } of outline.flaws.toSorted(outerFirst)) {
      const start = Math.max(end, lines.lineStart(from))
      end = Math.max(end, lines.lineEnd(to))
      for (const word of wordsIn(text.slice(start, end))) words.add(word)
    }
    // The copy lets go of the source, of which the message may hold a slice.
    const flaws = structuredClone({ errorCount: errors.length, firstError: errors[0], unreadLine })
    return { language, rows: encodeRows(symbols), flaws, unplaced: ['', ...words, ''].join(' ') }
  }
}

/** The code in a file of a language without queries of its own may be that of any. */
function versionFor(file: string): string {
  const id = languageOf(file)
  const ids = id && LANGUAGES[id].wasm ? [id] : (Object.keys(LANGUAGES) as LanguageId[])
  return `${FORMAT}.${ids.reduce((sum, each) => crc32(queriesOf(each).outline, sum), 0)}`
}

function holdsName(text: string, name: string): boolean {
  const word = searchWord(name)
  return IDENTIFIER.test(name) ? wordOffsets(text, word).length > 0 : text.includes(word)
}
