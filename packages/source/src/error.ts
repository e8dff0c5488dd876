export type SourceErrorCode =
  'BAD_NOTEBOOK' | 'BINARY_FILE' | 'UNENCODABLE' | 'UNKNOWN_ENCODING' | 'WRONG_ENCODING'

export class SourceError extends Error {
  override readonly name = 'SourceError'
  readonly code: SourceErrorCode

  constructor(code: SourceErrorCode, message: string) {
    super(message)
    this.code = code
  }
}
