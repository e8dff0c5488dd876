import { setTimeout as delay } from 'node:timers/promises'
import { type Child, type OnOutput, type Stream, startOnTerminal, startPiped } from './child.ts'
import { killTree } from './process-tree.ts'
import type { Reaper } from './reaper.ts'
import type { Launch } from './sandbox.ts'

/** Of a long-running process's output, this many characters stay: the latest. */
const KEPT_OUTPUT = 2 ** 20
const INTERRUPT_GRACE_MS = 300

/** One command, from its start until its end has been reported. */
export class Job {
  readonly command: string
  readonly startedAt = performance.now()
  exitCode: number | undefined
  endReported = false
  /** Hears the output while a call waits on the job. */
  listener: OnOutput | undefined
  /** Of all output, kept or not. */
  bytes = 0
  readonly #reaper: Reaper
  #child!: Child
  #output = ''
  #dropped = 0

  constructor(command: string, reaper: Reaper) {
    this.command = command
    this.#reaper = reaper
  }

  get tty(): boolean {
    return this.#child.write !== undefined
  }

  async start(launch: Launch, tty: boolean): Promise<void> {
    const start = tty ? startOnTerminal : startPiped
    this.#child = await start(launch, (stream, text) => this.#receive(stream, text))
    this.#reaper.adopt(this.#child.pid)
    this.#child.exited.then((code) => {
      this.exitCode = code
      if (tty) this.#reaper.adoptJobsOf(this.#child.pid)
      this.#reaper.refresh()
    })
  }

  write(text: string): void {
    this.#child.write?.(text)
  }

  /** The output from character `from` on, as far as it is kept. */
  read(from = 0): { text: string; next: number } {
    const text = this.#output.slice(Math.max(0, from - this.#dropped))
    return { text, next: this.#dropped + this.#output.length }
  }

  /** Until the job ends, the time is up or `signal` aborts. */
  async wait(milliseconds: number, signal?: AbortSignal): Promise<void> {
    const done = new AbortController()
    const stop = signal ? AbortSignal.any([signal, done.signal]) : done.signal
    const timeUp = delay(milliseconds, undefined, { signal: stop }).catch(() => {})
    await Promise.race([this.#child.exited, timeUp])
    done.abort()
  }

  /** As Ctrl+C, but the job ends even if it ignores that. */
  async interrupt(): Promise<void> {
    if (this.exitCode !== undefined) return
    this.#reaper.interrupt(this.#child.pid)
    await this.wait(INTERRUPT_GRACE_MS)
    await this.kill()
  }

  async kill(): Promise<void> {
    killTree(this.#child.pid)
    await this.#child.exited
  }

  #receive(stream: Stream, text: string): void {
    this.bytes += Buffer.byteLength(text)
    this.#output += text
    if (this.#output.length > 2 * KEPT_OUTPUT) {
      this.#dropped += this.#output.length - KEPT_OUTPUT
      this.#output = this.#output.slice(-KEPT_OUTPUT)
    }
    this.listener?.(stream, text)
  }
}
