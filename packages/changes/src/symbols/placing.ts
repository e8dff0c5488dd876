// Fits new lines into the file, around whatever shares a line with the symbol.
import type { Step } from '@forge/edit-engine'
import { isListedKey, keyInsertion } from './commas.ts'
import { opensComment } from './indent.ts'
import { insertionOf } from './spacing.ts'
import { indentOf, type Parsed, type SymbolSpan } from './span.ts'

export interface Placed {
  step: Step
  /** The line of the new text on which the first filled line of the content stands. */
  line: number
}

export function insertion(parsed: Parsed, span: SymbolSpan, edit: string, lines: string[]): Placed {
  const { start, end, prefix, suffix, text, indent } = span
  const isAfter = edit === 'insert_after'
  if (isListedKey(parsed, span)) return keyInsertion(span, isAfter, lines)
  if (span.opensLine && (span.closesLine || !isAfter)) {
    const { step, lead } = insertionOf(parsed, span, isAfter ? 'after' : 'before', lines)
    return { step, line: step.after + lead + 1 }
  }
  const separator = /^[,;]/.exec(suffix)?.[0] ?? ''
  const code = lines.join('\n').trim()
  const both = isAfter
    ? `${text}${separator}\n${indent}${withoutEnding(code, separator)}`
    : `${code}\n${indent}${text}`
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
  // A closing bracket at the end may be the symbol's own.
  const bringsSuffix = span.closesLine
    ? after !== '' && endsInComment(path, code)
    : code.endsWith(after) && (bringsPrefix || !text.endsWith(after) || closesMore(code))
  const whole = bringsSuffix ? code : withoutEnding(code, separator) + suffix
  return { step: { start, end, text: `${whole}\n` }, line: start }
}

const withoutEnding = (code: string, ending: string) =>
  ending !== '' && code.endsWith(ending) ? code.slice(0, -ending.length) : code

const withoutStrings = (code: string) => code.replace(/(["'`])(?:\\.|(?!\1)[^\\\n])*\1/g, '""')

function endsInComment(path: string, code: string): boolean {
  const line = withoutStrings(code.slice(code.lastIndexOf('\n') + 1))
  return [...line.matchAll(/(?<=[\s;,})])[#/-]/g)].some(({ index }) => {
    const rest = line.slice(index)
    return opensComment(path, rest) && (!rest.startsWith('/*') || rest.endsWith('*/'))
  })
}

function closesMore(code: string): boolean {
  const bare = withoutStrings(code)
  return (bare.match(/[)}\]]/g)?.length ?? 0) > (bare.match(/[({[]/g)?.length ?? 0)
}
