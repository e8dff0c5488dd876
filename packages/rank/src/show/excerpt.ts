// A few lines that parse as a declaration does in its file: its header, and the headers around it.
// Parsing ten whole files would take several times as long as the rest of a query.
import type { LineIndex } from '@forge/source'

const LONGEST_HEADER = 60
/** A line that goes on with the header above it, although it is indented no further. */
const CONTINUES = /^\s*([)\]>{]|\}[:,)]|where\b)/
/** No line of these opens a scope: blank lines, comments, directives, closers and labels. */
const NO_HEADER =
  /^\s*($|\/[/*]|[*#}]|(public|private|protected):\s*$)|^\w+:\s*(\/\/.*)?$(?<!(else|try|finally|except):\s*)/
/** It gives no name to what is in it, and may not parse alone. */
const CONTROL = /^\s*(if|else|elif|for|while|try|except|finally|with|switch|case|match)\b/
/** In C the return type may have a line of its own. */
const RETURN_TYPE = /^[a-zA-Z_][\w\s*]*$/
const QUOTED_OR_BRACKET =
  /\/\/.*|\/\*.*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'(?!\w)|[()[\]{}]/g
const OPENS_BODY = /[{:;][ \t]*((\/\/|#).*)?$/
const OPENS_CALLBACK = /(=>|\))\s*\{\s*$|=[^(]*\(.*\{\s*$/
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' }

export interface Excerpt {
  text: string
  /** For each of its lines, the number in the file. */
  lines: number[]
  /** The last line of the declaration's own header. */
  headerEnd: number
}

export function excerptAt(index: LineIndex, line: number): Excerpt {
  const own = headerAt(index, line)
  const lines = [...own]
  let indent = indentOf(index.textOf(line))
  for (let above = line - 1; above >= 1 && indent > 0; above--) {
    const text = index.textOf(above)
    if (indentOf(text) >= indent || NO_HEADER.test(text) || CONTINUES.test(text)) continue
    const header = CONTROL.test(text) ? [] : headerAt(index, above)
    lines.unshift(...header.filter((one) => one < (lines[0] as number)))
    indent = indentOf(text)
  }
  const first = lines[0] as number
  if (
    first > 1 &&
    /^\w+\(/.test(index.textOf(first)) &&
    RETURN_TYPE.test(index.textOf(first - 1))
  ) {
    lines.unshift(first - 1)
  }
  const text = lines.map((one) => index.textOf(one)).join('\n')
  return { text: text + closingOf(text), lines, headerEnd: own.at(-1) as number }
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length
}

/** Up to where the body opens, or the statement ends. */
function headerAt(index: LineIndex, first: number): number[] {
  const lines = [first]
  let header = index.textOf(first)
  const indent = indentOf(header)
  for (let line = first + 1; lines.length < LONGEST_HEADER; line++) {
    // A brace in the parameters opens no body, but one in a call's arguments does.
    const isInParameters = unclosedIn(header).includes(')') && !OPENS_CALLBACK.test(header)
    if (OPENS_BODY.test(header) && !isInParameters) break
    const next = index.textOf(line)
    if (next.trim() === '' || (indentOf(next) <= indent && !CONTINUES.test(next))) break
    lines.push(line)
    header += `\n${next}`
  }
  return lines
}

/** The closing brackets that are owed, the outermost first. */
function unclosedIn(text: string): string[] {
  const owed: string[] = []
  for (const [part] of text.matchAll(QUOTED_OR_BRACKET)) {
    if (CLOSERS[part]) owed.push(CLOSERS[part])
    else if (part === owed.at(-1)) owed.pop()
  }
  return owed
}

function closingOf(text: string): string {
  const owed = unclosedIn(text)
  if (owed.length > 0) return `\n${owed.reverse().join('')}`
  return /:\s*(#.*)?$/.test(text) ? `\n${' '.repeat(80)}pass` : ''
}
