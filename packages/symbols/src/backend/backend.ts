import { availableParallelism } from 'node:os'
import {
  type AddonOptions,
  loadAddon,
  type PackedParse,
  type ScriptSource,
  type SkimmedScript,
} from '@forge/native'
import { LANGUAGES, type LanguageId } from '../languages.ts'
import type { RawProblem } from '../syntax-errors.ts'
import { batched } from './batch.ts'
import type { WorkerPool } from './worker-pool.ts'

export interface ParserOptions {
  native?: AddonOptions | undefined
  /** A folder of `tree-sitter-NAME.wasm` files, for the WASM parser to use in place of its own. */
  grammarDir?: string | undefined
  /** The most files parsed at once, up to 8. 0 and 1 parse one after another. */
  workers?: number | undefined
}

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
  #lastScript:
    | { fileName: string; text: string; statements: Promise<Uint32Array | null> | undefined }
    | undefined
  #skimmer: { words: string; skim(source: ScriptSource): Promise<SkimmedScript | null> } | undefined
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
  async parse(language: LanguageId, text: string, query?: string): Promise<PackedParse | null> {
    if (this.#native && LANGUAGES[language].native) {
      return this.#native.parse(language, text, query, TIME_LIMIT_MS)
    }
    return (await this.#pool()).parse(language, text, query, TIME_LIMIT_MS)
  }

  /** The addon's answer, if there is an addon. An edit asks twice about one text. */
  scriptStatements(fileName: string, text: string): Promise<Uint32Array | null> | undefined {
    if (this.#lastScript?.fileName !== fileName || this.#lastScript.text !== text) {
      this.#lastScript = {
        fileName,
        text,
        statements: this.#native?.scriptStatements(fileName, text),
      }
    }
    return this.#lastScript.statements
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

  /** The addon's oxc is older than the npm package, so it only ever vouches for a valid file. */
  async scriptErrors(fileName: string, text: string): Promise<RawProblem[]> {
    if (await this.scriptStatements(fileName, text)) return []
    return (await this.#pool()).scriptErrors(fileName, text)
  }

  async close(): Promise<void> {
    const workers = this.#workers
    this.#workers = undefined
    const pool = await workers
    pool?.close()
  }

  #pool(): Promise<WorkerPool> {
    const size = Math.min(this.threads, this.#options.workers ?? DEFAULT_PROCESSES) || 1
    this.#workers ??= import('./worker-pool.ts').then(
      ({ WorkerPool }) => new WorkerPool(size, this.#options.grammarDir),
    )
    return this.#workers
  }
}
