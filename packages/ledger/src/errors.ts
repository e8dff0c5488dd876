export type LedgerErrorCode =
  | 'INVALID_ARGUMENT'
  | 'OUTSIDE_WORKSPACE'
  | 'SYMBOLIC_LINK'
  | 'NOT_A_FILE'
  | 'FILE_TOO_LARGE'
  | 'FILE_CHANGED'
  | 'WRITE_FAILED'
  | 'LOCK_TIMEOUT'
  | 'RECOVERY_PENDING'
  | 'RECOVERY_BLOCKED'
  | 'STORE_DAMAGED'
  | 'STORE_TOO_NEW'
  | 'STORE_FAILED'
  | 'SNAPSHOT_UNREADABLE'
  | 'RECORD_UNREADABLE'
  | 'NO_LEDGER'
  | 'UNKNOWN_BATCH'
  | 'UNKNOWN_NODE'
  | 'NOTHING_MATCHES'
  | 'PLAN_CHANGED'
  | 'LATEST_UNCLEAR'
  | 'SEALED'

/** States the facts under a stable code. What to do next is the caller's to add. */
export class LedgerError extends Error {
  override readonly name = 'LedgerError'
  readonly code: LedgerErrorCode
  /** The workspace files concerned, if any. */
  readonly paths: readonly string[]

  constructor(
    code: LedgerErrorCode,
    message: string,
    options: { paths?: readonly string[]; cause?: unknown } = {},
  ) {
    super(message, { cause: options.cause })
    this.code = code
    this.paths = options.paths ?? []
  }
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

export function isSystemError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Names the first few of many paths, for a message. */
export function listed(paths: readonly string[]): string {
  const shown = paths.slice(0, 5).join(', ')
  return paths.length > 5 ? `${shown} and ${paths.length - 5} more` : shown
}
