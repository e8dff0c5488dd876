import { diffArrays } from 'diff'
import { type HunkData, pickRanges, type RangeTokenNode } from 'react-diff-view'

/** With more changed words than this, or less of it in common, a line reads better as all new. */
const MOST_EDITS = 40
const LEAST_SHARED = 0.4

const WORD = /[\p{L}\p{N}_$]+|\s+|./gsu

/** Marks the whole words in which a removed line differs from the added one that follows it. */
export function markWords(hunks: HunkData[]) {
  const [removed, added]: [RangeTokenNode[], RangeTokenNode[]] = [[], []]
  for (const { changes } of hunks) {
    for (const [index, old] of changes.entries()) {
      const next = changes[index + 1]
      if (old.type !== 'delete' || next?.type !== 'insert') continue
      const wordsOf = (text: string): string[] => text.match(WORD) ?? []
      const runs =
        diffArrays(wordsOf(old.content), wordsOf(next.content), { maxEditLength: MOST_EDITS }) ?? []
      const shared = runs.flatMap((run) => (run.added || run.removed ? [] : run.value)).join('')
      const shorter = Math.min(old.content.trim().length, next.content.trim().length)
      const longer = Math.max(old.content.trim().length, next.content.trim().length)
      if (shared.trim().length < (LEAST_SHARED * (shorter + longer)) / 2) continue

      const at = { old: 0, next: 0 }
      for (const run of runs) {
        const { length } = run.value.join('')
        if (run.removed)
          removed.push({ type: 'edit', lineNumber: old.lineNumber, start: at.old, length })
        if (run.added)
          added.push({ type: 'edit', lineNumber: next.lineNumber, start: at.next, length })
        if (!run.added) at.old += length
        if (!run.removed) at.next += length
      }
    }
  }
  return pickRanges(removed, added)
}
