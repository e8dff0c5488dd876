import { closeSync, fsync } from 'node:fs'
import { promisify } from 'node:util'

/** Far below the 256 descriptors that macOS allows a process by default. */
const MOST_OPEN = 64

/** Syncs files on the thread pool, so that waits for the disk overlap each other and other work. */
export class Syncs {
  /** Each gives its failure instead of rejecting, since nobody may be waiting yet. */
  readonly #running: Promise<unknown>[] = []

  get isFull(): boolean {
    return this.#running.length >= MOST_OPEN
  }

  /** Takes the descriptor over, and closes it. */
  add(descriptor: number): void {
    const synced = promisify(fsync)(descriptor).finally(() => closeSync(descriptor))
    this.#running.push(synced.catch((failure) => failure))
  }

  /** Waits for every file, then throws the first failure. */
  async finish(): Promise<void> {
    const failure = (await Promise.all(this.#running.splice(0))).find(Boolean)
    if (failure) throw failure
  }
}
