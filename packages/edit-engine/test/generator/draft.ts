import { demand } from './random.ts'

/** One line of the edited block. A side that lacks the line has `undefined`. */
export interface Row {
  /** In the file, before and after the true edit. */
  before: string | undefined
  after: string | undefined
  /** In the request. Faults change only these two. */
  find: string | undefined
  replace: string | undefined
  /** Its line end, in a file that has several kinds. */
  ending?: string
}

/** A case in the making. The truth is in `before` and `after`, and never comes from matching. */
export interface Draft {
  above: string[]
  rows: Row[]
  below: string[]
  /** One level of the file's indentation. */
  level: string
  comment: string
  ending: string
  bom: boolean
  finalNewline: boolean
  /** Faults that work on the two texts once their lines are joined. */
  finishes: ((text: string, side: 'find' | 'replace') => string)[]
}

export const kept = (line: string): Row => changed(line, line)
export const added = (line: string): Row => changed(undefined, line)
export const removed = (line: string): Row => changed(line, undefined)

export function changed(before: string | undefined, after: string | undefined): Row {
  return { before, after, find: before, replace: after }
}

export const isKept = (row: Row) => row.before !== undefined && row.before === row.after
export const isFilled = (line: string | undefined): line is string => Boolean(line?.trim())
export const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? ''
export const squash = (text: string) => text.replace(/\s+/g, '')

export function sideOf(draft: Draft, side: 'before' | 'after' | 'find' | 'replace'): string[] {
  return draft.rows.flatMap((row) => row[side] ?? [])
}

/** Changes each filled line of both texts of the request. */
export function retype(draft: Draft, change: (line: string) => string): void {
  const old = JSON.stringify(sideOf(draft, 'find'))
  for (const row of draft.rows) {
    if (isFilled(row.find)) row.find = change(row.find)
    if (isFilled(row.replace)) row.replace = change(row.replace)
  }
  demand(JSON.stringify(sideOf(draft, 'find')) !== old)
}

/** Changes one line of `find`, and its copy in the replacement if the edit keeps the line. */
export function retypeRow(row: Row, text: string): void {
  demand(text !== row.find)
  if (row.replace === row.find) row.replace = text
  row.find = text
}

export function fileOf(draft: Draft, side: 'before' | 'after'): string {
  const outside = (lines: string[]) => lines.map((line) => line + draft.ending).join('')
  const block = draft.rows
    .map((row) => (row[side] === undefined ? '' : row[side] + (row.ending ?? draft.ending)))
    .join('')
  const text = outside(draft.above) + block + outside(draft.below)
  return (draft.bom ? '\ufeff' : '') + (draft.finalNewline ? text : text.replace(/\r?\n$/, ''))
}

export function requestOf(draft: Draft, side: 'find' | 'replace'): string {
  return draft.finishes.reduce((text, finish) => finish(text, side), sideOf(draft, side).join('\n'))
}

/** How often `lines` stand in the file when all white space is disregarded. */
export function timesInFile(draft: Draft, lines: readonly string[]): number {
  const file = squash([...draft.above, ...sideOf(draft, 'before'), ...draft.below].join(''))
  const needle = squash(lines.join(''))
  let count = 0
  for (let at = file.indexOf(needle); at !== -1 && count < 9; at = file.indexOf(needle, at + 1))
    count++
  return count
}

/** Where the text has no clear habit, a new block has no one right indentation. */
export function levelOf(lines: readonly string[]): string | undefined {
  const filled = lines.filter(isFilled)
  const steps = filled.slice(1).flatMap((line, at) => {
    const opener = filled[at] ?? ''
    const step = indentOf(line).slice(indentOf(opener).length)
    return /(?:[{:]|then|do)$|^\s*(?:def|class|module) \w+$/.test(opener) && step !== ''
      ? [step]
      : []
  })
  const isHabit = (level: string) =>
    steps.filter((step) => step === level).length > steps.length * 0.7
  return ['    ', '  ', '\t', '   '].find(isHabit)
}
