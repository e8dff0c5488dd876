// The console on a terminal: a line editor with completion and history, below the output.

import { emitKeypressEvents, type Key } from 'node:readline'
import type { ReadStream, WriteStream } from 'node:tty'
import { isUnfinished } from '../input/words.ts'
import { Output, type Screen } from '../output.ts'
import { frameOf } from './frame.ts'
import { type EditorAids, LineEditor } from './line-editor.ts'

const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' }

/** `cancel` is Ctrl+C or the read's signal; `end` is Ctrl+D or the terminal going away. */
export type Reading = { kind: 'line'; text: string } | { kind: 'cancel' | 'end' }

export interface ReadOptions extends EditorAids {
  /** Asked for at each drawing, since what it shows may change meanwhile. */
  prompt(): string
  signal?: AbortSignal
  /** Leaves nothing on screen, as when a process echoes its input. */
  transient?: boolean
}

interface Read {
  options: ReadOptions
  editor: LineEditor
  resolve(reading: Reading): void
}

/** Owns the keyboard and the bottom of the screen. Whatever is written appears above the prompt. */
export class Terminal implements Screen {
  readonly colour: boolean
  /** Called on Ctrl+C while no line is being read. */
  onInterrupt: () => void = () => {}
  readonly #input: ReadStream
  readonly #stream: WriteStream
  readonly #output = new Output(this)
  /** A question interrupts the line that is being typed, which comes back after it. */
  readonly #reads: Read[] = []
  #typedAhead: [string | undefined, Key][] = []
  /** The cursor's row within the prompt area, while one is on screen. */
  #cursorRow: number | undefined
  #drawing: NodeJS.Immediate | undefined
  #pasting = false
  #ended = false

  constructor(input: ReadStream, stream: WriteStream, colour: boolean) {
    this.#input = input
    this.#stream = stream
    this.colour = colour
    emitKeypressEvents(input)
    input.setRawMode(true)
    input.on('keypress', this.#onKey).on('end', this.#onEnd).on('error', this.#onEnd).resume()
    stream.on('resize', this.#drawSoon).write(BRACKETED_PASTE.on)
  }

  get columns(): number {
    return this.#stream.columns || 80
  }

  write(text: string): void {
    this.#stream.write(this.#erasure() + text)
    this.#drawSoon()
  }

  clear(): void {
    this.write('\x1b[2J\x1b[H')
  }

  read(options: ReadOptions): Promise<Reading> {
    if (this.#ended) return Promise.resolve({ kind: 'end' })
    if (options.signal?.aborted) return Promise.resolve({ kind: 'cancel' })
    const { promise, resolve } = Promise.withResolvers<Reading>()
    const read = { options, editor: new LineEditor(options), resolve }
    const cancel = () => this.#finish(read, { kind: 'cancel' })
    options.signal?.addEventListener('abort', cancel)
    this.#reads.push(read)
    this.#takeKeys()
    return promise.finally(() => options.signal?.removeEventListener('abort', cancel))
  }

  close(): void {
    this.#input.off('keypress', this.#onKey).off('end', this.#onEnd).pause()
    this.#stream.off('resize', this.#drawSoon)
    clearImmediate(this.#drawing)
    if (this.#ended) return
    this.#stream.write(this.#erasure() + BRACKETED_PASTE.off)
    this.#input.setRawMode(false)
  }

  readonly #onEnd = (): void => {
    this.#ended = true
    for (const read of this.#reads.splice(0)) read.resolve({ kind: 'end' })
    this.onInterrupt()
  }

  readonly #onKey = (character: string | undefined, key: Key): void => {
    if (key.ctrl && key.name === 'c' && this.#reads.length === 0) {
      this.#typedAhead = []
      this.onInterrupt()
      return
    }
    this.#typedAhead.push([character, key])
    this.#takeKeys()
  }

  #takeKeys(): void {
    let taken = 0
    for (const [character, key] of this.#typedAhead) {
      const read = this.#reads.at(-1)
      if (!read) break
      this.#press(read, character, key)
      taken += 1
    }
    this.#typedAhead.splice(0, taken)
    this.#drawSoon()
  }

  #press(read: Read, character: string | undefined, key: Key): void {
    const { editor } = read
    const name = key.ctrl ? `ctrl-${key.name}` : key.name
    if (name === 'paste-start' || name === 'paste-end') this.#pasting = name === 'paste-start'
    else if (name === 'ctrl-c') this.#finish(read, { kind: 'cancel' }, '^C')
    else if (name === 'ctrl-d' && editor.text === '') this.#finish(read, { kind: 'end' })
    else if (name === 'ctrl-l') this.clear()
    else if (name === 'tab' && this.#pasting) editor.insert('\t')
    else if (name !== 'return' && name !== 'enter') editor.press(character, key)
    else if (key.meta || (this.#pasting && isUnfinished(editor.text))) editor.insert('\n')
    else if (!editor.accept()) this.#finish(read, { kind: 'line', text: editor.text })
  }

  #finish(read: Read, reading: Reading, mark = ''): void {
    const at = this.#reads.indexOf(read)
    if (at === -1) return
    this.#reads.splice(at, 1)
    const line = `${this.#frame(read, true).rows.join('\n')}${mark}\n`
    this.write(read.options.transient ? '' : line)
    read.editor.close()
    read.resolve(reading)
  }

  /** Once for a whole burst of keys or output. */
  readonly #drawSoon = (): void => {
    this.#drawing ??= setImmediate(() => {
      this.#drawing = undefined
      const read = this.#reads.at(-1)
      if (!read) return
      const { rows, row, column } = this.#frame(read, false)
      const back = `${up(rows.length - 1 - row)}\x1b[${column + 1}G`
      this.#stream.write(this.#erasure() + rows.join('\n') + back)
      this.#cursorRow = row
    })
  }

  #frame({ options, editor }: Read, finished: boolean) {
    const size = { columns: this.columns, rows: this.#stream.rows || 24 }
    return frameOf({ prompt: options.prompt(), editor, finished }, this.#output, size)
  }

  #erasure(): string {
    const row = this.#cursorRow
    this.#cursorRow = undefined
    return row === undefined ? '' : `${up(row)}\r\x1b[J`
  }
}

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : ''
}
