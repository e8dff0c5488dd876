// Fits new lines into the file, around whatever shares a line with the symbol.

import type { Step } from '@forge/edit-engine'
import type { Parsed } from '../parsed.ts'
import { isListedKey, keyInsertion, lacksComma } from './commas.ts'
import { opensComment } from './indent.ts'
import { insertionOf } from './spacing.ts'
import { indentOf, isFilled, type SymbolSpan } from './span.ts'

export interface Placed {
  step: Step
  /** The line of the new text on which the first filled line of the content stands. */
  line: number
}

export function insertion(parsed: Parsed, span: SymbolSpan, edit: string, lines: string[]): Placed {
  const { start, end, prefix, suffix, text, indent } = span
  const isAfter = edit === 'insert_after'
  if (isListedKey(parsed, span) || lacksComma(span, isAfter, lines))
    return keyInsertion(span, isAfter, lines, finalSpacesOf(lines))
  if (span.opensLine && (span.closesLine || !isAfter)) {
    const { step, lead } = insertionOf(parsed, span, isAfter ? 'after' : 'before', lines)
    return { step, line: step.after + lead + 1 }
  }
  const separator = /^[,;]/.exec(suffix)?.[0] ?? ''
  const code = lines.join('\n').trim()
  const both = isAfter
    ? `${text}${separator}\n${indent}${withoutEnding(code, separator)}`
    : `${code}${finalSpacesOf(lines)}\n${indent}${text}`
  return {
    step: { start, end, text: `${prefix}${both}${suffix}\n` },
    line: isAfter ? end + 1 : start,
  }
}

/** Content that was read by whole lines brings again what shares them: code, a comma, a comment. */
export function replacement({ path }: Parsed, span: SymbolSpan, lines: string[]): Placed {
  const { start, end, prefix, suffix, text } = span
  let code = lines
    .join('\n')
    .replace(/^\s*\n/, '')
    .trimEnd()
  const before = prefix.trim()
  const bringsPrefix =
    before !== '' && code.trimStart().startsWith(before) && !text.startsWith(before)
  if (!span.opensLine) code = (bringsPrefix ? indentOf(prefix) : prefix) + code.trimStart()

  const after = suffix.trim()
  const separator = /^[,;]/.exec(after)?.[0] ?? ''
  const [bare, rest] = [withoutTrailer(path, code), withoutTrailer(path, suffix).trim()]
  // A closing bracket at the end may be the symbol's own.
  const bringsSuffix = span.closesLine
    ? after !== '' && bare !== code
    : bare.endsWith(rest) && (bringsPrefix || !text.endsWith(rest) || closesMore(bare))
  // Code that goes on after the symbol must not end up in its comment.
  const [own, trailer] = span.closesLine ? [code, ''] : [bare, code.slice(bare.length)]
  const whole = bringsSuffix ? code : withoutEnding(own, separator) + suffix + trailer
  const spaces = bringsSuffix || after === separator ? finalSpacesOf(lines) : ''
  const spaced = spaces ? whole.trimEnd() + spaces : whole
  return { step: { start, end, text: `${spaced}\n` }, line: start }
}

/** They can matter: in Markdown, two are a line break. */
function finalSpacesOf(lines: readonly string[]): string {
  const last = lines.findLast(isFilled) ?? ''
  return last.slice(last.trimEnd().length)
}

const withoutEnding = (code: string, ending: string) =>
  ending !== '' && code.endsWith(ending) ? code.slice(0, -ending.length) : code

const withoutStrings = (code: string) =>
  code.replace(/(["'`])(?:\\.|(?!\1)[^\\\n])*\1/g, (string) => '"'.repeat(string.length))

/** Without the comment that ends its last line. */
function withoutTrailer(path: string, code: string): string {
  const start = code.lastIndexOf('\n') + 1
  const line = withoutStrings(code.slice(start))
  const comment = [...line.matchAll(/(?<=[\s;,})])[#/-]/g)].find(({ index }) => {
    const rest = line.slice(index)
    return (
      opensComment(path, rest) && (!rest.startsWith('/*') || rest.indexOf('*/') === rest.length - 2)
    )
  })
  return comment ? code.slice(0, start + comment.index).trimEnd() : code
}

function closesMore(code: string): boolean {
  const bare = withoutStrings(code)
  return (bare.match(/[)}\]]/g)?.length ?? 0) > (bare.match(/[({[]/g)?.length ?? 0)
}
