import { foldTypography } from '../match/keys.ts'
import type { LineRun } from '../match/lines.ts'
import { alreadyApplied, Refusal } from '../refusal.ts'
import type { Source } from '../source.ts'
import { indentOf, isBlank } from '../text.ts'
import { awkwardness, closesBlock, isDirective, levelSize } from './layout.ts'
import {
  ASSUMPTION,
  type IndentPair,
  type Mapping,
  mappingsFor,
  type Styles,
  unanchoredMappings,
} from './mappings.ts'
import { stylesOf } from './styles.ts'

/** Lines above a match whose brackets a reading must fit. */
const CONTEXT_REACH = 40
/** A doubt so low that no awkwardness outweighs it. */
const DECISIVE = -100

/** A filled line of `find` and the file's line that it matched. */
export interface LinePair {
  written: string
  actual: string
}

export interface Placement {
  source: Source
  run: LineRun
  matched: readonly LinePair[]
  /** `find` stands in the file as written, from somewhere in the first line's indentation. */
  isExact?: boolean
}

/** One way to understand the replacement's indentation. */
interface Reading {
  lines: (string | undefined)[]
  doubt: number
  assumesLevel?: boolean | undefined
  /** It is enough to cast doubt on the others, but not to be written. */
  isChance?: boolean
}

/** Whether one mapping explains the indentation of every matched line, a flush first line aside. */
export function isExplained(placement: Placement): boolean {
  return agrees(placement.matched) || readings(placement, [], stylesAt(placement, [])).length > 0
}

/** The replacement's lines, indented as the file would have them. */
export function reindent(placement: Placement, lines: readonly string[]): string[] {
  if (agrees(placement.matched)) return [...lines]
  refuseRepeat(placement, lines)
  const styles = stylesAt(placement, lines)
  const possible = readings(placement, lines, styles)
  if (possible.length === 0) throw unexplained(placement)

  const doubts = new Map<string, number>()
  for (const reading of possible) {
    if (reading.lines.includes(undefined)) continue
    const text = reading.lines.join('\n')
    doubts.set(text, Math.min(reading.doubt, doubts.get(text) ?? Infinity))
  }
  const best = doubts.size === 1 ? [...doubts.keys()][0] : leastAwkward(placement, doubts, styles)
  const isGuess =
    doubts.size > 1 &&
    possible
      .filter((reading) => reading.lines.join('\n') === best)
      .every((reading) => reading.isChance || (reading.assumesLevel && styles.isAligned))
  if (best === undefined || isGuess) {
    throw new Refusal(
      'unclear_indentation',
      `find is not indented as line ${placement.run.first + 1} is, and the indentation of ` +
        "replaceWith can be read in more than one way. Send both with the file's indentation.",
    )
  }
  return lines.length === 0 ? [] : best.split('\n')
}

/** A fix of indentation that is sent twice would move the lines a second time. */
function refuseRepeat({ matched, run }: Placement, lines: readonly string[]): void {
  const filled = lines.filter((line) => !isBlank(line))
  const stands = (pair: LinePair, at: number) => pair.actual.trimEnd() === filled[at]?.trimEnd()
  if (filled.length === matched.length && matched.every(stands)) throw alreadyApplied(run.first + 1)
}

function leastAwkward({ source, run }: Placement, doubts: Map<string, number>, styles: Styles) {
  const following = source.filled(run.last + 1, 1)
  const reach = source.lines(run.first - CONTEXT_REACH, run.first)
  // Only the line above matters, unless a reading can close a bracket from further up.
  const closes =
    [...doubts.keys()].some((text) => text.split('\n').some(closesBlock)) ||
    closesBlock(source.line(following))
  const above = closes
    ? reach
    : reach.slice(
        Math.max(
          0,
          reach.findLastIndex((line) => !isBlank(line)),
        ),
      )
  const below = following < source.lineCount ? source.lines(run.last + 1, following + 1) : ['']
  const [best, next] = [...doubts]
    .map(([text, doubt]) => {
      const lines = [...above, ...text.split('\n'), ...below]
      return { text, score: doubt + awkwardness(lines, styles.fileLevel) }
    })
    .sort((a, b) => a.score - b.score)
  return best && next && next.score - best.score > ASSUMPTION / 4 ? best.text : undefined
}

function agrees(matched: readonly LinePair[]): boolean {
  return matched.every((pair) => indentOf(pair.written) === indentOf(pair.actual))
}

const writtenIndent = (line: string) => foldTypography(indentOf(line))

function readings(placement: Placement, lines: readonly string[], styles: Styles): Reading[] {
  const pairs = placement.matched.map(({ written, actual }) => ({
    written: writtenIndent(written),
    actual: writtenIndent(actual),
  }))
  const all = mappingsFor(pairs, styles).map((mapping) => read(lines, mapping))
  const [first] = pairs
  if (!first || first.written === first.actual) return all

  if (first.written === '' || placement.isExact) {
    all.push(...firstLineAside(placement, pairs, lines, styles))
  }
  return all.length > 0 ? [...all, ...alreadyInPlace(placement, lines)] : all
}

