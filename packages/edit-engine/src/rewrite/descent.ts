import { align, pairReplaced } from '../align.ts'
import { isSpace, isWord, tokensOf } from './typography.ts'

/** Lines that share less than this are strangers. */
export const RELATED = 0.34
/** Comparisons of changed lines with old ones, beyond which only position counts. */
const MAX_COMPARISONS = 10_000

/** For each line of `after`, the line of `before` that it keeps or changes, or -1 if it is new. */
export function descentOf(before: readonly string[], after: readonly string[]): number[] {
  const paired = (origins: number[]) => origins.filter((origin) => origin !== -1).length
  // Indentation tells closing brackets apart, so it counts unless that pairs fewer lines.
  const exact = pairBetween(align(before, after), before, after, pairTrimmed)
  const loose = pairBetween(new Array<number>(after.length).fill(-1), before, after, pairTrimmed)
  const same = paired(exact) >= paired(loose) ? exact : loose
  return pairReplaced(pairBetween(same, before, after, pairRelatives), before.length)
}

type Pairing = (gone: readonly string[], come: readonly string[]) => [number, number][]

/** Completes `origins` with what `pair` finds in each stretch between lines that have one. */
function pairBetween(
  origins: number[],
  before: readonly string[],
  after: readonly string[],
  pair: Pairing,
): number[] {
  let opening = { from: 0, to: 0 }
  for (let to = 0; to <= after.length; to++) {
    const from = origins[to] ?? before.length
    if (from === -1) continue
    const pairs = pair(before.slice(opening.from, from), after.slice(opening.to, to))
    for (const [old, changed] of pairs) origins[opening.to + changed] = opening.from + old
    opening = { from: from + 1, to: to + 1 }
  }
  return origins
}

const pairTrimmed: Pairing = (gone, come) => {
  const trimmed = (line: string) => line.trim()
  return align(gone.map(trimmed), come.map(trimmed)).flatMap((from, to): [number, number][] =>
    from === -1 ? [] : [[from, to]],
  )
}

/** The pairs, in order, with the most kinship in all. */
function pairRelatives(gone: readonly string[], come: readonly string[]): [number, number][] {
  const size = gone.length * come.length
  if (size <= 1 || size > MAX_COMPARISONS) return []
  type Chain = { total: number; pairs: [number, number][] }
  const none: Chain = { total: 0, pairs: [] }
  let row: Chain[] = []
  for (const [from, old] of gone.entries()) {
    const next: Chain[] = []
    for (const [to, line] of come.entries()) {
      const { total, pairs } = row[to - 1] ?? none
      const score = kinship(old, line)
      const options = [row[to] ?? none, next[to - 1] ?? none]
      // Where as many lines come as go, each most likely takes the place of one.
      const bonus = from === to && gone.length === come.length ? RELATED : 0
      if (score > RELATED)
        options.push({ total: total + score + bonus, pairs: [...pairs, [from, to]] })
      next.push(options.reduce((best, option) => (option.total > best.total ? option : best)))
    }
    row = next
  }
  return row.at(-1)?.pairs ?? []
}

/** How much of two lines is the same, from 0 to 1. Lines with no word in common score 0. */
export function kinship(left: string, right: string): number {
  const before = tokensOf(left).filter((token) => !isSpace(token))
  const after = tokensOf(right).filter((token) => !isSpace(token))
  const origins = align(before, after)
  const common = after.filter((_, index) => origins[index] !== -1)
  return common.some(isWord) ? (2 * common.length) / (before.length + after.length) : 0
}
