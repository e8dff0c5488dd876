// Whoever typed the command. It is this process, unless the command runs in the repository's shared
// process on a client's behalf. A command that only reads asks here, and never `process`.
import { AsyncLocalStorage } from 'node:async_hooks'
import { drained, isTerminal, writeOut } from './standard-output.ts'

export interface Caller {
  readonly cwd: string
  readonly env: Readonly<Record<string, string | undefined>>
  /** Whether standard output is a terminal. */
  readonly isTerminal: boolean
  readonly isErrorTerminal: boolean
  /** Aborts when nobody is left to read the answer. */
  readonly signal: AbortSignal
  exitCode: number
  write(text: string): void
  writeError(text: string): void
  /** Resolves when the reader has caught up. A command with much to print waits for it. */
  drained(): Promise<void>
  /** All of standard input. */
  readInput(): Promise<Buffer>
}

const readerGone = new AbortController()

export const thisProcess: Caller = {
  get cwd() {
    return process.cwd()
  },
  env: process.env,
  isTerminal,
  get isErrorTerminal() {
    return process.stderr.isTTY === true
  },
  signal: readerGone.signal,
  get exitCode() {
    return Number(process.exitCode ?? 0)
  },
  set exitCode(code) {
    process.exitCode = code
  },
  write: (text) => writeOut(text, () => readerGone.abort()),
  writeError: (text) => process.stderr.write(text),
  drained,
  readInput: async () => (await import('node:stream/consumers')).buffer(process.stdin),
}

export const callers = new AsyncLocalStorage<Caller>()

export function caller(): Caller {
  return callers.getStore() ?? thisProcess
}
