// The grammar accepts any indentation and an empty body, which are the usual faults of an edit.

import { PYTHON_TOKEN } from '../masks/python-tokens.ts'
import type { RawProblem } from '../problem.ts'

interface LogicalLine {
  from: number
  indent: string
  opensBlock: boolean
}

export function indentationErrors(text: string): RawProblem[] {
  const open = ['']
  let header: LogicalLine | undefined
  for (const line of logicalLines(text)) {
    const { indent } = line
    const current = open.at(-1) as string
    if (!indent.startsWith(current) && !current.startsWith(indent)) {
      return problem(line, 'Tabs and spaces are mixed in the indentation')
    }
    if (indent.length > current.length) {
      if (!header) return problem(line, 'Unexpected indent')
      open.push(indent)
    } else if (header) {
      break
    } else if (open.includes(indent)) {
      open.length = open.lastIndexOf(indent) + 1
    } else {
      return problem(line, 'The indentation matches no outer level')
    }
    header = line.opensBlock ? line : undefined
  }
  return header ? problem(header, 'Expected an indented block after this line') : []
}

function problem({ from }: LogicalLine, message: string): RawProblem[] {
  return [{ message, from, to: from + 1 }]
}

/** None if the quotes cannot be paired, as in some f-strings that span lines. */
function logicalLines(text: string): LogicalLine[] {
  const lines: LogicalLine[] = []
  let line: LogicalLine | undefined
  let depth = 0
  for (const { 0: token, index: from } of text.matchAll(PYTHON_TOKEN)) {
    if (token === '"' || token === "'") return []
    if (token === '\n' && depth === 0) line = undefined
    if (token.startsWith('#') || token === '\n' || token === '\\\n') continue
    if (!line) {
      const indent = text.slice(text.lastIndexOf('\n', from) + 1, from).replace(/.*\f/, '')
      line = { from, indent, opensBlock: false }
      lines.push(line)
    }
    if (/^[([{]$/.test(token)) depth++
    if (/^[)\]}]$/.test(token)) depth--
    line.opensBlock = token === ':'
  }
  return depth === 0 ? lines : []
}
