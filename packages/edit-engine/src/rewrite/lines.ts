import type { LineRun } from '../match/lines.ts'
import { Refusal } from '../refusal.ts'
import type { Source } from '../source.ts'
import { indentOf, isBlank, trailingSpaceOf } from '../text.ts'
import { mergeGaps } from './blank-lines.ts'
import type { Block } from './block.ts'
import { descentOf, kinship, RELATED } from './descent.ts'
import { type LinePair, type Placement, reindent } from './reindent.ts'
import type { Splice } from './splice.ts'
import { hasHiddenSpelling, plainTyping, respell } from './typography.ts'

/** Lines with hidden typography that each new line is compared with. */
const MAX_RESPELLED = 20

/** A tolerant match: a run of the file for each filled line of `find`. */
export interface LineMatch {
  source: Source
  find: Block
  runs: readonly LineRun[]
  /** Tells the lines of `find` that stand for lines left out. */
  isMarker?: (line: string) => boolean
}

export function placementOf({ source, find, runs, isMarker }: LineMatch): Placement {
  const matched = find.lines
    .map((written, index) => ({ written, actual: source.line(runs[index]?.first ?? 0) }))
    .filter((pair) => !isMarker?.(pair.written))
  return { source, matched, run: { first: runs[0]?.first ?? 0, last: runs.at(-1)?.last ?? 0 } }
}

/**
 * A three-way merge: what changed from `find` to `replacement` is made in the file's lines, and
 * whatever the two agree on keeps the file's bytes.
 */
export function rewriteLines(match: LineMatch, replacement: Block): Splice {
  const { source, find, runs } = match
  const placement = placementOf(match)
  const hidden = hiddenLines(match, replacement)
  const shown = replacement.lines.filter((_, index) => !hidden.has(index))
  const indents = reindent(placement, shown).map(indentOf)
  const indentShifted = indents.some((indent, index) => indent !== indentOf(shown[index] ?? ''))

  const pairs = find.lines.map((written, index) => ({
    written,
    actual: source.line(runs[index]?.first ?? 0),
  }))
  const origins = descentOf(find.lines, replacement.lines)
  refuseUnclearHeir(pairs, replacement.lines, origins)
  const spell = speller(pairs, plainTyping(placement.matched))
  let next = 0
  const lines = replacement.lines.map(
    (line, index) => hidden.get(index) ?? spell(line, indents[next++] ?? '', origins[index] ?? -1),
  )

  const actual = runs.map((run, index) =>
    source.lines((runs[index - 1]?.last ?? run.first) + 1, run.first),
  )
  const wanted = replacement.gaps.map((gap) => (indentShifted ? gap.map(() => '') : gap))
  const kin = origins.map((origin, index) => {
    const [old = '', line = ''] = [find.lines[origin], replacement.lines[index]]
    return old.trim() === line.trim() || kinship(old, line) > RELATED ? origin : -1
  })
  const gaps = mergeGaps(
    { written: find.gaps, actual, wanted },
    { origins, kin, lines: replacement.lines },
  )
  const body = lines.flatMap((line, index) => [...(index === 0 ? [] : (gaps[index] ?? [])), line])
  const edges = edgesOf(match, replacement, gaps, origins)
  const text = [...edges.above, ...body, ...edges.below].map((line) => `${line}\n`).join('')
  return { from: source.start(edges.first), to: source.start(edges.last + 1), text, indentShifted }
}

/** For each marker in the replacement, by its index, the file's lines that it stands for. */
function hiddenLines({ source, find, runs, isMarker }: LineMatch, replacement: Block) {
  const markersIn = (block: Block) =>
    block.lines.flatMap((line, index) => (isMarker?.(line) ? [{ line, index }] : []))
  const written = markersIn(find)
  const kept = markersIn(replacement)
  const hidden = new Map<number, string>()
  for (const [nth, { line, index }] of kept.entries()) {
    const marker = written[nth]
    const run = runs[marker?.index ?? -1]
    if (!run || kept.length !== written.length || indentOf(line) !== indentOf(marker?.line ?? '')) {
      throw new Refusal(
        'unclear_elision',
        'replaceWith must repeat each "..." of find at the same indentation, or have none.',
      )
    }
    hidden.set(index, source.text.slice(source.start(run.first), source.end(run.last)))
  }
  return hidden
}

