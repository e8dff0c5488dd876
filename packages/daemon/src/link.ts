// A Node program's way to the process: it starts one when there is none, and asks it questions.
import { spawn } from 'node:child_process'
import { tmpdir } from 'node:os'
import { setTimeout as delay } from 'node:timers/promises'
import { deserialize, serialize } from 'node:v8'
import { type Place, prepareFolder } from './address.ts'
import { Exchange } from './exchange.ts'
import { frame, Kind } from './frames.ts'
import { mountsInside, ownMounts } from './view.ts'

export interface LinkOptions extends Place {
  build: string
  /** Sent with each question: whatever else about the asker decides the answer. */
  surroundings?: string
  /** Node's arguments for a program that calls `serve`, and its environment; or none to start. */
  program(): { args: readonly string[]; env?: NodeJS.ProcessEnv } | undefined
  /** How long a question waits for a process that it has started. With 0 it starts none. */
  startWaitMs: number
}

/** After a process has failed to start or to answer, none is tried for this long. */
const PAUSE_MS = 10_000
const RETRY_MS = 15
const MOST_IDLE_CONNECTIONS = 4

export class Link {
  readonly #options: LinkOptions
  readonly #idle: Exchange[] = []
  #starting: Promise<void> | undefined
  #pausedUntil = 0
  #mounts: string | undefined

  constructor(options: LinkOptions) {
    this.#options = options
  }

  /** `undefined` means "do it yourself": there is no process, or it declined, died or hung. */
  async ask(question: unknown, signal?: AbortSignal): Promise<{ answer: unknown } | undefined> {
    const exchange = await this.#exchange()
    if (!exchange) return undefined
    const { build, folder, surroundings } = this.#options
    this.#mounts ??= mountsInside(folder, ownMounts())
    const request = frame(Kind.question, serialize([build, this.#mounts, surroundings, question]))
    const cancel = () => exchange.socket.destroy()
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    const reply = await exchange.call(request)
    signal?.removeEventListener('abort', cancel)
    if (this.#idle.length < MOST_IDLE_CONNECTIONS) this.#idle.push(exchange)
    else cancel()
    signal?.throwIfAborted()
    if ('payload' in reply) return { answer: deserialize(reply.payload) }
    if (reply.reason === 'silent') this.replaceIfHung()
    return undefined
  }

  /** Leaves a process running, without waiting for it. */
  async ensure(): Promise<void> {
    const exchange = await Exchange.open(this.#options)
    if (exchange) exchange.socket.destroy()
    else this.#start()
  }

  /** Starts a process that asks the present one again, and takes its place if it still says nothing. */
  replaceIfHung(): void {
    this.#pausedUntil = Date.now() + PAUSE_MS
    this.#start()
  }

  close(): void {
    for (const { socket } of this.#idle.splice(0)) socket.destroy()
  }

  async #exchange(): Promise<Exchange | undefined> {
    if (Date.now() < this.#pausedUntil) return undefined
    for (let kept = this.#idle.pop(); kept; kept = this.#idle.pop()) {
      if (!kept.socket.destroyed) return kept
    }
    const exchange = await Exchange.open(this.#options)
    if (exchange || this.#options.startWaitMs === 0) return exchange
    this.#starting ??= this.#startAndWait().finally(() => {
      this.#starting = undefined
    })
    await this.#starting
    return Exchange.open(this.#options)
  }

  async #startAndWait(): Promise<void> {
    const deadline = Date.now() + this.#options.startWaitMs
    const hasFailed = this.#start()
    for (; !hasFailed() && Date.now() < deadline; await delay(RETRY_MS)) {
      const exchange = await Exchange.open(this.#options)
      exchange?.socket.destroy()
      if (exchange) return
    }
    this.#pausedUntil = Date.now() + PAUSE_MS
  }

  /** Gives a way to ask whether the start has failed. */
  #start(): () => boolean {
    try {
      const program = this.#options.program()
      if (!program) return () => true
      const folder = prepareFolder(this.#options)
      const { args, env } = program
      // Windows cannot delete the folder that a process runs in.
      const cwd = process.platform === 'win32' ? tmpdir() : folder
      const options = { cwd, env, detached: true, windowsHide: true }
      const child = spawn(process.execPath, args, { ...options, stdio: 'ignore' })
      child.on('error', () => undefined).unref()
      return () => Boolean(child.exitCode || child.signalCode)
    } catch {
      // As in a sandbox, where the data folder is read-only.
      return () => true
    }
  }
}
