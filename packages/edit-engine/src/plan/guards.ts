/** Requests that match the file, but that would write something the caller cannot have meant. */
import { cutsToken, opensLine } from '../match/exact.ts'
import { gutterOf, hasGutter, stripGutter } from '../match/gutter.ts'
import { spacingKey } from '../match/keys.ts'
import { hasPlaceholder, isEllipsis } from '../match/placeholder.ts'
import { occurrences } from '../match/scanner.ts'
import { alreadyApplied, Refusal, WAY_ROUND } from '../refusal.ts'
import type { Splice } from '../rewrite/splice.ts'
import type { Source, Span } from '../source.ts'
import { clip, columns, countNewlines, filledLines, indentOf, isBlank } from '../text.ts'

/** Positions of the old text in the new that are tried. An insertion has one or two. */
const MAX_POSITIONS = 16

/** Refuses an insertion that stands at the match already. */
export function guardRepeat(source: Source, splice: Splice): Splice {
  const old = source.text.slice(splice.from, splice.to)
  if (standsAsText(source, splice, old) || standsAsLines(source, splice, old)) {
    throw alreadyApplied(source.range(splice).start)
  }
  return splice
}

/** Refuses new text that is about the file rather than for it. `written` is before re-indenting. */
export function guardText(source: Source, splice: Splice, written = splice.text): Splice {
  const old = source.text.slice(splice.from, splice.to)
  refuseGutter(source, splice, written, old)
  refusePlaceholder(old, splice.text)
  return splice
}

function refuseGutter(source: Source, span: Span, text: string, old: string): void {
  const gutter = /^\s*L?\d/.test(text) ? gutterOf(text) : undefined
  if (!gutter || !(opensLine(source, span.from) || text.startsWith('\n'))) return
  const { start, end } = source.range(span)
  const isNumbered = (line: string) => hasGutter(line.trimStart(), gutter)
  if (source.lines(start - 1, end).some(isNumbered)) return

  const oldLines = new Set(filledLines(old).map((line) => line.trim()))
  const lines = filledLines(stripGutter(text, gutter))
  const repeatsOld = lines.some((line) => oldLines.has(line.trim()))
  // A gutter pads its numbers, whereas keys stand where the old line did.
  const margin = indentOf(source.line(source.filled(start - 1, 1)))
  const isKeys =
    margin !== '' && /^\d+: \S/.test(text.slice(margin.length)) && text.startsWith(margin)
  const isData = isKeys || source.lines(start - 3, end + 2).some(isNumbered)
  const isNear = Math.abs(gutter.firstNumber - start) <= 20
  if (repeatsOld || (!isData && (isNear || lines.length > 1 || /^ +\d+[\t→]/.test(text)))) {
    throw new Refusal(
      'gutter_in_replacement',
      `the new text has line numbers that the file does not. Send it without them. ${WAY_ROUND}`,
    )
  }
}

function refusePlaceholder(old: string, text: string): void {
  const lines = filledLines(text)
  if (!lines.some((line) => isEllipsis(line) || hasPlaceholder(line))) return
  const oldLines = Map.groupBy(filledLines(old), (line) => line.trim())
  const newLines = Map.groupBy(lines, (line) => line.trim())
  const before = new Set(oldLines.keys())
  // A line that stays may have had twins, as closing brackets do.
  const removed = [...oldLines]
    .filter(([line, copies]) => copies.length > (newLines.get(line)?.length ?? 0))
    .map(([line]) => line)
  // One such comment may be reworded as another.
  if (removed.every(hasPlaceholder)) return

  const placeholder = lines.find((line, index) => {
    if (before.has(line.trim())) return false
    return isEllipsis(line) ? !isStubBody(lines, index, before) : hasPlaceholder(line)
  })
  if (placeholder === undefined) return
  throw new Refusal(
    'placeholder',
    `"${clip(placeholder.trim(), 80)}" in the new text stands for code that would be deleted. ` +
      `Write that code out, or replace less. ${WAY_ROUND}`,
  )
}

/** In Python, `...` is a whole body: alone, or under a header that did not change. */
function isStubBody(lines: readonly string[], index: number, before: Set<string>): boolean {
  if (lines.length === 1) return true
  const header = (lines[index - 1] ?? '').trim()
  const depthAt = (at: number) => indentOf(lines[at] ?? '').length
  const isWholeBody = header.endsWith(':') && depthAt(index + 1) < depthAt(index)
  const hadHeader = [...before].some(
    (line) => line.endsWith(':') && !lines.some((kept) => kept.trim() === line),
  )
  return isWholeBody && (before.has(header) || !hadHeader)
}

function standsAsText(source: Source, { from, to, text }: Splice, old: string): boolean {
  if (old === '' || text.length <= old.length) return false
  return occurrences(text, old)
    .slice(0, MAX_POSITIONS)
    .some((position) => {
      const start = from - position
      const end = start + text.length
      if (start < 0 || !source.text.startsWith(text, start)) return false
      // A new line is not there yet if it is only the beginning or the end of a longer one.
      const endsShort = source.text.slice(to, end).includes('\n') && !isLineEdge(source, end)
      const startsLate = source.text.slice(start, from).includes('\n') && !opensLine(source, start)
      const cuts = cutsToken(source.text, start) || cutsToken(source.text, end)
      return !endsShort && !startsLate && !cuts
    })
}

function isLineEdge(source: Source, offset: number): boolean {
  return source.startsLine(offset) || source.endsLine(offset)
}

/** The same, for lines that were inserted with other spacing, other blank lines or another margin. */
function standsAsLines(source: Source, splice: Splice, old: string): boolean {
  const [oldLines, newLines] = [filledLines(old), filledLines(splice.text)]
  const added = newLines.length - oldLines.length
  if (added <= 0 || oldLines.length === 0 || !source.startsLine(splice.from)) return false
  const keyed = (lines: string[]) => `\n${lines.map(spacingKey).join('\n')}\n`
  if (!keyed(newLines).includes(keyed(oldLines))) return false

  const { start, end } = source.range(splice)
  const around = [
    ...nearestFilled(source, start - 2, -1, added).reverse(),
    ...source.lines(start - 1, end).filter((line) => !isBlank(line)),
    ...nearestFilled(source, end, 1, added),
  ]
  const text = keyed(around)
  return occurrences(text, keyed(newLines))
    .slice(0, MAX_POSITIONS)
    .some((offset) => hasShapeOf(around.slice(countNewlines(text.slice(0, offset))), newLines))
}

/** Depth matters: a new `}` is not the one that closes the block around it. */
function hasShapeOf(lines: readonly string[], model: readonly string[]): boolean {
  const depthOf = (line = '') => columns(indentOf(line))
  return new Set(model.map((line, at) => depthOf(line) - depthOf(lines[at]))).size === 1
}

function nearestFilled(source: Source, from: number, direction: 1 | -1, count: number): string[] {
  const lines: string[] = []
  let line = source.filled(from, direction)
  while (line >= 0 && line < source.lineCount && lines.length < count) {
    lines.push(source.line(line))
    line = source.filled(line + direction, direction)
  }
  return lines
}
