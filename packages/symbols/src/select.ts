// From what a caller types to the declarations that it means in one file. Where several share a
// name, one is told by its signature: `put(String)`, `set size`, `<Cart as Display>::fmt`, `put@12`.
import { SymbolsError } from './error.ts'
import { withOwnComment } from './leading-comment.ts'
import type { CodeSymbol } from './outline/symbol.ts'
import { overloadsOf } from './overloads.ts'
import { dotted, nearNames, resolveSymbol, symbolsNamed } from './resolve.ts'
import type { Source } from './source.ts'

export interface Selected extends CodeSymbol {
  /** Present if the span starts with overload signatures: the part after them. */
  implementation?: CodeSymbol
}

/** A file's text with the symbols of its outline. */
export interface Outlined extends Source {
  symbols: readonly CodeSymbol[]
}

const MAX_LISTED = 8
const MIN_SUFFIX_LENGTH = 3

/**
 * The declarations that `name` means: one, or several of one qualified name. Each has only its own
 * comment. With `suffix`, the end of a name will do where no whole name matches.
 */
export function selectSymbols(file: Outlined, name: string, { suffix = false } = {}): Selected[] {
  let found = lookUp(file, name)
  if (found.length === 0 && suffix && name.length >= MIN_SUFFIX_LENGTH) {
    const endings = file.symbols.filter(({ qualifiedName }) => qualifiedName.endsWith(name))
    found = endings.length === 1 ? withOverloads(file, endings[0] as CodeSymbol) : endings
  }
  if (found.length === 0) throw unknown(file, name)
  if (new Set(found.map(({ qualifiedName }) => qualifiedName)).size > 1) {
    throw ambiguous(file, name, found)
  }
  return found.map((symbol) => ({
    ...withOwnComment(file, symbol),
    ...(symbol.implementation && {
      implementation: withOwnComment(file, symbol.implementation),
    }),
  }))
}

/** The one declaration that `name` means. */
export function selectSymbol(file: Outlined, name: string): Selected {
  const [symbol, ...others] = selectSymbols(file, name)
  if (symbol && others.length === 0) return symbol
  throw ambiguous(file, name, [symbol as Selected, ...others])
}

/** The plainest name that means this declaration and no other. */
export function addressOf(file: Outlined, symbol: CodeSymbol): string {
  const { qualifiedName, name, startLine } = symbol
  const [accessor, trait] = [accessorOf(file, symbol), traitOf(file, symbol)]
  const types = parametersOf(symbol)?.map(typeOf)
  const owner = qualifiedName.slice(0, -name.length - 2)
  const addresses = [
    qualifiedName,
    accessor && `${accessor} ${qualifiedName}`,
    trait && `<${owner} as ${trait}>::${name}`,
    types && `${qualifiedName}(${types.join(', ')})`,
  ]
  const meansIt = (address: string) => {
    const found = lookUp(file, address)
    return found.length === 1 && found[0]?.from === symbol.from
  }
  return addresses.find((each) => each && meansIt(each)) || `${qualifiedName}@${startLine}`
}

/** Equal for two versions of one overload or accessor, even if its parameters are renamed. */
export function overloadKey(file: Outlined, symbol: CodeSymbol): string {
  const types = parametersOf(symbol)?.map((each) => (/^\w+$/.test(each) ? '' : typeOf(each)))
  return squeezed(`${accessorOf(file, symbol) ?? ''}(${types?.join(',_') ?? '-'}:${types?.length})`)
}

function lookUp(file: Outlined, name: string): Selected[] {
  const resolution = resolveSymbol(file.symbols, name)
  if (resolution.kind === 'found') return withOverloads(file, resolution.symbol)
  if (resolution.kind === 'ambiguous') return resolution.symbols
  const whole = file.symbols.filter(({ signature }) => squeezed(signature) === squeezed(name))
  return whole.length > 0 ? whole : bySignature(file, name.trim())
}

function withOverloads(file: Outlined, symbol: CodeSymbol): Selected[] {
  const overloads = overloadsOf(file, file.symbols, symbol)
  if (!overloads) return [symbol]
  const { whole, signatures } = overloads
  return whole ? [{ ...whole, implementation: symbol }] : [...signatures, symbol]
}

