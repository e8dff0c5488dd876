// Stored bytes as text. Two versions are aligned by lines, which gives a patch that Git can apply, and
// the merge that lets an undo keep later work.

import { isLink } from '../types.ts'
import { align, type LineEdit, splitLines } from './align.ts'
import { textOf } from './layout.ts'

const CONTEXT = 3

/** One side of a diff; `null` is an absent file. */
export type DiffSide = { bytes: Uint8Array; mode: number } | null

export interface FileDiff {
  /** The `---` and `+++` lines. */
  header: string
  /** Unified hunks, each starting with its `@@` line. */
  hunks: string[]
  /** The whole change, as `git apply` takes it. Empty when `binary`. */
  patch: string
  added: number
  deleted: number
  /** One side is not UTF-8 text, so no text patch could reproduce it. */
  binary: boolean
  /** Alignment ran out of budget: the patch is whole, but larger than it need be. */
  coarse: boolean
  /** The file is sealed, so nothing is told of its content. */
  sealed?: true
}

export const SEALED_DIFF: FileDiff = {
  header: '',
  hunks: [],
  patch: '',
  added: 0,
  deleted: 0,
  binary: false,
  coarse: false,
  sealed: true,
}

/** `from` is the file's earlier name, if it was renamed. */
export function diffFile(file: string, before: DiffSide, after: DiffSide, from = file): FileDiff {
  const header = `--- ${label('a', from, before)}\n+++ ${label('b', file, after)}\n`
  const oldText = before ? textOf(before.bytes) : ''
  const newText = after ? textOf(after.bytes) : ''
  if (oldText === undefined || newText === undefined) {
    return { header, hunks: [], patch: '', added: 0, deleted: 0, binary: true, coarse: false }
  }

  const oldLines = splitLines(oldText)
  const newLines = splitLines(newText)
  const { edits, coarse } = align(oldLines, newLines)
  const hunks = groupByContext(edits).map((group) => formatHunk(group, oldLines, newLines))
  const body = hunks.length > 0 ? header + hunks.join('') : ''
  // Git turns a file into a link, or back, only by deleting the one and creating the other.
  const patch =
    before && after && isLink(before) !== isLink(after)
      ? diffFile(file, before, null).patch + diffFile(file, null, after).patch
      : gitHeader({ from, file }, before, after, body === '') + body
  return {
    header,
    hunks,
    patch,
    added: edits.reduce((sum, edit) => sum + edit.newTo - edit.newFrom, 0),
    deleted: edits.reduce((sum, edit) => sum + edit.to - edit.from, 0),
    binary: false,
    coarse,
  }
}

interface Group extends LineEdit {
  edits: LineEdit[]
}

function groupByContext(edits: readonly LineEdit[]): Group[] {
  const groups: Group[] = []
  for (const edit of edits) {
    const last = groups.at(-1)
    if (last && edit.from - last.to <= 2 * CONTEXT) {
      last.edits.push(edit)
      last.to = edit.to
      last.newTo = edit.newTo
    } else {
      groups.push({ ...edit, edits: [edit] })
    }
  }
  return groups
}

function formatHunk(group: Group, oldLines: string[], newLines: string[]): string {
  const lead = Math.min(CONTEXT, group.from)
  const trail = Math.min(CONTEXT, oldLines.length - group.to)
  const oldRange = range(group.from - lead, group.to + trail)
  const newRange = range(group.newFrom - lead, group.newTo + trail)

  let text = `@@ -${oldRange} +${newRange} @@\n`
  let at = group.from - lead
  for (const edit of group.edits) {
    text += prefixed(' ', oldLines.slice(at, edit.from))
    text += prefixed('-', oldLines.slice(edit.from, edit.to))
    text += prefixed('+', newLines.slice(edit.newFrom, edit.newTo))
    at = edit.to
  }
  return text + prefixed(' ', oldLines.slice(at, group.to + trail))
}

function range(from: number, to: number): string {
  // An empty range is named by the line before it.
  return `${to === from ? from : from + 1},${to - from}`
}

function prefixed(sign: string, lines: string[]): string {
  const text = lines.map((line) => sign + line).join('')
  return text === '' || text.endsWith('\n') ? text : `${text}\n\\ No newline at end of file\n`
}

/** Git's extended header, for what hunks cannot say: an empty file, a link, a rename, the executable bit. */
function gitHeader(
  { from, file }: { from: string; file: string },
  before: DiffSide,
  after: DiffSide,
  empty: boolean,
): string {
  const start = `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${file}`)}\n`
  const oldMode = before && gitMode(before)
  const newMode = after && gitMode(after)
  if (!oldMode) return empty || newMode !== '100644' ? `${start}new file mode ${newMode}\n` : ''
  if (!newMode) return empty || oldMode !== '100644' ? `${start}deleted file mode ${oldMode}\n` : ''
  const modes = oldMode === newMode ? '' : `old mode ${oldMode}\nnew mode ${newMode}\n`
  const names = from === file ? '' : `rename from ${quoted(from)}\nrename to ${quoted(file)}\n`
  return modes || names ? start + modes + names : ''
}

function gitMode(side: { mode: number }): string {
  if (isLink(side)) return '120000'
  return side.mode & 0o100 ? '100755' : '100644'
}

function label(prefix: string, file: string, side: DiffSide): string {
  if (!side) return '/dev/null'
  const name = quoted(`${prefix}/${file}`)
  // The tab tells where a name with spaces ends.
  return name.includes(' ') && !name.startsWith('"') ? `${name}\t` : name
}

/** C-style quoting, for a name that would not survive as it is. */
function quoted(name: string): string {
  const escaped = name.replace(/["\\]|\p{Cc}/gu, (character) => {
    if (character === '"' || character === '\\') return `\\${character}`
    const bytes = [...Buffer.from(character)]
    return bytes.map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')
  })
  return escaped !== name || name.endsWith(' ') ? `"${escaped}"` : name
}
