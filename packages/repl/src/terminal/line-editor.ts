import { createInterface, type Key } from 'node:readline'
import { PassThrough } from 'node:stream'
import type { Choice } from '../commands/command.ts'
import type { Completion } from '../completion.ts'

export interface EditorAids {
  history?: readonly string[]
  complete?(textBeforeCursor: string): Completion
}

export interface Menu extends Completion {
  /** -1 until Tab or an arrow picks a choice. */
  selected: number
}

/** One line being typed. `node:readline` does the editing; this adds history, hints and the menu. */
export class LineEditor {
  menu: Menu | undefined
  readonly #aids: EditorAids
  readonly #readline = createInterface({ input: new PassThrough(), terminal: true, historySize: 0 })
  /** While going through history: the line as it was typed, and the entry now shown. */
  #browsing: { draft: string; index: number } | undefined

  constructor(aids: EditorAids) {
    this.#aids = aids
  }

  get text(): string {
    return this.#readline.line
  }

  get cursor(): number {
    return this.#readline.cursor
  }

  /** The likely rest of the line: from history, or else the first completion. */
  get hint(): string {
    const { text } = this
    if (text.trim() === '' || this.cursor < text.length || this.menu) return ''
    const earlier = this.#aids.history?.findLast((entry) => entry.startsWith(text))
    if (earlier !== undefined && earlier !== text) return earlier.slice(text.length)
    const completion = this.#aids.complete?.(text)
    const typed = text.slice(completion?.from)
    const choices = completion?.choices.map((choice) => choice.text) ?? []
    // After a finished word, only a tool's next flag is likely enough.
    if (choices.includes(typed) || (typed === '' && !choices[0]?.startsWith('--'))) return ''
    return choices.find((choice) => choice.startsWith(typed))?.slice(typed.length) ?? ''
  }

  insert(text: string): void {
    this.#replace(this.cursor, text)
  }

  /** Handles any key but those that end the line. */
  press(character: string | undefined, key: Key): void {
    if (this.menu && this.#pressInMenu(this.menu, key)) return
    this.menu = undefined
    const name = key.ctrl ? (CONTROL_KEYS[key.name ?? ''] ?? `ctrl-${key.name}`) : key.name
    const isVertical = name === 'up' || name === 'down'
    if (!isVertical) this.#browsing = undefined
    const hint = (name === 'right' || name === 'end') && this.hint
    const isText = !key.ctrl && !key.meta && character !== undefined && !/\p{Cc}/u.test(character)

    if (isVertical) this.#moveVertically(name === 'up' ? -1 : 1)
    else if (name === 'tab') this.#complete()
    else if (hint) this.insert(hint)
    else if (isText) this.insert(character)
    // Without a character, readline acts on the keys that it knows and ignores the others.
    else if (name !== 'ctrl-z') this.#readline.write(null, key)
  }

  /** Takes the menu's selection, if there is one. */
  accept(): boolean {
    const choice = this.menu?.choices[this.menu.selected]
    this.menu = undefined
    if (choice && !choice.partial) this.insert(' ')
    return choice !== undefined
  }

  close(): void {
    this.#readline.close()
  }

  #pressInMenu(menu: Menu, { name, shift }: Key): boolean {
    if (name !== 'tab' && name !== 'down' && name !== 'up') return false
    const { length } = menu.choices
    const backwards = name === 'up' || shift
    menu.selected =
      (backwards ? Math.max(menu.selected, 0) + length - 1 : menu.selected + 1) % length
    this.#replace(menu.from, menu.choices[menu.selected]?.text ?? '')
    return true
  }

  #complete(): void {
    const completion = this.#aids.complete?.(this.text.slice(0, this.cursor))
    const [first, second] = completion?.choices ?? []
    if (!completion || !first) return
    if (!second) {
      this.#replace(completion.from, first.partial ? first.text : `${first.text} `)
      return
    }
    const shared = sharedStart(completion.choices)
    if (shared.length > this.cursor - completion.from) this.#replace(completion.from, shared)
    this.menu = { ...completion, selected: -1 }
  }

  /** Within a text of several lines, or else through the entries that start as the typed text does. */
  #moveVertically(direction: -1 | 1): void {
    const { text, cursor } = this
    const lineEnd = direction < 0 ? text.lastIndexOf('\n', cursor - 1) : text.indexOf('\n', cursor)
    if (lineEnd !== -1 && !this.#browsing) {
      this.#set(text, direction < 0 ? lineEnd : lineEnd + 1)
      return
    }
    const history = this.#aids.history ?? []
    const { draft, index } = this.#browsing ?? { draft: text, index: history.length }
    let at = index + direction
    while (at in history && (history[at] === text || !history[at]?.startsWith(draft)))
      at += direction
    if (at < 0) return
    this.#browsing = at < history.length ? { draft, index: at } : undefined
    const entry = history[at] ?? draft
    this.#set(entry, entry.length)
  }

  #replace(from: number, replacement: string): void {
    const { text, cursor } = this
    this.#set(text.slice(0, from) + replacement + text.slice(cursor), from + replacement.length)
  }

  #set(line: string, cursor: number): void {
    Object.assign(this.#readline, { line, cursor })
  }
}

const CONTROL_KEYS: Record<string, string> = { p: 'up', n: 'down', f: 'right', e: 'end' }

function sharedStart(choices: readonly Choice[]): string {
  return choices
    .map(({ text }) => text)
    .reduce((shared, text) => {
      let length = 0
      while (length < shared.length && shared[length] === text[length]) length += 1
      return shared.slice(0, length)
    })
}
