export type RunErrorCode =
  | 'BAD_ARGUMENTS'
  | 'BAD_MANIFEST'
  | 'NO_MANIFEST'
  | 'SYNTAX_ERROR'
  | 'SYMBOL_NOT_FOUND'
  | 'AMBIGUOUS_SYMBOL'
  | 'NOT_CALLABLE'

/** Why something cannot be run. How a run went, a failure too, is a value. */
export class RunError extends Error {
  override readonly name = 'RunError'
  readonly code: RunErrorCode

  constructor(code: RunErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function badArguments(message: string): RunError {
  return new RunError('BAD_ARGUMENTS', message)
}
