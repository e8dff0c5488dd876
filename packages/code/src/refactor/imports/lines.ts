// Imports that stand one to a line, as in Go and Java. A run of lines that was sorted stays sorted,
// so that a formatter has nothing to do, and the reverse change gives the old bytes.
import type { Span } from '@forge/source'
import type { Sheet } from '../sheet.ts'

export interface ImportLine {
  /** What the lines are sorted by. */
  key: string
  text: string
}

interface Run extends Span {
  lines: ImportLine[]
  wasSorted: boolean
}

export class ImportLines {
  readonly #sheet: Sheet
  readonly #runs: Run[] = []

  /** Each span is a whole line without its end, in the order of the file. */
  constructor(sheet: Sheet, found: readonly (Span & { key: string })[]) {
    this.#sheet = sheet
    for (const { from, to, key } of found) {
      let run = this.#runs.at(-1)
      if (run?.to !== from - 1) {
        run = { from, to, lines: [], wasSorted: true }
        this.#runs.push(run)
      }
      run.wasSorted &&= (run.lines.at(-1)?.key ?? '') <= key
      run.lines.push({ key, text: sheet.text.slice(from, to) })
      run.to = to
    }
  }

  /** A line's `key` and `text` may be changed in place. */
  get lines(): ImportLine[] {
    return this.#runs.flatMap((run) => run.lines)
  }

  remove(line: ImportLine): void {
    for (const run of this.#runs) run.lines = run.lines.filter((other) => other !== line)
  }

  /** Puts it beside the line that is most like it. Returns false if there is none. */
  add(key: string, textLike: (neighbour: string) => string): boolean {
    const likeness = (run: Run) =>
      Math.max(0, ...run.lines.map((line) => sharedLength(line.key, key)))
    const run = this.#runs.toReversed().sort((a, b) => likeness(b) - likeness(a))[0]
    run?.lines.push({
      key,
      text: textLike(this.#sheet.lines.textOf(this.#sheet.lines.lineOf(run.from))),
    })
    return run !== undefined
  }

  write(): void {
    for (const run of this.#runs) {
      const lines = run.wasSorted
        ? run.lines.toSorted((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
        : run.lines
      if (lines.length === 0) this.#sheet.removeStatement(run)
      else this.#sheet.replace(run, lines.map(({ text }) => text).join('\n'))
    }
  }
}

function sharedLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}
