import { isWholeLines, opensLine } from '../match/exact.ts'
import { togglesLongString } from '../match/keys.ts'
import { linesOf } from '../match/lines.ts'
import { Refusal } from '../refusal.ts'
import type { Source, Span } from '../source.ts'
import { filledLines, indentOf, isBlank } from '../text.ts'
import { toBlock } from './block.ts'
import { rewriteLines } from './lines.ts'
import { reindent } from './reindent.ts'
import type { Splice } from './splice.ts'

/**
 * An exact match is replaced as written, unless it begins in a line's indentation: then the
 * request may have lost its margin, and the new lines need it back.
 */
export function rewriteExact(source: Source, span: Span, replaceWith: string): Splice {
  const find = source.text.slice(span.from, span.to)
  const asWritten = { ...span, text: replaceWith }
  refuseAccidentalJoin(source, span, find, replaceWith)
  if (hidesTrailingSpace(source, span, replaceWith)) {
    const { start, end } = source.range(span)
    const runs = linesOf(source, { first: start - 1, last: end - 1 })
    return rewriteLines({ source, find: toBlock(find), runs }, toBlock(replaceWith))
  }
  const [firstLine = ''] = find.split('\n', 1)
  if (source.startsLine(span.from) || isBlank(firstLine) || !opensLine(source, span.from)) {
    return asWritten
  }

  const first = source.lineAt(span.from)
  const from = source.start(first)
  // Left behind, the indentation of a removed line would be added to the next line's.
  if (isBlank(replaceWith)) return find.endsWith('\n') ? { ...asWritten, from } : asWritten

  const margin = source.text.slice(from, span.from)
  const lines = replaceWith.split('\n')
  const repeatsMargin = indentOf(replaceWith) === margin + indentOf(find)
  if (lines.length === 1 && !repeatsMargin) return asWritten
  if (isOneLongString(lines)) {
    if (repeatsMargin) return { ...asWritten, from }
    // Where `find` reaches into the string, it shows that the inner lines are as in the file.
    const hasMargin = (line: string) => isBlank(line) || line.startsWith(margin)
    if (filledLines(find).length > 1 || lines.slice(1).every(hasMargin)) return asWritten
    throw new Refusal(
      'unclear_indentation',
      `find lacks the indentation of line ${first + 1}, so the string in replaceWith may lack it ` +
        "too, which would change its value. Start both texts with the file's indentation.",
    )
  }

  const matched = filledLines(find).map((written, index) => ({
    written,
    actual: index === 0 ? margin + written : written,
  }))
  const run = { first, last: source.lineAt(span.to - 1) }
  const rest = source.startsLine(span.to) ? '' : source.text.slice(span.to, source.end(run.last))
  // The rest of the last line shows whether it opens a block.
  const whole = (replaceWith + rest).split('\n')
  const placed = reindent({ source, run, matched, isExact: true }, whole).join('\n')
  if (!placed.endsWith(rest)) return asWritten
  const text = placed.slice(0, placed.length - rest.length)
  return { from, to: span.to, text, indentShifted: text !== margin + replaceWith }
}

/** All lines but the first lie inside a string, whose value a margin would change. */
function isOneLongString(lines: readonly string[]): boolean {
  const toggles = lines.map(togglesLongString)
  const isDocstring = /^\s*[rR]?(?:"""|''')/.test(lines[0] ?? '')
  return !isDocstring && toggles[0] === true && toggles.indexOf(true, 1) === lines.length - 1
}

/** Spaces after the match belong to its last line, and must not pass to another that ends up last. */
function hidesTrailingSpace(source: Source, span: Span, replaceWith: string): boolean {
  const find = source.text.slice(span.from, span.to)
  if (!/[ \t]/.test(source.text.charAt(span.to)) || !(find + replaceWith).includes('\n'))
    return false
  const endInText = /\S$/.test(find) && /\S$/.test(replaceWith)
  const startsInText = !isBlank(find.split('\n', 1)[0] ?? '') && opensLine(source, span.from)
  return (
    endInText &&
    startsInText &&
    isBlank(source.text.slice(span.to, source.end(source.lineAt(span.to))))
  )
}

/** A newline that only `find` has is more often a slip than a wish to join two lines. */
function refuseAccidentalJoin(source: Source, span: Span, find: string, replaceWith: string): void {
  if (isBlank(replaceWith) || isBlank(find) || find.trim() === replaceWith.trim()) return
  const isLines = isWholeLines(source, span) || opensLine(source, span.from)
  const joinsNext = find.endsWith('\n') && /\S$/.test(replaceWith) && !source.endsLine(span.to)
  const joinsPrevious =
    find.startsWith('\n') &&
    !source.startsLine(span.from) &&
    !replaceWith.startsWith('\n') &&
    indentOf(replaceWith) === indentOf(find.slice(1))
  if (!isLines || !(joinsNext || joinsPrevious)) return
  throw new Refusal(
    'joins_lines',
    `find ${joinsNext ? 'ends' : 'starts'} with a newline and replaceWith does not, which would ` +
      'join two lines. Give both the newline or neither; to join lines, put both in find.',
  )
}
