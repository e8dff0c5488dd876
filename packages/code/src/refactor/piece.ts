// A declaration as text: what a move takes away, and puts down in another file.
import type { Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import type { Definition } from '../places.ts'
import { type Plan, refusal, siteOf } from './plan.ts'
import type { Sheet } from './sheet.ts'

export interface Piece {
  sheet: Sheet
  name: string
  qualifiedName: string
  /** It is assigned to CommonJS's exports, and declares no name in its file. */
  isInline: boolean
  /** Itself, its overloads, and what merges with it. */
  symbols: CodeSymbol[]
  /** Theirs, each with its comment. */
  spans: Span[]
}

export async function pieceOf(
  plan: Plan,
  { file, name, qualifiedName, nameFrom }: Definition,
): Promise<Piece> {
  const sheet = plan.sheet(file)
  const all = (await sheet.names()).symbols
  const own = all.find((symbol) => symbol.nameFrom === nameFrom)
  const namesakes = all.filter((symbol) => symbol.qualifiedName === qualifiedName)
  // In Java and C++, another signature is another method.
  const symbols = own && !own.forward && !/\.([cm]?[jt]sx?|pyi?)$/.test(file) ? [own] : namesakes
  const bad = symbols.find(({ clean }) => !clean)
  if (bad || symbols.length === 0) {
    throw refusal('UNPROVED', `Where ${qualifiedName} ends is not certain.`, [
      siteOf(sheet, bad?.nameFrom ?? nameFrom),
    ])
  }
  const spans: Span[] = []
  for (const { from, commentFrom, to } of symbols) {
    const last = spans.at(-1)
    const start = commentFrom ?? from
    if (last && sheet.text.slice(last.to, start).trim() === '') last.to = to
    else spans.push({ from: start, to })
  }
  const isInline = /^(module\.)?exports\b/.test(
    sheet.text.slice(symbols[0]?.from, nameFrom + name.length),
  )
  return {
    sheet,
    name: isInline ? name.replace(/.*\./, '') : name,
    qualifiedName,
    isInline,
    symbols,
    spans,
  }
}

const ACTIVE_DECORATOR =
  /@(?!(?:staticmethod|classmethod|property|dataclass|Deprecated|SuppressWarnings|interface)\b)[\w.]+/

/** One that may hand the declaration to other code. */
export async function decoratorOf({ sheet, symbols }: Piece): Promise<string | undefined> {
  const code = await sheet.code()
  const heads = symbols.map(({ from, nameFrom }) => code.slice(from, nameFrom))
  return ACTIVE_DECORATOR.exec(heads.join('\n'))?.[0]
}

/** `gap` is the blank lines between declarations. `isAfterHeader` tells of text that is only inserted. */
export function append(sheet: Sheet, text: string, gap: string, isAfterHeader = false): void {
  const isEmpty = sheet.text.trim() === ''
  const lineEnd = isEmpty ? (isAfterHeader ? '\n' : '') : sheet.text.endsWith('\n') ? '' : '\n'
  sheet.insert(sheet.text.length, `${lineEnd}${isEmpty && !isAfterHeader ? '' : gap}${text}\n`)
}
