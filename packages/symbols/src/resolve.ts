import { distance } from 'fastest-levenshtein'
import { anchorOf, titleOf } from './documents/markdown.ts'
import type { CodeSymbol } from './outline/symbol.ts'

export type Resolution =
  | { kind: 'found'; symbol: CodeSymbol }
  | { kind: 'ambiguous'; symbols: CodeSymbol[] }
  | { kind: 'missing'; near: string[] }

type Named = Pick<CodeSymbol, 'name' | 'qualifiedName'>

const MAX_NEAR = 5
const VERSION = /^\[?v?(\d+\.[\w.+-]+)/

/** Queries may join names with `.` or `::`, and Lua's with `:`. */
export function dotted(name: string): string {
  return name.replace(/::?/g, '.')
}

/** The last part of a qualified name. */
export function simpleName(name: string): string {
  return dotted(name).split('.').at(-1) || name
}

/** What the simple name may be, given that one can hold a dot itself: `[Symbol.iterator]`. */
export function endingsOf(name: string): string[] {
  const endings = [...name.matchAll(/\.|::?/g)].map(({ 0: mark, index }) =>
    name.slice(index + mark.length),
  )
  return [name, ...endings].filter((ending) => ending !== '')
}

/** The symbols whose qualified name is `name` or ends with it. */
export function symbolsNamed<T extends Named>(symbols: readonly T[], name: string): T[] {
  const ending = `.${dotted(name)}`
  const last = simpleName(name)
  return symbols.filter(
    (symbol) =>
      symbol.name.endsWith(last) &&
      // `js` is no name for the key `index.js`.
      ending.length > dotted(symbol.name).length &&
      (symbol.name === name || `.${dotted(symbol.qualifiedName)}`.endsWith(ending)),
  )
}

/** A prototype or an `impl` block carries a name that something else defines. */
export function isSecondary(symbol: Pick<CodeSymbol, 'forward' | 'kind'>): boolean {
  return symbol.forward || symbol.kind === 'impl'
}

/** The one symbol that `name` means. A whole qualified name wins, then a definition proper. */
export function resolveSymbol(symbols: readonly CodeSymbol[], name: string): Resolution {
  const whole = symbolsNamed(symbols, name)
  const named = whole.length > 0 ? whole : otherwiseNamed(symbols, name)
  const exact = prefer(named, (symbol) => dotted(symbol.qualifiedName) === dotted(name))
  const best = withoutAnnouncements(prefer(exact, (symbol) => !isConstructor(symbol, name)))
  const [symbol] = best
  if (!symbol) return { kind: 'missing', near: nearNames(symbols, name) }
  return best.length === 1 ? { kind: 'found', symbol } : { kind: 'ambiguous', symbols: best }
}

/** `steps[1]` for `steps.1`, a heading by its anchor, and a changelog's by its version. */
function otherwiseNamed(symbols: readonly CodeSymbol[], name: string): CodeSymbol[] {
  const sections = symbols.filter(({ kind }) => kind === 'section')
  if (sections.length === 0) return symbolsNamed(symbols, name.replace(/\[(\d+)\]/g, '.$1'))
  const anchor = anchorOf(titleOf(name))
  const linked = sections.filter((one) => anchor && anchorOf(one.name) === anchor)
  return linked.length > 0 ? linked : sections.filter((one) => VERSION.exec(one.name)?.[1] === name)
}

function prefer<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items
}

/** `Shop` means the class `app.Shop`, not its constructor `app.Shop.Shop`. */
function isConstructor({ kind, qualifiedName }: CodeSymbol, name: string): boolean {
  return kind === 'method' && `.${qualifiedName}`.endsWith(`.${name}.${name}`)
}

function withoutAnnouncements(symbols: CodeSymbol[]): CodeSymbol[] {
  const defined = new Set(
    symbols.filter((one) => !isSecondary(one)).map((one) => one.qualifiedName),
  )
  return symbols.filter((symbol) => !isSecondary(symbol) || !defined.has(symbol.qualifiedName))
}

/** How far `candidate` is from the simple name `name`; `Infinity` if it is not near. */
export function nameDistance(name: string, candidate: string): number {
  const [wanted, offered] = [name, candidate].map((word) =>
    word.toLowerCase().replace(/[_#]/g, ''),
  ) as [string, string]
  const allowed = Math.min(3, Math.ceil(wanted.length / 3))
  if (Math.abs(wanted.length - offered.length) <= allowed) {
    const edits = distance(wanted, offered)
    if (edits <= allowed) return edits
  }
  const isPart = wanted.length >= 4 && offered.includes(wanted)
  return isPart ? allowed + offered.length - wanted.length : Infinity
}

/** The qualified names nearest to `name`, best first. */
export function nearNames(symbols: readonly Named[], name: string): string[] {
  const last = simpleName(name)
  const ranked = symbols
    .map((symbol) => ({ symbol, score: nameDistance(last, symbol.name) }))
    .filter(({ score }) => score !== Infinity)
    .sort((a, b) => a.score - b.score)
  return [...new Set(ranked.map(({ symbol }) => symbol.qualifiedName))].slice(0, MAX_NEAR)
}
