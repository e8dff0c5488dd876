// Selections of files, a page at a time. A cursor lasts only while none of the files changes.

import { hash } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import {
  CursorError,
  createCursorStore,
  jsonBytes,
  present,
  shorten,
  takeFragment,
} from '@forge/output-budget'
import { readLines } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { WorkspaceError } from '../core/error.ts'
import { type ResolvedPath, resolveForRead } from '../core/paths.ts'
import { rangeOf, type Selection } from './selection.ts'

/** A larger file is identified by its size and times, so that a few lines cost only their reading. */
const MAX_HASHED_BYTES = 8 * 1024 * 1024
/** A page has room for another selection only if this much of it would fit. */
const LEAST_USEFUL_BYTES = 500
const MAX_ERROR_LENGTH = 1000

export interface ReadItem {
  index: number
  path: string
  snapshot: string
  /** Of the whole selection. */
  startLine: number
  endLine: number
  /** The place of `text` in the selection, in UTF-16 units. */
  offset: number
  end: number
  total: number
  text: string
  complete: boolean
  /** The symbol does not parse cleanly, so it may start or end elsewhere. */
  isInDoubt?: true
}

export interface FailedItem {
  index: number
  path: string
  error: string
}

export interface ReadPage {
  snapshot: string
  /** Selections. */
  total: number
  complete: boolean
  nextCursor?: string
  items: (ReadItem | FailedItem)[]
}

interface Position {
  selections: Selection[]
  index: number
  offset: number
  snapshot?: string
}

export interface ReadRequest {
  /** With a cursor, they are those of the first page or are left out. */
  selections: Selection[] | undefined
  cursor?: string | undefined
  bytes: number
  /** Words the failure of one selection, which fails alone. */
  explain(error: unknown): Error
}

/** An item, with the symbol that it was asked by and the line at which its text starts. */
export type Shown =
  | { item: ReadItem; symbol: string | undefined; firstLine: number; absolute: string }
  | { item: FailedItem; failure: Error }

type Opened = { path: ResolvedPath; snapshot: string } | { error: unknown; snapshot?: undefined }

export async function readPage(context: Caller, request: ReadRequest) {
  const { workspace, host } = context
  const { selections: given, cursor } = request
  const cursors = () => createCursorStore<Position>(workspace.cacheDir('read-cursors'))
  const start: Position = cursor
    ? cursors().load(workspace.root, cursor)
    : { selections: given ?? [], index: 0, offset: 0 }
  const { selections } = start
  if (given && JSON.stringify(given) !== JSON.stringify(selections))
    throw new CursorError('CURSOR_INVALID')
  const opened = selections.map((selection) => open(context, selection))
  const snapshot = hash('sha256', opened.map((file) => file.snapshot).join())
  if ((start.snapshot ?? snapshot) !== snapshot) throw new CursorError('CURSOR_STALE')

  const { shown, next } = await fillPage(context, request, start, opened)
  const seen = new Set(shown.flatMap((entry) => ('absolute' in entry ? entry.absolute : [])))
  if (seen.size > 0) await host.observe?.([...seen])
  const nextCursor = next && cursors().save(workspace.root, { selections, snapshot, ...next })
  const counts = { total: selections.length, complete: !next, ...present({ nextCursor }) }
  const page: ReadPage = { snapshot, ...counts, items: shown.map(({ item }) => item) }
  return { page, shown }
}

function open(context: Caller, selection: Selection): Opened {
  try {
    const path = resolveForRead(context, selection.path)
    return { path, snapshot: snapshotOf(path) }
  } catch (error) {
    return { error }
  }
}

async function fillPage(
  context: Caller,
  request: ReadRequest,
  start: Position,
  opened: readonly Opened[],
) {
  const shown: Shown[] = []
  let room = request.bytes
  for (const [index, selection] of start.selections.entries()) {
    const file = opened[index]
    if (index < start.index || !file) continue
    if (room < LEAST_USEFUL_BYTES) return { shown, next: { index, offset: 0 } }
    const offset = index === start.index ? start.offset : 0
    const turn = { index, offset, room }
    const entry = await show(context, selection, file, turn).catch((error): Shown => {
      context.signal.throwIfAborted()
      const failure = request.explain(error)
      const path = 'path' in file ? file.path.file : shorten(selection.path).text
      const { text } = shorten(failure.message, MAX_ERROR_LENGTH)
      return { item: { index, path, error: text }, failure }
    })
    room -= jsonBytes(entry.item)
    if (room < 0 && shown.length > 0) return { shown, next: { index, offset } }
    shown.push(entry)
    const { item } = entry
    if ('end' in item && !item.complete) return { shown, next: { index, offset: item.end } }
  }
  return { shown, next: undefined }
}

async function show(
  context: Caller,
  selection: Selection,
  file: Opened,
  { index, offset, room }: Record<'index' | 'offset' | 'room', number>,
): Promise<Shown> {
  if ('error' in file) throw file.error
  const { path, snapshot } = file
  const { isInDoubt, ...range } = await rangeOf(context, path, selection)
  const { startLine } = range
  const read = await readLines(path, { ...range, offset, length: room }, context.signal)
  const { total, endLine } = read
  if (startLine > Math.max(endLine, 1)) {
    const cause = `Line ${startLine} is past the end of ${path.file}, which has ${endLine}.`
    throw new WorkspaceError('OUT_OF_RANGE', cause)
  }

  const frame = { index, path: path.file, snapshot, startLine, endLine, offset, end: total, total }
  const bytes = room - jsonBytes({ ...frame, text: '', complete: false })
  const text = fitting(read.text, bytes, total - offset)
  const end = offset + text.length
  const item = { ...frame, end, text, complete: end === total, ...present({ isInDoubt }) }
  const firstLine = startLine + read.linesBefore
  return { item, symbol: selection.symbol, firstLine, absolute: path.absolute }
}

/** As much as fits, in whole lines unless one line alone would fill most of the page. */
function fitting(window: string, bytes: number, remaining: number): string {
  const text = Number.isFinite(bytes) ? takeFragment(window, 0, bytes).text : window
  if (text.length === remaining) return text
  const wholeLines = text.lastIndexOf('\n') + 1
  return wholeLines > text.length / 2 ? text.slice(0, wholeLines) : text
}

/** A value that changes whenever the file does. */
function snapshotOf({ real, file }: ResolvedPath): string {
  const stats = statSync(real, { bigint: true, throwIfNoEntry: false })
  if (!stats) throw new WorkspaceError('ENOENT', `${file} does not exist`)
  if (!stats.isFile()) throw new WorkspaceError('NOT_A_FILE', `${file} is not a regular file`)
  const identity = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join()
  const content = stats.size > MAX_HASHED_BYTES ? identity : readFileSync(real)
  return hash('sha256', content)
}
