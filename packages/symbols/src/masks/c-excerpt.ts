// Cuts C or C++ down to the paragraphs that hold a word. Scanning is thirty times as fast as parsing.
import type { Span } from '@forge/source'
import { COMMENT, DIRECTIVE, RAW_STRING, STRING } from './c-tokens.ts'

const CHARACTER = String.raw`(?<![\da-fA-F])'(?:\\.|[^'\\\n])*'`
const MARK = new RegExp(
  [String.raw`[;(){}]|\n(?=\n)`, COMMENT, DIRECTIVE, STRING, CHARACTER, RAW_STRING].join('|'),
  'g',
)

interface Paragraph extends Span {
  /** It has part of a conditional whose other parts are elsewhere. */
  isPartial: boolean
}

/** Every line keeps its number. The text stays whole if its brackets cannot be paired. */
export function excerptOfC(text: string, word: string): string {
  const parts = paragraphsOf(text)?.map(({ from, to, isPartial }) => {
    const part = text.slice(from, to)
    return isPartial || part.includes(word) ? part : part.replace(/[^\n]+/g, '')
  })
  return parts?.join('') ?? text
}

/** A paragraph ends at a blank line that follows a whole top-level declaration. */
function paragraphsOf(text: string): Paragraph[] | undefined {
  const paragraphs: Paragraph[] = []
  const conditionals: { from: number; depth: number }[] = []
  let current: Paragraph = { from: 0, to: text.length, isPartial: false }
  let depth = 0
  let isEnded = true
  let end = 0
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (depth === 0 && text.slice(end, index).trim() !== '') isEnded = false
    end = index + mark.length
    if (mark === '\n') {
      if (depth > 0 || !isEnded) continue
      current.isPartial ||= (conditionals.at(-1)?.from ?? -1) >= current.from
      paragraphs.push({ ...current, to: end })
      current = { from: end, to: text.length, isPartial: false }
    } else if (mark[0] === '#') {
      const part = /^#\s*(if|el|endif)/.exec(mark)?.[1]
      if (part === 'if') conditionals.push({ from: index, depth })
      if (part === 'if' || part === undefined) continue
      const opening = part === 'el' ? conditionals.at(-1) : conditionals.pop()
      if (opening?.depth !== depth) return undefined
      current.isPartial ||= opening.from < current.from
    } else if (mark[0] !== '/') {
      if (mark === '(' || mark === '{') depth++
      if ((mark === ')' || mark === '}') && --depth < 0) return undefined
      isEnded = mark === ';' || mark === '}'
    }
  }
  return depth === 0 && conditionals.length === 0 ? [...paragraphs, current] : undefined
}
