// Moving code to another depth, without changing the value of a string in it.
import { traitsOf } from '@forge/symbols'
import { ChangeError } from '../error.ts'
import { indentOf, isFilled, type SymbolSpan } from './span.ts'

/** Lines of code, and the indexes of those that begin inside a string. */
export interface Block {
  lines: readonly string[]
  inString: ReadonlySet<number>
}

/** The lines that indentation applies to. */
function movable({ lines, inString }: Block): string[] {
  return lines.filter((line, at) => !inString.has(at) && isFilled(line) && !isDirective(line))
}

/** The indentation that all of them share. */
export function marginOf(block: Block): string {
  const [first = '', ...rest] = movable(block).map(indentOf)
  return rest.reduce((margin, indent) => {
    let length = 0
    while (length < margin.length && margin[length] === indent[length]) length++
    return margin.slice(0, length)
  }, first)
}

/** Takes off the margin and puts `indent` in its place, in the same kind of white space. */
export function indentedTo(block: Block, indent: string): string[] {
  const margin = marginOf(block)
  const innerOf = (line: string) => indentOf(line).slice(margin.length)
  const restyle = restyler(indent, movable(block).map(innerOf))
  return block.lines.map((line, at) => {
    if (block.inString.has(at) || !isFilled(line) || isDirective(line)) return line
    return indent + restyle(innerOf(line)) + line.trimStart()
  })
}

/** A declaration as a caller sent it: in place already, quoted from its first word, or at any depth. */
export function declarationAt(block: Block, old: SymbolSpan, path: string): string[] {
  const { indent } = old
  const lines = movable(block)
  // A generator's `* items() {` starts like a line of a block comment, so those go whole.
  const header = lines
    .join('\n')
    .replace(/^\s*\/\*[\s\S]*?\*\/.*/gm, '')
    .split('\n')
    .find((line) => isFilled(line) && !opensComment(path, line))
  if (beginsAtFirstWord(lines, indent) && !repeatsFromEdge(lines, old)) {
    const first = block.lines.findIndex(isFilled)
    return block.lines.with(first, indent + block.lines[first])
  }
  return indentOf(header ?? '') === indent ? [...block.lines] : indentedTo(block, indent)
}

export function opensComment(path: string, code: string): boolean {
  const start = code.trimStart()
  const isAttribute = start.startsWith('#[')
  return !isAttribute && (traitsOf(path)?.comments ?? []).some((mark) => start.startsWith(mark))
}

