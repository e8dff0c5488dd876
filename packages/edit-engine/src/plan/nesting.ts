// Where indentation is meaning, as in Python and YAML, a depth that had to be inferred must be the
// only one that makes sense.
import { opensLine } from '../match/exact.ts'
import { splitQuoted, togglesLongString } from '../match/keys.ts'
import { Refusal } from '../refusal.ts'
import type { Splice } from '../rewrite/splice.ts'
import type { Source } from '../source.ts'
import { columns, filledLines, indentOf, toView } from '../text.ts'
import type { TargetStep } from '../types.ts'

/** How far above a match its outermost block is looked for. */
const REACH = 400
/** Lines below a match that may belong to a block that it opens. */
const FOLLOWING = 3

export function guardNesting(source: Source, splice: Splice, step: TargetStep): void {
  const find = filledLines(toView(step.find))
  const { start, end } = source.range(splice)
  const old = filledLines(source.lines(start - 1, end).join('\n'))
  const isQuotedInPlace = indentOf(find[0] ?? '') === indentOf(old[0] ?? '')
  if (
    step.inline ||
    !opensLine(source, splice.from) ||
    (isQuotedInPlace && !splice.indentShifted)
  ) {
    return
  }
  const reach = source.lines(start - 1 - REACH, start - 1)
  const above = reach.slice(
    Math.max(
      0,
      reach.findLastIndex((line) => /^(?:[\w-]+:|(?:async )?def |class )/.test(line)),
    ),
  )
  const below = filledLines(source.lines(end, end + 20).join('\n')).slice(0, FOLLOWING)
  const faultsOf = (lines: readonly string[]) => strayDepths([...above, ...lines, ...below])
  const fresh = filledLines(
    source.text.slice(source.start(start - 1), splice.from) +
      splice.text +
      source.text.slice(splice.to, source.start(end)),
  )
  const faults = faultsOf(fresh)
  if (faults > faultsOf(old)) throw unclear(start, 'would not line up with the block around them')

  // The first line lost its indentation, and is a later line of `find`: does it move, or stay?
  const [first = '', ...rest] = fresh
  const own = old.slice(1).find((line) => line.trim() === first.trim() && find.includes(line))
  const isFlush = indentOf(filledLines(step.replaceWith)[0] ?? '') === ''
  const isFirstKept = old[0]?.trim() === first.trim()
  if (isFlush && !isFirstKept && own && own !== first && faultsOf([own, ...rest]) <= faults) {
    if (isInCode(above)) throw unclear(start, 'could start at either of two depths')
  }
}

function unclear(line: number, cause: string): Refusal {
  return new Refusal(
    'unclear_indentation',
    `find is not indented as line ${line} is, and the new lines ${cause}, which decides their ` +
      "meaning here. Send both texts with the file's indentation, on the first line too.",
  )
}

/** The lines that start a statement or a key, as opposed to those in brackets, strings and comments. */
function* statementsOf(lines: readonly string[]): Generator<{ depth: number; code: string }> {
  let [brackets, inString, scalarDepth] = [0, false, Infinity]
  let open: { depth: number; code: string } | undefined
  for (const line of lines) {
    const depth = columns(indentOf(line))
    if (line.trim() === '' || depth > scalarDepth || (!inString && /^\s*#/.test(line))) continue
    const wasInString: boolean = inString
    if (togglesLongString(line.replaceAll('`', ''))) inString = !inString
    const visible = wasInString ? (line.split(/"""|'''/)[1] ?? '') : line.trim()
    const parts = splitQuoted(visible).map(({ text, quoted }) => (quoted ? '""' : text))
    const code = parts.join('').replace(/\s+#.*/, '')
    brackets = Math.max(0, brackets + code.split(/[([{]/).length - code.split(/[)\]}]/).length)
    open = { depth: open?.depth ?? depth, code: (open?.code ?? '') + code }
    if (inString || brackets > 0 || code.endsWith('\\')) continue
    scalarDepth = /[:-] +[|>][-+\d]*$/.test(code)
      ? open.depth + (code.startsWith('- ') && code.includes(':') ? 2 : 0)
      : Infinity
    yield open
    open = undefined
  }
}

function isInCode(above: readonly string[]): boolean {
  return [...statementsOf([...above, 'probe'])].at(-1)?.code === 'probe'
}

/** Counts the lines that go deeper where no block opens, or come back to a depth that no block has. */
function strayDepths(lines: readonly string[]): number {
  const depths: number[] = []
  let [faults, opens] = [0, true]
  for (const { depth, code } of statementsOf(lines)) {
    const before = depths.length
    while ((depths.at(-1) ?? -1) > depth) depths.pop()
    if (depths.at(-1) !== depth) {
      if (depths.length < before ? depths.length > 0 : !opens) faults++
      depths.push(depth)
    }
    // The keys of a list's item stand where the first of them does.
    const dashes = /^(?:- +)+/.exec(code)?.[0].length
    if (dashes) depths.push(depth + dashes)
    opens = /(?::(?: +[&!]\S+)?|^-)$/.test(code.trimEnd())
  }
  return faults
}
