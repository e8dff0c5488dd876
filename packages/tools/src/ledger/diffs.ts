// Diffs in words: a page of a batch's hunks, and the net change of many batches.

import type { FileDiff, Ledger, Range, ReviewedFile } from '@forge/ledger'
import { asLines, asWords, counted, leading } from '@forge/output-budget'
import { type DiffPage, type NodeDiff, readableDiff } from '@forge/workspace/history'
import type { ToolContext } from '../core/tool.ts'
import { subjectOf } from './range.ts'
import { unstoredLine } from './wording.ts'

export interface ReviewValue {
  turn?: number
  session?: string
  batches: number
  totalFiles: number
  added: number
  deleted: number
  /** The first of `totalFiles`. */
  files: (Omit<ReviewedFile, 'sides' | 'diff' | 'batches'> &
    Record<'added' | 'deleted' | 'lastBatch', number>)[]
}

export const SEALED = 'sealed, as Git ignores it; undo restores it, but no diff is shown'

export function renderDiffPage(
  page: DiffPage,
  selector: { batch?: number; node?: string },
): string {
  const lines = page.diffs.map(renderEntry)
  for (const node of page.omittedNodes ?? []) {
    if (page.diffs.some((entry) => entry.node === node && entry.unreadable)) continue
    lines.push(`Too large to show whole: ff_history ${JSON.stringify({ node, detail: 'patch' })}`)
  }
  if (page.nextCursor) {
    const next = JSON.stringify({ ...selector, cursor: page.nextCursor })
    lines.push(`${page.returned} of ${page.total} hunks. Next: ff_history ${next}`)
  } else if (!page.complete && !page.omittedNodes) {
    lines.push('This is the last page, but an earlier one left hunks out.')
  }
  return lines.join('\n')
}

function renderEntry(entry: NodeDiff): string {
  const { node, file, diff, coarse } = entry
  if (diff) return `${node}${coarse ? ' (coarse alignment)' : ''}\n${diff.slice(0, -1)}`
  return `${node} ${file}: ${whyNoHunks(entry)}`
}

function whyNoHunks({ unreadable, sealed, binary, truncated, before, after }: NodeDiff): string {
  if (unreadable) return 'its snapshot is missing or damaged'
  if (sealed) return SEALED
  if (before === after) return 'only the mode changed'
  if (binary) return 'binary, or not UTF-8; no text diff'
  if (truncated) return 'hunks left out'
  return after === null ? 'empty file deleted' : 'empty file created'
}

/** The net change since a batch, of a turn or of a session: totals first, then one patch. */
export function reviewOf(
  ledger: Ledger,
  range: Range,
  isWanted: (path: string) => boolean,
  { budget }: ToolContext,
): { value: ReviewValue; whole: string } {
  const { batches, files, unstored, ...author } = ledger.review(range)
  const rows = files
    .filter(({ file, from }) => isWanted(file) || (from !== undefined && isWanted(from)))
    .map((one) => ({ one, diff: readableDiff(() => one.diff()) }))
  const totals = rows.map(({ one: { sides: _, diff: __, batches: touching, ...facts }, diff }) => ({
    ...facts,
    added: diff?.added ?? 0,
    deleted: diff?.deleted ?? 0,
    lastBatch: touching.at(-1) ?? 0,
  }))
  const sum = (key: 'added' | 'deleted') => totals.reduce((total, row) => total + row[key], 0)
  const [added, deleted] = [sum('added'), sum('deleted')]
  const counts = { batches: batches.length, totalFiles: totals.length, added, deleted }
  const value = { ...author, ...counts, files: leading(totals, budget.page * 0.3) }

  const subject =
    range.throughBatch === undefined
      ? `of ${subjectOf({ ...range, ...author })}`
      : `since b${range.throughBatch}`
  const lines = [
    `Net change ${subject}: ${counted(totals.length, 'file')}, +${added} -${deleted}, in ${counted(batches.length, 'batch', 'batches')}.`,
    ...rows.map(({ one, diff }) => lineOf(one, diff)),
    unstoredLine(unstored.filter(({ path }) => isWanted(path))),
  ]
  // The empty line ends a header that has no hunks, such as that of a mere rename.
  const patches = rows.flatMap(({ diff }) => (diff?.patch ? `\n${diff.patch}` : []))
  return { value, whole: `${asLines(lines)}\n${patches.join('')}` }
}

function lineOf(reviewed: ReviewedFile, diff: FileDiff | undefined): string {
  const { file, status, from, mixed, unknownBefore } = reviewed
  const kind = diff?.sealed ? 'sealed' : diff?.binary && 'binary'
  return asWords(
    `${status} ${from ? `${from} -> ` : ''}${file}`,
    diff ? kind || `+${diff.added} -${diff.deleted}` : 'snapshot damaged',
    mixed && "(with others' changes in between)",
    unknownBefore && '(earlier content unknown)',
  )
}
