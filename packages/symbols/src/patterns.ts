// Syntax patterns: code with holes, such as `fetch($URL, $$$REST)`, which ast-grep matches.
import { countUpTo, type Span } from '@forge/source'
import type { PatternMatch } from './backend/ast-grep.ts'
import type { Backend } from './backend/backend.ts'
import { SymbolsError } from './error.ts'
import { LANGUAGES, type LanguageId } from './languages.ts'
import { dialectOf } from './script.ts'
import type { Source } from './source.ts'

/** Code in which a statement may stand, where a file's top level takes none. */
const CONTEXTS: Partial<Record<LanguageId, [string, string]>> = {
  c: ['void f() { ', '; }'],
  cpp: ['void f() { ', '; }'],
  dart: ['void f() { ', '; }'],
  go: ['func f() { ', '\n}'],
  php: ['<?php ', ';'],
  zig: ['fn f() void { ', '; }'],
}

/** The longest word that every match of the pattern holds. It may be empty. */
export function wordOfPattern(pattern: string): string {
  const words = pattern.replace(/\$+[A-Z_][A-Z\d_]*|\/[/*].*|#.*/g, ' ').match(/\w+/g) ?? []
  return words.reduce((longest, word) => (word.length > longest.length ? word : longest), '')
}

/** `text` has LF line ends. Matches come in order, an outer one before those inside it. */
export async function findPattern(
  backend: Backend,
  language: LanguageId,
  { path, text }: Source,
  pattern: string,
): Promise<PatternMatch[]> {
  const word = wordOfPattern(pattern)
  const offsets: number[] = []
  for (let at = text.indexOf(word); word && at !== -1; at = text.indexOf(word, at + 1))
    offsets.push(at)
  if (word && offsets.length === 0) return []

  if (!LANGUAGES[language].wasm)
    throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${path} has no grammar`)
  const isCut = word && LANGUAGES[language].script && !readsLists(pattern)
  const excerpt = isCut ? await backend.scriptExcerpt(dialectOf(path), text, offsets) : undefined
  const job = { pattern, context: CONTEXTS[language] }
  const matches = await backend.matchPattern(language, excerpt?.text ?? text, job)
  if (!excerpt) return matches
  const starts = excerpt.resumes.map(([here]) => here ?? 0)
  const inScript = (at: number, reach: number) => {
    const [here = 0, there = 0] = excerpt.resumes[countUpTo(starts, reach) - 1] ?? []
    return at + there - here
  }
  const moved = ({ from, to }: Span) => ({ from: inScript(from, from), to: inScript(to, to - 1) })
  return matches.map(({ captures, ...span }) => ({
    ...moved(span),
    captures: Object.fromEntries(
      Object.entries(captures).map(([name, each]) => [name, moved(each)]),
    ),
  }))
}

/** An excerpt lacks some statements and array items, which only such a pattern could notice. */
function readsLists(pattern: string): boolean {
  const names = pattern.match(/\$[A-Z][A-Z\d_]*/g) ?? []
  return /[{[]/.test(pattern) || new Set(names).size < names.length
}
