import type { ReadOptions } from '../errors.ts'
import { CallQueue } from './call-queue.ts'
import { type Entry, type Fields, readEntries } from './entries.ts'
import type { LoggedCall } from './logged-call.ts'

export type LogFormat = 'claude' | 'codex' | 'codex-exec' | 'dsh' | 'gemini' | 'opencode' | 'pi'

export interface ImportOptions extends ReadOptions {
  /** Told from the content when left out. */
  format?: LogFormat
  /** Do not mark the calls on abandoned branches as `not_run`. */
  allBranches?: boolean
}

/** What is particular to one agent's logs. */
export interface Importer {
  origin: string
  /** Whether only this format has such a line. */
  recognises(fields: Fields): boolean
  /** Whether this is a message of the conversation. A log with none has not been understood. */
  isTurn(fields: Fields): boolean
  rootOf(fields: Fields): string | undefined
  calls(file: string, options: ImportOptions): AsyncIterable<LoggedCall>
}

/** Feeds each entry of a log to `read`, which fills the queue, and yields the finished calls. */
export async function* collectCalls(
  file: string,
  options: ReadOptions,
  read: (entry: Entry, queue: CallQueue) => void | Promise<void>,
): AsyncGenerator<LoggedCall> {
  const queue = new CallQueue()
  try {
    for await (const entry of readEntries(file, options)) {
      await read(entry, queue)
      for (const call of queue.release()) yield call
    }
    yield* queue.release(true)
  } finally {
    queue.close()
  }
}
