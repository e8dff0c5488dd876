// Parsing is most of the cost of work on many files, and most of a file is far from the places of
// interest. In a language of braces its statements can be told apart by their tokens alone, so
// the others are left out, and what remains is a shorter file with the same code at those places.
import { countUpTo, type Span } from '@forge/source'
import type { LanguageId } from './languages.ts'
import {
  CHARACTER,
  COMMENT,
  DIRECTIVE,
  RAW_STRING,
  RUST_CHARACTER,
  RUST_RAW_STRING,
  STRING,
} from './masks/tokens.ts'

const C = [
  // A comment may go on in the next line, and a quote may separate digits.
  String.raw`\/\/(?:\\\n|.)*|(?<=\b\d\w*)'|(?<=\b(?:u8|[uUL])?R)${RAW_STRING}`,
  ...[DIRECTIVE, COMMENT, STRING, CHARACTER],
]

/** What begins at a quote, a slash or `#` and hides brackets. Anything else there is not cut. */
const OPAQUE: Partial<Record<LanguageId, RegExp>> = {
  go: sticky(COMMENT, STRING, CHARACTER, '`[^`]*`'),
  c: sticky(...C),
  cpp: sticky(...C),
  java: sticky(COMMENT, /"""(?:[^\\]|\\[\s\S])*?"""/.source, STRING, CHARACTER),
  rust: sticky(
    String.raw`\/\/.*|\/\*(?:(?!\/\*)[\s\S])*?\*\/|(?<=\b[bc]?r)${RUST_RAW_STRING}|#`,
    // A quote that closes no character begins a lifetime.
    String.raw`"[^"\\]*(?:\\[\s\S][^"\\]*)*"|${RUST_CHARACTER}|'`,
  ),
}

function sticky(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join('|'), 'y')
}

