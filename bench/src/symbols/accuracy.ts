import { type CodeSymbol, type Parser, readSource } from '@forge/symbols'
import type { Oracle, Tag } from './oracles.ts'

const COMPARED = /^(?:function|method|class|interface|struct|enum|type|trait)$/

export interface Score {
  expected: number
  found: number
  missed: string[]
  extra: string[]
  /** Of those found, how many have a span that an edit may use. */
  clean: number
  /** Forge's symbols on lines that the oracle did not compile. */
  uncompared: number
  /** The files in which a syntax error is reported. */
  broken: string[]
  /** The others, in which some line was not parsed. */
  unread: string[]
}

/** A symbol counts as found if the oracle has the same name on the same line of the same file. */
export async function score(parser: Parser, oracle: Oracle, files: string[]): Promise<Score> {
  const rows = await oracle.tags(files)
  const skipped = Map.groupBy(
    rows.filter(({ lastLine }) => lastLine),
    ({ file }) => file,
  )
  const isCompared = ({ file, line }: Tag) =>
    !skipped.get(file)?.some((lines) => lines.line <= line && line <= (lines.lastLine ?? 0))
  const expected = new Set(rows.filter(isCompared).map(keyer(oracle)))
  const keyOf = keyer(oracle)
  const found = new Set<string>()
  const clean = new Set<string>()
  const broken: string[] = []
  const unread: string[] = []
  let uncompared = 0
  for (const file of files) {
    const text = await readSource(file)
    const { symbols, errors, unreadLine } = await parser.outline({ path: file, text })
    if (errors[0]) broken.push(`${file}:${errors[0].line}`)
    if (unreadLine) unread.push(`${file}:${unreadLine}`)
    for (const symbol of symbols) {
      if (!(oracle.kinds ?? COMPARED).test(symbol.kind)) continue
      // A list's item has no name in the text.
      if (/^\d+$/.test(symbol.name) && /[-{]/.test(text[symbol.nameFrom] ?? '')) continue
      if (text.startsWith('#', symbol.from) && /^#\s*define/.test(symbol.signature)) continue
      if (oracle.lacksPrototypes && hasNoBody(symbol, text)) continue
      const line =
        symbol.startLine + text.slice(symbol.from, symbol.nameFrom).split('\n').length - 1
      const tag = { file, name: symbol.kind === 'section' ? '' : symbol.name, line }
      if (!isCompared(tag)) {
        uncompared++
        continue
      }
      const key = keyOf(tag)
      found.add(key)
      // `typedef enum A { … } A;` is two tags to ctags and clang, and one symbol to Forge.
      if (symbol.endLine !== line && symbol.signature.startsWith('typedef '))
        expected.delete(keyOf({ ...tag, line: symbol.endLine }))
      if (symbol.clean) clean.add(key)
    }
  }
  return {
    expected: expected.size,
    found: found.size,
    missed: [...expected].filter((key) => !found.has(key)),
    extra: [...found].filter((key) => !expected.has(key)),
    clean: clean.size,
    uncompared,
    broken,
    unread,
  }
}

function hasNoBody({ kind, from, to }: CodeSymbol, text: string): boolean {
  return (kind === 'function' || kind === 'method') && !/\}\s*;?$/.test(text.slice(from, to))
}

/** Without lines, namesakes in a file go by their order. */
function keyer({ hasLines = true }: Oracle): (tag: Tag) => string {
  const counts = new Map<string, number>()
  return ({ file, name, line }) => {
    const count = (counts.get(file + name) ?? 0) + 1
    counts.set(file + name, count)
    return `${file}:${hasLines ? line : `#${count}`}: ${name.replace(/\s+/g, '')}`
  }
}