/** Whether all lines but the first have the file's indentation already. */
function beginsAtFirstWord([first = '', ...rest]: readonly string[], indent: string): boolean {
  if (indent === '' || indentOf(first) !== '' || rest.length === 0) return false
  if (!rest.every((line) => line.startsWith(indent))) return false
  // A body or a continuation that would stand level with its header was written from the left edge.
  const opens = (line: string) =>
    /(?:[:{([<=\\]|=>|: [|>][-+\d]*)\s*(?:(?:\s#|\/\/).*)?$/.test(line) &&
    !/^\s*(?:\/?[/*]|#|--)/.test(line)
  return !rest.some(
    (line, at) =>
      indentOf(line) === indent &&
      !/^\s*\{/.test(line) &&
      !CLOSES_BLOCK.test(line) &&
      opens(rest[at - 1] ?? first),
  )
}

/**
 * Whether lines that could all be in place were written from the left edge. A line that belongs
 * level with the header shows that they were not. Without one, only the old text can tell.
 */
function repeatsFromEdge([first = '', ...rest]: readonly string[], span: SymbolSpan): boolean {
  const { text, indent } = span
  const [header = '', ...old] = text.split('\n')
  const isLevel = (line: string) => indentOf(line) === indent
  // The old text may close one level in, which from the edge looks level with the header.
  const closesAlike = CLOSES_BLOCK.test(rest.at(-1) ?? '') && old.at(-1) === indent + rest.at(-1)
  if (closesAlike && rest.slice(0, -1).some((line) => old.includes(indent + line))) return true

  const [second = '', oldSecond = ''] = [rest[0], old[0]]
  const isSameStart = header.trim() === first.trim() || oldSecond.trim() === second.trim()
  const standsAt = (margin: string) =>
    isSameStart && old.length > 0 && indentOf(oldSecond) === margin + indentOf(second)
  const belongsLevel = (line: string, at: number) => {
    const above = rest[at - 1] ?? first
    const stoodDeeper = old.includes(indent + line) && !old.includes(line)
    if (!isLevel(line) || stoodDeeper || CONTINUES.test(line)) return false
    return CLOSES_BLOCK.test(line) || STARTS.test(line) || ENDS.test(above)
  }
  if (rest.some(belongsLevel) || standsAt('')) return false
  if (rest.some(isLevel) || standsAt(indent)) return true
  if (/(?:[:{|]|: [|>][-+\d]*)\s*(?:#.*)?$/.test(first) || rest.some((line) => /:\s*$/.test(line)))
    return false
  const cause = 'The later lines of content may have the indentation of the file, or lack it.'
  throw new ChangeError('UNCLEAR_INDENTATION', `${cause} Indent it as it shall stand in the file.`)
}

/** The preprocessor's lines, and the marks of Ruby's block comment, stand at the left edge, however deep the code around them. */
function isDirective(line: string): boolean {
  return /^(?:#(?:if|ifdef|ifndef|elif|else|endif)|=begin|=end)\b/.test(line)
}

/** Keeps a line from being indented with both tabs and spaces. */
function restyler(indent: string, inner: readonly string[]): (indent: string) => string {
  const usesTabs = inner.some((each) => each.includes('\t'))
  if (indent === '' || indent.includes('\t') === usesTabs) return (each) => each
  if (usesTabs) return (each) => each.replaceAll('\t', ' '.repeat(indent.length % 4 === 0 ? 4 : 2))
  const level = inner.reduce(
    (least, each) => (each.length > 1 ? Math.min(least, each.length) : least),
    8,
  )
  return (each) => '\t'.repeat(Math.floor(each.length / level)) + ' '.repeat(each.length % level)
}

const CLOSES_BLOCK = /^\s*(?:[)}\]]|end\b|>(?![>=]* \w))/
/** A line that goes on with the one above, such as a chained call or a Kotlin property's setter. */
const CONTINUES =
  /^\s*(?:\??\.\w|&&|\|\|?|[-+?:=] |(?:extends|implements|throws)\b|(?:@\w+ )*(?:\w+ )?[gs]et\s*$)/
/** A line that opens a block, or begins a declaration. */
const STARTS =
  /^\s*(?:[({@#]|\/[/*]|--|(?:va[lr]|let|const|fun|func|fn|def|function|local|class|p(?:ub|ublic|rivate|rotected)|static|override)\b|[\w$"'-]+ ?[:=] )/
/** A line after which a declaration begins: a whole one, a comment, or an attribute. */
const ENDS = /[;}]\s*$|\*\/\s*$|^\s*(?:[@#[]|\/\/|--|template\b)/
const DECLARES = /^\s*(?:@|(?:async )?def |class )/

/**
 * The indentation for `block` when it goes after line `after` of `lines`. It is the anchor line's,
 * unless the place is just inside a block's opening or end.
 */
export function indentAt(
  lines: readonly string[],
  { after, isBefore }: { after: number; isBefore: boolean },
  block: readonly string[],
): string {
  const above = lines.slice(0, after).findLast(isFilled)
  const below = lines.slice(after).find(isFilled) ?? ''
  const lower = indentOf(below)
  if (above === undefined) return lower
  // The stars of a block comment stand one column in.
  const upper = indentOf(above.replace(/ (?=\*[ /])/, ''))
  if (lower.length > upper.length) return lower
  if (CLOSES_BLOCK.test(below)) return upper.length > lower.length ? upper : lower + levelOf(lines)

  // Where blocks end by indentation alone, several depths fit, and a declaration keeps its own.
  const declaration = block.find((line) => DECLARES.test(line))
  const own = indentOf(block.find(isFilled) ?? '')
  if (declaration && indentOf(declaration) === own && upper.length > lower.length) {
    return own.length >= lower.length && own.length <= upper.length ? own : lower
  }
  return isBefore || !isFilled(lines[after - 1] ?? '') ? lower : upper
}

function levelOf(lines: readonly string[]): string {
  return (
    lines
      .filter(isFilled)
      .map(indentOf)
      .find((indent) => indent.length > 1 || indent === '\t') ?? '  '
  )
}
