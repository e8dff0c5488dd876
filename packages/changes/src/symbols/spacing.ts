// The blank lines between declarations. One that comes or goes leaves the file spaced as it was.

import type { Step } from '@forge/edit-engine'
import { type CodeSymbol, closesRegion, languageOf, traitsOf } from '@forge/symbols'
import { ChangeError } from '../error.ts'
import type { Parsed } from '../parsed.ts'
import { startWithMuting } from './attachments.ts'
import { withColumns } from './columns.ts'
import { hasComma, isListedKey, removalOfLast } from './commas.ts'
import { refuseStranding } from './preprocessor.ts'
import { indentOf, isFilled, type SymbolSpan, withoutComments } from './span.ts'

/** The blank lines beside a span, and the filled line beyond them, if there is one. */
function beside({ lines, text }: Parsed, line: number, direction: 1 | -1) {
  const last = lines.lineOf(text.length - 1)
  let at = line + direction
  while (at >= 1 && at <= last && !isFilled(lines.textOf(at))) at += direction
  const neighbour = at >= 1 && at <= last ? lines.textOf(at) : undefined
  return { blanks: Math.abs(at - line) - 1, neighbour, line: at }
}

/** Whether the line is the head of the block that holds a declaration at `indent`. */
function opensBlock(line: string | undefined, indent: string): boolean {
  if (line === undefined || /[{(]\s*$/.test(line)) return true
  return indentOf(line).length < indent.length && !/^\s*(?:#|\/[/*])/.test(line)
}

function closesBlock(line: string | undefined, indent: string): boolean {
  if (line === undefined || /^\s*(?:[)}]|<\/script)|^# %%+(?: \[\w+\])? cell \d/.test(line))
    return true
  return indentOf(line).length < indent.length && !/^#\w|^\/[/*]/.test(line)
}

/** The step that takes a symbol out, with its trailing comment and the gap that it no longer needs. */
export function removalOf(parsed: Parsed, span: SymbolSpan): Step {
  const { symbol, start, end, prefix, suffix, indent } = span
  refuseStranding(parsed, span)
  refuseLooseComment(parsed, span)
  const isKey = isListedKey(parsed, span)
  const last = isKey && !hasComma(span) && removalOfLast(parsed, span)
  if (last) return last
  if (symbol.listed && !isKey) {
    const cause = `${symbol.qualifiedName} is one of a comma-separated list, whose commas would be left wrong.`
    throw new ChangeError('LISTED_MEMBER', cause)
  }
  if (!span.opensLine && span.closesLine && /^\s*(?:- +)+$/.test(prefix)) {
    // The first key of a YAML list's item hands its dash to the next.
    const next = beside(parsed, end, 1)
    if (next.neighbour !== undefined && indentOf(next.neighbour).length === prefix.length)
      return { start, end: next.line, text: `${prefix}${next.neighbour.trimStart()}\n` }
  }
  if (!span.opensLine || !span.closesLine) {
    // A class field's span may stop short of its semicolon.
    const rest = suffix.replace(isKey ? /^\s*,?\s*/ : /^\s*;?\s*/, '')
    const isEmptied = /\{\s*$/.test(prefix) && rest.startsWith('}')
    return { start, end, text: rest === '' || isEmptied ? prefix.trimEnd() + rest : prefix + rest }
  }

  const [above, below] = [beside(parsed, start, -1), beside(parsed, end, 1)]
  if (traitsOf(parsed.path)?.script && /^\s*[[(`]/.test(below.neighbour ?? '')) {
    const before = withoutComments(parsed, 0, parsed.lines.startOf(start)).trimEnd()
    if (/[^;{},]/.test(before.at(-1) ?? ';')) {
      const cause = `Without ${symbol.qualifiedName}, line ${below.line} would continue the statement above it.`
      throw new ChangeError('DISPLACES', `${cause} Give that a semicolon first.`)
    }
  }
  const [isFirst, isLast] = [
    opensBlock(above.neighbour, indent),
    closesBlock(below.neighbour, indent),
  ]
  if (isFirst && isLast && closesEmptyBraces(parsed.path)) {
    const [head = '', tail = ''] = [above.neighbour, below.neighbour?.trimStart()]
    // Prettier leaves the branches of an `if` open.
    const isPlain = !/\/[/*]|^\s*(?:\} )?(?:if|else)\b/.test(head)
    if (isPlain && /\S \{$/.test(head) && /^\}\S*$/.test(tail)) {
      return { start: above.line, end: below.line, text: head + tail }
    }
  }
  const isGroup = /^\s*(?:const|var|type) \($/.test(above.neighbour ?? '')
  if (isGroup && languageOf(parsed.path) === 'go' && below.neighbour?.trim() === ')')
    return { start: above.line, end: below.line, text: `${above.neighbour})` }
  const keepsAbove = isLast ? false : isFirst || above.blanks >= below.blanks
  const removal = keepsAbove
    ? ({ op: 'delete', start, end: end + below.blanks } as const)
    : ({ op: 'delete', start: start - above.blanks, end } as const)
  return languageOf(parsed.path) === 'go' ? withColumns(parsed, removal, indent) : removal
}

/** A comment with a blank line on either side may close one section or introduce the next. */
function refuseLooseComment(parsed: Parsed, { symbol, text, end }: SymbolSpan): void {
  if (symbol.kind !== 'section' || beside(parsed, end, 1).neighbour === undefined) return
  const from = Math.max(text.lastIndexOf('\n\n<!--'), text.lastIndexOf('\n\n{/*'))
  const [, words] =
    /^\n\n(?:<!--|\{\/\*)((?:(?!-->|\*\/).)*)(?:-->|\*\/\})$/s.exec(
      text.slice(Math.max(0, from)),
    ) ?? []
  if (words === undefined || closesRegion(words)) return
  const cause = `The comment that ends on line ${end} may belong to ${symbol.qualifiedName} or to the next heading.`
  throw new ChangeError('DISPLACES', `${cause} Use a text edit.`)
}

/** The usual formatters of these languages write an empty body as `{}`. */
function closesEmptyBraces(path: string): boolean {
  return traitsOf(path)?.script === true || languageOf(path) === 'rust'
}

/**
 * The step that puts lines beside a symbol that has its lines to itself, and how many blank lines
 * it puts before them. Blank lines around `lines` are the least that they get.
 */
export function insertionOf(
  parsed: Parsed,
  span: SymbolSpan,
  side: 'before' | 'after',
  lines: readonly string[],
): { step: { after: number; text: string }; lead: number } {
  if (side === 'before') refuseStranding(parsed, span)
  const first = Math.max(0, lines.findIndex(isFilled))
  const last = lines.findLastIndex(isFilled)
  const code = lines.slice(first, last + 1)
  const [givenAbove, givenBelow] = [first, lines.length - 1 - last]
  const isLong = code.length > 1
  const near = usualGap(parsed, span, isLong)

  const isAfter = side === 'after'
  const start = startWithMuting(parsed, span)
  const { blanks, neighbour } = isAfter ? beside(parsed, span.end, 1) : beside(parsed, start, -1)
  const atEdge = (isAfter ? closesBlock : opensBlock)(neighbour, span.indent)
  const wanted = Math.max(isAfter ? givenBelow : givenAbove, isLong ? near : 0)
  const far = atEdge ? 0 : Math.max(0, wanted - blanks)
  const [lead, trail] = isAfter
    ? [Math.max(near, givenAbove), far]
    : [far, Math.max(near, givenBelow)]
  const text = `${'\n'.repeat(lead)}${code.join('\n')}\n${'\n'.repeat(trail)}`
  return { step: { after: isAfter ? span.end : start - 1, text }, lead }
}

const isBlock = ({ kind, startLine, endLine, commentFrom }: CodeSymbol) =>
  endLine > startLine || commentFrom !== undefined || /function|method/.test(kind)

/** The most common gap between neighbours like these two: among its siblings, or else in the file. */
function usualGap(parsed: Parsed, { symbol, indent }: SymbolSpan, isLong: boolean): number {
  const wantsBlock = isLong || isBlock(symbol)
  const families: { blanks: number; isAlike: boolean; isOwn: boolean }[][] = [[]]
  let own = 0
  let previous: CodeSymbol | undefined
  for (const next of parsed.symbols) {
    if (next.level < symbol.level && previous) families.push([])
    if (next.level < symbol.level) previous = undefined
    if (next.level !== symbol.level) continue
    if (next.from === symbol.from) own = families.length - 1
    if (previous && next.startLine > previous.endLine && previous.name !== next.name) {
      families.at(-1)?.push({
        blanks: beside(parsed, previous.endLine, 1).blanks,
        isAlike: (isBlock(previous) || isBlock(next)) === wantsBlock,
        isOwn: previous.to === symbol.to || next.from === symbol.from,
      })
    }
    previous = next
  }
  const siblings = families[own] ?? []
  const isEven = siblings.every(({ blanks }) => blanks > 0 && blanks === siblings[0]?.blanks)
  const witnesses = [
    siblings.filter(({ isAlike }) => isAlike || isEven),
    families.flat().filter(({ isAlike }) => isAlike),
  ].find((gaps) => gaps.length > 0)
  if (!witnesses) {
    if (!wantsBlock || languageOf(parsed.path) === 'yaml') return 0
    return languageOf(parsed.path) === 'python' && indent === '' ? 2 : 1
  }
  const votes: number[] = []
  // The symbol's own gaps decide a tie.
  for (const { blanks, isOwn } of witnesses)
    votes[blanks] = (votes[blanks] ?? 0) + (isOwn ? 1.1 : 1)
  return votes.indexOf(Math.max(...Object.values(votes)))
}
