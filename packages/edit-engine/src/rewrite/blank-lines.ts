// `find` may skip blank lines of the file, or invent some. Where the replacement repeats that
// mistake the file's own stay. Where it could mean either, the request is refused.
import { Refusal } from '../refusal.ts'

type Gap = readonly string[]

/** The blank lines before each filled line, in the three texts. */
export interface Gaps {
  written: readonly Gap[]
  actual: readonly Gap[]
  wanted: readonly Gap[]
}

/** For each line of the replacement, the line of `find` that it continues, or -1. */
export interface Descent {
  /** Also pairs lines that have nothing in common but their place. */
  origins: readonly number[]
  kin: readonly number[]
  /** The replacement's lines themselves. */
  lines: readonly string[]
}

/** One gap, by its index in `find` and in the replacement. */
interface Side {
  from: number
  to: number
}

/** The first and last gap between two lines that both texts have. */
interface Stretch {
  opening: Side
  closing: Side
}

/** The blank lines to put before each line of the replacement. */
export function mergeGaps(gaps: Gaps, descent: Descent): Gap[] {
  const merged = [...gaps.wanted]
  const stretches = stretchesOf(descent.origins, gaps)
  // A replacement that has blank lines which `find` left out did not copy that mistake.
  const isFaithful = stretches.some((each) => restoresGap(each, gaps) && !movesGap(each, gaps))
  if (isInDoubt(gaps, descent, isFaithful)) throw unclear()
  for (const [at, stretch] of stretches.entries()) {
    const { opening, closing } = stretch
    const sides = [opening, closing].filter(
      ({ from, to }) =>
        isInside(gaps, from) && gaps.written[from]?.length === gaps.wanted[to]?.length,
    )
    const seen = sides.filter(({ from }) => isSeen(gaps, from))
    if (isFaithful && (addsLines(stretch) || removesLines(stretch))) keepLongest(merged, seen, gaps)
    else if (addsLines(stretch) && !removesLines(stretch) && sides.length === 2) {
      if (seen.length === 0) throw unclear()
    } else {
      const isBesideStranger = descent.kin[closing.to] === -1 || descent.kin[closing.to - 1] === -1
      // New lines that end as the line before them does may stand on either side of it, and its gap too.
      const isBesideNewGap = [stretches[at - 1], stretches[at + 1]].some(
        (near) => near && addsLines(near) && countsIn(near, gaps).wanted > 0,
      )
      // A line that only takes another's place may be meant to take that of its gap too.
      const isUnclear = () =>
        isFaithful ? isBesideNewGap || isBesideStranger : repeatsSeam(closing.to, descent, gaps)
      if (seen.length < sides.length && isUnclear()) throw unclear()
      keepLongest(merged, sides, gaps)
    }
  }
  // A gap that `find` invents beside a changed line may have come through.
  const inner = { ...gaps, written: [[], ...gaps.written.slice(1, -1)] }
  const invents = (stretch: Stretch) => {
    const { written, actual } = countsIn(stretch, inner)
    return written > actual && (addsLines(stretch) || removesLines(stretch))
  }
  const hasMore = countOf(merged.slice(1, -1)) > countOf(gaps.actual)
  if (hasMore && stretchesOf(descent.kin, gaps).some(invents)) throw unclear()
  return merged
}

function isInDoubt(gaps: Gaps, { origins, kin }: Descent, isFaithful: boolean): boolean {
  const changed = stretchesOf(kin, gaps)
  if (isFaithful)
    return changed.some((each) => addsLines(each) && (lacksGap(each, gaps) || movesGap(each, gaps)))

  const placed = stretchesOf(origins, gaps)
  const bringsGaps = countOf(gaps.wanted) > countOf(gaps.written)
  return (
    // Among new lines, or beside one that takes another's place, a blank one may be new or the file's.
    [...placed, ...changed].some((each) => restoresGap(each, gaps)) ||
    (bringsGaps && changed.some((each) => removesLines(each) && lacksGap(each, gaps))) ||
    placed.some((each) => addsLines(each) && skipsInnerGap(each, gaps))
  )
}

