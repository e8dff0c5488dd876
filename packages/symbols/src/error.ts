export type SymbolsErrorCode =
  | 'UNSUPPORTED_LANGUAGE'
  | 'SOURCE_TOO_LARGE'
  | 'TOO_COMPLEX'
  | 'NOT_PARSED'
  | 'GRAMMAR_UNAVAILABLE'
  | 'BAD_PATTERN'
  | 'UNKNOWN_SYMBOL'
  | 'AMBIGUOUS_SYMBOL'

/** A file that cannot be analysed, or a name that is not one symbol. Syntax errors are neither. */
export class SymbolsError extends Error {
  override readonly name = 'SymbolsError'
  readonly code: SymbolsErrorCode

  constructor(code: SymbolsErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}
