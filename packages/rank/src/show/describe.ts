// Why a file is in the answer: its best symbols as the parser names them, or else its best line.
import type { LineIndex } from '@forge/source'
import { type CodeSymbol, hasSymbols, type Parser, SymbolsError } from '@forge/symbols'
import type { Reading, Text } from '../score/closely.ts'
import type { Meanings } from '../score/meanings.ts'
import { Part } from '../text/scanner.ts'
import type { RankedFile, RankedSymbol } from '../types.ts'
import { excerptAt } from './excerpt.ts'

/** The share of the best declaration's worth that another needs. */
const CONTENDER_SHARE = 0.8
const LONGEST_LINE = 200
const COMMENT_MARKS =
  /^\s*(\/\/[/!]?|\/\*+!?|\*+(?!\/)|#+|--+|r?"""|r?''')\s*|\s*(\*+\/|"""|''')\s*$/g

/** A file's text, with what has been worked out from it. */
export interface ShownText extends Text {
  path: string
  lines(): LineIndex
  /** By the line that was asked about. */
  symbols: Map<number, RankedSymbol | undefined>
  outline?: Promise<CodeSymbol[]>
}

export async function describe(
  text: ShownText,
  { units, mentions }: Reading,
  most: number,
  meanings: Meanings,
  parser: Pick<Parser, 'outline'>,
): Promise<Pick<RankedFile, 'symbols' | 'line'>> {
  const least = CONTENDER_SHARE * ((units[0]?.worth ?? 0) + (units[0]?.exactness ?? 0))
  const best = units
    .slice(0, hasSymbols(text.path) ? most : 0)
    .filter((unit) => unit.worth + unit.exactness >= least)
  const found = await Promise.all(
    best.map(({ declaration }) => symbolAt(text, declaration.line + 1, parser)),
  )
  const symbols = found
    .filter((one) => one !== undefined)
    .filter((one, at, all) => all.findIndex(({ name }) => name === one.name) === at)
  if (symbols.length > 0 || mentions.length === 0) return { symbols }

  const [number] = Array.from(
    Map.groupBy(mentions, ({ line }) => line + 1),
    ([line, own]) => [line, meanings.worthOf(own)] as const,
  ).reduce((a, b) => (b[1] > a[1] ? b : a))
  return { symbols, line: { number, text: tidy(text.lines().textOf(number)) } }
}

async function symbolAt(text: ShownText, line: number, parser: Pick<Parser, 'outline'>) {
  if (!text.symbols.has(line))
    text.symbols.set(line, await parseAt(text, line, parser).catch(unlessUnparsed))
  return text.symbols.get(line)
}

/** The whole file is parsed only if the excerpt does not parse. */
async function parseAt(
  text: ShownText,
  line: number,
  parser: Pick<Parser, 'outline'>,
): Promise<RankedSymbol | undefined> {
  const { path } = text
  const excerpt = excerptAt(text.lines(), line)
  // In C and its kin, a type's body ends in a semicolon.
  const ending =
    /\.(c|h|cc|cpp|cxx|hh|hpp|hxx)$/i.test(path) &&
    /\b(struct|class|enum|union)\b[^(]*$|=\s*\{/.test(excerpt.text)
      ? ';'
      : ''
  const part = await parser.outline({ path, text: `${excerpt.text}${ending}\n` })
  const isSound = part.errors.length === 0 && part.symbols.length > 0
  if (!isSound)
    text.outline ??= parser
      .outline({ path, text: text.lines().text })
      .then(({ symbols }) => symbols)
  const symbols = isSound ? part.symbols : ((await text.outline) ?? [])
  const at = isSound ? excerpt.lines.indexOf(line) + 1 : line
  const symbol = symbols.findLast((one) => !one.local && one.startLine <= at && at <= one.endLine)
  if (symbol === undefined) return undefined

  const start = isSound ? (excerpt.lines[symbol.startLine - 1] ?? line) : symbol.startLine
  const comment = commentOf(text, start)
  return {
    name: symbol.qualifiedName,
    line: start,
    signature: symbol.signature,
    ...(comment && { comment }),
  }
}

/** A file that the parser cannot take is still ranked, and shown by a line. */
function unlessUnparsed(error: unknown): undefined {
  if (!(error instanceof SymbolsError)) throw error
}

/** The first line with words of the comment above the declaration at `start`, or of its docstring. */
function commentOf(text: ShownText, start: number): string | undefined {
  const { declarations, tokens, lineEnds } = text
  const declaration = declarations.find(({ line }) => line + 1 >= start)
  if (declaration === undefined || declaration.firstLine + 1 > start + 1) return undefined
  const lines = text.lines()
  const { headerEnd } = excerptAt(lines, declaration.line + 1)
  const hasDocstring = /^\s*r?("""|''')/.test(lines.textOf(headerEnd + 1))
  const [from, to] = hasDocstring
    ? [headerEnd, headerEnd + 2]
    : [declaration.firstLine, declaration.line]
  for (let line = from; line < to; line++) {
    const first = lineEnds[line - 1] ?? 0
    const isComment =
      first < (lineEnds[line] ?? 0) && ((tokens[first] as number) & 3) === Part.comment
    const words = isComment
      ? tidy(
          lines
            .textOf(line + 1)
            .replace(COMMENT_MARKS, '')
            .replace(/<\/?summary>/g, ''),
        )
      : ''
    if (words !== '') return words
  }
  return undefined
}

function tidy(line: string): string {
  return line.trim().slice(0, LONGEST_LINE).replace(/\s+/g, ' ').toWellFormed()
}
