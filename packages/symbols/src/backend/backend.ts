import { availableParallelism } from 'node:os'
import {
  type AddonOptions,
  loadAddon,
  type PackedParse,
  type ScriptSource,
  type SkimmedScript,
} from '@forge/native'
import { LANGUAGES, type LanguageId } from '../languages.ts'
import type { RawProblem } from '../problem.ts'
import type { Matched, PatternJob } from './ast-grep.ts'
import { batched } from './batch.ts'
import { matchNatively } from './native-patterns.ts'
import type { WorkerPool } from './worker-pool.ts'

export interface ParserOptions {
  native?: AddonOptions | undefined
  /** A folder of `tree-sitter-NAME.wasm` files, for the WASM parser to use in place of its own. */
  grammarDir?: string | undefined
  /** The most files parsed at once, up to 8. 0 and 1 parse one after another. */
  workers?: number | undefined
}

interface Remembered {
  /** A grammar, or a script's dialect. */
  reader: string
  text: string
  query: string | undefined
  result: Promise<unknown>
}

const REMEMBERED = 12
/** The parse of a minified file can take hundreds of megabytes, so it is kept for one call only. */
const HUGE_CHARACTERS = 500_000
const HUGE_KEPT_MS = 2000
const MAX_WORKERS = 8
/** A WASM worker takes about 100 MB, where a thread of the addon takes next to nothing. */
const DEFAULT_PROCESSES = 4
/** A call to the addon costs about as much as skimming a small script. */
const SCRIPTS_PER_CALL = 16
/** An 8 MiB file takes about 3 s; only input that defeats error recovery takes longer. */
export const TIME_LIMIT_MS = 20_000

/** Sends each job to the addon if that can do it, and otherwise to the WASM workers. */
export class Backend {
  readonly threads: number
  /** Why the addon is not in use, if it is not. */
  readonly fallbackReason: string | undefined
  readonly #options: ParserOptions
  readonly #native
  /** An edit asks several things about its old and its new text, and each is parsed once. */
  readonly #recent: Remembered[] = []
  #skimmer: { words: string; skim(source: ScriptSource): Promise<SkimmedScript | null> } | undefined
  readonly #matchers = new Map<string, (text: string) => Promise<Matched>>()
  #workers: Promise<WorkerPool> | undefined

  constructor(options: ParserOptions) {
    this.#options = options
    const ceiling = Math.min(options.workers ?? MAX_WORKERS, MAX_WORKERS)
    this.threads = Math.max(1, Math.min(ceiling, availableParallelism()))
    const loaded = loadAddon(options.native)
    this.#native = loaded.addon && new loaded.addon.SyntaxPool(this.threads)
    this.fallbackReason = loaded.addon ? undefined : loaded.reason
  }

  /** Resolves to `null` when the time limit runs out. */
  parse(language: LanguageId, text: string, query?: string): Promise<PackedParse | null> {
    return this.#once(language, text, query, async () => {
      const parser = this.#native && LANGUAGES[language].native ? this.#native : await this.#pool()
      return parser.parse(language, text, query, TIME_LIMIT_MS)
    })
  }

  /** Whether that parse is at hand. Without a query, one with any will do. */
  remembered(reader: string, text: string, query?: string): Promise<unknown> | undefined {
    return this.#recent.find(
      (each) => each.reader === reader && each.text === text && (!query || each.query === query),
    )?.result
  }

  /** The addon's answer, if there is an addon. */
  scriptExcerpt(fileName: string, text: string, offsets: readonly number[]) {
    const native = this.#native
    const cut = () => native?.scriptExcerpt(fileName, text, offsets) ?? Promise.resolve(null)
    return native && this.#once(fileName, text, `around ${offsets}`, cut)
  }

  skimScript(source: ScriptSource, words: string): Promise<SkimmedScript | null> {
    const native = this.#native
    if (!native) return Promise.resolve(null)
    if (this.#skimmer?.words !== words) {
      const run = async (sources: ScriptSource[]) =>
        JSON.parse(await native.skimScripts(words, sources))
      this.#skimmer = { words, skim: batched(SCRIPTS_PER_CALL, run) }
    }
    return this.#skimmer.skim(source)
  }

  matchPattern(language: LanguageId, text: string, job: Omit<PatternJob, 'grammar' | 'texts'>) {
    const key = `${language} ${job.pattern}`
    if (this.#matchers.size > REMEMBERED) this.#matchers.clear()
    const run = async (texts: string[]) =>
      this.#native && LANGUAGES[language].native
        ? matchNatively(this.#native, { ...job, grammar: language, texts }, TIME_LIMIT_MS)
        : (await this.#pool()).matchPattern(language, { ...job, texts })
    const match = this.#matchers.get(key) ?? batched(SCRIPTS_PER_CALL, run)
    this.#matchers.set(key, match)
    return match(text)
  }

  /** The addon's oxc is older than the npm package, so it only ever vouches for a valid file. */
  async scriptErrors(fileName: string, text: string): Promise<RawProblem[]> {
    if (await this.scriptExcerpt(fileName, text, [])) return []
    const check = async () => (await this.#pool()).scriptErrors(fileName, text)
    return this.#once(`errors of ${fileName}`, text, '', check)
  }

  async close(): Promise<void> {
    const workers = this.#workers
    this.#workers = undefined
    const pool = await workers
    pool?.close()
  }

  #once<T>(reader: string, text: string, query: string | undefined, run: () => Promise<T>) {
    const known = this.remembered(reader, text, query)
    if (known) return known as Promise<T>
    const result = run()
    if (this.#recent.unshift({ reader, text, query, result }) > REMEMBERED) this.#recent.pop()
    if (text.length > HUGE_CHARACTERS) {
      const forget = () => setTimeout(() => this.#recent.splice(0), HUGE_KEPT_MS).unref()
      result.then(forget, () => undefined)
    }
    // A failure may not be the text's fault.
    result.catch(() => this.#recent.splice(0))
    return result
  }

  #pool(): Promise<WorkerPool> {
    const size = Math.min(this.threads, this.#options.workers ?? DEFAULT_PROCESSES) || 1
    this.#workers ??= import('./worker-pool.ts').then(
      ({ WorkerPool }) => new WorkerPool(size, this.#options.grammarDir),
    )
    return this.#workers
  }
}
