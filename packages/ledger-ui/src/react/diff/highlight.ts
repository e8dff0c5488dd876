import { type HunkData, type HunkTokens, tokenize } from 'react-diff-view'
import { refractor } from 'refractor'
import jsx from 'refractor/jsx'
import toml from 'refractor/toml'
import tsx from 'refractor/tsx'
import { markWords } from './words.ts'

/** Generated code has longer lines, which are slow to colour and no easier to read for it. */
const MAX_LINE_LENGTH = 1000

/** The extensions that are not also a name of their language. */
const LANGUAGES = new Map(
  Object.entries({
    c: ['h'],
    cpp: ['cc', 'cxx', 'hh', 'hpp'],
    javascript: ['cjs', 'mjs'],
    markup: ['htm', 'svelte', 'vue'],
    rust: ['rs'],
    typescript: ['cts', 'mts'],
  }).flatMap(([language, extensions]) =>
    extensions.map((extension) => [extension, language] as const),
  ),
)

/** The last lines of a block comment. A function's hunk often begins there, too late for the grammar. */
const COMMENT_TAIL = /^(?:[ \t]+\*(?!\/)[^\n]*\n)*[ \t]+\*\//

/** react-diff-view expects the list of nodes that refractor gave before its version 4. */
const highlighter = {
  highlight(text: string, language: string) {
    const tail = COMMENT_TAIL.exec(text)?.[0] ?? ''
    const { children } = refractor.highlight(text.slice(tail.length), language)
    if (tail === '') return children
    const properties = { className: ['token', 'comment'] }
    const words = { type: 'text', value: tail } as const
    return [{ type: 'element', tagName: 'span', properties, children: [words] }, ...children]
  },
}

/** Syntax, and the words that changed. In `hunks`, each removed line stands just before its successor. */
export function highlight(file: string, hunks: HunkData[]): HunkTokens | undefined {
  const lines = hunks.flatMap(({ changes }) => changes)
  if (lines.some(({ content }) => content.length > MAX_LINE_LENGTH)) return undefined
  for (const syntax of [jsx, tsx, toml]) refractor.register(syntax)

  const extension = file.split(/[./]/).at(-1)?.toLowerCase() ?? ''
  const language = LANGUAGES.get(extension) ?? extension
  const enhancers = [markWords(hunks)]
  if (!refractor.listLanguages().includes(language)) return tokenize(hunks, { enhancers })
  return tokenize(hunks, { enhancers, highlight: true, refractor: highlighter, language })
}
