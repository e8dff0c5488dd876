// Syntax patterns: code with holes, such as `fetch($URL, $$$REST)`, which ast-grep matches.
import type { PatternMatch } from './backend/ast-grep.ts'
import type { Backend } from './backend/backend.ts'
import { SymbolsError } from './error.ts'
import { cutsAround, type Excerpt, wayBack, without } from './excerpt.ts'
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
  const match = (code: string) =>
    backend.matchPattern(language, code, { pattern, context: CONTEXTS[language] })
  let excerpt: Excerpt | null | undefined
  if (word && LANGUAGES[language].script && !readsLists(pattern)) {
    excerpt = await backend.scriptExcerpt(dialectOf(path), text, offsets)
  } else if (word && !/^(?:case|default|#)/.test(pattern)) {
    const places = offsets.map((from) => ({ from, to: from + word.length }))
    const cuts = cutsAround(language, text, places, pattern.split('{').length - 1)
    excerpt = cuts?.length ? without(text, cuts) : undefined
  }
  const found = excerpt && (await match(excerpt.text))
  // What a grammar makes of code that it cannot read depends on all the rest.
  if (!excerpt || !found || found.hasErrors) return (await match(text)).matches
  const moved = wayBack(excerpt)
  return found.matches.map(({ captures, ...span }) => {
    for (const [name, each] of Object.entries(captures)) captures[name] = moved(each)
    return { ...moved(span), captures }
  })
}

/** A script's excerpt lacks some statements and array items, which only such a pattern could notice. */
function readsLists(pattern: string): boolean {
  const names = pattern.match(/\$[A-Z][A-Z\d_]*/g) ?? []
  return /[{[]/.test(pattern) || new Set(names).size < names.length
}
