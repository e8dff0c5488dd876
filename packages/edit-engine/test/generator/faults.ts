/** The ways in which models spoil a request. None of them changes what was meant. */
import {
  type Draft,
  indentOf,
  isFilled,
  isKept,
  levelOf,
  retype,
  retypeRow,
  sideOf,
  timesInFile,
} from './draft.ts'
import { demand, type Random } from './random.ts'

export type Fault = (draft: Draft, random: Random) => void

const requestLines = (draft: Draft) =>
  [...sideOf(draft, 'find'), ...sideOf(draft, 'replace')].filter(isFilled)
const filledRows = (draft: Draft) => draft.rows.filter((row) => isFilled(row.find))

function loseMargin(draft: Draft): void {
  const indents = requestLines(draft).map(indentOf)
  const margin = indents.reduce((least, each) => (each.length < least.length ? each : least))
  demand(indents.every((indent) => indent.startsWith(margin)))
  retype(draft, (line) => line.slice(margin.length))
}

const gainMargin: Fault = (draft, random) => {
  const margin = draft.level.repeat(random.between(1, 2))
  retype(draft, (line) => margin + line)
}

/** Rewrites each level of indentation: tabs as spaces, spaces as tabs or as another number. */
const otherLevel: Fault = (draft, random) => {
  const level = random.pick(['\t', '  ', '    ', '    '].filter((each) => each !== draft.level))
  const whole = new RegExp(`^((?:${draft.level})*)(\\S| \\*)`)
  demand(requestLines(draft).every((line) => whole.test(line)))
  retype(draft, (line) =>
    line.replace(
      whole,
      (_, indent, rest) => level.repeat(indent.length / draft.level.length) + rest,
    ),
  )
}

function flushFirstLine(draft: Draft): void {
  const first = draft.rows.find((row) => row.find !== undefined)
  const opening = draft.rows.find((row) => row.replace !== undefined)
  demand(isFilled(first?.find) && isFilled(opening?.replace) && indentOf(first.find) !== '')
  demand(indentOf(first.find) === indentOf(opening.replace))
  // A margin that only the dropped indentation showed is lost to every reader.
  const isShown = filledRows(draft).some(
    (row) => row !== first && indentOf(row.find ?? '') + indentOf(row.before ?? '') !== '',
  )
  demand(isShown || indentOf(first.find) === indentOf(first.before ?? ''))
  first.find = first.find.trimStart()
  opening.replace = opening.replace.trimStart()
}

const strayTrailingSpace: Fault = (draft, random) => {
  // Where the file has trailing space too, such a request would be one to remove it.
  const row = random.pick(filledRows(draft).filter((each) => !each.before?.endsWith(' ')))
  const text = `${row.find}${random.pick([' ', '  ', '\t'])}`
  if (random.chance(0.5)) retypeRow(row, text)
  else row.find = text
}

const unseenTrailingSpace: Fault = (draft, random) => {
  // If a new line takes the place of the old one, the spaces may be said to belong to either.
  const onlyRemoves = draft.rows.every((row) => row.before !== undefined)
  const row = random.pick(
    filledRows(draft).filter((each) => isKept(each) || (onlyRemoves && !each.after)),
  )
  demand(
    draft.rows.filter(
      (other) =>
        other.find?.trim() === row.find?.trim() || other.replace?.trim() === row.find?.trim(),
    ).length === 1,
  )
  if (isKept(row)) row.after += '  '
  row.before += '  '
}

