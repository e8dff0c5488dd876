import { setTimeout as delay } from 'node:timers/promises'
import { stripVTControlCharacters } from 'node:util'
import pLimit from 'p-limit'
import { messageOf, UsageError } from './errors.ts'
import type { Session } from './session.ts'

const POLL_MS = 50

/** The console joined to a running process: lines go to it, and its output shows as it comes. */
export class ProcessLink {
  /** `undefined` while not attached. */
  id: number | undefined
  readonly #session: Session
  #from = 0
  /** Output after the last line end, such as the process's own prompt. */
  #openLine = ''
  readonly #inTurn = pLimit(1)

  constructor(session: Session) {
    this.#session = session
  }

  get openLine(): string {
    return this.#openLine
  }

  async attach(id: number): Promise<void> {
    const { runtime, output } = this.#session
    const running = (await runtime.listProcesses?.()) ?? []
    if (!running.some((each) => each.id === id)) {
      throw new UsageError(`No process ${id} is running. /ps lists them.`)
    }
    output.note(`Attached to process ${id}. Ctrl+D or :detach leaves it running; Ctrl+C ends it.`)
    this.id = id
    this.#from = 0
    await this.#poll()
    void this.#follow(id)
  }

  /** Goes through `write_stdin`, so that the recording and the ledger see it. */
  async send(chars: string, signal: AbortSignal): Promise<void> {
    const args = { session_id: this.id, chars }
    const { result } = await this.#session.call('write_stdin', args, 'person', signal)
    if (result.is_error && !result.structured) this.#session.output.error(result.content)
    await this.#poll()
  }

  detach(note = `Detached from process ${this.id}.`): void {
    if (this.id === undefined) return
    const { output } = this.#session
    const rest = this.#openLine
    this.id = undefined
    this.#openLine = ''
    output.block(rest)
    output.note(note)
  }

  async #follow(id: number): Promise<void> {
    while (this.id === id) {
      await delay(POLL_MS, undefined, { ref: false })
      await this.#poll()
    }
  }

  /** One at a time, so that no output shows twice. */
  #poll(): Promise<void> {
    return this.#inTurn(() => this.#showNewOutput()).catch((error) =>
      this.detach(`Detached: ${messageOf(error)}`),
    )
  }

  async #showNewOutput(): Promise<void> {
    const { id } = this
    const read = id && (await this.#session.runtime.readProcess?.(id, this.#from))
    if (!read || this.id !== id) return
    this.#from = read.next
    if (read.text !== '') {
      const lines = stripVTControlCharacters(this.#openLine + read.text).split(/\r*\n/)
      this.#openLine = lines.pop() ?? ''
      // After a carriage return, as in a progress bar, only what follows would be on screen.
      this.#session.output.lines(lines.map((line) => line.slice(line.lastIndexOf('\r') + 1)))
    }
    if (read.exitCode !== undefined) this.detach(`Process ${id} ended with code ${read.exitCode}.`)
  }
}
