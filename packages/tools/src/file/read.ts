import { createHash } from 'node:crypto'
import { readFileSync, statSync } from 'node:fs'
import {
  CursorError,
  createCursorStore,
  jsonBytes,
  shorten,
  takeFragment,
} from '@forge/output-budget'
import { readLines } from '@forge/source'
import { type ResolvedPath, resolveForRead } from '@forge/workspace'
import { badArguments, explain, ToolError } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { symbolRemedies } from '../edit/tool.ts'
import { noSuchFile, notAFile, pastEnd } from './errors.ts'
import { rangeOf, selectionsOf } from './selection.ts'
import type { ReadArguments, Selection } from './tool.ts'

/** A larger file is identified by its size and times, so that a few lines cost only their reading. */
const MAX_HASHED_BYTES = 8 * 1024 * 1024
/** A page has room for another selection only if this much of it would fit. */
const LEAST_USEFUL_BYTES = 500
const MAX_ERROR_LENGTH = 1000
const REMEDIES = symbolRemedies('Name a range of lines instead.')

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

type Opened =
  { path: ResolvedPath; snapshot: string } | { failure: ToolError; snapshot?: undefined }

interface Shown {
  item: ReadItem | FailedItem
  text: string
  failure?: ToolError
  absolute?: string
}

export async function readFiles(
  args: ReadArguments,
  context: ToolContext,
): Promise<ToolResult<{ read: ReadPage }>> {
  const position = await positionOf(args, context)
  const { selections } = position
  const opened = selections.map((selection) => open(context, selection))
  const snapshot = createHash('sha256')
    .update(opened.map((file) => file.snapshot).join())
    .digest('hex')
  if (position.snapshot !== undefined && position.snapshot !== snapshot) {
    throw new ToolError(
      'CURSOR_STALE',
      'A file changed after this cursor was made. Send files again, without cursor.',
    )
  }

  const { shown, next } = await fillPage(context, position, opened)
  if (shown.length === selections.length && shown.every((entry) => entry.failure)) {
    const message = shown.map((entry) => entry.failure?.message).join('\n')
    throw new ToolError(shown[0]?.failure?.code ?? '', message)
  }
  await context.host.observe?.([...new Set(shown.flatMap((entry) => entry.absolute ?? []))])

  const nextCursor =
    next && cursorsOf(context).save(context.workspace.root, { selections, snapshot, ...next })
  const items = shown.map((entry) => entry.item)
  const read = {
    snapshot,
    total: selections.length,
    complete: !next,
    ...(nextCursor && { nextCursor }),
    items,
  }
  const more = nextCursor ? [`More: {"cursor":"${nextCursor}"}`] : []
  return { value: { read }, text: [...shown.map((entry) => entry.text), ...more].join('\n') }
}

function cursorsOf({ workspace }: ToolContext) {
  return createCursorStore<Position>(workspace.cacheDir('read-cursors'))
}

async function positionOf(
  { files, cursor }: ReadArguments,
  context: ToolContext,
): Promise<Position> {
  const { root } = context.workspace
  const select = (entry: string | Selection) => selectionsOf(context, entry)
  const selections = files && (await Promise.all(files.map(select))).flat()
  if (cursor === undefined) {
    if (selections) return { selections, index: 0, offset: 0 }
    throw badArguments('Send files, such as ["a.ts", "b.ts#Symbol", "c.ts:10-20"], or a cursor.')
  }
  const stored = cursorsOf(context).load(root, cursor)
  if (!selections || JSON.stringify(selections) === JSON.stringify(stored.selections)) return stored
  throw new CursorError('CURSOR_INVALID')
}

function open(context: ToolContext, selection: Selection): Opened {
  try {
    const path = resolveForRead(context, selection.path)
    return { path, snapshot: snapshotOf(path) }
  } catch (error) {
    return { failure: explain(error) }
  }
}

