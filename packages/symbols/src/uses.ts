// The uses of one name in one file, and what scope says about each.

import type { Span } from '@forge/source'
import { contains, outerFirst, spansNamed } from './captures.ts'
import { buildSymbols, type ParsedSource } from './outline/build.ts'
import type { CodeSymbol } from './outline/symbol.ts'
import { dotted } from './resolve.ts'
import { wordOffsets } from './words.ts'

export interface Use {
  /** Both from 1; `col` counts UTF-16 units. */
  line: number
  col: number
  /** The line without its indentation; for a long line, the part around the use. */
  text: string
  /** The enclosing definition. */
  symbol?: string
  /** The `ns` of `ns.name`. Empty for any other member, and for a key or a label. */
  qualifier?: string
  /** A local binding may hide the name here. */
  shadowed: boolean
  /** The qualified name of the definition in this file that scope ties the use to. */
  tiedTo?: string
}

export interface Uses {
  /** The file's symbols that have this name. Their own names are not uses. */
  definitions: Pick<CodeSymbol, 'name' | 'qualifiedName' | 'kind'>[]
  uses: Use[]
}

const MAX_TEXT = 240
const QUALIFIER = /(?:(?<![.\w$]|->|::)([\w$]+))?\s*(?:(?<!\.)[?!]?\.|->|::)\s*$/
const LUA_QUALIFIER = /(?:(?<![.:\w])(\w+))?\s*(?:(?<!\.)\.|:)\s*$/
const SELF = new Set(['this', '$this', 'self', 'Self', 'cls'])
/** Strings and comments in the style of C, and a line from the middle of such a comment. */
const UNPARSED_PROSE =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|^\s*\* .*/g

/** `parsed` holds text that is already plain, and the captures of the references query. */
export function findUses(parsed: ParsedSource, name: string): Uses {
  const { plain, matches } = parsed
  const symbols = buildSymbols(parsed)
  const definitions = symbols.filter((symbol) => symbol.name === name)
  const defined = new Set(definitions.map(({ nameFrom }) => nameFrom))
  const all = wordOffsets(plain.text, name).filter(
    (at) => !defined.has(at) && (parsed.language.sigils || plain.text[at - 1] !== '$'),
  )
  const respelled = parsed.language.respelled?.(name)
  const others = respelled ? Array.from(plain.text.matchAll(respelled), ({ index }) => index) : []
  const inView = all.filter((at) => parsed.code[at] === plain.text[at])
  const offsets = inCode(
    parsed,
    [...new Set([...inView, ...others])].sort((a, b) => a - b),
    name,
  )

  const enclosing = innermost(symbols, offsets)
  const labels = innermost(spansNamed(matches, 'label'), offsets)
  const expressions = expressionsNamed(parsed, name, definitions)
  const shadows = [...shadowedSpans(parsed, symbols, offsets), ...expressions].sort(outerFirst)
  const hidden = innermost(shadows, offsets)
  const unreachable = new Set(expressions.map(({ nameFrom }) => nameFrom))
  const reachable = definitions.filter(({ nameFrom }) => !unreachable.has(nameFrom))
  const scope = new Scope(symbols, reachable, parsed.language.implicitThis === true)

  const uses = offsets.map((at, index): Use => {
    const qualifier = qualifierAt(parsed, at) ?? (labels[index] && '')
    const shadowed = qualifier === undefined && hidden[index] !== undefined
    const symbol = enclosing[index]
    const tiedTo = shadowed ? undefined : scope.resolve(at, qualifier, symbol)?.qualifiedName
    const start = plain.lineStart(at)
    return {
      line: plain.lineOf(at),
      col: at - start + 1,
      text: around(plain.text, { from: start, to: plain.lineEnd(at) }, at),
      ...(symbol && { symbol: symbol.qualifiedName }),
      ...(qualifier !== undefined && { qualifier }),
      shadowed,
      ...(tiedTo && { tiedTo }),
    }
  })
  return {
    definitions: definitions.map(({ qualifiedName, kind }) => ({ name, qualifiedName, kind })),
    uses,
  }
}

/** The innermost of `spans`, which nest and come outer first, at each of the sorted `offsets`. */
function innermost<T extends Span>(spans: readonly T[], offsets: number[]): (T | undefined)[] {
  const open: T[] = []
  let next = 0
  return offsets.map((at) => {
    for (let span = spans[next]; span && span.from <= at; span = spans[++next]) open.push(span)
    while (open.length > 0 && (open.at(-1) as T).to <= at) open.pop()
    return open.at(-1)
  })
}

