import { availableParallelism, tmpdir } from 'node:os'
import { fileURLToPath } from 'node:url'
import { ChildPool } from '@forge/source'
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

/** Extracts the scripts that the addon does not. oxc recurses without a bound, so it may crash. */
export class ScriptPool {
  readonly #queue: Task[] = []
  readonly #pool: ChildPool

  constructor(ceiling = DEFAULT_WORKERS) {
    this.#pool = new ChildPool(Math.max(1, Math.min(ceiling, availableParallelism() - 1)), {
      script: fileURLToPath(new URL('../dist/runtime/graph-worker.js', import.meta.url)),
      // A core dump must not land in the workspace.
      cwd: tmpdir(),
      execArgv: WORKER_FLAGS,
      serialization: 'advanced',
      failure: (how) =>
        STACK_OVERFLOW.has(how)
          ? new RangeError(TOO_DEEP)
          : new Error(`the parser's process ended (${how})`),
    })
  }

  /** Rejects with a `RangeError` when the file nests too deeply. */
  extract(source: Source): Promise<FileFacts> {
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ source, resolve, reject }) === 1) setImmediate(() => this.#dispatch())
    })
  }

  close(): void {
    const closed = new Error('the graph index was closed')
    for (const task of this.#queue.splice(0)) task.reject(closed)
    this.#pool.close(closed)
  }

  #dispatch(): void {
    if (!this.#pool.started && this.#queue.every(isHarmless)) {
      for (const task of this.#queue.splice(0))
        extractHere(task.source).then(task.resolve, task.reject)
    }
    while (this.#queue.length > 0) void this.#run(this.#queue.splice(0, BATCH_FILES))
  }

  async #run(batch: Task[]): Promise<void> {
    try {
      const request: Request = batch.map(({ source }) => source)
      const replies: Reply[] = JSON.parse(await this.#pool.run((child) => child.send(request)))
      batch.forEach((task, index) => {
        const reply = replies[index] as Reply
        if ('facts' in reply) task.resolve(reply.facts)
        else task.reject(reply.tooDeep ? new RangeError(TOO_DEEP) : new Error(reply.failure))
      })
    } catch (error) {
      // An overflow is blamed on a file only if the worker had no other.
      const isShared = error instanceof RangeError && batch.length > 1
      for (const task of batch) {
        if (isShared) void this.#run([task])
        else task.reject(error as Error)
      }
    }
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
