import type { Refused } from '@forge/edit-engine'

/** A change that was refused. Nothing has been written. */
export class ChangeError extends Error {
  override readonly name = 'ChangeError'
  readonly code: string

  constructor(code: string, cause: string, options?: ErrorOptions) {
    super(`Nothing written. ${cause}`, options)
    this.code = code
  }
}

/** The request is malformed, whatever the files hold. */
export function badRequest(cause: string): ChangeError {
  return new ChangeError('BAD_ARGUMENTS', cause)
}

export function missingFile(file: string): ChangeError {
  return new ChangeError('ENOENT', `${file} does not exist.`)
}

/** `where` names the file, and the step if there are several. */
export function refusalError({ code, message, similar }: Refused, where: string): ChangeError {
  if (code.startsWith('invalid_')) return badRequest(`${where}: ${message}`)
  const remedy = similar || code === 'expect_mismatch' ? '\nQuote the file as it is now.' : ''
  return new ChangeError(code.toUpperCase(), `${where}: ${message}${remedy}`)
}
