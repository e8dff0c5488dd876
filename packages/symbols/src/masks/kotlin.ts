import { ATTACHED, blank } from './blank.ts'

const STRING = String.raw`"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'`
const COMMENT = String.raw`//.*|/\*[\s\S]*?\*/`
const TOKEN = new RegExp(`${STRING}|${COMMENT}|[()]`, 'g')
const RUN_START = new RegExp(String.raw`${STRING}|${COMMENT}|(?<![\w@.])(?:@(?=\w)|context\()`, 'g')
const HEAD = /@(?!file:)(?:\w+:)?[\w.]+(?:<[\w.,<>? ]*>)?|context(?=\()/y
const GAP = new RegExp(String.raw`(?:\s|${COMMENT})*`, 'y')
const MODIFIERS =
  'public|private|protected|internal|open|abstract|final|override|sealed|data|enum|annotation|inner|value|inline|suspend|operator|infix|tailrec|external|const|lateinit|expect|actual|companion'
const DECLARATION = new RegExp(
  String.raw`(?:(?:${MODIFIERS})\s+)*(?:fun|class|interface|object|val|var|typealias|constructor|get|set)\b|(?:${MODIFIERS})\s+@`,
  'y',
)

/**
 * The grammar often reads `@A("b") fun c()` as an expression and then a function, and can lose an
 * annotated class altogether, with no error. It lacks context parameters. So both are hidden, and
 * marked as part of the declaration after them.
 */
export function hideAnnotations(text: string): string {
  let masked = ''
  RUN_START.lastIndex = 0
  for (let found = RUN_START.exec(text); found; found = RUN_START.exec(text)) {
    if (!/^[@c]/.test(found[0])) continue
    let end = found.index
    let next = end
    for (let after = annotationEnd(text, next); after; after = annotationEnd(text, next)) {
      end = after
      next = endOf(GAP, text, end) ?? end
    }
    RUN_START.lastIndex = Math.max(end, RUN_START.lastIndex)
    if (end === found.index || !endOf(DECLARATION, text, next)) continue
    masked += text.slice(masked.length, found.index) + ATTACHED.repeat(next - found.index)
  }
  return masked + text.slice(masked.length)
}

function endOf(sticky: RegExp, text: string, from: number): number | undefined {
  sticky.lastIndex = from
  return sticky.test(text) ? sticky.lastIndex : undefined
}

function annotationEnd(text: string, from: number): number | undefined {
  const end = endOf(HEAD, text, from)
  if (end === undefined || text[end] !== '(') return end
  let depth = 0
  TOKEN.lastIndex = end
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    if (token[0] === '(') depth++
    if (token[0] === ')' && --depth === 0) return TOKEN.lastIndex
  }
  return undefined
}

const SOFT_KEYWORD = new RegExp(
  String.raw`(?<![\w@])(?:(?:${MODIFIERS})(?=\s*(?:[.,)[?]|=[^=])|\((?!\)|[^\n]*\) ->))|in(?=[\d_])|(?:get|set)(?= *(?:[.[,)]|[-+|&]?= )))`,
  'g',
)
const CONSTRUCTOR_BELOW = new RegExp(
  String.raw`(?=\s)(?<=\bclass \w+(?:<.*>)?|\n[ \t]*>)(?:\s|${COMMENT})+(?=(?:\w+\s+)?constructor\b)`,
  'g',
)

/** Valid Kotlin that the grammar lacks. */
export function maskKotlin(text: string): string {
  return text
    .replace(/\$\$+(?:"""[\s\S]*?"""+|"(?:\\.|[^"\\\n])*")/g, (literal) =>
      literal.replaceAll('$', ' '),
    )
    .replace(SOFT_KEYWORD, (word) => word.toUpperCase())
    .replace(/(?<=^[ \t]*)[gs]et(?= \{| *\(")/gm, (word) => word.toUpperCase())
    .replace(CONSTRUCTOR_BELOW, (gap) => ' '.repeat(gap.length))
    .replace(/(?<=^[ \t]*(?:is [\w.<>*]+|else)) if .*?(?= ->)/gm, blank)
}
