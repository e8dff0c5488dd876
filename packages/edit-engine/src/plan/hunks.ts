import { spacingKey } from '../match/keys.ts'
import { findRuns } from '../match/lines.ts'
import { noMatch } from '../match/nearest.ts'
import { Refusal } from '../refusal.ts'
import type { Source } from '../source.ts'
import { clip, indentOf, isBlank } from '../text.ts'
import type { HunkPlace, TargetStep } from '../types.ts'
import { insertion } from './line-step.ts'
import { withLostMarks } from './lost-marks.ts'
import type { Place } from './place.ts'
import { placeTarget } from './target.ts'

/** Places the hunks of one patch, which are given in turn. Order narrows what text alone cannot. */
export class HunkPlacer {
  readonly #source: Source
  readonly #takesFirst: boolean
  /** Where the last hunk ended, and how far it was from its stated line. */
  #cursor = 0
  #drift = 0

  constructor(source: Source, takesFirst: boolean) {
    this.#source = source
    this.#takesFirst = takesFirst
  }

  /** `later` are the hunks still to come. */
  place(step: TargetStep, hunk: HunkPlace, later: readonly TargetStep[]): Place[] {
    const source = this.#source
    const heading = this.#heading(hunk.below ?? [])
    const places =
      step.find === ''
        ? [this.#addition(step.replaceWith, hunk.atEnd || this.#takesFirst ? undefined : heading)]
        : this.#narrow(placeTarget(source, withLostMarks(source, step)), step, heading, later)
    const [place] = places
    if (place) {
      this.#cursor = place.to
      if (hunk.line !== undefined) this.#drift = source.range(place).start - hunk.line
    }
    if (!hunk.generated) return places
    const verbatim = { before: step.find, after: step.replaceWith }
    return places.map((each) => ({ ...each, rewrite: () => ({ ...each.rewrite(), verbatim }) }))
  }

  /** A hunk with no old lines goes under its heading, or else at the end, where Codex puts all. */
  #addition(text: string, heading: number | undefined): Place {
    const source = this.#source
    const place = insertion(source, heading === undefined ? source.lineCount : heading + 1, text)
    const leavesUnended = !text.endsWith('\n') && place.from === source.text.length
    return leavesUnended ? { ...place, rewrite: () => ({ ...place.rewrite(), text }) } : place
  }

  #narrow(
    all: Place[],
    step: TargetStep,
    heading: number | undefined,
    later: readonly TargetStep[],
  ) {
    const source = this.#source
    const { line, atEnd } = step.hunk ?? {}
    let places = all
    if (heading !== undefined)
      places = places.filter((place) => place.from >= source.start(heading))
    if (atEnd) {
      const lastFilled = source.filled(source.lineCount - 1, -1)
      places = places.filter((place) => place.to >= source.end(lastFilled))
    }
    if (places.length === 0) {
      const where = atEnd ? 'at the end of the file' : 'below its @@ line'
      throw new Refusal(
        'no_match',
        `the hunk's lines are in the file, but not ${where}. Check its place.`,
      )
    }

    if (line !== undefined) {
      places = orAll(places, (place) => source.range(place).start === line + this.#drift)
    }
    places = orAll(places, (place) => place.from >= this.#cursor)
    if (places.length === 1 || this.#takesFirst) return places.slice(0, 1)
    if (heading !== undefined) {
      const end = source.start(blockEnd(source, heading))
      const inside = places.filter((place) => place.from < end)
      return inside.length > 0 ? inside : places.slice(0, 1)
    }
    const limit = this.#latestStart(later)
    return orAll(places, (place) => place.to <= limit)
  }

  /** The last offset at which the hunks still to come can begin and all find room. */
  #latestStart(later: readonly TargetStep[]): number {
    let limit = Infinity
    for (const step of later.toReversed()) {
      limit = placesOrNone(this.#source, step).findLast((place) => place.to <= limit)?.from ?? limit
    }
    return limit
  }

  /** The line that the last of `headings` names, each found below the one before it. */
  #heading(headings: readonly string[]): number | undefined {
    const source = this.#source
    let found: number | undefined
    for (const heading of headings) {
      const from = found === undefined ? source.lineAt(this.#cursor) : found + 1
      const lines = linesNamed(source, heading)
      // Several hunks in one function may each repeat its heading.
      found = lines.find((line) => line >= from) ?? (found === undefined ? lines.at(-1) : undefined)
      if (found === undefined) {
        throw noMatch(source, heading, `the line "@@ ${clip(heading)}" matches nothing.`)
      }
    }
    return found
  }
}

/** The lines that are `heading`, or else those that begin with it. */
function linesNamed(source: Source, heading: string): number[] {
  const whole = findRuns(source, [heading], spacingKey).map((run) => run.first)
  if (whole.length > 0) return whole
  const start = heading.trim()
  const begins = (line: string) =>
    line.trimStart().startsWith(start) && !/\w/.test(line.trimStart().charAt(start.length))
  return source.lines(0, source.lineCount).flatMap((line, index) => (begins(line) ? [index] : []))
}

function blockEnd(source: Source, heading: number): number {
  const depth = indentOf(source.line(heading)).length
  for (let line = heading + 1; line < source.lineCount; line++) {
    const text = source.line(line)
    if (!isBlank(text) && indentOf(text).length <= depth) return line + 1
  }
  return source.lineCount
}

function orAll(places: Place[], passes: (place: Place) => boolean): Place[] {
  const passing = places.filter(passes)
  return passing.length > 0 ? passing : places
}

/** A later hunk that fails is reported in its own turn. */
function placesOrNone(source: Source, step: TargetStep): Place[] {
  try {
    return placeTarget(source, withLostMarks(source, step))
  } catch (error) {
    if (error instanceof Refusal) return []
    throw error
  }
}
