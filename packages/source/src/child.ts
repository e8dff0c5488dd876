// Parsers and matchers can crash, and a thread would take its host along, so they run in child
// processes. A child answers its requests in order, and keeps its host alive only while one waits.
import type { ChildProcess, ForkOptions, SpawnOptions } from 'node:child_process'

export interface ChildOptions extends Pick<ForkOptions, 'cwd' | 'serialization'> {
  script: string | URL
  args?: string[]
  /** Node's flags. The host's own, such as `--inspect` or `--eval`, are not meant for it. */
  execArgv: string[]
  /** What waiting requests reject with. `how` is a signal, an exit code, or why it did not start. */
  failure(how: string | number): Error
}

/** Under the background process, which has no console, Windows would give each child a window. */
const UNSEEN: SpawnOptions = { stdio: ['ignore', 'ignore', 'ignore', 'ipc'], windowsHide: true }

/** One life of a process whose script calls `serve`. */
export class Child {
  readonly #process: ChildProcess
  readonly #waiters: PromiseWithResolvers<unknown>[] = []
  readonly #exit = Promise.withResolvers<void>()
  readonly #failure: ChildOptions['failure']
  #error: Error | undefined

  constructor({ script, args = [], failure, ...options }: ChildOptions) {
    this.#failure = failure
    // Loaded late, as most runs start no child.
    this.#process = process
      .getBuiltinModule('node:child_process')
      .fork(script, args, { ...options, ...UNSEEN })
    const end = (how: string | number) => this.#exit.resolve(this.#fail(failure(how)))
    this.#process.on('error', (error) => end(error.message))
    this.#process.on('exit', (code, signal) => end(signal ?? code ?? 0))
    this.#process.on('message', (reply) => {
      this.#waiters.shift()?.resolve(reply)
      if (this.#waiters.length === 0 && this.alive) this.#hold('unref')
    })
  }

  get alive(): boolean {
    return this.#error === undefined
  }

  send<Reply>(request: object): Promise<Reply> {
    if (this.#error) return Promise.reject(this.#error)
    const waiter = Promise.withResolvers<unknown>()
    this.#waiters.push(waiter)
    this.#hold('ref')
    // A send fails only if the process is gone, which its events report.
    if (this.#process.connected) this.#process.send(request, () => {})
    return waiter.promise as Promise<Reply>
  }

  kill(reason = this.#failure('it was stopped')): Promise<void> {
    this.#fail(reason)
    this.#process.ref()
    this.#process.kill('SIGKILL')
    return this.#exit.promise
  }

  #hold(how: 'ref' | 'unref'): void {
    this.#process[how]()
    this.#process.channel?.[how]()
  }

  #fail(error: Error): void {
    this.#error ??= error
    for (const waiter of this.#waiters.splice(0)) waiter.reject(this.#error)
  }
}

const LARGE_JOB_MS = 700
const SWOLLEN_IDLE_MS = 3000

/** Lends each of up to `size` children to one job at a time. They start as jobs queue up. */
export class ChildPool {
  readonly #options: ChildOptions
  readonly #idle: Child[] = []
  readonly #busy = new Set<Child>()
  readonly #queue: PromiseWithResolvers<Child>[] = []
  readonly #size: number
  /** A parser never gives back what a large job took, so such a child ends once it is idle. */
  readonly #swollen = new WeakMap<Child, NodeJS.Timeout>()

  constructor(size: number, options: ChildOptions) {
    this.#size = size
    this.#options = options
  }

  get started(): boolean {
    return this.#idle.length + this.#busy.size > 0
  }

  async run<Result>(job: (child: Child) => Promise<Result>): Promise<Result> {
    const turn = Promise.withResolvers<Child>()
    this.#queue.push(turn)
    this.#lend()
    const child = await turn.promise
    const start = performance.now()
    clearTimeout(this.#swollen.get(child))
    try {
      return await job(child)
    } finally {
      if (this.#busy.delete(child) && child.alive) this.#idle.push(child)
      if (this.#swollen.has(child) || performance.now() - start > LARGE_JOB_MS) {
        this.#swollen.set(child, setTimeout(() => this.#retire(child), SWOLLEN_IDLE_MS).unref())
      }
      this.#lend()
    }
  }

  close(reason: Error): void {
    for (const turn of this.#queue.splice(0)) turn.reject(reason)
    for (const child of [...this.#idle.splice(0), ...this.#busy]) void child.kill(reason)
  }

  #retire(child: Child): void {
    if (this.#idle.includes(child)) void this.#idle.splice(this.#idle.indexOf(child), 1)[0]?.kill()
  }

  #lend(): void {
    while (this.#queue.length > 0 && this.#busy.size < this.#size) {
      const child = this.#idle.pop() ?? new Child(this.#options)
      if (!child.alive) continue
      this.#busy.add(child)
      this.#queue.shift()?.resolve(child)
    }
  }
}

/** The child's side. `answer` must not throw: a failure is a reply like any other. */
export function serve<Request>(answer: (request: Request) => unknown): void {
  let last: Promise<unknown> = Promise.resolve()
  process.on('message', (request: Request) => {
    last = last.then(async () => process.send?.(await answer(request)))
  })
  process.on('disconnect', () => process.exit())
  // Ctrl-C reaches the whole process group, and it is for the host to say what it means.
  process.on('SIGINT', () => undefined)
}
