const SLICE_LINES = 60

/** A part of a hunk that is small enough to highlight within a frame or two. */
export interface Slice {
  /** The `@@` line, on a hunk's first slice. */
  heading?: string | undefined
  /** Which hunk it is in, and which part of that it is, from 0. */
  hunk: number
  part: number
  /** How many lines of each side precede it. */
  offsets: { old: number; new: number }
  /** Each starts with its sign. */
  lines: string[]
}

export interface SlicedPatch {
  slices: Slice[]
  /** The sides whose last line is shown and has no line end. */
  unterminated: ('before' | 'after')[]
}

export function slicePatch(patch: string): SlicedPatch {
  const hunks = patch.split(/\n(?=@@ )/).slice(1)
  // Lines that differ only in their ends would otherwise look the same.
  const marksReturns = hunks.some((hunk) => /\n[-+ ][^\n]*(?<!\r)(\n(?!\\)|$)/.test(hunk))
  const slices = hunks.flatMap((hunk, index) => {
    const [heading = '', ...lines] = hunk
      .replace(marksReturns ? /\r/g : /\r(?!\n|$)/g, '␍')
      .split(/\r?\n|\r$/)
    return sliceHunk(
      index,
      heading,
      lines.filter((line) => /^[-+ ]/.test(line)),
    )
  })
  const signs = [...(hunks.at(-1) ?? '').matchAll(/\n(.)[^\n]*\n\\/g)].map((match) => match[1])
  const unterminated = (['before', 'after'] as const).filter((side) =>
    signs.includes(side === 'before' ? '-' : '+'),
  )
  return { slices, unterminated }
}

function sliceHunk(hunk: number, heading: string, lines: readonly string[]): Slice[] {
  const [, oldStart, newStart] = /-(\d+)\S* \+(\d+)/.exec(heading) ?? []
  const at = { old: Math.max(0, Number(oldStart) - 1), new: Math.max(0, Number(newStart) - 1) }
  let slice: Slice = { heading, hunk, part: 0, offsets: { ...at }, lines: [] }
  const slices = [slice]
  for (const piece of piecesOf(lines)) {
    if (slice.lines.length >= SLICE_LINES) {
      slice = { hunk, part: slices.length, offsets: { ...at }, lines: [] }
      slices.push(slice)
    }
    slice.lines.push(...piece)
    at.old += piece.filter((line) => line[0] !== '+').length
    at.new += piece.filter((line) => line[0] !== '-').length
  }
  return slices
}

/** Lines that stay together: removed ones with those that replace them, so that they can align. */
function* piecesOf(lines: readonly string[]): Iterable<string[]> {
  let at = 0
  const takeRun = (sign: string) => {
    const from = at
    while (lines[at]?.[0] === sign) at++
    return lines.slice(from, at)
  }
  while (at < lines.length) {
    for (const line of takeRun(' ')) yield [line]
    const [removed, added] = [takeRun('-'), takeRun('+')]
    for (let from = 0; from < Math.max(removed.length, added.length); from += SLICE_LINES) {
      yield [removed, added].flatMap((run) => run.slice(from, from + SLICE_LINES))
    }
  }
}
