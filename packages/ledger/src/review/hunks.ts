import { hashOf } from '../disk/files.ts'
import { splitLines } from '../text/align.ts'

export interface Hunk {
  /** Stands for its lines, so it stays the same while other parts of the file change. */
  id: string
  /** In unified form, from its `@@` line on. */
  text: string
  /** What it covers on each side: from an index, and how many lines. */
  before: { at: number; count: number }
  after: { at: number; count: number }
  /** The numbers of the lines that it removes and adds, from 1. */
  removed: number[]
  added: number[]
}

/** `texts` are the hunks of one `FileDiff`. */
export function hunksOf(texts: readonly string[]): Hunk[] {
  const bodyOf = (text: string) => text.slice(text.indexOf('\n') + 1)
  const twins = Map.groupBy(texts, bodyOf)
  return texts.map((text) => {
    const [, ...numbers] = /^@@ -(\d+),(\d+) \+(\d+),(\d+)/.exec(text) ?? []
    const [oldStart = 0, oldCount = 0, newStart = 0, newCount = 0] = numbers.map(Number)
    const [removed, added]: [number[], number[]] = [[], []]
    let [oldLine, newLine] = [oldStart, newStart]
    for (const [sign] of splitLines(bodyOf(text))) {
      if (sign === '-') removed.push(oldLine)
      if (sign === '+') added.push(newLine)
      if (sign === ' ' || sign === '-') oldLine++
      if (sign === ' ' || sign === '+') newLine++
    }
    const isUnique = twins.get(bodyOf(text))?.length === 1
    return {
      ...{ id: hashOf(isUnique ? bodyOf(text) : text).slice(0, 12), text, removed, added },
      // An empty range is named by the line before it.
      before: { at: oldCount === 0 ? oldStart : oldStart - 1, count: oldCount },
      after: { at: newCount === 0 ? newStart : newStart - 1, count: newCount },
    }
  })
}

/** The text `after`, with the lines of one hunk as they were `before`. */
export function withoutHunk(hunk: Hunk, before: string, after: string): string {
  const old = splitLines(before).slice(hunk.before.at, hunk.before.at + hunk.before.count)
  const lines = splitLines(after)
  const { at, count } = hunk.after
  return [...lines.slice(0, at), ...old, ...lines.slice(at + count)].join('')
}