/** Gives each line of the replacement as the file should hold it. */
function speller(pairs: readonly LinePair[], plain: (text: string) => string) {
  const byText = new Map(pairs.toReversed().map((pair) => [pair.written.trim(), pair]))
  const respelled = pairs.filter(hasHiddenSpelling).slice(0, MAX_RESPELLED)
  const stray = strayEnding(pairs)
  return (line: string, indent: string, origin: number): string => {
    const placed = pairs[origin]
    // The mapped indentation differs from the file's only where it holds no-break spaces.
    if (placed?.written === line && indent.length === indentOf(placed.actual).length) {
      return placed.actual
    }
    const same = placed?.written.trim() === line.trim() ? placed : byText.get(line.trim())
    const ancestor = same ?? placed
    // After a backslash, a space would end the line that it is meant to continue.
    const keepsEnd =
      (same || !line.endsWith('\\')) &&
      ancestor &&
      trailingSpaceOf(ancestor.written) === trailingSpaceOf(line)
    const ownEnd = trailingSpaceOf(line) === stray ? '' : trailingSpaceOf(line)
    const end = keepsEnd ? trailingSpaceOf(ancestor.actual) : ownEnd
    if (same) return indent + same.actual.trim() + end
    const relative = relativeOf(line, placed, respelled)
    return indent + (relative ? respell(relative, line, plain) : plain(line.trim())) + end
  }
}

/** The line with hidden typography that a changed one comes from. It may have moved too. */
function relativeOf(line: string, placed: LinePair | undefined, respelled: readonly LinePair[]) {
  if (respelled.length === 0) return undefined
  const own = placed ? kinship(placed.written, line) : 0
  // Far from its place, it takes more to be a relative, and much more than the line there has.
  const moved = respelled.find(
    (pair) => kinship(pair.written, line) > Math.max(2 * RELATED, own + RELATED),
  )
  return moved ?? (placed && own > RELATED && hasHiddenSpelling(placed) ? placed : undefined)
}

/** A changed line keeps the unseen spaces that end the old one, so it must be clear which that is. */
function refuseUnclearHeir(
  pairs: readonly LinePair[],
  lines: readonly string[],
  origins: readonly number[],
): void {
  const unseen = pairs.map(({ written, actual }) =>
    trailingSpaceOf(written) === '' ? trailingSpaceOf(actual) : '',
  )
  if (!unseen.some(Boolean)) return
  const kept = new Set(origins)
  for (const [index, origin] of origins.entries()) {
    const [line = '', own] = [lines[index], pairs[origin]?.written]
    if (own === undefined || own.trim() === line.trim() || !kinship(own, line)) continue
    for (const step of [-1, 1]) {
      for (let at = origin + step; pairs[at] && !kept.has(at); at += step) {
        const isAsClose = kinship(pairs[at]?.written ?? '', line) >= kinship(own, line)
        if (!isAsClose || unseen[at] === unseen[origin]) continue
        throw new Refusal(
          'unclear_indentation',
          'a matched line ends in spaces that find lacks, and it is unclear whether a new line ' +
            'keeps them. Send both texts with the spaces that they have in the file.',
        )
      }
    }
  }
}

/** White space that ends every line of `find` and none of the file's is a habit of the request. */
function strayEnding(pairs: readonly LinePair[]): string {
  const ending = trailingSpaceOf(pairs[0]?.written ?? '')
  const isStray = ({ written, actual }: LinePair) =>
    trailingSpaceOf(written) === ending && trailingSpaceOf(actual) === ''
  return pairs.length > 1 && pairs.every(isStray) ? ending : ''
}

/** Blank padding that both texts have is no change. Beyond that, it adds or removes lines. */
function edgesOf(
  { source, find, runs }: LineMatch,
  replacement: Block,
  gaps: readonly (readonly string[])[],
  origins: readonly number[],
) {
  const blanks = (count: number) => new Array<string>(Math.max(0, count)).fill('')
  const lengthOf = (gap: readonly string[] | undefined) => gap?.length ?? 0
  let above = lengthOf(replacement.gaps[0]) - lengthOf(find.gaps[0])
  let below = lengthOf(replacement.gaps.at(-1)) - lengthOf(find.gaps.at(-1))
  let first = runs[0]?.first ?? 0
  let last = runs.at(-1)?.last ?? 0
  const isSpare = (line: number) =>
    line >= 0 && line < source.lineCount && isBlank(source.line(line))
  const isFilled = (line: number) => !isBlank(source.lines(line, line + 1).join())
  if (origins.length === 0) {
    // With no filled line, the replacement's blank lines are one run for both edges.
    below = Math.max(above, 0) - lengthOf(find.gaps.at(-1))
    above = Math.min(above, 0)
  } else {
    // Where the outer lines of `find` go, an inner gap of the file becomes the edge, unless
    // there is a gap on that side already.
    if (isFilled(first - 1)) above += lengthOf(gaps[0]) - lengthOf(replacement.gaps[0])
    if (isFilled(last + 1)) below += lengthOf(gaps.at(-1)) - lengthOf(replacement.gaps.at(-1))
  }

  for (let left = -above; left > 0 && isSpare(first - 1); left--) first--
  for (let left = -below; left > 0 && isSpare(last + 1); left--) last++
  return { first, last, above: blanks(above), below: blanks(below) }
}
