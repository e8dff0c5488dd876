// The grammar accepts statements outside functions, and reads a keyword in a group as a name.
import type { RawProblem } from '../problem.ts'

const TOKEN =
  /\/\/.*|\/\*[\s\S]*?\*\/|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|[\p{L}\p{N}_]+|\n|\S/gu
const KEYWORD = /^(?:package|import|const|var|type|func)$/
/** A line end after one of these tokens ends the declaration. */
const LAST_TOKEN = /^(?!(?:chan|map|struct|interface)$)[\p{L}\p{N}_"'`)\]}]/u

export function declarationErrors(text: string): RawProblem[] {
  const problems: RawProblem[] = []
  let depth = 0
  let inGroup = false
  let atStart = true
  let last = ''
  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const isComment = /^\/[/*]/.test(token)
    if (token === '\n' || isComment) {
      atStart ||= token.includes('\n') && LAST_TOKEN.test(last) && !KEYWORD.test(last)
      continue
    }
    const message = atStart && misplaced(token, depth, inGroup)
    if (message) problems.push({ message, from, to: from + token.length })
    const opensGroup = depth === 0 && token === '(' && last !== 'func' && KEYWORD.test(last)
    if (/^[([{]$/.test(token)) depth++
    if (/^[)\]}]$/.test(token)) depth--
    inGroup = opensGroup || (inGroup && depth > 0)
    atStart = opensGroup || token === ';'
    last = token
  }
  return problems
}

function misplaced(token: string, depth: number, inGroup: boolean): string | undefined {
  if (depth === 0 && !KEYWORD.test(token)) {
    return 'Outside a group, a declaration starts with const, var, type or func'
  }
  if (depth === 1 && inGroup && KEYWORD.test(token)) {
    return `A member of a group cannot start with ${token}`
  }
  return undefined
}
