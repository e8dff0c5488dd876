export const SYMBOL_KINDS = [
  'class',
  'function',
  'method',
  'interface',
  'struct',
  'enum',
  'type',
  'trait',
  'module',
  'field',
  'variable',
  'object',
  'impl',
  'section',
] as const

export type SymbolKind = (typeof SYMBOL_KINDS)[number]

/** Offsets count UTF-16 units of the text as it was given. Lines count from 1, inclusive. */
export interface CodeSymbol {
  name: string
  qualifiedName: string
  kind: SymbolKind
  /** The declaration without its body, on one line. It ends in `…` where it was cut. */
  signature: string
  /** The declaration with its `export`, decorators, attributes, template header and `;`. */
  from: number
  to: number
  nameFrom: number
  startLine: number
  endLine: number
  /** Where the unbroken run of comments directly above it starts. */
  commentFrom?: number
  commentStartLine?: number
  /** 1 at the top level. */
  level: number
  /** Numbers the file's symbols of one qualified name, from 1. */
  occurrence: number
  /** It is inside a function. */
  local: boolean
  /** It only announces something that is defined elsewhere: a prototype or an overload. */
  forward: boolean
  /** Its declaration declares another name too, as in `const a = 1, b = 2`. */
  shared: boolean
  /** It is one of a comma-separated list of members. */
  listed: boolean
  /** Its own span has no syntax error, so the span can be trusted for an edit. */
  clean: boolean
}