function bySignature(file: Outlined, query: string): CodeSymbol[] {
  const [, base, line] = /^(.+)@(\d+)$/.exec(query) ?? []
  if (base) {
    const holds = (symbol: CodeSymbol) =>
      symbol.startLine <= Number(line) && Number(line) <= symbol.endLine
    return named(file, base).filter(holds).slice(-1)
  }
  const [, type, trait, member] = /^<(.+?) as (.+)>::(\w+)$/.exec(query) ?? []
  if (type && trait)
    return ofTrait(file, named(file, `${withoutArguments(type)}::${member}`), trait)

  const [, head = '', list] = /^([^(]*)(\(.*)?$/s.exec(query) ?? []
  const words = head.trim().split(/\s+/)
  const path = words.pop() ?? ''
  const [, owner, last = ''] = /^(.+)::(\w+)$/.exec(path) ?? []
  let found = named(file, path)
  if (found.length === 0 && owner) found = ofTrait(file, named(file, last), owner)
  found = found.filter((symbol) => {
    const own = [accessorOf(file, symbol), ...tokensOf(symbol.signature)]
    return words.flatMap(tokensOf).every((word) => own.includes(word))
  })
  return list === undefined ? found : withParameters(found, splitParameters(list))
}

function named({ symbols }: Outlined, name: string): CodeSymbol[] {
  // A key may end in what parts a qualified name, as `http:` does.
  const same = symbols.filter(({ qualifiedName }) => qualifiedName === name)
  if (same.length > 0 || name === '') return same
  const all = symbolsNamed(symbols, name)
  const exact = all.filter(({ qualifiedName }) => dotted(qualifiedName) === dotted(name))
  return exact.length > 0 ? exact : all
}

/** Each parameter may be given whole, by its type, or by any of its words in order. */
function withParameters(symbols: CodeSymbol[], given: string[]): CodeSymbol[] {
  const fitting = (fits: (own: string, wanted: string) => boolean) =>
    symbols.filter((symbol) => {
      const all = parametersOf(symbol)
      const hasReceiver = /\b(?:self|cls)\b/.test(all?.[0] ?? '') && all?.length !== given.length
      const own = hasReceiver ? all?.slice(1) : all
      return own?.length === given.length && own.every((each, at) => fits(each, given[at] ?? ''))
    })
  const exact = fitting((own, wanted) =>
    [own, typeOf(own)].some((form) => squeezed(form) === squeezed(wanted)),
  )
  const found = exact.length > 0 ? exact : fitting(holdsInOrder)
  // A prototype has the parameters of its definition.
  return found.some(({ forward }) => !forward) ? found.filter(({ forward }) => !forward) : found
}

function holdsInOrder(text: string, wanted: string): boolean {
  const tokens = tokensOf(text)
  let at = 0
  return tokensOf(wanted).every((token) => {
    at = tokens.indexOf(token, at) + 1
    return at > 0
  })
}

function parametersOf({ signature, name }: CodeSymbol): string[] | undefined {
  // A Go method's receiver comes before its name.
  const afterName = signature.indexOf(`${name}(`)
  const open = afterName === -1 ? signature.indexOf('(') : afterName + name.length
  return open === -1 ? undefined : splitParameters(signature.slice(open))
}

/** `list` starts at its opening parenthesis. */
function splitParameters(list: string): string[] {
  const parameters = ['']
  let depth = 0
  for (const [token] of list.slice(1).matchAll(/[-=]>|./gs)) {
    if ('([{<'.includes(token)) depth++
    else if (')]}>'.includes(token) && --depth < 0) break
    if (token === ',' && depth === 0) parameters.push('')
    else parameters[parameters.length - 1] += token
  }
  return parameters.map((each) => each.trim()).filter(Boolean)
}

/** A parameter without its name and default. One that has no type is its name. */
function typeOf(parameter: string): string {
  const declared = parameter.replace(/\s*=(?!>).*/, '')
  return (
    /^[^:]*:(?!:)\s*(.+)/.exec(declared)?.[1] ??
    /^(?:final )?(.*[\s*&])\w+$/.exec(declared)?.[1]?.trim() ??
    declared
  )
}

function accessorOf({ text }: Outlined, { from, nameFrom }: CodeSymbol): string | undefined {
  const header = text.slice(from, nameFrom)
  if (/@property\b|@\w+\.getter\b/.test(header)) return 'get'
  const [, decorator, keyword] = /@\w+\.(set|delete)t?e?r\b|\b(get|set)\s+$/.exec(header) ?? []
  return decorator ?? keyword
}

/** The trait whose `impl` block holds the symbol. */
function traitOf({ symbols }: Outlined, { from }: CodeSymbol): string | undefined {
  const block = symbols.findLast(
    (each) => each.kind === 'impl' && each.from < from && from < each.to,
  )
  return /\bimpl(?:<.*?>)? (.+?) for /.exec(block?.signature ?? '')?.[1]
}

function ofTrait(file: Outlined, symbols: CodeSymbol[], trait: string): CodeSymbol[] {
  return symbols.filter((symbol) => {
    const own = `::${squeezed(traitOf(file, symbol) ?? '')}`
    return [own, withoutArguments(own)].some((form) => form.endsWith(`::${squeezed(trait)}`))
  })
}

const withoutArguments = (type: string) => type.replace(/<.*/, '')
const squeezed = (text: string) => text.replace(/\s+/g, '')
const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+|\S/gu) ?? []

function unknown(file: Outlined, name: string): SymbolsError {
  const bare =
    name
      .replace(/\(.*|@\d+$/s, '')
      .split(' ')
      .at(-1) ?? name
  const namesakes = named(file, bare).slice(0, MAX_LISTED)
  const near =
    namesakes.length > 0
      ? namesakes.map((symbol) => addressOf(file, symbol))
      : nearNames(file.symbols, bare)
  const hint = near.length > 0 ? `. Near names: ${near.join(', ')}` : ''
  const cause = `${file.path} has no symbol ${JSON.stringify(name)}${hint}`
  return new SymbolsError('UNKNOWN_SYMBOL', cause)
}

function ambiguous(file: Outlined, name: string, symbols: readonly CodeSymbol[]): SymbolsError {
  const listed = symbols
    .slice(0, MAX_LISTED)
    .map((symbol) => `${addressOf(file, symbol)} (lines ${symbol.startLine}-${symbol.endLine})`)
  if (symbols.length > MAX_LISTED) listed.push('…')
  const cause = `${JSON.stringify(name)} matches ${symbols.length} symbols in ${file.path}`
  return new SymbolsError(
    'AMBIGUOUS_SYMBOL',
    `${cause}: ${listed.join(', ')}. Use one of these names.`,
  )
}
