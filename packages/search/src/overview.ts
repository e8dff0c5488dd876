// Where the hits of a broad search lie, so that the next call can be a narrow one.
import { FILE_KINDS, type FileKind, kindOf } from '@forge/source'
import type { FileCount } from './types.ts'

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
  return rows.toSorted((a, b) => b.count - a.count).slice(0, most)
}

function linesIn(files: readonly FileCount[]): number {
  return files.reduce((sum, file) => sum + file.count, 0)
}
