import type { ChildProcess } from 'node:child_process'
import { availableParallelism, tmpdir } from 'node:os'
import { fileURLToPath } from 'node:url'
import type { Syntax } from './languages/javascript/syntax.ts'
import type { FileFacts } from './types.ts'

interface Source {
  text: string
  syntax: Syntax
}

export type Request = Source[]

export type Reply = { facts: FileFacts } | { failure: string; tooDeep: boolean }

interface Task {
  source: Source
  /** A worker ended while it had this file and others, so it gets a worker to itself. */
  suspect?: true
  resolve(facts: FileFacts): void
  reject(error: Error): void
}

const BATCH_FILES = 32
/** The host has more work than the worker has, so a second one gains little for its memory. */
const DEFAULT_WORKERS = 1
/** Nothing outlives a batch, so a small heap costs no time and saves 40 MB. */
const WORKER_FLAGS = ['--max-semi-space-size=2']
/** A character opens at most one level, which takes about 2 KiB of stack. Every thread has room for these. */
const HARMLESS_LENGTH = 1000
const TOO_DEEP = 'its code is nested too deeply to parse'
/** How a stack overflow ends a process. The number is the exit code on Windows. */
const STACK_OVERFLOW = new Set<unknown>(['SIGSEGV', 'SIGBUS', 'SIGILL', 0xc00000fd])

/**
 * Extracts the scripts that the addon does not. oxc recurses without a bound, and a stack overflow
 * in native code ends the whole process, so the workers are processes and not threads.
 * They start as files queue up, and an idle one does not keep the host alive.
 */
export class ScriptPool {
  readonly #size: number
  readonly #queue: Task[] = []
  /** Each worker, with the batches that it has yet to answer. */
  readonly #workers = new Map<ChildProcess, Task[][]>()

  constructor(ceiling = DEFAULT_WORKERS) {
    this.#size = Math.max(1, Math.min(ceiling, availableParallelism() - 1))
  }

  /** Rejects with a `RangeError` when the file nests too deeply. */
  extract(source: Source): Promise<FileFacts> {
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ source, resolve, reject }) === 1) setImmediate(() => this.#dispatch())
    })
  }

  close(): void {
    const waiting = [...this.#workers.values(), this.#queue.splice(0)].flat(2)
    for (const worker of this.#workers.keys()) worker.kill()
    this.#workers.clear()
    for (const task of waiting) task.reject(new Error('the graph index was closed'))
  }

  #dispatch(): void {
    if (this.#workers.size === 0 && this.#queue.every(isHarmless)) {
      for (const task of this.#queue.splice(0))
        extractHere(task.source).then(task.resolve, task.reject)
    }
    while (this.#queue.length > 0) {
      const isSuspect = this.#queue[0]?.suspect === true
      const worker = this.#idleWorker() ?? (isSuspect ? undefined : this.#workerWithRoom())
      if (!worker) return
      const batch = this.#queue.splice(0, isSuspect ? 1 : BATCH_FILES)
      this.#workers.get(worker)?.push(batch)
      this.#hold(worker)
      const request: Request = batch.map(({ source }) => source)
      // A send fails only if the worker is gone, which its events report.
      if (worker.connected) worker.send(request, () => {})
    }
  }

  #idleWorker(): ChildProcess | undefined {
    for (const [worker, batches] of this.#workers) if (batches.length === 0) return worker
    return this.#workers.size < this.#size ? this.#start() : undefined
  }

  /** A worker has its next batch at hand while the last one's replies are on their way. */
  #workerWithRoom(): ChildProcess | undefined {
    for (const [worker, batches] of this.#workers) {
      if (batches.length === 1 && !batches[0]?.[0]?.suspect) return worker
    }
    return undefined
  }

  #start(): ChildProcess {
    const script = fileURLToPath(new URL('../dist/runtime/graph-worker.js', import.meta.url))
    // Loaded late, as a scan that the cache answers starts no worker.
    const worker = process.getBuiltinModule('node:child_process').fork(script, {
      // A core dump must not land in the workspace.
      cwd: tmpdir(),
      execArgv: WORKER_FLAGS,
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    this.#workers.set(worker, [])
    worker.on('message', (json: string) => this.#settle(worker, JSON.parse(json)))
    worker.on('error', (error) => this.#lose(worker, error))
    worker.on('close', (code, signal) => {
      const overflowed = STACK_OVERFLOW.has(signal ?? code)
      const ending = `the parser's process ended with ${signal ?? `code ${code}`}`
      this.#lose(worker, overflowed ? new RangeError(TOO_DEEP) : new Error(ending))
    })
    return worker
  }

  #hold(worker: ChildProcess): void {
    const hold = this.#workers.get(worker)?.length ? 'ref' : 'unref'
    worker[hold]()
    worker.channel?.[hold]()
  }

  #settle(worker: ChildProcess, replies: readonly Reply[]): void {
    const batch = this.#workers.get(worker)?.shift() ?? []
    batch.forEach((task, index) => {
      const reply = replies[index] as Reply
      if ('facts' in reply) task.resolve(reply.facts)
      else task.reject(reply.tooDeep ? new RangeError(TOO_DEEP) : new Error(reply.failure))
    })
    this.#hold(worker)
    this.#dispatch()
  }

  /** An overflow is blamed on a file only if the worker had no other. */
  #lose(worker: ChildProcess, error: Error): void {
    const tasks = this.#workers.get(worker)?.flat() ?? []
    this.#workers.delete(worker)
    if (error instanceof RangeError && tasks.length > 1) {
      this.#queue.unshift(...tasks.map((task): Task => ({ ...task, suspect: true })))
    } else {
      for (const task of tasks) task.reject(error)
    }
    this.#dispatch()
  }
}

function isHarmless({ source }: Task): boolean {
  return source.text.length <= HARMLESS_LENGTH
}

/** Saves starting a process for a few short files. */
async function extractHere({ text, syntax }: Source): Promise<FileFacts> {
  const { extract } = await import('./languages/javascript/extract.ts')
  return extract(text, syntax)
}
