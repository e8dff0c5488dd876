import { Refusal } from '../refusal.ts'
import type { Source } from '../source.ts'
import { columns, filledLines, indentOf, isBlank } from '../text.ts'
import { spacingKey } from './keys.ts'
import { findRuns, type LineRun, linesOf } from './lines.ts'
import { isEllipsis, isPlaceholderLine } from './placeholder.ts'

/** Lines looked at, and ways to match, beyond which an elision is too vague to offer. */
const MAX_WORK = 2_000_000
const MAX_WAYS = 200

/** One run of the file for each filled line of `find`: a single line, or what a marker hides. */
type Way = LineRun[]

export interface Elision {
  isMarker: (line: string) => boolean
  ways: Way[]
}

/**
 * Matches a `find` in which a marker line stands for the lines between the pieces around it.
 * `fits` says whether the pieces' indentation can be explained.
 */
export function matchElided(
  source: Source,
  find: string,
  replacement: () => string,
  fits: (elision: Elision, way: Way) => boolean,
): Elision | undefined {
  // A comment is a marker only if the replacement repeats it: else it may be a comment that is gone.
  const written = filledLines(find)
  const comments = written.some(isPlaceholderLine) ? filledLines(replacement()) : []
  const repeated = new Set(comments.map((line) => line.trim()))
  for (const comment of written.filter(isPlaceholderLine)) {
    // One that the file itself has was quoted from it.
    if (source.text.includes(comment.trim())) repeated.delete(comment.trim())
  }
  const isMarker = (line: string) =>
    isEllipsis(line) || (repeated.has(line.trim()) && isPlaceholderLine(line))
  const markers = written.filter(isMarker)
  const pieces = splitAt(written, isMarker)
  if (markers.length === 0 || pieces.some((piece) => piece.length === 0)) return undefined

  const search = new WaySearch(source, pieces, markers)
  const elision: Elision = { isMarker, ways: [] }
  const fitting = (stayInBlock: boolean) =>
    search.ways(stayInBlock).filter((way) => fits(elision, way))
  elision.ways = fitting(true)
  if (elision.ways.length === 0) elision.ways = fitting(false)
  return elision
}

function splitAt(lines: readonly string[], isMarker: (line: string) => boolean): string[][] {
  const pieces: string[][] = [[]]
  for (const line of lines) {
    if (isMarker(line)) pieces.push([])
    else pieces.at(-1)?.push(line)
  }
  return pieces
}

const depthOf = (line: string) => columns(indentOf(line))

class WaySearch {
  readonly #source: Source
  readonly #pieces: string[][]
  readonly #markers: string[]
  /** For each piece, its runs by their first line. */
  readonly #runs: Map<number, LineRun>[]
  #work = 0

  constructor(source: Source, pieces: string[][], markers: string[]) {
    this.#source = source
    this.#pieces = pieces
    this.#markers = markers
    this.#runs = pieces.map(
      (piece) => new Map(findRuns(source, piece, spacingKey).map((run) => [run.first, run])),
    )
  }

  ways(stayInBlock: boolean): Way[] {
    if (this.#runs.some((runs) => runs.size === 0)) return []
    let ways = [...(this.#runs[0]?.values() ?? [])].map((run) => linesOf(this.#source, run))
    for (let piece = 1; piece < this.#pieces.length; piece++) {
      ways = ways.flatMap((way) => this.#extend(way, piece, stayInBlock))
      if (ways.length > MAX_WAYS) throw tooVague()
    }
    return ways
  }

  #extend(way: Way, piece: number, stayInBlock: boolean): Way[] {
    const source = this.#source
    const first = source.filled((way.at(-1)?.last ?? 0) + 1, 1)
    const limit = this.#blockDepth(way, piece, stayInBlock)
    const extended: Way[] = []
    for (let line = first; line < source.lineCount; line++) {
      if (++this.#work > MAX_WORK || extended.length > MAX_WAYS) throw tooVague()
      const text = source.line(line)
      if (isBlank(text)) continue
      const run = line > first ? this.#runs[piece]?.get(line) : undefined
      if (run) {
        const hidden = { first, last: source.filled(line - 1, -1) }
        extended.push([...way, hidden, ...linesOf(source, run)])
      }
      if (depthOf(text) <= limit && !continuesBlock(text)) break
    }
    return extended
  }

  /** A hidden line at this depth or less would have left the block that `find` opened. */
  #blockDepth(way: Way, piece: number, stayInBlock: boolean): number {
    const written = this.#pieces.slice(0, piece).flat()
    const outermost = written.reduce((least, line) => Math.min(least, depthOf(line)), Infinity)
    const depths = way.map((run) => depthOf(this.#source.line(run.first)))
    const depth = depths.reduce((least, each) => Math.min(least, each))
    const lastIsOutermost = depths.at(-1) === depth
    const nextLine = this.#source.filled((way.at(-1)?.last ?? 0) + 1, 1)
    const opensBlock = !lastIsOutermost || depthOf(this.#source.line(nextLine)) > depth
    // A marker that is itself indented says that it hides part of a body.
    const isInside = depthOf(this.#markers[piece - 1] ?? '') > outermost
    if (opensBlock && (stayInBlock || isInside)) return depth
    return stayInBlock ? depth - 1 : -1
  }
}

/** Lines such as `} else {` and `) {` stand at a block's own depth without ending it. */
function continuesBlock(line: string): boolean {
  return /^\s*(?:[)}\]].*[{:]|\{|(?:else|elif|except|finally)\b.*|#\s*(?:if|el|endif).*)$/.test(
    line,
  )
}

function tooVague(): Refusal {
  return new Refusal(
    'unclear_elision',
    'the lines around "..." fit too many places. Quote more lines on each side of it.',
  )
}
