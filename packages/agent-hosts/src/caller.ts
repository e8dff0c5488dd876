// An MCP server outlives sessions and is not told where one works, so each call is traced to its
// session anew. Codex names the session. Claude Code names the call, under which a hook has left a
// note. In the other hosts a hook adds the session to the arguments.
import { SESSION_PARAMETER } from '@forge/tools'
import { type Fields, fieldsOf, stringOf } from './fields.ts'
import { Notes } from './notes.ts'

export interface Caller {
  /** The name under which the host's hooks record this session. */
  session?: string | undefined
  /** The worktree that the session has moved into. */
  worktree?: string | undefined
  /** The top of the checkout that the session is in, where the host tells. */
  repository?: string | undefined
  /** The arguments as the model gave them. */
  args: Fields
}

export function callerOf(
  request: { arguments?: unknown; _meta?: unknown },
  dataDir: string,
): Caller {
  const { [SESSION_PARAMETER]: added, ...args } = fieldsOf(request.arguments)
  const meta = fieldsOf(request._meta)
  const call = stringOf(meta['claudecode/toolUseId'])
  const note = call === undefined ? undefined : new Notes(dataDir).take(call)
  const codex = fieldsOf(meta['x-codex-turn-metadata'])
  const [repository, ...others] = Object.keys(fieldsOf(codex.workspaces))
  return {
    session: stringOf(note?.session ?? codex.session_id ?? added) || undefined,
    worktree: stringOf(note?.worktree),
    repository: others.length === 0 ? repository : undefined,
    args,
  }
}
