// Edits by text and by line. The matching is the edit engine's; this adds the file and its symbols.
import {
  type Ambiguous,
  type Applied,
  applyEdit,
  type Candidate,
  type EditOptions,
  type LineRange,
  type Step,
  type StepReport,
} from '@forge/edit-engine'
import { LineIndex, PlainText, type Span } from '@forge/source'
import { hasSymbols, SymbolsError } from '@forge/symbols'
import type { ChangeSet } from './change-set.ts'
import { badRequest, missingFile, refusalError } from './error.ts'
import { onlyRenames } from './same-shape.ts'
import { applySteps } from './steps.ts'
import type { TextFile } from './text-file.ts'

export type Report = StepReport & { symbol?: string }

export interface Edited {
  status: 'applied'
  /** As the edit leaves it. */
  file: TextFile
  /** Places changed. */
  applied: number
  /** The first 10,000 places, with the symbol around each. That takes a parse, so it can wait. */
  reports(): Promise<Report[]>
}

/** A step fits several places. Nothing is changed until `choices` says which. */
export interface Undecided extends Ambiguous {
  candidates: (Candidate & { symbol?: string })[]
}

/** New text, with LF line ends, for a span of a file's `view`. */
export interface Splice extends Span {
  text: string
}

/** Beyond this many places, naming the symbol of each says nothing that the count does not. */
const MAX_NAMED_REPORTS = 200
/** Keeps the receipt of a `replaceAll` from outgrowing the file. */
const MAX_REPORTS = 10_000

/** Applies all of the steps to one file. Only an insertion at the top creates a missing file. */
export async function editText(
  changes: ChangeSet,
  path: string,
  steps: readonly Step[],
  options: EditOptions & { encoding?: string | undefined } = {},
): Promise<Edited | Undecided> {
  const read = await changes.read(path, options.encoding)
  // Literal text that no cell holds is about a notebook's JSON, such as its metadata.
  const isJson =
    options.match === 'literal' &&
    steps.some((step) => 'find' in step && !read.text.includes(step.find))
  const old = (isJson && read.notebook?.raw) || read
  if (old.bytes === null && !steps.every((step) => 'after' in step && step.after === 0)) {
    throw missingFile(old.file)
  }
  const result = await applySteps(changes, old, steps, options)
  if (result.status === 'refused') {
    throw refusalError(result, steps.length > 1 ? `${old.file}, step ${result.step}` : old.file)
  }
  if (result.status === 'ambiguous') {
    const lines = result.candidates.map(({ start }) => start)
    return { ...result, candidates: await withSymbols(changes, old, result.candidates, lines) }
  }
  const { reports } = result
  const file = changes.setText(old, result.text)
  return {
    status: 'applied',
    file,
    applied: reports.length,
    reports: async () =>
      reports.length > MAX_NAMED_REPORTS
        ? reports.slice(0, MAX_REPORTS)
        : withSymbols(changes, file, reports, linesNow(reports)),
  }
}

/**
 * Makes changes whose places are known, such as those of a rename. All other bytes stay, a new line
 * ends as the line that it is put in does, and a new syntax error refuses the commit.
 */
export function spliceText(
  changes: ChangeSet,
  file: TextFile,
  splices: readonly Splice[],
): TextFile {
  const raw = file.text
  const plain = new PlainText(raw)
  const lineEnd = /\r\n?|\n/g
  const firstEnding = lineEnd.exec(raw)?.[0] ?? '\n'
  const hasCr = raw.includes('\r')
  const endingAt = (offset: number) => {
    lineEnd.lastIndex = offset
    return lineEnd.exec(raw)?.[0] ?? firstEnding
  }
  let result = ''
  let copied = 0
  const sorted = splices.toSorted((a, b) => a.from - b.from || a.to - b.to)
  for (const { from, to, text } of sorted) {
    const start = plain.toOriginal(from)
    if (start < copied) throw badRequest(`Two changes overlap in ${file.file}.`)
    const end = plain.toOriginal(to)
    result += raw.slice(copied, start)
    copied = end
    if (!hasCr || !text.includes('\n')) {
      result += text
      continue
    }
    // Where line ends are mixed, the lines of the span keep theirs, in order.
    const own = raw.slice(start, end).match(lineEnd) ?? []
    const last = own.at(-1) ?? endingAt(start)
    let line = 0
    result += text.replaceAll('\n', () => own[line++] ?? last)
  }
  const extent = onlyRenames(file, sorted) ? { keepsSyntax: true } : { places: placesOf(sorted) }
  return changes.setText(file, result + raw.slice(copied), { mustParse: true, ...extent })
}

function placesOf(splices: readonly Splice[]) {
  let growth = 0
  const after = splices.map(({ from, to, text }) => {
    const start = from + growth
    growth += text.length - (to - from)
    return { from: start, to: start + text.length }
  })
  return { before: splices.map(({ from, to }) => ({ from, to })), after }
}

/** Line steps that a planner made itself leave nothing to choose. */
export function applyLineSteps({ file, text }: TextFile, steps: readonly Step[]): Applied {
  const result = applyEdit(text, steps)
  if (result.status === 'refused') throw refusalError(result, file)
  if (result.status === 'ambiguous') throw new Error('a line step without expect has one place')
  return result
}

/** Adds the innermost symbol at each item's line, where the file has symbols and can be parsed. */
async function withSymbols<Item extends object>(
  changes: ChangeSet,
  { file, view }: TextFile,
  items: Item[],
  lines: readonly number[],
): Promise<(Item & { symbol?: string })[]> {
  if (!hasSymbols(file)) return items
  const index = new LineIndex(view)
  try {
    const offsets = lines.map((line) => index.startOf(line))
    const names = await (await changes.parser()).enclosingNames({ path: file, text: view }, offsets)
    return items.map((item, at) => ({ ...item, ...(names[at] && { symbol: names[at] }) }))
  } catch (error) {
    if (error instanceof SymbolsError) return items
    throw error
  }
}

/** Where each change is in the new text. A removal is where the line after it has moved up to. */
function linesNow(reports: readonly StepReport[]): number[] {
  const length = (range?: LineRange) => (range ? range.end - range.start + 1 : 0)
  return reports.map(({ newRange, originalRange }) => {
    if (newRange || !originalRange) return newRange?.start ?? 1
    const growth = reports
      .filter(
        (other) => ((other.originalRange ?? other.newRange)?.start ?? 0) < originalRange.start,
      )
      .reduce((sum, other) => sum + length(other.newRange) - length(other.originalRange), 0)
    return Math.max(1, originalRange.start + growth)
  })
}
