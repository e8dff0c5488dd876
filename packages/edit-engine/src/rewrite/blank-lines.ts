import { Refusal } from '../refusal.ts'

type Gap = readonly string[]

/** The blank lines before each filled line, in the three texts. */
export interface Gaps {
  written: readonly Gap[]
  actual: readonly Gap[]
  wanted: readonly Gap[]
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

/**
 * The blank lines to put before each line of the replacement. Where the replacement repeats what
 * `find` said, rightly or not, the file's own blank lines stay. `origins` gives, for each line of
 * the replacement, the line of `find` that it continues, or -1. `kin` leaves out the pairs that
 * have nothing in common but their place.
 */
export function mergeGaps(gaps: Gaps, origins: readonly number[], kin: readonly number[]): Gap[] {
  const merged = [...gaps.wanted]
  const stretches = stretchesOf(origins, gaps.actual.length)
  // A replacement that has blank lines which `find` left out did not copy that mistake.
  const restoring = stretches.filter((stretch) => restoresGap(stretch, gaps))
  const isFaithful = restoring.some((stretch) => !movesGap(stretch, gaps))
  // Among new lines, or beside one that takes another's place, a blank one may be new or the file's.
  const mayBeFaithful = () =>
    restoring.length > 0 ||
    stretchesOf(kin, gaps.actual.length).some((stretch) => restoresGap(stretch, gaps))
  if (!isFaithful && mayBeFaithful()) throw unclear()
  for (const [at, { opening, closing }] of stretches.entries()) {
    const sides = [opening, closing].filter(
      ({ from, to }) =>
        from > 0 &&
        from < gaps.actual.length &&
        gaps.written[from]?.length === gaps.wanted[to]?.length,
    )
    const addsLines = opening.to < closing.to
    if (isFaithful && (addsLines || opening.from < closing.from)) {
      const seen = sides.filter(({ from }) => isSeen(gaps, from))
      keepLongest(merged, seen, gaps)
    } else if (addsLines && opening.from === closing.from && sides.length === 2) {
      if (!isSeen(gaps, closing.from)) throw unclear()
    } else if (isFaithful && sides.some(({ from }) => !isSeen(gaps, from))) {
      // A line that only takes another's place may be meant to take that of its gap too.
      if (kin[closing.to] === -1 || kin[closing.to - 1] === -1) throw unclear()
      // New lines that end as the line before them does may stand on either side of it, and its gap too.
      if ([stretches[at - 1], stretches[at + 1]].some((near) => near && addsGap(near, gaps)))
        throw unclear()
      keepLongest(merged, sides, gaps)
    } else keepLongest(merged, sides, gaps)
  }
  return merged
}

function stretchesOf(origins: readonly number[], lineCount: number): Stretch[] {
  const stretches: Stretch[] = []
  let opening = { from: 0, to: 0 }
  for (let to = 0; to <= origins.length; to++) {
    const from = origins[to] ?? lineCount
    if (from === -1) continue
    stretches.push({ opening, closing: { from, to } })
    opening = { from: from + 1, to: to + 1 }
  }
  return stretches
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

/** The file has a gap beside a line that stays, and the replacement has its own only further in. */
function movesGap({ opening, closing }: Stretch, gaps: Gaps): boolean {
  const sides = [opening, closing].filter(({ from }) => from > 0 && from < gaps.actual.length)
  return (
    sides.some(({ from }) => !isSeen(gaps, from)) &&
    [opening, closing].every(({ to }) => !gaps.wanted[to]?.length)
  )
}

function addsGap({ opening, closing }: Stretch, gaps: Gaps): boolean {
  const wanted = gaps.wanted.slice(opening.to, closing.to + 1)
  return opening.to < closing.to && wanted.some((gap) => gap.length > 0)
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
