// gofmt sets the members of a struct or a group in columns, whose widths change when one goes.

import type { DeleteStep, Step } from '@forge/edit-engine'
import type { Parsed } from '../parsed.ts'
import { indentOf, isFilled, withoutComments } from './span.ts'

/** Widens a removal to the run of lines around it, set anew. Only where they were in columns before. */
export function withColumns(
  parsed: Parsed,
  removal: Required<Omit<DeleteStep, 'expect'>>,
  indent: string,
): Step {
  const { lines } = parsed
  const { start, end = start } = removal
  const isMember = (line: number) =>
    line >= 1 && isFilled(lines.textOf(line)) && indentOf(lines.textOf(line)) === indent
  let [top, bottom] = [start, end]
  while (isMember(top - 1)) top--
  while (isMember(bottom + 1)) bottom++
  let opening = top - 1
  while (
    opening > 0 &&
    (!isFilled(lines.textOf(opening)) || lines.textOf(opening).startsWith(indent))
  )
    opening--
  const head = withoutComments(
    parsed,
    lines.startOf(Math.max(opening, 1)),
    lines.endOf(Math.max(opening, 1)),
  ).trimEnd()
  if (indent !== '' && !/(?:\b(?:struct|interface) \{|\()$/.test(head)) return removal

  const numbers = Array.from({ length: bottom - top + 1 }, (_, at) => top + at)
  const rowsOf = (some: number[]) =>
    some.map((line) =>
      isMember(line) ? cellsOf(parsed, line, head.endsWith('(')) : [lines.textOf(line)],
    )
  const kept = numbers.filter((line) => line < start || line > end)
  const isSet = (some: number[], set = inColumns(rowsOf(some))) =>
    some.every((line, at) => lines.textOf(line) === set[at])
  if (!isSet(numbers) || isSet(kept)) return removal
  return { start: top, end: bottom, text: inColumns(rowsOf(kept)).join('\n') }
}

/** A line's name, type, value or tag, and comment. A cell may be empty, but not the last. */
function cellsOf(parsed: Parsed, line: number, isGroup: boolean): string[] {
  const { lines } = parsed
  const whole = lines.textOf(line)
  const code = withoutComments(parsed, lines.startOf(line), lines.endOf(line)).trimEnd()
  if (!isFilled(code) || !whole.startsWith(code) || /^\s*[)}]/.test(code)) return [whole]
  const comment = whole.slice(code.length).trim()
  const cells = code.startsWith('\t')
    ? (/^(\t+[\p{L}\w]+(?:, [\p{L}\w]+)*)(?: +([^= `].*?))??(?: +(=.*|`[^`]*`))?$/u
        .exec(code)
        ?.slice(1) ?? [code])
    : (/^(func .*?\S) +(\{(?: .* )?\})$/.exec(code)?.slice(1) ?? [code])
  const [name = '', type = '', last = ''] = cells
  const filled = [name, type, ...(last || isGroup ? [last] : []), comment]
  return filled.slice(0, filled.findLastIndex(Boolean) + 1)
}

/** A column spans the consecutive rows that go on after it, and takes no room if it is empty. */
function inColumns(rows: readonly string[][]): string[] {
  const widthOf = (cell = '') => [...cell].length
  const set = rows.map(() => '')
  for (let column = 0; column < 4; column++) {
    for (let from = 0, to = 0; from < rows.length; from = Math.max(to, from + 1)) {
      let width = 0
      for (to = from; (rows[to]?.length ?? 0) > column + 1; to++)
        width = Math.max(width, widthOf(rows[to]?.[column]))
      for (let row = from; row < Math.max(to, from + 1); row++) {
        const cell = rows[row]?.[column] ?? ''
        set[row] += width === 0 ? cell : cell + ' '.repeat(width + 1 - widthOf(cell))
      }
    }
  }
  return set
}
