// Replacement by syntax pattern. The new text is laid out as ast-grep's own command lays it out,
// except where that would change a string's value or drop code that the pattern does not mention.
import { isNotebook, LineIndex, type Span } from '@forge/source'
import {
  languageOf,
  type Outline,
  type Parser,
  type PatternMatch,
  SymbolsError,
  wordOfPattern,
} from '@forge/symbols'
import { badRequest } from '../error.ts'
import type { Splice } from '../text-edit.ts'
import { comesApart } from './grouping.ts'
import type { Found, Matcher } from './replace.ts'

const VARIABLE = /\$+([A-Z_][A-Z\d_]*)/g
/** ast-grep looks no further back for a line's start. */
const MAX_LOOK_BACK = 512
const STRING =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|(["`])(?:\\[\s\S]|(?!\1)[^\\])*\1|'(?:\\[\s\S]|[^'\\\n])*'/g
const COMMENT = /\/\*[\s\S]*?\*\/|(?<=^|\s)(?:\/\/|#|--).*/g
const PYTHON_HEAD =
  /^\s*(?:if|el(?:if|se)|for|while|with|try|except|finally|def|class|case|async)\b.*[:;]\s*$/
/** What governs the one statement after it, if no brace follows. */
const BARE_HEAD = /(?:^|[\n;{}])[ \t]*(?:(?:else )?(?:if|for|while) ?\(.*\)|else)\s*$/

export function syntaxMatcher(parser: Parser, find: string, template: string): Matcher {
  // Naming the unnamed holes tells what they took from what the pattern passed over.
  let unnamed = 0
  const pattern = find
    .trim()
    .replace(
      /(\$+)_[A-Z\d_]*|(\$\$\$)(?![A-Z])/g,
      (_, one, many) => `${one ?? many}UNNAMED${unnamed++}`,
    )
  const code = pattern.replace(/(["'`])(?:\\.|(?!\1)[^\\\n])*\1/g, '')
  // ast-grep would take it, and match nothing.
  if (code.split(/[([{]/).length !== code.split(/[)\]}]/).length) {
    throw badRequest(
      'find has a bracket without its partner. A syntax pattern is whole code, such as f($$$ARGS).',
    )
  }
  const names = [...pattern.matchAll(VARIABLE)].map(([, name = '']) => name)
  for (const [whole, name = ''] of template.matchAll(/\$+([A-Z_][A-Z\d_]*)|\$\$\$/g)) {
    if (!names.includes(name))
      throw badRequest(`replaceWith uses ${whole}, which find does not name.`)
  }
  const mentioned = `${pattern} ${template}`.replace(VARIABLE, ' ')
  const hasStatements = /\n[^\s)\]}]/.test(template.replace(STRING, '""'))

  // Each hole for one node, with the template's text on both sides of it.
  const bare = template.replace(STRING, '""')
  const holes = [...bare.matchAll(/(?<!\$)\$([A-Z_][A-Z\d_]*)/g)].map(
    ({ 0: whole, 1: name = '', index }) => ({
      name,
      before: bare.slice(0, index),
      after: bare.slice(index + whole.length),
    }),
  )

  /** Why the new text would mean something else in this place than the template says. */
  function misreading(text: string, { from, to, captures }: PatternMatch, written: string) {
    const [before, after] = [text.slice(Math.max(0, from - 200), from), text.slice(to, to + 200)]
    const regroups =
      holes.some((hole) =>
        comesApart(hole.before, sliceOf(text, captures[hole.name]), hole.after),
      ) ||
      (comesApart(before, written, after) && !comesApart(before, text.slice(from, to), after))
    if (regroups) return 'needs brackets in replaceWith'
    const isNoStatement = written.trim() === '' && !/^\s*;/.test(after)
    if (
      (isNoStatement || hasStatements) &&
      !/^\s*\{/.test(text.slice(from, to)) &&
      BARE_HEAD.test(before)
    )
      return 'its block has no braces'
    const joins =
      text[to - 1] === ';' && /[^;\s]$/.test(written) && /^\s*(?:[([`]|[-+](?![-+]))/.test(after)
    return joins ? 'needs its semicolon' : undefined
  }

  async function matchOne(path: string, text: string): Promise<Found> {
    const lines = new LineIndex(text)
    const outline = () => parser.outline({ path, text })
    const [splices, left]: [Splice[], NonNullable<Exclude<Found, string>['left']>] = [[], []]
    const dropped: number[] = []
    const nestsByDepth =
      /^(?:python|yaml|scala)$/.test(languageOf(path, text) ?? '') || isNotebook(path)
    for (const match of await parser.matches({ path, text }, pattern)) {
      const { from, to } = match
      if (from < (splices.at(-1)?.to ?? 0)) {
        left.push({ line: lines.lineOf(from), reason: 'inside another match; repeat the call' })
        continue
      }
      const taken = names.map((name) => sliceOf(text, match.captures[name]))
      const lost = wordBeyond(text.slice(from, to), [...taken, mentioned])
      const head = nestsByDepth ? text.slice(lines.lineStart(from), from) : ''
      const written = await expand(template, text, match, outline, /^\t*/.exec(head)?.[0] ?? '')
      const reason =
        (lost && `"${lost}" would be lost`) ||
        (hasStatements && PYTHON_HEAD.test(head) && 'its block is on one line') ||
        misreading(text, match, written)
      if (reason) {
        left.push({ line: lines.lineOf(from), reason })
        continue
      }
      splices.push({ from, to, text: written })
      const isGone = ({ from: start, to: end }: Span) =>
        from <= start &&
        end <= to &&
        !written.includes(text.slice(start, end).split('\n', 1)[0] ?? '')
      if (
        text
          .slice(from, to)
          .match(COMMENT)
          ?.some((each) => !written.includes(each))
      ) {
        const gone = (await outline()).comments.find(isGone)
        if (gone) dropped.push(lines.lineOf(gone.from))
      }
    }
    return { splices, left, dropped }
  }

  return {
    literal: wordOfPattern(pattern),
    match: (files) =>
      Promise.all(files.map(({ file, view }) => matchOne(file, view).catch(reasonOf))),
  }
}

function reasonOf(error: unknown): string {
  if (!(error instanceof SymbolsError)) throw error
  if (error.code === 'UNSUPPORTED_LANGUAGE') return 'no grammar'
  if (error.code === 'BAD_PATTERN') return 'find is not one piece of code in its language'
  return error.code === 'SOURCE_TOO_LARGE' ? 'over 8 MiB' : 'cannot be parsed'
}

const sliceOf = (text: string, span?: Span) => (span ? text.slice(span.from, span.to) : '')

/** A word of code that none of the parts accounts for, such as the `else` after a matched `if`. */
function wordBeyond(code: string, parts: readonly string[]): string | undefined {
  const wordsOf = (text: string) => text.match(/[\p{L}\p{N}_]+/gu) ?? []
  const counts = new Map<string, number>()
  for (const word of parts.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1)
  return wordsOf(code.replace(COMMENT, ' ')).find((word) => {
    const count = counts.get(word) ?? 0
    counts.set(word, count - 1)
    return count <= 0
  })
}

function depthAt(text: string, offset: number): number {
  const before = text.slice(Math.max(0, offset - MAX_LOOK_BACK), offset)
  const start = before.lastIndexOf('\n') + 1
  if (start === 0 && offset > MAX_LOOK_BACK) return 0
  return /^ */.exec(before.slice(start))?.[0].length ?? 0
}

/** The template's lines take the match's depth, and a capture's later lines move with its first. */
async function expand(
  template: string,
  text: string,
  { from, captures }: PatternMatch,
  outline: () => Promise<Outline>,
  tabs: string,
): Promise<string> {
  // ast-grep counts spaces alone, which in Python would move a line out of its block.
  const margin = tabs || ' '.repeat(depthAt(text, from))
  const quoted = [...template.matchAll(STRING)]
  const indented = (start: number, end?: number) =>
    template.slice(start, end).replace(/\n/g, (lineEnd, at: number) => {
      const holds = ({ 0: string, index }: RegExpExecArray) =>
        index < start + at && start + at < index + string.length
      return quoted.some(holds) ? lineEnd : lineEnd + margin
    })
  let result = ''
  let copied = 0
  for (const { 0: whole, 1: name = '', index } of template.matchAll(VARIABLE)) {
    result += indented(copied, index)
    copied = index + whole.length
    const capture = captures[name]
    const code = sliceOf(text, capture)
    // A list that is empty, or ends in a comma, must not get a second one.
    const comma = whole.startsWith('$$$') && /^\s*, */.exec(template.slice(copied))?.[0]
    if (comma && (code === '' || code.endsWith(',')))
      copied += code ? comma.trimEnd().length : comma.length
    if (!capture) continue
    const shift = code.includes('\n') ? depthAt(template, index) - depthAt(text, capture.from) : 0
    const shifted = (keeps: (offset: number) => boolean) =>
      code.replace(/\n( *)/g, (line, spaces: string, at: number) => {
        if (keeps(capture.from + at + 1)) return line
        if (tabs) return `\n${/\t*(?=[^\n]*$)/.exec(template.slice(0, index))?.[0] ?? ''}${spaces}`
        const depth = spaces.length + shift
        return `\n${margin}${depth < 0 ? spaces : ' '.repeat(depth)}`
      })
    const moved = shifted(() => false)
    const strings = moved !== code && /["'`]|\[\[|<</.test(code) ? (await outline()).strings : []
    result += shifted((at) => strings.some((each) => !each.doc && each.from < at && at <= each.to))
    if (/(?:\/\/|#|--).*$/.test(code.slice(-500)) && template[copied] !== '\n') {
      // A comment at its end would swallow what follows.
      const isComment = ({ from, to }: Span) => to === capture.to && !text.startsWith('/*', from)
      if ((await outline()).comments.some(isComment)) result += `\n${margin}`
    }
  }
  return result + indented(copied)
}
