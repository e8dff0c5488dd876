// What stands around a declaration: its attributes, comments and closing punctuation.

import { countUpTo, type Span } from '@forge/source'
import { type RawMatch, spansNamed } from '../captures.ts'

const MAX_SIGNATURE = 240

const isSpace = (character: string | undefined) => character !== undefined && character <= ' '

export class Trivia {
  readonly #text: string
  readonly #comments: Span[]
  readonly #commentStarts: number[]
  readonly #commentEndingAt: Map<number, number>
  readonly #attributeEndingAt: Map<number, number>
  /** The end of the comment or attribute that starts at an offset. */
  readonly #skips: Map<number, number>
  /** The end of the tail whose text starts at an offset. */
  readonly #tails: Map<number, number>

  constructor(text: string, matches: readonly RawMatch[]) {
    this.#text = text
    const trimmed = (name: string) =>
      spansNamed(matches, name).map(({ from, to }) => ({ from, to: this.skipBack(to) }))
    const attributes = trimmed('attribute')
    this.#comments = trimmed('comment')
    this.#commentStarts = this.#comments.map(({ from }) => from)
    this.#commentEndingAt = new Map(this.#comments.map(({ from, to }) => [to, from]))
    this.#attributeEndingAt = new Map(
      [...attributes, ...trimmed('lead')].map(({ from, to }) => [to, from]),
    )
    this.#skips = new Map([...attributes, ...this.#comments].map(({ from, to }) => [from, to]))
    this.#tails = new Map(trimmed('tail').map(({ from, to }) => [this.#skipSpace(from), to]))
  }

  /** The end of the last thing before `offset` that is not white space. */
  skipBack(offset: number): number {
    let at = offset
    while (isSpace(this.#text[at - 1])) at--
    return at
  }

  /** Moves a start back over attributes that the grammar makes siblings, and comments among them. */
  withAttributes(from: number): number {
    let start = from
    for (let at: number | undefined = from; at !== undefined; ) {
      const end = this.skipBack(at)
      const attribute = this.#attributeEndingAt.get(end)
      start = attribute ?? start
      at = attribute ?? this.#commentEndingAt.get(end)
    }
    return start
  }

  /** Moves an end on over what the grammar puts after the declaration, such as a heredoc's text. */
  withTails(to: number): number {
    let end = to
    for (let at: number | undefined = to; at !== undefined && this.#tails.size > 0; ) {
      const start = this.#skipSpace(at)
      const tail = this.#tails.get(start)
      end = tail ?? end
      at = tail ?? this.#skips.get(start)
    }
    return end
  }

  /** Moves an end back over the comments on lines of their own, which belong to what follows. */
  withoutCommentLines(to: number): number {
    let end = to
    for (let comment = this.#commentEndingAt.get(end); comment !== undefined; ) {
      const before = this.skipBack(comment)
      if (!this.#text.slice(before, comment).includes('\n')) break
      end = before
      comment = this.#commentEndingAt.get(end)
    }
    return end
  }

  isBeforeComma(offset: number): boolean {
    return this.#text[this.#skipSpace(offset)] === ','
  }

  leadingComment(from: number): number | undefined {
    let start: number | undefined
    for (let at = from; ; ) {
      const end = this.skipBack(at)
      const comment = this.#commentEndingAt.get(end)
      if (comment === undefined || /\n.*\n/s.test(this.#text.slice(end, at))) return start
      if (comment === 0 && this.#text.startsWith('#!')) return start
      // A comment after code on its line belongs to that code.
      const before = this.skipBack(comment)
      if (before === 0 || this.#text.slice(before, comment).includes('\n')) start = comment
      at = comment
    }
  }

  /** The text from `from` to `to` on one line, without comments and leading attributes. */
  signature(from: number, to: number, firstLineOnly: boolean): string {
    let at = from
    while (at < to && (isSpace(this.#text[at]) || this.#skips.has(at))) {
      at = this.#skips.get(at) ?? at + 1
    }
    const code = this.#withoutComments(at, Math.min(to, at + 16 * MAX_SIGNATURE)).trim()
    const line = (firstLineOnly ? code.replace(/\n.*/s, ' …') : code)
      .replace(/\s*\n\s*/g, '\n')
      .replace(/(?<=[([<])\n|,?\n(?=[)\]>])/g, '')
      .replace(/\s+/g, ' ')
      .replace(/ ?[=:;{\\]$/, '')
    return line.length > MAX_SIGNATURE
      ? `${line.slice(0, MAX_SIGNATURE - 1).toWellFormed()}…`
      : line
  }

  #skipSpace(offset: number): number {
    let at = offset
    while (isSpace(this.#text[at])) at++
    return at
  }

  #withoutComments(from: number, to: number): string {
    let code = ''
    let at = from
    for (let index = countUpTo(this.#commentStarts, from); ; index++) {
      const comment = this.#comments[index]
      if (!comment || comment.from >= to) return code + this.#text.slice(at, Math.max(at, to))
      code += this.#text.slice(at, comment.from)
      at = comment.to
    }
  }
}
