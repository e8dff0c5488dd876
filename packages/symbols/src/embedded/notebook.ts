import { SymbolsError } from '../error.ts'
import { blank } from '../masks/blank.ts'
import type { Embedded } from './code.ts'

/** The line that runs a statement under a timer is code after its first word. */
const TIMED = /^([ \t]*)(%(?:time|timeit|prun)(?: +-\w+(?: \d+)?)* +)(?=\S)/gm
const TIMED_VALUE = /(?<=^[ \t]*\w+ ?= ?)%(?:time|timeit|prun)(?: +-\w+(?: \d+)?)* +(?=\S)/gm
const MAGIC = /^([ \t]*)(?:[%!?](?!=)(?:.*\\\n)*.*|[\w.]+\?\??)$|(?<=^[ \t]*[\w, ]+= ?)[%!].*/gm
/** A cell that starts with any other `%%name` is in another language. */
const FOREIGN_CELL = /^\s*%%(?!time|timeit|capture|prun)/
const PROSE_CELL = /^\s*%%(?:markdown|latex)\b/
const MARK = /^# %%+/

function cellsOf(text: string) {
  return text.split(new RegExp(`^(?=${MARK.exec(text)?.[0]})`, 'm')).map((cell) => {
    const heading = cell.slice(0, cell.indexOf('\n') + 1 || cell.length)
    return { heading, source: cell.slice(heading.length), isCode: !heading.includes('[') }
  })
}

/** The source of each code cell. `isForeign` if a `%%name` line puts it in another language. */
export function codeCellsOf(text: string): { source: string; isForeign: boolean }[] {
  return cellsOf(text)
    .filter(({ isCode, source }) => isCode && !PROSE_CELL.test(source))
    .map(({ source }) => ({ source, isForeign: FOREIGN_CELL.test(source) }))
}

/** What the `%` and `!` lines of a Python cell hand to a magic or to the shell. */
export function magicsIn(source: string): string[] {
  const lines = source.replace(TIMED_VALUE, '').replace(TIMED, '$1').match(MAGIC) ?? []
  return lines.map((line) => line.replace(/^\s*%+\w*/, ''))
}

/** The Python of a notebook's code cells, given as `notebookView` gives them. */
export function codeOfNotebook(text: string): Embedded {
  if (!MARK.test(text) && text.trim() !== '') {
    throw new SymbolsError('NOT_PARSED', 'it is not a notebook of format 4')
  }
  const cells = cellsOf(text).map(
    ({ heading, source, isCode }) =>
      blank(heading) +
      (isCode && !FOREIGN_CELL.test(source) ? withoutMagics(source) : blank(source)),
  )
  const code = cells.join('')
  // The kernel may be R's or Julia's, whose names are still found as words.
  return {
    language: 'python',
    code,
    scripts: [],
    lenient: / <- |^(?:library\(|using )/m.test(code),
  }
}

/** Each becomes a statement, since it may be all that a block holds. */
function withoutMagics(source: string): string {
  return source
    .replace(TIMED_VALUE, blank)
    .replace(TIMED, (_, indent, magic) => `${indent}${'0;'.padEnd(magic.length)}`)
    .replace(MAGIC, (line, indent = '', at: number) => {
      // An operator can start a line inside brackets.
      if (/^\s*% /.test(line) && at > 0) return line
      return `${indent}0${blank(line.slice(indent.length + 1))}`
    })
}
