// Code that no grammar is given, in files that are otherwise understood or hold none.
import { codeCellsOf, magicsIn } from './notebook.ts'

const SVG_SCRIPT =
  /<(?:\w+:)?script\b(?:[^>]*\/>|[\s\S]*?(?:<\/(?:\w+:)?script|$))|\s(?:on\w+\s*=\s*(["'])|[\w:]*href\s*=\s*(["'])\s*javascript:)[\s\S]*?(?:(?=["'])\1\2|$)/gi

export const mayHoldUnreadCode = (path: string): boolean => /\.(?:svg|ipynb)$/i.test(path)

/** An SVG's scripts and event attributes, and a notebook's `%%name` cells and `%` and `!` lines. */
export function unreadCodeIn(path: string, text: string): string[] {
  if (!mayHoldUnreadCode(path)) return []
  if (/\.svg$/i.test(path)) return text.match(SVG_SCRIPT) ?? []
  return codeCellsOf(text).flatMap(({ source, isForeign }) =>
    isForeign ? source : magicsIn(source),
  )
}
