// Outside a fence nothing marks where a hunk ends, and a list in the prose after it looks like more
// of its lines. The header's counts may tell them apart. Otherwise the patch is refused.
import { PatchSyntaxError } from './patch.ts'

const BULLET = /^[+-] \S/
const WORDS = /^[+-] (?:[`[]|\*\*|\p{L}[\p{L}'-]*[:,]?(?: [\p{L}\d`]|\.?\s*$))/u
const CODE =
  /[;={}]|[(:,]$|^[+-] (?:return|import|from|raise|throw|yield|await|pass|break|continue|end)\b/
const COMMENT_STAR = /^[+-] \*(?:[ /]|$)/
const isBlank = (line = '') => line.trim() === ''

/** How many of an unfenced hunk's lines are its own. `line` is its header's, from 1. */
export function lengthBeforeBullets(
  marked: readonly string[],
  counts: { old: number; fresh: number } | undefined,
  line: number,
): number {
  const counted = counts && countedLength(marked, counts)
  if (counted !== undefined) {
    const next = marked.findIndex((text, at) => at >= counted && !isBlank(text))
    if (next === -1) return marked.length
    const rest = marked.slice(next)
    if (rest.every((text) => BULLET.test(text) || /^(?:\s|$)/.test(text))) {
      if (next > counted && WORDS.test(rest[0] ?? '')) return counted
      if (BULLET.test(rest[0] ?? '')) throw unclear(line + next + 1)
    }
  }

  const start = marked.findLastIndex((text) => !isBlank(text) && !BULLET.test(text)) + 1
  const firstChange = marked.findIndex((text) => /^[+-]/.test(text))
  // In a hunk whose other lines stand one space in, one more such line is nothing odd.
  const hasMargin = marked
    .slice(0, Math.max(start, firstChange + 1))
    .some((text) => /^[ +-] \S/.test(text))
  const readsAsProse = (text: string) =>
    hasMargin ? WORDS.test(text) && !CODE.test(text) : !COMMENT_STAR.test(text)
  const doubtful = marked.findIndex(
    (text, at) =>
      at >= start &&
      at > firstChange &&
      BULLET.test(text) &&
      (isBlank(marked[at - 1]) || (text[0] === '+' && readsAsProse(text))),
  )
  if (doubtful !== -1) throw unclear(line + doubtful + 1)
  return marked.length
}

/** The number of lines that has exactly these counts, if one has. */
function countedLength(marked: readonly string[], counts: { old: number; fresh: number }) {
  let { old, fresh } = counts
  for (const [at, text] of marked.entries()) {
    if (!/^[+\\]/.test(text)) old--
    if (!/^[-\\]/.test(text)) fresh--
    if (old === 0 && fresh === 0 && !marked[at + 1]?.startsWith('\\')) return at + 1
  }
  return undefined
}

const unclear = (line: number) =>
  new PatchSyntaxError(
    line,
    'it is unclear whether this is a line of the hunk or a bullet of prose. Put the diff in a ``` fence',
  )
