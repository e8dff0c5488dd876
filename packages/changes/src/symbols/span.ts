// A symbol as part of the lines that it stands on, which is how edits and transfers take it.
import { languageOf, type Selected, selectSymbol } from '@forge/symbols'
import { ChangeError } from '../error.ts'
import type { Parsed } from '../parsed.ts'

export interface SymbolSpan {
  symbol: Selected
  start: number
  end: number
  text: string
  /** The indentation of the declaration. */
  indent: string
  /** What stands before it on its first line, and after it on its last. */
  prefix: string
  suffix: string
  opensLine: boolean
  /** Nothing follows it but a separator or a comment. */
  closesLine: boolean
}

export const indentOf = (line: string) => /^[ \t]*/.exec(line)?.[0] ?? ''
export const isFilled = (line: string) => line.trim() !== ''

/** Locates a symbol whose span can be trusted for a write. */
export function trustedSpan(parsed: Parsed, name: string, withComment: boolean): SymbolSpan {
  return spanOf(parsed, trusted(parsed, selectSymbol(parsed, name)), withComment)
}

export function trusted({ path, text }: Parsed, symbol: Selected): Selected {
  const refuse = (code: string, cause: string) =>
    new ChangeError(code, `${symbol.qualifiedName} in ${path} ${cause}.`)
  if (!symbol.clean) {
    throw refuse('UNCLEAN_SYMBOL', 'does not parse cleanly, so its end is uncertain')
  }
  if (/^(?:c|cpp|csharp|swift)$/.test(languageOf(path) ?? '')) {
    const count = (marks: RegExp) => text.slice(symbol.from, symbol.to).match(marks)?.length
    if (count(/^[ \t]*#[ \t]*if/gm) !== count(/^[ \t]*#[ \t]*endif/gm)) {
      throw refuse('UNCLEAN_SYMBOL', 'holds one end of an #if, whose other end would be left')
    }
  }
  if (symbol.shared) throw refuse('SHARED_DECLARATION', 'shares its declaration with another name')
  return symbol
}

export function spanOf(parsed: Parsed, symbol: Selected, withComment: boolean): SymbolSpan {
  const { text: view, lines } = parsed
  const from = withComment ? (symbol.commentFrom ?? symbol.from) : symbol.from
  // Some nodes, such as a C macro, take in the line end.
  const text = view.slice(from, symbol.to).trimEnd()
  const to = from + text.length
  const prefix = view.slice(lines.lineStart(from), from)
  const suffix = view.slice(to, lines.lineEnd(to))
  return {
    symbol,
    start: lines.lineOf(from),
    end: lines.lineOf(to),
    text,
    // What follows the dash of a YAML list's item stands as deep as the item's other keys.
    indent: /^ *(?:- +)+$/.test(prefix)
      ? ' '.repeat(prefix.length)
      : indentOf(lines.textOf(symbol.startLine)),
    prefix,
    suffix,
    opensLine: !isFilled(prefix),
    closesLine: /^\s*[,;]?\s*$/.test(withoutComments(parsed, to, to + suffix.length)),
  }
}

/** The text between two offsets, less the comments that lie whole in it. */
export function withoutComments({ text, comments }: Parsed, from: number, to: number): string {
  let code = ''
  let at = from
  for (const comment of comments) {
    if (comment.from < at || comment.from >= to) continue
    if (isFilled(text.slice(to, comment.to))) break
    code += text.slice(at, comment.from)
    at = comment.to
  }
  return code + text.slice(at, to)
}
