import { BAD_ARGUMENTS, errorCode } from '@forge/workspace'
import { COMMON_REMEDIES, type Remedies } from './remedies.ts'

/** A failure that the caller can mend. Its message names the cause and what to send instead. */
export class ToolError extends Error {
  override readonly name = 'ToolError'
  readonly code: string

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function badArguments(message: string): ToolError {
  return new ToolError(BAD_ARGUMENTS, message)
}

/** Words anything thrown as one message, with no stack trace. */
export function explain(error: unknown, remedies: Remedies = {}): ToolError {
  if (error instanceof ToolError) return error
  const code = errorCode(error) ?? 'INTERNAL'
  const cause = error instanceof Error ? error.message : String(error)
  if (code === 'INVALID_ARGUMENT')
    return new ToolError(BAD_ARGUMENTS, `${cause}.`, { cause: error })
  const remedy = remedies[code] ?? COMMON_REMEDIES[code]
  const message = remedy === undefined ? cause : `${cause.replace(/\.$/, '')}. ${remedy}`
  return new ToolError(code, message, { cause: error })
}