/** The reading in which the replacement has the file's indentation although `find` has not. */
function alreadyInPlace({ matched }: Placement, lines: readonly string[]): Reading[] {
  const filled = lines.filter((line) => !isBlank(line)).map((line) => line.trimEnd())
  const actual = matched.map((pair) => pair.actual.trimEnd())
  const misquoted = new Set(
    matched.filter((pair) => !agrees([pair])).map((pair) => pair.written.trimEnd()),
  )
  // A closing bracket, misquoted, can look like the one of the block around it.
  for (const line of actual) misquoted.delete(line)
  const [opening] = filled
  if (opening === undefined || misquoted.has(opening)) return []

  const margin = marginOf(filled)
  const hasFileMargin =
    margin === marginOf(actual) && margin !== marginOf(matched.map((pair) => pair.written))
  const opensAsFile = indentOf(opening) === indentOf(actual[0] ?? '')
  const withDoubt = (doubt: number) => [{ lines: [...lines], doubt }]
  if (filled.some((line) => misquoted.has(line))) return hasFileMargin ? withDoubt(0.5) : []
  const inFile = new Set(actual)
  // The other reading would move all of it by just the margin that `find` lacks.
  const coversFind =
    (filled.length >= actual.length && !closesBlock(opening)) ||
    filled.some((line) => inFile.has(line))
  if (hasFileMargin && opensAsFile) return withDoubt(coversFind ? DECISIVE : -0.5)
  const isChance =
    margin === marginOf(matched.map((pair) => pair.written)) && margin !== marginOf(actual)
  return hasFileMargin || opensAsFile ? [{ lines: [...lines], doubt: ASSUMPTION, isChance }] : []
}

function marginOf(lines: readonly string[]): string {
  return lines.map(indentOf).reduce((least, each) => (each.length < least.length ? each : least))
}

/** Readings in which the quotation began at the first line's text, past its indentation. */
function firstLineAside(
  { matched }: Placement,
  [first, ...rest]: IndentPair[],
  lines: readonly string[],
  styles: Styles,
): Reading[] {
  if (!first || claimsSiblings(matched)) return []
  const margin = first.actual.slice(0, first.actual.length - first.written.length)
  const opening = lines.findIndex((line) => !isBlank(line))
  const inner = {
    ...styles,
    writtenLevel: levelSize(lines.slice(opening + 1)) ?? styles.writtenLevel,
  }
  const hasMeasure = rest.some((pair) => pair.written !== '' || pair.actual !== '')
  const mappings = hasMeasure ? mappingsFor(rest, inner) : unanchoredMappings(inner)
  // Its only line, flush again further down, shows that the whole request lost its margin.
  if (rest.length === 0 && lines.indexOf(matched[0]?.written ?? '') > opening) return []
  const staysInside = lines.every(
    (line, index) =>
      index <= opening || isBlank(line) || isDirective(line) || line.startsWith(first.actual),
  )
  let doubt = staysInside ? 0 : ASSUMPTION
  if (staysInside && lines.includes(margin + matched[0]?.written)) doubt = -0.25
  // Quoting from a line's first word on is common; losing a margin as well is not.
  const isPlainQuote = first.written === '' && rest.every((pair) => pair.written === pair.actual)
  if (rest.length > 0) doubt = isPlainQuote ? -0.25 : 0.5

  return mappings.map((mapping) => {
    const reading = read(lines, mapping)
    for (const [index, line] of lines.entries()) {
      const isFirst = index === opening && indentOf(line) === first.written
      // Once the first line has stood in its place, another such bracket closes a new block.
      const closesNew = closesBlock(line) && lines[opening] === line
      const isKeptFirst = line === matched[0]?.written && index > opening && !closesNew
      const isOnlyCopy = isKeptFirst && !matched.slice(1).some((pair) => pair.written === line)
      if (isFirst || isOnlyCopy) reading.lines[index] = margin + line
    }
    return { ...reading, doubt: doubt + mapping.doubt }
  })
}

/** Two flush lines, neither closing a block, say that the first stands level with the second. */
function claimsSiblings([first, second]: readonly LinePair[]): boolean {
  if (!first || !second || indentOf(second.written) !== '' || indentOf(second.actual) === '')
    return false
  return !closesBlock(first.written) && !closesBlock(second.written)
}

function read(lines: readonly string[], mapping: Mapping): Reading {
  const mapped = lines.map((line) => {
    if (isBlank(line)) return line
    const indent = mapping.apply(writtenIndent(line))
    return indent === undefined ? undefined : indent + line.trimStart()
  })
  return { lines: mapped, doubt: mapping.doubt, assumesLevel: mapping.assumesLevel }
}

function stylesAt({ source, run, matched }: Placement, lines: readonly string[]): Styles {
  const actual = matched.map((pair) => pair.actual)
  return stylesOf(source, run.first, {
    actual,
    written: matched.map((pair) => pair.written),
    lines,
  })
}

function unexplained({ run }: Placement): Refusal {
  return new Refusal(
    'unclear_indentation',
    `lines ${run.first + 1}-${run.last + 1} have the text of find, but nested differently. ` +
      "Read them again and send both texts with the file's indentation.",
  )
}
