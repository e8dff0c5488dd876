export type SearchErrorCode =
  'BAD_PATTERN' | 'BAD_GLOB' | 'BAD_PATH' | 'BAD_TYPE' | 'DISPOSED' | 'SEARCH_FAILED'

export class SearchError extends Error {
  override readonly name = 'SearchError'
  readonly code: SearchErrorCode

  constructor(code: SearchErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

/** ripgrep draws the pattern over several lines, and puts the cause on one of them. */
export function badPattern(report: string): SearchError {
  const cause =
    /^error: (.*)$/m.exec(report)?.[1] ??
    report.split('\n')[0]?.replace(/^PCRE2: .* offset \d+: /, '')
  return new SearchError('BAD_PATTERN', `The pattern is not valid: ${cause}`)
}