const otherSpacing: Fault = (draft, random) => {
  const row = random.pick(filledRows(draft).filter((each) => !/["'`/]/.test(each.find ?? '')))
  const line = row.find ?? ''
  demand(!sideOf(draft, 'before').some((each) => /`|"""|'''/.test(each)))
  const [pattern, spaced] = random.pick<[RegExp, string]>([
    [/, /g, ','],
    [/(?<=\w) = (?=\w)/g, '='],
    [/(?<=\S) {2,}(?=\S)/g, ' '],
    [/\((?=\w)/g, '( '],
    [/\) \{/g, '){'],
  ])
  retypeRow(row, line.replace(pattern, spaced))
}

/** Only between lines that stay: elsewhere the request would no longer say where new lines go. */
function pickSeam(draft: Draft, random: Random, width: number): number {
  const stays = (at: number) => isFilled(draft.rows[at]?.before) && isFilled(draft.rows[at]?.after)
  const isSeam = (at: number) =>
    stays(at) && stays(at + width + 1) && (width === 0 || draft.rows[at + 1]?.before === '')
  return random.pick([...draft.rows.keys()].filter(isSeam)) + 1
}

const dropBlankLine: Fault = (draft, random) => {
  const row = draft.rows[pickSeam(draft, random, 1)]
  demand(row && isKept(row))
  row.find = row.replace = undefined
}

/** `find` alone loses its blank lines, wherever they stand. The replacement has at least one of them. */
const compactFind: Fault = (draft) => {
  const blanks = draft.rows.filter((row) => row.find === '' && row.before === '')
  demand(blanks.some((row) => row.replace === ''))
  for (const row of blanks) row.find = undefined
}

/** `find` alone loses its margin, and the replacement is written as the file needs it. */
const flushFind: Fault = (draft) => {
  const rows = filledRows(draft)
  const margin = indentOf(rows[0]?.find ?? '')
  demand(margin !== '' && rows.every((row) => row.find?.startsWith(margin)))
  for (const row of rows) row.find = row.find?.slice(margin.length)
}

const inventBlankLine: Fault = (draft, random) => {
  const replace = random.chance(0.5) ? '' : undefined
  const row = { before: undefined, after: undefined, find: '', replace }
  draft.rows.splice(pickSeam(draft, random, 0), 0, row)
}

const curlQuotes: Fault = (draft) => {
  const quoted = /(?<!\\)"([^"\\]*)"/g
  demand(
    draft.rows.some(
      (row) => isFilled(row.find) && row.find.match(quoted) && row.before?.match(quoted),
    ),
  )
  retype(draft, (line) => line.replace(quoted, '“$1”'))
}

/** The file has typography that the model flattened. */
const flattenTypography: Fault = (draft, random) => {
  const row = random.pick(filledRows(draft).filter((each) => each.after !== undefined))
  const remark = ` ${draft.comment} it’s “fine” — café\u00a0here`.normalize('NFD')
  const typed = ` ${draft.comment} it's "fine" - café here`
  row.before += remark
  row.after += remark
  row.find += typed
  row.replace += typed
}

const noBreakSpace: Fault = (draft, random) => {
  const row = random.pick(filledRows(draft))
  retypeRow(row, (row.find ?? '').replace(/(?<=\S) (?=\S)/, '\u00a0'))
}

/** Leaves out kept lines from inside a block whose first and last lines are each unique. */
const elide: Fault = (draft, random) => {
  const from = random.between(1, 2)
  const to = draft.rows.length - random.between(1, 2)
  const hidden = draft.rows.slice(from, to)
  demand(hidden.length >= 2 && hidden.every(isKept) && isFilled(hidden[0]?.find))
  for (const piece of [draft.rows.slice(0, from), draft.rows.slice(to)]) {
    const lines = piece.flatMap((row) => row.before ?? [])
    demand(lines.some(isFilled) && timesInFile(draft, lines) === 1)
  }
  demand(
    isFilled(draft.rows[to]?.before) &&
      isFilled(draft.rows[from - 1]?.before) &&
      isFilled(hidden.at(-1)?.before),
  )
  const depths = hidden
    .map((row) => row.find)
    .filter(isFilled)
    .map(indentOf)
  const marker = `${depths.sort((a, b) => a.length - b.length)[0]}...`
  for (const [at, row] of hidden.entries()) row.find = row.replace = at === 0 ? marker : undefined
}

const pasteGutter: Fault = (draft, random) => {
  const gutter = random.pick([
    (number: number) => `${String(number).padStart(6)}\t`,
    (number: number) => `${String(number).padStart(5)}→`,
    (number: number) => `${number}: `,
    (number: number) => `${number} | `,
  ])
  const first = draft.above.length + 1
  const onBoth = random.chance(0.4)
  const numbered = (text: string) =>
    text
      .split('\n')
      .map((line, at) => gutter(first + at) + line)
      .join('\n')
  draft.finishes.push((text, side) => (side === 'find' || onBoth ? numbered(text) : text))
}

const pad: Fault = (draft, random) => {
  const [before, after] = random.pick([
    ['', '\n'],
    ['', '\n'],
    ['\n', '\n'],
    ['\n\n', '\n\n'],
  ])
  draft.finishes.push((text) => before + text + after)
}

const crlfRequest: Fault = (draft) => {
  demand(sideOf(draft, 'find').length > 1)
  draft.finishes.push((text) => text.replaceAll('\n', '\r\n'))
}

const escapeTwice: Fault = (draft) => {
  demand(sideOf(draft, 'find').length > 1)
  draft.finishes.push((text) => JSON.stringify(text).slice(1, -1))
}

const crlfFile: Fault = (draft) => {
  draft.ending = '\r\n'
}

const mixedEndings: Fault = (draft, random) => {
  demand(draft.rows.every((row) => row.before !== undefined && row.after !== undefined))
  for (const row of draft.rows) row.ending = random.pick(['\n', '\r\n'])
}

const byteOrderMark: Fault = (draft) => {
  draft.bom = true
}

const noFinalNewline: Fault = (draft, random) => {
  // The lines that are cut off may be the only ones to show how the file is indented.
  if (random.chance(0.5) && levelOf(draft.above.slice(-100)) === draft.level) draft.below = []
  demand(isFilled([...sideOf(draft, 'after'), ...draft.below].at(-1)))
  draft.finalNewline = false
}

/** In the order in which they are applied, whichever are drawn. */
export const FAULTS: Record<string, Fault> = {
  flattenTypography,
  unseenTrailingSpace,
  elide,
  otherSpacing,
  dropBlankLine,
  inventBlankLine,
  compactFind,
  curlQuotes,
  noBreakSpace,
  strayTrailingSpace,
  gainMargin,
  otherLevel,
  loseMargin,
  flushFirstLine,
  flushFind,
  pasteGutter,
  pad,
  crlfRequest,
  escapeTwice,
  crlfFile,
  mixedEndings,
  byteOrderMark,
  noFinalNewline,
}
