// The rows of a search: hits and ranked files, as items and as text.

import { type Budget, countFitting, shorten } from '@forge/output-budget'
import type { RankedFile } from '@forge/rank'
import type { ContextLine, FileCount, Hit } from '@forge/search'

export const LONGEST_LINE = 500

export interface GrepItem {
  file: string
  line: number
  /** Where the match starts in the whole line, counted from 1 in UTF-16 units. */
  col: number
  /** A cut end is marked `…`. */
  text: string
  truncated?: true
  context?: GrepContext[]
}

/** An item of `output: "files"` or `"count"`. */
export interface FileItem {
  file: string
  count?: number
}

interface GrepContext {
  line: number
  text: string
  before: boolean
  truncated?: true
}

export interface ShownLine {
  file: string
  line: number
  text: string
  /** Absent for a line of context. */
  hit?: GrepItem
}

export function itemOf({ file, line, from, text, excerpt, context }: Hit): GrepItem {
  const item: GrepItem = { file, line, col: from + 1, text }
  if (excerpt) {
    if (excerpt.from > 0) item.text = item.text.replace(/^./su, '…')
    if (excerpt.more) item.text = markedAtEnd(item.text)
    item.truncated = true
  }
  if (context) item.context = context.map(contextOf)
  return item
}

export function fileItemOf({ path, count }: FileCount, output: string): FileItem {
  return output === 'count' ? { file: path, count } : { file: path }
}

function contextOf({ line, text, before, cut }: ContextLine): GrepContext {
  return cut ? { line, text: markedAtEnd(text), before, truncated: true } : { line, text, before }
}

function markedAtEnd(text: string): string {
  return text.replace(/.$/su, '…')
}

/** Forty long lines of context can exceed a page, and the hit must still be reachable. */
export function shrunkToFit(item: GrepItem, budget: Budget, length = LONGEST_LINE / 2): GrepItem {
  const context = item.context?.map((line): GrepContext => {
    const { text, truncated } = shorten(line.text, length)
    return truncated ? { ...line, text, truncated } : line
  })
  const shrunk = context ? { ...item, context } : item
  const isDone = countFitting([shrunk], budget) === 1 || length < 4
  return isDone ? shrunk : shrunkToFit(item, budget, Math.floor(length / 2))
}

/** What a reader could otherwise take wrongly from the lines as they are shown. */
export function notesOn(items: readonly GrepItem[]): string[] {
  const notes: string[] = []
  if (items.some((item) => item.truncated || item.context?.some((line) => line.truncated))) {
    notes.push('Long lines are cut; read the file at that line for the rest.')
  }
  const withCr = items.find((item) => /\r./s.test(item.text))
  if (withCr) {
    const file = shorten(withCr.file, 80).text
    notes.push(
      `${file} has lone CRs. They end a line for reads and edits, but not for this search.`,
    )
  }
  return notes
}

/** Hits and their context in reading order, each line once. */
export function shownLines(items: readonly (GrepItem | FileItem)[]): ShownLine[] {
  const lines = new Map<string, ShownLine>()
  for (const hit of items.filter((item) => 'line' in item)) {
    const { file, line, text, context = [] } = hit
    const around = context.map((near): ShownLine => ({ file, line: near.line, text: near.text }))
    for (const shown of [...around, { file, line, text, hit }].sort((a, b) => a.line - b.line)) {
      const key = `${shown.line}:${file}`
      if (shown.hit || !lines.has(key)) lines.set(key, shown)
    }
  }
  return [...lines.values()]
}

/** Each file is named once, above its lines: `12:` for a hit and `13-` for context. */
export function renderItems(items: readonly GrepItem[]): string {
  return shownLines(items)
    .map(({ file, line, text, hit }, index, all) => {
      const row = `${line}${hit ? ':' : '-'} ${text}`
      return file === all[index - 1]?.file ? row : `${file}\n${row}`
    })
    .join('\n')
}

/** In characters. The first files are the likeliest to be read, and get more. */
const ROOM = {
  leaders: 3,
  leader: { signature: 80, comment: 80 },
  other: { signature: 50, comment: 60 },
}
const MODIFIERS =
  /^((export|default|declare|pub(\(\w+\))?|public|static|inline|final|abstract|async|override|private|protected|function|def|fn|func(?! \())\s+)+/

/** Each file on two lines: where to read, and what is there. */
export function renderRanked(files: readonly RankedFile[]): string {
  return files.map(renderFile).join('\n')
}

function renderFile({ path, symbols, line }: RankedFile, place: number): string {
  const room = place < ROOM.leaders ? ROOM.leader : ROOM.other
  const [best, ...others] = symbols
  if (best === undefined)
    return line ? `${path}:${line.number}\n  ${shorten(line.text, room.comment).text}` : path
  const also = others.map(({ name }) => ` #${name}`).join('')
  const signature = shorten(best.signature.replace(MODIFIERS, ''), room.signature).text
  const comment =
    best.comment === undefined ? '' : ` // ${shorten(best.comment, room.comment).text}`
  return `${path}#${best.name}${also}\n  ${signature}${comment}`
}