async function fillPage(context: ToolContext, start: Position, opened: readonly Opened[]) {
  const shown: Shown[] = []
  let room = context.budget.page
  for (const [index, selection] of start.selections.entries()) {
    const file = opened[index]
    if (index < start.index || !file) continue
    if (room < LEAST_USEFUL_BYTES) return { shown, next: { index, offset: 0 } }
    const offset = index === start.index ? start.offset : 0
    const entry = await show(context, { index, selection, file, offset, room })
    room -= jsonBytes(entry.item)
    if (room < 0 && shown.length > 0) return { shown, next: { index, offset } }
    shown.push(entry)
    const { item } = entry
    if ('end' in item && !item.complete) return { shown, next: { index, offset: item.end } }
  }
  return { shown, next: undefined }
}

interface Turn {
  index: number
  selection: Selection
  file: Opened
  offset: number
  room: number
}

/** A bad selection fails alone. */
async function show(context: ToolContext, turn: Turn): Promise<Shown> {
  const { index, selection, file } = turn
  try {
    if ('failure' in file) throw file.failure
    return await showLines(context, turn, file.path, file.snapshot)
  } catch (error) {
    context.signal.throwIfAborted()
    const failure = explain(error, REMEDIES)
    const path = 'path' in file ? file.path.file : shorten(selection.path).text
    const message = shorten(failure.message, MAX_ERROR_LENGTH).text
    return {
      item: { index, path, error: message },
      text: `== ${path}: not read. ${message}`,
      failure,
    }
  }
}

const IN_DOUBT = ' does not parse cleanly, so it may start or end elsewhere'

async function showLines(
  context: ToolContext,
  turn: Turn,
  path: ResolvedPath,
  snapshot: string,
): Promise<Shown> {
  const { index, selection, offset, room } = turn
  const { isInDoubt, ...range } = await rangeOf(context, path, selection)
  const { startLine } = range
  const {
    text: window,
    total,
    endLine,
    linesBefore,
  } = await readLines(path, { ...range, offset, length: room }, context.signal)
  if (startLine > Math.max(endLine, 1)) throw pastEnd(path.file, startLine, endLine)

  const frame = { index, path: path.file, snapshot, startLine, endLine, offset, end: total, total }
  const text = fitting(
    window,
    room - jsonBytes({ ...frame, text: '', complete: false }),
    total - offset,
  )
  const end = offset + text.length
  const item = { ...frame, end, text, complete: end === total, ...(isInDoubt && { isInDoubt }) }
  const lines = [
    `== ${heading(item, selection.symbol, startLine + linesBefore)}${isInDoubt ? IN_DOUBT : ''}`,
    text.replace(/\n$/, ''),
  ]
  return { item, text: lines.slice(0, total === 0 ? 1 : 2).join('\n'), absolute: path.absolute }
}

/** As much as fits, in whole lines unless one line alone would fill most of the page. */
function fitting(window: string, bytes: number, remaining: number): string {
  const text = Number.isFinite(bytes) ? takeFragment(window, 0, bytes).text : window
  if (text.length === remaining) return text
  const wholeLines = text.lastIndexOf('\n') + 1
  return wholeLines > text.length / 2 ? text.slice(0, wholeLines) : text
}

function heading(item: ReadItem, symbol: string | undefined, firstShown: number): string {
  const { path, startLine, endLine, text } = item
  if (item.total === 0) return `${path} (empty)`
  const notes = symbol === undefined ? [] : [symbol]
  if (item.offset > 0 || !item.complete) {
    const lastShown = firstShown + text.slice(0, -1).split('\n').length - 1
    const isCut = !item.complete && !text.endsWith('\n')
    notes.push(`this page: ${firstShown}-${lastShown}${isCut ? ', ending mid-line' : ''}`)
  }
  if (text.includes('\ufffd')) notes.push('\ufffd may stand for bytes that are not UTF-8')
  return `${path}:${startLine}-${endLine}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`
}

/** A value that changes whenever the file does. */
function snapshotOf({ real, file }: ResolvedPath): string {
  const stats = statSync(real, { bigint: true, throwIfNoEntry: false })
  if (!stats) throw noSuchFile(file)
  if (!stats.isFile()) throw notAFile(file)
  const identity = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join()
  const content = stats.size > MAX_HASHED_BYTES ? identity : readFileSync(real)
  return createHash('sha256').update(content).digest('hex')
}
