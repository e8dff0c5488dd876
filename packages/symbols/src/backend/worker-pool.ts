import { basename, join } from 'node:path'
import type { PackedParse } from '@forge/native'
import { ChildPool } from '@forge/source'
import { SymbolsError } from '../error.ts'
import { LANGUAGES, type LanguageId } from '../languages.ts'
import type { RawProblem } from '../problem.ts'
import { runtimePath } from '../runtime.ts'
import type { Matched, PatternJob } from './ast-grep.ts'
import type { Job, Reply } from './worker.ts'

/**
 * V8's optimising compiler takes hundreds of megabytes for a large grammar, and on Swift's it
 * aborts the process. The flag holds for a whole process, so workers are processes, not threads.
 */
const WORKER_FLAGS = ['--liftoff-only']

/** The WASM parser and oxc's npm package, each job in a process that may die of it. */
export class WorkerPool {
  readonly #grammarDir: string
  readonly #pool: ChildPool

  constructor(size: number, grammarDir = runtimePath('grammars')) {
    this.#grammarDir = grammarDir
    this.#pool = new ChildPool(size, {
      script: runtimePath('symbols-worker.js'),
      execArgv: WORKER_FLAGS,
      serialization: 'advanced',
      failure: (how) =>
        new SymbolsError('TOO_COMPLEX', `the parser's process ended (${how}) on this file`),
    })
  }

  parse(language: LanguageId, text: string, query: string | undefined, limitMs: number) {
    const grammar = this.#grammarOf(language)
    return this.#run<PackedParse | null>({ kind: 'parse', grammar, text, query, limitMs })
  }

  matchPattern(language: LanguageId, job: Omit<PatternJob, 'grammar'>) {
    return this.#run<Matched[]>({
      kind: 'pattern',
      grammar: this.#grammarOf(language),
      ...job,
    })
  }

  scriptErrors(fileName: string, text: string) {
    return this.#run<RawProblem[]>({ kind: 'script', fileName, text })
  }

  close(): void {
    this.#pool.close(new Error('the parser was closed'))
  }

  #grammarOf(language: LanguageId): string {
    return join(this.#grammarDir, basename(LANGUAGES[language].wasm ?? language))
  }

  #run<T>(job: Job): Promise<T> {
    return this.#pool.run(async (worker) => {
      const reply = await worker.send<Reply>(job)
      if ('value' in reply) return reply.value as T
      const { failure, code } = reply
      // A trap can leave the WASM heap in any state, so no later file may see it.
      if (code !== 'GRAMMAR_UNAVAILABLE' && code !== 'BAD_PATTERN') void worker.kill()
      throw code ? new SymbolsError(code, failure) : new Error(failure)
    })
  }
}
