import { hash } from 'node:crypto'
import { existsSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { crc32 } from 'node:zlib'
import { isSettled, readRecord, stampOf, writeRecord } from '@forge/source'
import { LRUCache } from 'lru-cache/raw'
import { LANGUAGES, type LanguageId, requireLanguage } from '../languages.ts'
import type { Parser } from '../parser.ts'
import { queriesOf } from '../runtime.ts'
import { readSourceSync } from '../source.ts'
import type { SyntaxProblem } from '../syntax-errors.ts'
import { searchWord, wordOffsets } from '../words.ts'
import { encodeRows } from './rows.ts'

/** Raise it when the same query would give other rows. */
const FORMAT = 5
const MEMORY_CHARACTERS = 48 * 1024 * 1024
/** How much text on each side of a name may show that it is only used. */
const CONTEXT = 600
/** A shorter file is parsed whole, which then serves every name in it. */
const MIN_EXCERPTED = 6_000
const IDENTIFIER = /^[\p{ID_Continue}$#]+$/u
const RECENT_CHARACTERS = 10_000_000

/** Why an outline may lack symbols. */
export interface Flaws {
  errorCount: number
  firstError?: SyntaxProblem | undefined
  /** In a valid script, the first line with syntax that the grammar lacks. */
  unreadLine?: number | undefined
}

interface Entry {
  /** Absent if the file was too fresh for its stamp to prove anything. */
  stamp: string | undefined
  /** SHA-256 of the text without BOM and with LF line ends. */
  hash: string
  flaws: Flaws
  rows: string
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
  /** What a file that was not parsed whole has for a name, by name and file. */
  readonly #recent = new LRUCache<string, { stamp: string; rows: string }>({
    maxSize: RECENT_CHARACTERS,
    sizeCalculation: ({ rows }) => rows.length + 200,
  })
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

  /** At least the rows of the symbols called `name`, for as little parsing as will give them. */
  async rowsFor(file: string, name: string): Promise<{ rows: string; parsed: boolean }> {
    const stamp = this.stamp(file)
    const key = `${name}\0${file}`
    const recent = this.#recent.get(key)
    const known = recent && recent.stamp === stamp ? recent : this.#current(file, stamp)
    if (known) return { rows: known.rows, parsed: false }

    const text = this.read(file)
    const parsed = mayDeclare(file, text, name)
    const rows = parsed ? await this.#parseExcerpt(file, text, name) : ''
    if (rows === undefined) {
      const whole = await this.#refresh(file, stamp, text)
      return { rows: whole.entry.rows, parsed: whole.parsed }
    }
    if (stamp) this.#recent.set(key, { stamp, rows })
    return { rows, parsed }
  }

  /** The first parse error of a file whose text may declare `name`. */
  async errorIn(file: string, name: string): Promise<SyntaxProblem | undefined> {
    if (!mayDeclare(file, this.read(file), name)) return undefined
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

  /** `undefined` if the whole file is the better thing to parse. Recovery from an error needs it. */
  async #parseExcerpt(file: string, text: string, name: string): Promise<string | undefined> {
    if (text.length < MIN_EXCERPTED) return undefined
    const part = LANGUAGES[requireLanguage(file)].excerpt?.(text, searchWord(name)) ?? text
    if (part.length > text.length / 2) return undefined
    const { rows, flaws } = await this.#parse(file, part)
    return flaws.errorCount === 0 ? rows : undefined
  }

  async #parse(path: string, text: string) {
    const { symbols, errors, unreadLine } = await this.#parser.outline({ path, text })
    // The copy lets go of the source, of which the message may hold a slice.
    const flaws = structuredClone({ errorCount: errors.length, firstError: errors[0], unreadLine })
    return { rows: encodeRows(symbols), flaws }
  }
}

function versionFor(file: string): string {
  return `${FORMAT}.${crc32(queriesOf(requireLanguage(file)).outline)}`
}

function mayDeclare(file: string, text: string, name: string): boolean {
  const { isUse } = LANGUAGES[requireLanguage(file)]
  const word = searchWord(name)
  if (!IDENTIFIER.test(name)) return text.includes(word)
  return wordOffsets(text, word).some((at) => {
    const before = text.slice(Math.max(0, at - CONTEXT), at)
    return !isUse?.(before, text.slice(at + word.length, at + word.length + CONTEXT))
  })
}