function inCode(parsed: ParsedSource, offsets: number[], name: string): number[] {
  const { matches, plain, masked, language } = parsed
  const code = new Set(spansNamed(matches, 'code'))
  // The grammar saw neither the inside of a macro's body nor what a mask hid.
  const hidden = new Set(
    offsets.filter((at) => masked[at] !== parsed.code[at]).map((at) => plain.lineStart(at)),
  )
  const unparsed = [
    ...spansNamed(matches, 'unparsed'),
    ...[...hidden].map((from) => ({ from, to: plain.lineEnd(from) })),
  ]
  const guessed = unparsed.flatMap(({ from, to }) =>
    [...plain.text.slice(from, to).matchAll(UNPARSED_PROSE)].map(({ index, 0: prose }) => ({
      from: from + index,
      to: from + index + prose.length,
    })),
  )
  const prose = [...spansNamed(matches, 'comment'), ...spansNamed(matches, 'prose'), ...guessed]
  const found = innermost([...prose, ...code].sort(outerFirst), offsets)
  const formats = innermost(spansNamed(matches, 'format'), offsets)
  const isPlaceholder = (at: number) =>
    language.isPlaceholder?.(
      plain.text.slice(Math.max(0, at - 80), at),
      plain.text.slice(at + name.length, at + name.length + 2),
    )
  return offsets.filter(
    (at, index) => !found[index] || code.has(found[index]) || (formats[index] && isPlaceholder(at)),
  )
}

/** The functions and blocks that bind the name to something that is no symbol. */
function shadowedSpans(
  { matches }: ParsedSource,
  symbols: CodeSymbol[],
  offsets: number[],
): Span[] {
  const bindings = innermost(spansNamed(matches, 'binding'), offsets)
  const scopes = [
    ...symbols.filter(({ kind }) => kind === 'function' || kind === 'method'),
    ...spansNamed(matches, 'scope'),
  ].sort(outerFirst)
  const bound = offsets.filter((_, index) => bindings[index])
  const blocks = innermost(spansNamed(matches, 'block'), bound)
  return innermost<Span>(scopes, bound).flatMap((scope, index) => scope ?? blocks[index] ?? [])
}

/** Function and class expressions with the name, unless they define it: `const a = function a() {}`. */
function expressionsNamed(
  { matches, plain }: ParsedSource,
  name: string,
  definitions: CodeSymbol[],
): (Span & { nameFrom: number })[] {
  return matches.flatMap(({ captures }) => {
    const own = captures.find((capture) => capture.name === 'private')
    const holder = own && captures.find((capture) => capture.name === 'holder')
    if (!holder || plain.text.slice(own.from, own.to) !== name) return []
    const isValue = definitions.some(
      ({ from, to }) => from < holder.from && holder.to <= to && to <= holder.to + 1,
    )
    return isValue ? [] : { from: holder.from, to: holder.to, nameFrom: own.from }
  })
}

function qualifierAt({ plain, language }: ParsedSource, at: number): string | undefined {
  const before = plain.text.slice(Math.max(plain.lineStart(at), at - 80), at)
  const match = (language.colonCalls ? LUA_QUALIFIER : QUALIFIER).exec(before)
  if (!match) return undefined
  // In `fn f() -> Name` and `x -> name` the arrow is no member access.
  return /\s->\s*$/.test(before) ? undefined : (match[1] ?? '')
}

function around(text: string, line: Span, at: number): string {
  if (line.to - line.from <= MAX_TEXT) return text.slice(line.from, line.to).trim()
  const from = Math.max(line.from, at - MAX_TEXT / 2)
  const to = Math.min(line.to, from + MAX_TEXT - 2)
  const part = text.slice(from, to).trim().toWellFormed()
  return `${from > line.from ? '…' : ''}${part}${to < line.to ? '…' : ''}`
}

/** Ties a use to a definition in the same file, where the text alone settles it. */
class Scope {
  /** Innermost first. */
  readonly #candidates: { symbol: CodeSymbol; parent: CodeSymbol | undefined; owner: string }[]
  readonly #implicitThis: boolean

  constructor(symbols: CodeSymbol[], definitions: CodeSymbol[], implicitThis: boolean) {
    const wanted = new Set(definitions)
    const ancestors: CodeSymbol[] = []
    this.#implicitThis = implicitThis
    this.#candidates = symbols
      .flatMap((symbol) => {
        ancestors[symbol.level] = symbol
        if (!wanted.has(symbol)) return []
        return { symbol, parent: ancestors[symbol.level - 1], owner: ownerOf(symbol) }
      })
      .filter(
        ({ symbol, owner }) => !`.${owner}`.endsWith(`.${symbol.name}`) && symbol.kind !== 'impl',
      )
      .sort((a, b) => b.symbol.level - a.symbol.level)
  }

  resolve(at: number, qualifier: string | undefined, enclosing: CodeSymbol | undefined) {
    if (qualifier === '') return undefined
    const here = { from: at, to: at }
    const ownClass = enclosing && !enclosing.local ? ownerOf(enclosing) : ''
    return this.#candidates.find(({ symbol, parent, owner }) => {
      const isOwnMember = owner !== '' && owner === ownClass
      if (qualifier !== undefined) return SELF.has(qualifier) ? isOwnMember : owner === qualifier
      if (!parent) return owner === '' || (isOwnMember && this.#implicitThis)
      const isMember = symbol.kind === 'method' || symbol.kind === 'field'
      if (isMember && !this.#implicitThis) return false
      return contains(parent, here) || (isMember && isOwnMember)
    })?.symbol
  }
}

function ownerOf({ qualifiedName, name }: CodeSymbol): string {
  return dotted(qualifiedName.slice(0, -name.length)).slice(0, -1)
}
