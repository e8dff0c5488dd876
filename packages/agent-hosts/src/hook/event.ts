// What a host sends a hook, in one shape. Claude Code, Codex and the two plugins share their names.
import { createHash } from 'node:crypto'
import { type Fields, fieldsOf, stringOf } from '../fields.ts'
import { type HookHost, hostWithTool } from './dialects.ts'

/** `refused` never ran. `batch` is all the calls of one model response, once they have ended. */
type Moment = 'prompt' | 'before' | 'asking' | 'after' | 'refused' | 'batch' | 'other'

const MOMENTS = new Map<unknown, Moment>([
  ['UserPromptSubmit', 'prompt'],
  ['BeforeAgent', 'prompt'],
  ['PreToolUse', 'before'],
  ['BeforeTool', 'before'],
  ['PermissionRequest', 'asking'],
  ['PostToolUse', 'after'],
  ['PostToolUseFailure', 'after'],
  ['AfterTool', 'after'],
  ['PermissionDenied', 'refused'],
  ['PostToolBatch', 'batch'],
])

export interface HookEvent {
  host: HookHost
  moment: Moment
  session: string
  /** The host's name for the turn, where it has one. */
  turn: string | undefined
  cwd: string
  tool: string
  input: Fields
  /** The same before and after the call. */
  id: string
  /** The host's message, if the call failed. */
  error: string | undefined
  payload: Fields
}

export function readEvent(payload: Fields, host: HookHost | undefined, cwd: string): HookEvent {
  const tool = stringOf(payload.tool_name) ?? ''
  const input = fieldsOf(payload.tool_input)
  // Gemini CLI gives calls no id, and a user may alter an edit's text while approving it.
  const subject = JSON.stringify([tool, input.command ?? input.file_path ?? input])
  const failure = payload.error ?? fieldsOf(fieldsOf(payload.tool_response).error).message
  return {
    host: host ?? hostWithTool(tool),
    moment: MOMENTS.get(payload.hook_event_name) ?? 'other',
    session: stringOf(payload.session_id) || 'unknown',
    turn: stringOf(payload.prompt_id ?? payload.turn_id),
    cwd: stringOf(payload.cwd) || cwd,
    tool,
    input,
    id: stringOf(payload.tool_use_id) ?? createHash('sha256').update(subject).digest('hex'),
    error: stringOf(failure),
    payload,
  }
}
