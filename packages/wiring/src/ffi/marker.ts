/** A declaration in source code that crosses a language boundary. */
export interface Marker {
  /** The name that the linker sees, or that a Node addon registers under. */
  name: string
  /** `declaration` is a C prototype, which may be of either side. */
  kind: 'export' | 'import' | 'declaration' | 'registration'
  /** The identifier in the source, where that is another. */
  symbol?: string
  abi?: string
  /** UTF-16 offset of the identifier. */
  at: number
}

/** Spaces in place of everything but line ends, so that offsets stay as they are. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]/g, ' ')
}

/**
 * Blanks comments and the insides of strings. `tokens` matches both, and captures a plain string
 * as its first group, which keeps its quotes. Markers hide in macros and in newer syntax, where a
 * grammar loses its way, so they are read from the text.
 */
export function codeOnly(text: string, tokens: RegExp): string {
  return text.replace(tokens, (token, plain?: string) =>
    plain ? `"${blank(token.slice(1, -1))}"` : blank(token),
  )
}

/** The content of the plain string that opens at `quote`. */
export function stringAt(text: string, quote: number): string {
  return text.slice(quote + 1, text.indexOf('"', quote + 1))
}

/** The offset of the bracket that closes the one at `open`, or the end of the code. */
export function closerOf(code: string, open: number): number {
  const opener = code[open]
  const closer = opener === '{' ? '}' : ')'
  let depth = 0
  for (let at = open; at < code.length; at++) {
    if (code[at] === opener) depth++
    else if (code[at] === closer && --depth === 0) return at
  }
  return code.length
}
