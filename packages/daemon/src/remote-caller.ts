import type { Socket } from 'node:net'
import { type CommandRequest, frame, Kind } from './frames.ts'

/** Bytes of output that are held before they are sent. */
const MOST_HELD = 1 << 16

/** A client that has sent a command, as the command sees it. */
export class RemoteCaller {
  readonly args: readonly string[]
  readonly cwd: string
  readonly env: CommandRequest['env']
  readonly isTerminal: boolean
  readonly isErrorTerminal: boolean
  /** Aborts when the client has gone, or its reader has closed the pipe. */
  readonly signal: AbortSignal
  exitCode = 0
  readonly #socket: Socket
  /** A short command's output goes with its exit code, so a client gets all of it or none. */
  #held: Buffer[] = []
  #heldBytes = 0
  #sent = Promise.resolve()
  #input: PromiseWithResolvers<Buffer> | undefined

  constructor(request: CommandRequest, socket: Socket, signal: AbortSignal) {
    this.args = request.args
    this.cwd = request.cwd
    this.env = request.env
    this.isTerminal = request.isTerminal
    this.isErrorTerminal = request.isErrorTerminal
    this.signal = signal
    this.#socket = socket
  }

  write(text: string): void {
    if (!this.signal.aborted) this.#hold(frame(Kind.output, text))
  }

  writeError(text: string): void {
    this.#hold(frame(Kind.errorOutput, text))
  }

  /** Resolves when the client has caught up with the output. */
  drained(): Promise<void> {
    this.flush()
    return this.#sent
  }

  /** All of the client's standard input. */
  readInput(): Promise<Buffer> {
    this.signal.throwIfAborted()
    if (!this.#input) {
      this.#input = Promise.withResolvers()
      this.signal.addEventListener('abort', () => this.#input?.reject(this.signal.reason))
      this.flush(frame(Kind.wantsInput))
    }
    return this.#input.promise
  }

  /** @internal */
  receiveInput(bytes: Buffer): void {
    this.#input?.resolve(bytes)
  }

  /** @internal */
  flush(...last: Buffer[]): void {
    const frames = [...this.#held, ...last]
    this.#held = []
    this.#heldBytes = 0
    if (frames.length === 0) return
    this.#sent = new Promise((resolve) =>
      this.#socket.write(Buffer.concat(frames), () => resolve()),
    )
  }

  #hold(bytes: Buffer): void {
    this.#held.push(bytes)
    this.#heldBytes += bytes.length
    if (this.#heldBytes > MOST_HELD) this.flush()
  }
}