function stretchesOf(origins: readonly number[], gaps: Gaps): Stretch[] {
  const stretches: Stretch[] = []
  let opening = { from: 0, to: 0 }
  for (let to = 0; to <= origins.length; to++) {
    const from = origins[to] ?? gaps.actual.length
    if (from === -1) continue
    stretches.push({ opening, closing: { from, to } })
    opening = { from: from + 1, to: to + 1 }
  }
  return stretches
}

const addsLines = ({ opening, closing }: Stretch) => opening.to < closing.to
const removesLines = ({ opening, closing }: Stretch) => opening.from < closing.from
const isInside = (gaps: Gaps, from: number) => from > 0 && from < gaps.actual.length
const countOf = (gaps: readonly Gap[]) => gaps.filter((gap) => gap.length > 0).length

function countsIn({ opening, closing }: Stretch, gaps: Gaps): Record<keyof Gaps, number> {
  return {
    written: countOf(gaps.written.slice(opening.from, closing.from + 1)),
    actual: countOf(gaps.actual.slice(opening.from, closing.from + 1)),
    wanted: countOf(gaps.wanted.slice(opening.to, closing.to + 1)),
  }
}

function restoresGap({ opening, closing }: Stretch, gaps: Gaps): boolean {
  // A gap that `find` has at the same side restores nothing.
  const isRepeated = (to: number) =>
    [opening, closing].some(
      (side) => side.to === to && gaps.written[side.from]?.length === gaps.wanted[to]?.length,
    )
  const wanted = new Set(
    gaps.wanted
      .slice(opening.to, closing.to + 1)
      .map((gap, at) => (isRepeated(opening.to + at) ? 0 : gap.length)),
  )
  return gaps.actual
    .slice(opening.from, closing.from + 1)
    .some(
      ({ length }, at) =>
        length > (gaps.written[opening.from + at]?.length ?? 0) && wanted.has(length),
    )
}

/** Whether a new line copies one of the two around the gap `to`, with a blank line on that side. */
function repeatsSeam(to: number, { origins, lines }: Descent, { wanted }: Gaps): boolean {
  return lines.some(
    (line, at) =>
      origins[at] === -1 &&
      (at < to
        ? line === lines[to - 1] && wanted[at + 1]?.length
        : line === lines[to] && wanted[at]?.length),
  )
}

/** The file has a gap beside a line that stays, and the replacement has none there. */
function movesGap({ opening, closing }: Stretch, gaps: Gaps): boolean {
  const unseen = [opening, closing].filter(
    ({ from }) => isInside(gaps, from) && !isSeen(gaps, from),
  )
  return unseen.length > 0 && unseen.every(({ to }) => !gaps.wanted[to]?.length)
}

/** `find` skips a gap here, and the replacement has fewer than the file. */
function lacksGap(stretch: Stretch, gaps: Gaps): boolean {
  const { written, actual, wanted } = countsIn(stretch, gaps)
  return actual > written && actual > wanted
}

/** Between two lines that are replaced by strangers, it has no place that is plainly its own. */
function skipsInnerGap({ opening, closing }: Stretch, { actual, written }: Gaps): boolean {
  return actual
    .slice(opening.from + 1, closing.from)
    .some(({ length }, at) => length > (written[opening.from + 1 + at]?.length ?? 0))
}

function isSeen(gaps: Gaps, index: number): boolean {
  return gaps.written[index]?.length === gaps.actual[index]?.length
}

/** Where lines go between two gaps, both become one, and the longer survives. */
function keepLongest(merged: Gap[], sides: Side[], gaps: Gaps): void {
  const lengthOf = ({ from }: Side) => gaps.actual[from]?.length ?? 0
  for (const side of sides.toSorted((a, b) => lengthOf(a) - lengthOf(b))) {
    merged[side.to] = gaps.actual[side.from] ?? []
  }
}

function unclear(): Refusal {
  return new Refusal(
    'unclear_blank_lines',
    'the new lines go where find and the file differ in blank lines, so they could stand on ' +
      "either side. Send both texts with the file's blank lines.",
  )
}
