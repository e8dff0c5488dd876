/** A request that the workspace refuses. The message names the cause; a tool may add a remedy. */
export class WorkspaceError extends Error {
  override readonly name = 'WorkspaceError'
  readonly code: string

  constructor(code: string, message: string) {
    super(message)
    this.code = code
  }
}

/** The code of a call that was malformed, as opposed to refused. The command line exits 2 on it. */
export const BAD_ARGUMENTS = 'BAD_ARGUMENTS'

export function errorCode(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined
  return typeof code === 'string' ? code : undefined
}
