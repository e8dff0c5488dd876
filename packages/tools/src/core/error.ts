import { BAD_ARGUMENTS, errorCode, isOutOfReach } from '@forge/workspace'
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
  const cause = causeOf(error)
  if (code === 'INVALID_ARGUMENT')
    return new ToolError(BAD_ARGUMENTS, `${cause}.`, { cause: error })
  const remedy = remedies[code] ?? COMMON_REMEDIES[code]
  const message = remedy === undefined ? cause : `${cause.replace(/\.$/, '')}. ${remedy}`
  return new ToolError(code, message, { cause: error })
}

function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { code, path, syscall } = error as NodeJS.ErrnoException
  return code === 'ENOENT' && path && syscall === 'stat' ? `${path} does not exist` : error.message
}

/** Agents' sandboxes let a command write in the workspace, but not in the user's data folder. */
export function unlessSandboxed(failure: ToolError, dataDir: string): ToolError {
  if (!failure.message.includes(dataDir) || !isOutOfReach(dataDir)) return failure
  return new ToolError(
    'STORE_FAILED',
    `Nothing was written: the data folder ${dataDir}, where Forge keeps what undo needs, cannot be written from here, as in an agent's sandbox. ` +
      "Use Forge's MCP tools or the agent's own edit tool, or have the user make that folder writable " +
      '(Codex: --add-dir; Claude Code: sandbox.filesystem.allowWrite). Another FORGE_DATA_DIR would hide the change from forge undo.',
    { cause: failure },
  )
}

export function noSuchFile(file: string, remedy = 'ff_find locates a file by name.'): ToolError {
  return new ToolError('ENOENT', `${file} does not exist. ${remedy}`)
}

export function notAFile(file: string): ToolError {
  return new ToolError(
    'NOT_A_FILE',
    `${file} is not a regular file. Name a file; ff_find lists them.`,
  )
}
