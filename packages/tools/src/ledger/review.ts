// The net change since a batch, of a turn or of a session: totals first, then one patch.
import {
  type FileDiff,
  type Ledger,
  LedgerError,
  type Range,
  type ReviewedFile,
} from '@forge/ledger'
import { counted, countFitting } from '@forge/output-budget'
import type { ToolContext } from '../core/tool.ts'
import type { ReviewValue } from './history-item.ts'
import { subjectOf } from './range.ts'
import { unstoredLine } from './wording.ts'

export function reviewOf(
  ledger: Ledger,
  range: Range,
  isWanted: (path: string) => boolean,
  { budget }: ToolContext,
): { value: ReviewValue; whole: string } {
  const { batches, files, unstored, ...author } = ledger.review(range)
  const rows = files
    .filter(({ file, from }) => isWanted(file) || (from !== undefined && isWanted(from)))
    .map((one) => ({ one, diff: diffOf(one) }))
  const totals = rows.map(({ one: { sides: _, diff: __, batches: touching, ...facts }, diff }) => ({
    ...facts,
    added: diff?.added ?? 0,
    deleted: diff?.deleted ?? 0,
    lastBatch: touching.at(-1) ?? 0,
  }))
  const sum = (key: 'added' | 'deleted') => totals.reduce((total, row) => total + row[key], 0)
  const [added, deleted] = [sum('added'), sum('deleted')]
  const share = budget.page * 0.3
  const shown = totals.slice(0, countFitting(totals, { ...budget, page: share, item: share }))
  const value = {
    ...author,
    batches: batches.length,
    totalFiles: totals.length,
    added,
    deleted,
    files: shown,
  }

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
  return { value, whole: `${lines.filter(Boolean).join('\n')}\n${patches.join('')}` }
}

function diffOf(file: ReviewedFile): FileDiff | undefined {
  try {
    return file.diff()
  } catch (error) {
    if (error instanceof LedgerError && error.code === 'SNAPSHOT_UNREADABLE') return undefined
    throw error
  }
}

function lineOf(
  { file, status, from, mixed, unknownBefore }: ReviewedFile,
  diff: FileDiff | undefined,
): string {
  const size = !diff
    ? 'snapshot damaged'
    : diff.sealed
      ? 'sealed'
      : diff.binary
        ? 'binary'
        : `+${diff.added} -${diff.deleted}`
  const notes = [
    mixed && " (with others' changes in between)",
    unknownBefore && ' (earlier content unknown)',
  ]
  return `${status} ${from ? `${from} -> ` : ''}${file} ${size}${notes.filter(Boolean).join('')}`
}
