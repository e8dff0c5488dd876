import { type ChildProcess, fork } from 'node:child_process'
import { basename, join } from 'node:path'
import type { PackedParse } from '@forge/native'
import { SymbolsError } from '../error.ts'
import { LANGUAGES, type LanguageId } from '../languages.ts'
import { runtimePath } from '../runtime.ts'
import type { RawProblem } from '../syntax-errors.ts'
import type { Job, Reply } from './worker.ts'

interface Task {
  job: Job
  resolve(value: unknown): void
  reject(error: Error): void
}

/**
 * V8's optimising compiler takes hundreds of megabytes for a large grammar, and on Swift's it
 * aborts the process. The flag holds for a whole process, so workers are processes, not threads.
 */
const WORKER_FLAGS = ['--liftoff-only']

/** Workers start as jobs queue up, and an idle one does not keep the host alive. */
export class WorkerPool {
  readonly #size: number
  readonly #grammarDir: string
  readonly #queue: Task[] = []
  /** Each worker, with the task that it is busy with. */
  readonly #workers = new Map<ChildProcess, Task | undefined>()

  constructor(size: number, grammarDir = runtimePath('grammars')) {
    this.#size = size
    this.#grammarDir = grammarDir
  }

  parse(language: LanguageId, text: string, query: string | undefined, limitMs: number) {
    const grammar = join(this.#grammarDir, basename(LANGUAGES[language].wasm ?? language))
    return this.#run<PackedParse | null>({ kind: 'parse', grammar, text, query, limitMs })
  }

  scriptErrors(fileName: string, text: string) {
    return this.#run<RawProblem[]>({ kind: 'script', fileName, text })
  }

  close(): void {
    const closed = new Error('the parser was closed')
    for (const task of this.#queue.splice(0)) task.reject(closed)
    for (const worker of this.#workers.keys()) this.#retire(worker, closed)
  }

  #run<T>(job: Job): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#queue.push({ job, resolve, reject })
      this.#dispatch()
    })
  }

  #dispatch(): void {
    for (let task = this.#queue[0]; task; task = this.#queue[0]) {
      const worker = this.#idleWorker()
      if (!worker) return
      this.#assign(worker, this.#queue.shift())
      worker.send(task.job)
    }
  }

  #assign(worker: ChildProcess, task: Task | undefined): void {
    this.#workers.set(worker, task)
    const hold = task ? 'ref' : 'unref'
    worker[hold]()
    worker.channel?.[hold]()
  }

  #idleWorker(): ChildProcess | undefined {
    for (const [worker, task] of this.#workers) if (!task) return worker
    if (this.#workers.size >= this.#size) return undefined
    const worker = fork(runtimePath('symbols-worker.js'), {
      execArgv: WORKER_FLAGS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    worker.on('message', (reply: Reply) => this.#settle(worker, reply))
    worker.on('error', (error) => this.#retire(worker, error))
    worker.on('exit', (code, signal) => {
      const message = `the parser's process ended with ${signal ?? `code ${code}`} on this file`
      this.#retire(worker, new SymbolsError('TOO_COMPLEX', message))
    })
    return worker
  }

  #settle(worker: ChildProcess, reply: Reply): void {
    const task = this.#workers.get(worker)
    if (!task) return
    if ('failure' in reply && reply.code !== 'GRAMMAR_UNAVAILABLE') {
      // A trap can leave the WASM heap in any state, so no later file may see it.
      const { failure, code } = reply
      this.#retire(worker, code ? new SymbolsError(code, failure) : new Error(failure))
      return
    }
    this.#assign(worker, undefined)
    if ('value' in reply) task.resolve(reply.value)
    else task.reject(new SymbolsError('GRAMMAR_UNAVAILABLE', reply.failure))
    this.#dispatch()
  }

  #retire(worker: ChildProcess, error: Error): void {
    this.#workers.get(worker)?.reject(error)
    this.#workers.delete(worker)
    worker.kill()
    this.#dispatch()
  }
}