/** From a line end: the statement before it goes on. */
const CONTINUES =
  /(?:\s|\/\/.*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*(?:else\b|catch\b|finally\b|while\b|[^\w\s@#}/])/y
/** What its neighbours need in order to parse. */
const IS_NEEDED = /\s*(?:case\b|default\b|package\b|#\s*(?:if|el|endif))/y

interface Block {
  /** Where the statement that is being read began. */
  start: number
  /** Brackets that are open in it. */
  open: number
  /** The fewest braces between it and a place inside it, as of its closed blocks. */
  distance: number
  /** The same for the statements before it. */
  nearest: number
  /** The number of cuts before it. */
  cuts: number
  /** Where its own text last went on, after a block. */
  resumed: number
  isNeeded: boolean
}

const fits = (pattern: RegExp, text: string, at: number) => {
  pattern.lastIndex = at
  return pattern.test(text)
}

/**
 * The stretches of `text` that can go, in order. A statement stays if it holds one of the sorted
 * `places`, and stays whole if that is at most `reach` braces deep in it. Gives nothing for a
 * language or a text whose tokens are not clear.
 */
export function cutsAround(
  language: LanguageId,
  text: string,
  places: readonly Span[],
  reach = 0,
): Span[] | undefined {
  const opaque = OPAQUE[language]
  if (!opaque) return undefined
  const isGo = language === 'go'
  const cuts: Span[] = []
  const outer: Block[] = []
  const blockAt = (start: number): Block => ({
    ...{ start, resumed: start, open: 0, cuts: cuts.length },
    ...{ distance: Infinity, nearest: Infinity, isNeeded: false },
  })
  let block = blockAt(0)
  let next = 0
  const notePlaces = (end: number) => {
    while ((places[next]?.to ?? Infinity) < block.resumed) next++
    if ((places[next]?.from ?? Infinity) <= end) block.distance = 0
  }
  const endStatement = (end: number) => {
    notePlaces(end)
    const { start, distance } = block
    if (distance <= reach) cuts.length = block.cuts
    else if (distance === Infinity && !block.isNeeded) {
      cuts.length = block.cuts
      const last = cuts[cuts.length - 1]
      if (last?.to === start) last.to = end
      else if (end > start) cuts.push({ from: start, to: end })
    }
    block.nearest = Math.min(block.nearest, distance)
    block.start = block.resumed = end
    block.distance = Infinity
    block.cuts = cuts.length
    block.isNeeded = false
  }

  // The last character of code.
  let last = 0
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === 32 || code === 9) continue
    if (code === 10) {
      if (block.open > 0 || last === 0) continue
      const hasEnded = isGo
        ? endsGoStatement(text, at, last)
        : (last === 59 || last === 125) && !fits(CONTINUES, text, at)
      if (!hasEnded) continue
      endStatement(at + 1)
      last = 0
      continue
    }
    if (last === 0 && fits(IS_NEEDED, text, at)) block.isNeeded = true
    if (code === 34 || code === 39 || code === 96 || code === 35 || code === 47) {
      const isComment = code === 47 && (text[at + 1] === '/' || text[at + 1] === '*')
      if (code !== 47 || isComment) {
        if (!fits(opaque, text, at)) return undefined
        if (code === 35 && fits(IS_NEEDED, text, at)) block.isNeeded = true
        at = opaque.lastIndex - 1
        if (isComment || (code === 35 && language !== 'rust')) continue
      }
    } else if (code === 40 || code === 91) block.open++
    else if (code === 41 || code === 93) {
      if (block.open-- === 0) return undefined
    } else if (code === 123) {
      notePlaces(at)
      outer.push(block)
      block = blockAt(at + 1)
      last = 0
      continue
    } else if (code === 125) {
      const above = outer.pop()
      if (!above || block.open > 0) return undefined
      endStatement(at)
      above.distance = Math.min(above.distance, block.nearest + 1)
      above.resumed = at
      block = above
    }
    last = code
  }
  if (outer.length > 0 || block.open > 0) return undefined
  endStatement(text.length)
  return cuts
}

/** Go's own rule: a line end after a name, a literal, a closing bracket, `++` or `--`. */
function endsGoStatement(text: string, at: number, last: number): boolean {
  const mark = String.fromCharCode(last)
  return mark === '+' || mark === '-' ? text[at - 2] === mark : !'!%&(*,./:<=>[^{|~'.includes(mark)
}

export interface Excerpt {
  text: string
  /** Where the text goes on after each cut. */
  resumes: [here: number, inWhole: number][]
}

export function without(text: string, cuts: readonly Span[]): Excerpt {
  const excerpt: Excerpt = { text: '', resumes: [] }
  let copied = 0
  for (const { from, to } of cuts) {
    excerpt.text += text.slice(copied, from)
    excerpt.resumes.push([excerpt.text.length, to])
    copied = to
  }
  excerpt.text += text.slice(copied)
  return excerpt
}

/** Takes a span of the excerpt to the whole text. */
export function wayBack({ resumes }: Excerpt): (span: Span) => Span {
  const starts = resumes.map(([here]) => here)
  const inWhole = (at: number, reach: number) => {
    const [here = 0, there = 0] = resumes[countUpTo(starts, reach) - 1] ?? []
    return at + there - here
  }
  return ({ from, to }) => ({ from: inWhole(from, from), to: inWhole(to, to - 1) })
}

/** One side of a change, with the sorted places in which it differs from the other. */
export interface Side {
  text: string
  places: readonly Span[]
}

/** The statements of `after` that a change touched. If they parse, it has added no syntax error. */
export function changedPart(language: LanguageId, before: Side, after: Side): string | undefined {
  const [old, cuts] = [before, after].map(({ text, places }) => cutsAround(language, text, places))
  if (!cuts?.length || cuts.length !== old?.length) return undefined
  // A new quote or brace would make other code of what lies between the places.
  const isSame = ({ from, to }: Span, at: number) =>
    after.text.slice(from, to) === before.text.slice(old[at]?.from, old[at]?.to)
  return cuts.every(isSame) ? without(after.text, cuts).text : undefined
}
