// Agents' sandboxes let a command write in the workspace, but not in the user's data folder.

import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { errorCode } from '@forge/workspace'
import { ToolError } from './error.ts'

/** Making a folder on a read-only mount may fail with the last. */
const FORBIDDEN = ['EROFS', 'EACCES', 'EPERM', 'ENOENT']

/** Words a failure in the data folder anew, if this process may not write there at all. */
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

/** Only trying tells: some sandboxes are invisible to `access`. */
function isOutOfReach(dataDir: string): boolean {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    rmdirSync(mkdtempSync(join(dataDir, 'probe-')))
    return false
  } catch (error) {
    return FORBIDDEN.includes(errorCode(error) ?? '')
  }
}
