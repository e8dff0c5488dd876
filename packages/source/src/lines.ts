// Offsets count UTF-16 units from 0, and lines count from 1. CRLF, CR and LF each end a line.

/** `to` is exclusive. */
export interface Span {
  from: number
  to: number
}

/** How many of the sorted `values` are at most `limit`. */
export function countUpTo(values: ArrayLike<number>, limit: number): number {
  let low = 0
  let high = values.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((values[middle] as number) <= limit) low = middle + 1
    else high = middle
  }
  return low
}

/** Between offsets and lines. It reads no further into the text than it has been asked. */
export class LineIndex {
  readonly text: string
  readonly #starts = [0]
  /** `undefined` once the whole text is read. */
  #lineEnd: RegExp | undefined = /\r\n?|\n/g

  constructor(text: string) {
    this.text = text
  }

  lineOf(offset: number): number {
    while (this.#lineEnd && this.#lineEnd.lastIndex <= offset) this.#readLine(this.#lineEnd)
    return countUpTo(this.#starts, offset)
  }

  /** The text's length for a line past the last. */
  startOf(line: number): number {
    while (this.#lineEnd && this.#starts.length < line) this.#readLine(this.#lineEnd)
    return this.#starts[line - 1] ?? this.text.length
  }

  /** Where the line's text ends, before its line end. */
  endOf(line: number): number {
    const next = this.startOf(line + 1)
    if (line >= this.#starts.length) return next
    return next - (next > 1 && this.text.startsWith('\r\n', next - 2) ? 2 : 1)
  }

  textOf(line: number): string {
    return this.text.slice(this.startOf(line), this.endOf(line))
  }

  /** The start of the line that holds `offset`. */
  lineStart(offset: number): number {
    return this.startOf(this.lineOf(offset))
  }

  lineEnd(offset: number): number {
    return this.endOf(this.lineOf(offset))
  }

  #readLine(lineEnd: RegExp): void {
    if (lineEnd.test(this.text)) this.#starts.push(lineEnd.lastIndex)
    else this.#lineEnd = undefined
  }
}

/** The text as parsers see it, with no BOM and LF line ends, and the way back to the original. */
export class PlainText extends LineIndex {
  /** The offsets in `text` from which the original is one more unit ahead. */
  readonly #gaps: number[]
  #originalGaps: number[] | undefined

  constructor(original: string) {
    const gaps: number[] = []
    const isPlain = !original.startsWith('\ufeff') && !original.includes('\r')
    super(
      isPlain
        ? original
        : original.replace(/^\ufeff|\r\n?/g, (found, at: number) => {
            if (found === '\ufeff') gaps.push(0)
            // A span that ends at the line end keeps clear of the CR.
            else if (found.length === 2) gaps.push(at - gaps.length + 1)
            return found === '\ufeff' ? '' : '\n'
          }),
    )
    this.#gaps = gaps
  }

  toOriginal(offset: number): number {
    return offset + countUpTo(this.#gaps, offset)
  }

  fromOriginal(offset: number): number {
    this.#originalGaps ??= this.#gaps.map((gap, index) => gap + index)
    return Math.max(0, offset - countUpTo(this.#originalGaps, offset))
  }
}
