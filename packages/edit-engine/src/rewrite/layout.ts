/**
 * What indentation usually looks like, in any language. It is consulted only when a request can
 * be read in several ways, to rule out the readings that nobody would write.
 */
import { splitQuoted } from '../match/keys.ts'
import { columns, indentOf, isBlank } from '../text.ts'

const INSPECTED_LENGTH = 400

const OPENS_BLOCK = /(?:[{:]|\b(?:do|then|else|begin)|\bdo \|.*\|)$|^<[a-zA-Z](?:[^<]*[^/<])?>$/
const INVITES_CONTINUATION =
  /(?:[([=+\\|&?>-]|\b(?:and|or))$|^(?:if|else|for|while|def|function|local function|class|module)\b.*[^;}]$/
const CLOSES = /^(?:[)}\]]|<\/|(?:end|fi|done|esac|else|elif|elseif|elsif|except|finally)\b)/
const CONTINUES = /^(?:\??\.\w|&&|\|\||[?:+] )/
const LEAVES = /^(?:return|raise|throw|break|continue|pass)\b/
const DECLARES = /^(?:@|(?:async |export |pub )*(?:def|class|function|fn|func)\b|if __name__)/

export function closesBlock(line: string): boolean {
  return CLOSES.test(line.trimStart())
}

/** The C preprocessor's lines stand at the left edge, however deep the code around them. */
export function isDirective(line: string): boolean {
  return /^#(?:if|ifdef|ifndef|elif|else|endif|pragma)\b/.test(line)
}

interface Row {
  depth: number
  /** Without indentation, comments and the contents of strings; columns are kept. */
  code: string
  afterBlank: boolean
  isLast: boolean
}

function rowsOf(lines: readonly string[]): Row[] {
  const rows: Row[] = []
  for (const [index, line] of lines.entries()) {
    if (isBlank(line) || isDirective(line)) continue
    const text = line.trim().slice(0, INSPECTED_LENGTH)
    // The stars of a block comment stand one column in.
    const isStarred = /^\*(?:[ /]|$)/.test(text)
    const masked = splitQuoted(text).map((part) =>
      part.quoted ? '"'.repeat(part.text.length) : part.text,
    )
    rows.push({
      depth: columns(indentOf(line)) - (isStarred ? 1 : 0),
      code: isStarred ? '' : masked.join('').replace(/(?:^|\s+)(?:\/[/*]|#(?: |$)).*/, ''),
      afterBlank: isBlank(lines[index - 1] ?? '.'),
      isLast: index === lines.length - 1,
    })
  }
  return rows
}

/** The usual change of depth, in columns, if there is one. Steps into a block decide if they can. */
export function levelSize(lines: readonly string[]): number | undefined {
  const rows = rowsOf(lines)
  const intoBlocks: number[] = []
  const all: number[] = []
  for (const [index, row] of rows.entries()) {
    const previous = rows[index - 1] ?? row
    const step = row.depth - previous.depth
    if (Math.abs(step) < 2) continue
    all.push(Math.abs(step))
    if (step > 0 && OPENS_BLOCK.test(previous.code)) intoBlocks.push(step)
  }
  const steps = (intoBlocks.length > 0 ? intoBlocks : all).sort((a, b) => a - b)
  const median = steps[(steps.length - 1) >> 1]
  return steps.filter((step) => step === median).length * 2 >= steps.length ? median : undefined
}

interface Bracket {
  row: Row
  /** The column just inside it, if text stands there for later lines to align with. */
  inside: number | undefined
}

/** How much the lines break the habits of indented text. Only differences between scores count. */
export function awkwardness(lines: readonly string[], level: number | undefined): number {
  const open: Bracket[] = []
  let score = 0
  let previous: Row | undefined
  for (const row of rowsOf(lines)) {
    if (previous) score += judge(previous, row, open.at(-1), level)
    for (const { 0: bracket, index } of row.code.matchAll(/[()[\]{}]/g)) {
      const inside = index + 1 < row.code.length ? row.depth + index + 1 : undefined
      if ('([{'.includes(bracket)) open.push({ row, inside })
      else open.pop()
    }
    previous = row
  }
  return score
}

function judge(previous: Row, row: Row, bracket: Bracket | undefined, level?: number): number {
  const step = row.depth - previous.depth
  if (bracket && /^[)}\]]/.test(row.code)) return row.depth === bracket.row.depth ? 0 : 1
  if (CLOSES.test(row.code)) return step < 0 ? 0 : step === 0 || step === level ? 1 : 1.5
  if (OPENS_BLOCK.test(previous.code)) {
    if (step <= 0) return 1.5
    return level === undefined || step === level ? 0 : 0.5
  }
  if (bracket?.row === previous && step <= 0) return 1
  if (bracket?.inside === row.depth && step > 0) return -0.5
  if (CONTINUES.test(row.code) && !CONTINUES.test(previous.code)) return step > 0 ? 0 : 0.5
  if (step > 0) return judgeDeeper(previous, step, level)
  const leaves = LEAVES.test(previous.code) && !/[,([]$/.test(previous.code)
  if (step === 0) return leaves ? 1 : 0
  if (leaves || (row.afterBlank && DECLARES.test(row.code))) return 0
  // The last row is the file's next line: that a block ends before it is no surprise.
  return row.afterBlank || row.isLast ? 0.5 : 0.75
}

function judgeDeeper(previous: Row, step: number, level: number | undefined): number {
  const isInvited = INVITES_CONTINUATION.test(previous.code) || previous.code.endsWith(',')
  if (!isInvited) return 1
  return step === level ? 0 : 0.25
}
