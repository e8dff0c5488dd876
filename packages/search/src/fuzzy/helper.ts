import { type ChildProcess, fork } from 'node:child_process'
import { SearchError } from '../error.ts'
import { FUZZY_SCRIPT } from '../runtime.ts'
import type { Reply, Requests } from './messages.ts'

interface Waiter {
  resolve(value: unknown): void
  reject(error: Error): void
}

/** One life of the child process. It keeps its parent alive only while a reply is awaited. */
export class Helper {
  readonly #child: ChildProcess
  readonly #waiters: Waiter[] = []
  readonly #exited: Promise<void>
  #failure: SearchError | undefined

  constructor(root: string, dataDir: string | undefined) {
    this.#child = fork(FUZZY_SCRIPT, dataDir === undefined ? [root] : [root, dataDir], {
      // The parent's flags, such as `--inspect` or `--eval`, are not meant for it.
      execArgv: ['--max-semi-space-size=1', '--heap-growing-percent=10'],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    })
    this.#child.on('message', (reply: Reply) => this.#settle(reply))
    this.#exited = new Promise((resolve) => {
      const end = (cause: string) => resolve(this.#fail(cause))
      this.#child.on('error', (error) => end(error.message))
      this.#child.on('exit', (status, signal) => end(signal ?? `exit status ${status}`))
    })
  }

  get alive(): boolean {
    return this.#failure === undefined
  }

  /** Replies come in the order of the requests. */
  send<Kind extends keyof Requests>(
    kind: Kind,
    request: Requests[Kind]['request'],
  ): Promise<Requests[Kind]['reply']> {
    if (this.#failure) return Promise.reject(this.#failure)
    return new Promise((resolve, reject) => {
      this.#waiters.push({ resolve: resolve as Waiter['resolve'], reject })
      this.#child.ref()
      this.#child.channel?.ref()
      this.#child.send({ kind, ...request })
    })
  }

  /** fff cannot be interrupted, so this is also how a query is stopped. */
  kill(): Promise<void> {
    this.#fail('it was stopped')
    this.#child.ref()
    this.#child.kill('SIGKILL')
    return this.#exited
  }

  #settle(reply: Reply): void {
    const waiter = this.#waiters.shift()
    if ('error' in reply) waiter?.reject(new SearchError('SEARCH_FAILED', reply.error))
    else waiter?.resolve(reply.value)
    if (this.#waiters.length > 0 || !this.alive) return
    this.#child.unref()
    this.#child.channel?.unref()
  }

  #fail(cause: string): void {
    this.#failure ??= new SearchError('SEARCH_FAILED', `The fuzzy matcher ended (${cause})`)
    for (const waiter of this.#waiters.splice(0)) waiter.reject(this.#failure)
  }
}
