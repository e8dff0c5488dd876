// Where the hits of a broad search lie, so that the next call can be a narrow one.
import { counted, shorten } from '@forge/output-budget'
import type { FileCount } from '@forge/search'
import { FILE_KINDS, type FileKind, kindOf } from '@forge/source'

export interface KindOverview {
  kind: FileKind
  lines: number
  files: number
  /** Those with the most lines. */
  folders: FileCount[]
  top: FileCount[]
}

/** The first kind is the likeliest to be wanted, and gets most of the room. */
const ROOM = { first: { folders: 5, top: 6 }, other: { folders: 2, top: 0 } }
const LONGEST_PATH = 90
/** A folder with more than this share of the lines is shown by its parts. */
const LARGEST_SHARE = 0.4

export function overviewOf(files: readonly FileCount[]): KindOverview[] {
  const byKind = Map.groupBy(files, (file) => kindOf(file.path))
  return FILE_KINDS.filter((kind) => byKind.has(kind)).map((kind, index) => {
    const own = byKind.get(kind) ?? []
    const lines = linesIn(own)
    const room = index === 0 ? ROOM.first : ROOM.other
    const folders = foldersOf(own, '', lines * LARGEST_SHARE)
    const isFew = own.length <= Math.max(room.top, room.folders)
    return {
      kind,
      lines,
      files: own.length,
      folders: isFew ? [] : largest(folders, room.folders),
      top: largest(own, isFew ? own.length : room.top),
    }
  })
}

export function renderOverview(overview: readonly KindOverview[]): string {
  const list = (rows: readonly FileCount[]) =>
    rows.map(({ path, count }) => `${path} ${count}`).join(', ')
  return overview
    .map(({ kind, lines, files, folders, top }) => {
      const head = `${kind}: ${counted(lines, 'line')} in ${counted(files, 'file')}`
      if (folders.length === 0) return `${head}: ${list(top)}`
      return `${head}: ${list(folders)}${top.length > 0 ? `\n  most in ${list(top)}` : ''}`
    })
    .join('\n')
}

/** Folders that do not overlap, but for one that stands for its own files beside its subfolders. */
function foldersOf(files: readonly FileCount[], folder: string, most: number): FileCount[] {
  const groups = Map.groupBy(files, ({ path }) =>
    path.slice(0, path.indexOf('/', folder.length) + 1),
  )
  const count = linesIn(files)
  const isSplit = folder === '' || count > most || groups.size === 1
  if (!isSplit) return [{ path: folder, count }]
  return [...groups].flatMap(([inner, own]) =>
    inner === ''
      ? { path: groups.size > 1 ? `${folder || './'}*` : folder || './', count: linesIn(own) }
      : foldersOf(own, inner, most),
  )
}

function largest(rows: readonly FileCount[], most: number): FileCount[] {
  return rows
    .toSorted((a, b) => b.count - a.count)
    .slice(0, most)
    .map(({ path, count }) => ({ path: shorten(path, LONGEST_PATH).text, count }))
}

function linesIn(files: readonly FileCount[]): number {
  return files.reduce((sum, file) => sum + file.count, 0)
}
