/**
 * A three-way merge by lines. It is built on `align` because the merge libraries bring their own
 * alignment, which has no bound and takes minutes on a large rewritten file.
 */
import { align, type LineEdit } from './align.ts'
import { lineCodecOf } from './layout.ts'

/** Lines of the current file, 1-based and inclusive. */
export interface LineRange {
  start: number
  end: number
}

export type Merge =
  { kind: 'merged'; bytes: Buffer } | { kind: 'conflict'; lines: LineRange[] } | { kind: 'binary' }

/** The edits that lead from the base to `lines`. */
interface Side {
  lines: string[]
  edits: LineEdit[]
}

/** Makes in `current` the change that leads from `base` to `wanted`. */
export function merge(base: Buffer, wanted: Buffer, current: Buffer): Merge {
  const codec = lineCodecOf(base)
  if (!codec || lineCodecOf(wanted) !== codec || lineCodecOf(current) !== codec) {
    return { kind: 'binary' }
  }
  // The BOM belongs to the file, not to whichever line comes first.
  const read = (bytes: Buffer) => {
    const text = codec.decode(bytes)
    const bom = text.startsWith(codec.bom) ? codec.bom : ''
    return { bom, lines: linesOf(text.slice(bom.length)) }
  }
  const [old, ours, theirs] = [read(base), read(wanted), read(current)]
  const { text, conflicts } = mergeLines(old.lines, ours.lines, theirs.lines)
  if (conflicts.length > 0) return { kind: 'conflict', lines: conflicts }
  return { kind: 'merged', bytes: codec.encode((ours.bom === old.bom ? theirs : ours).bom + text) }
}

/**
 * Among repeated lines, such as closing braces, an edit fits in several places, and nothing tells
 * which was meant. A merge stands only if the other readings do not give another text.
 */
function mergeLines(base: string[], wanted: string[], current: string[]) {
  const [ours, oursFromEnd] = readingsOf(base, wanted)
  const [theirs, theirsFromEnd] = readingsOf(base, current)
  const merged = combine(ours, theirs)
  if (merged.conflicts.length > 0) return merged

  const rival = [
    combine(ours, theirsFromEnd),
    combine(oursFromEnd, theirs),
    combine(oursFromEnd, theirsFromEnd),
  ].find(({ text, conflicts }) => conflicts.length === 0 && text !== merged.text)
  return rival ? { ...merged, conflicts: [placeOfDoubt(merged.text, rival.text, current)] } : merged
}

/** The lines of `current` that the merge changes where its rival first differs from it. */
function placeOfDoubt(merged: string, rival: string, current: string[]): LineRange {
  const lines = linesOf(merged)
  const firstDoubt = linesOf(rival).findIndex((line, index) => line !== lines[index])
  const { edits } = align(lines, current)
  const nearest = edits.find((edit) => edit.to >= firstDoubt) ?? edits.at(-1)
  return linesAround(nearest?.newFrom ?? firstDoubt, nearest?.newTo ?? firstDoubt, current)
}

/** A line ends at LF, CRLF or a lone CR. */
export function linesOf(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []
}

/** Aligned from the start, which puts an edit as late as it fits, and from the end. */
function readingsOf(base: string[], lines: string[]): [Side, Side] {
  const fromEnd = align(base.toReversed(), lines.toReversed()).edits.map((edit) => ({
    from: base.length - edit.to,
    to: base.length - edit.from,
    newFrom: lines.length - edit.newTo,
    newTo: lines.length - edit.newFrom,
  }))
  return [
    { lines, edits: align(base, lines).edits },
    { lines, edits: fromEnd.reverse() },
  ]
}

function combine({ lines: wanted, edits }: Side, { lines: current, edits: later }: Side) {
  const conflicts: LineRange[] = []
  let text = ''
  // How much of `current` is in `text`, and how far the later edits passed so far have moved it.
  let copied = 0
  let shift = 0
  let next = 0

  for (const edit of edits) {
    for (let other = later[next]; other && precedes(other, edit); other = later[++next]) {
      shift = other.newTo - other.to
    }
    const added = wanted.slice(edit.newFrom, edit.newTo)
    const replacement = added.join('')
    const other = later[next]
    if (other && !precedes(edit, other)) {
      const same = other.from === edit.from && other.to === edit.to
      if (!same || current.slice(other.newFrom, other.newTo).join('') !== replacement) {
        conflicts.push(linesAround(other.newFrom, other.newTo, current))
      }
      continue
    }
    const doubled = [later[next - 1], other].find(
      (one) => one && doubles(one, current, edit, added),
    )
    if (doubled) conflicts.push(linesAround(doubled.newFrom, doubled.newTo, current))

    const [from, to] = [edit.from + shift, edit.to + shift]
    const kept = current.slice(copied, from).join('')
    if (runsOn(kept, replacement) || runsOn(replacement, current[to] ?? '')) {
      conflicts.push(linesAround(from, to, current))
    }
    text += kept + replacement
    copied = to
  }
  const distinct = conflicts.filter((range, index) => range.start !== conflicts[index - 1]?.start)
  return { text: text + current.slice(copied).join(''), conflicts: distinct }
}

/** Edits that only touch have an order, unless both insert at the one point. */
function precedes(a: LineEdit, b: LineEdit): boolean {
  return a.to <= b.from && a.from !== b.to
}

/** A later edit that touches this one may have put the same lines back already. */
function doubles(other: LineEdit, current: string[], edit: LineEdit, added: string[]): boolean {
  if (other.to !== edit.from && other.from !== edit.to) return false
  const theirs = new Set(current.slice(other.newFrom, other.newTo))
  return added.some((line) => theirs.has(line))
}

/** A last line without a line end would fuse with whatever the other side put after it. */
function runsOn(first: string, second: string): boolean {
  return first !== '' && second !== '' && !/[\r\n]/.test(first.slice(-1))
}

function linesAround(from: number, to: number, lines: readonly string[]): LineRange {
  const start = Math.max(1, Math.min(from + 1, lines.length))
  return { start, end: Math.max(start, to) }
}
