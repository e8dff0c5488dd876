// opencode and pi have plugins in place of hook commands. These pass each event on to the hook
// command in the shape that Claude Code gives it, and hold no logic that an upgrade could outdate.
import { SESSION_PARAMETER } from '@forge/tools'
import { DIALECTS } from '../hook/dialects.ts'

export const PLUGIN_MARK = '// Written by forge setup, which also updates and removes it.'

function preamble(host: 'opencode' | 'pi', hook: readonly string[]): string {
  const { shells, edits, plans } = DIALECTS[host]
  return `${PLUGIN_MARK}
import { execFile } from 'node:child_process'

const [program, ...args] = ${JSON.stringify(hook)}
const WATCHED = ${JSON.stringify([...shells, ...Object.keys(edits), ...Object.keys(plans)])}

// Never rejects: no tool may fail because Forge does.
const tell = (hook_event_name, fields, warn) =>
  new Promise((resolve) => {
    const child = execFile(program, args, { cwd: fields.cwd, timeout: 120_000, windowsHide: true }, (error, out, err) => {
      resolve(Promise.resolve().then(() => {
        if (error) warn(err.trim() || \`forge: \${error.message}\`)
        return JSON.parse(out || '{}').hookSpecificOutput
      }))
    })
    child.stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name, ...fields }))
  }).catch(() => {})
`
}

export function opencodePlugin(hook: readonly string[]): string {
  return `${preamble('opencode', hook)}
export const Forge = async ({ directory, client }) => {
  const parents = new Map()
  const running = new Map()
  // What a subagent does is a part of its parent's turn.
  const topOf = (id) => (parents.has(id) ? topOf(parents.get(id)) : id)
  const warn = (message) => client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {})
  const send = (name, id, fields) => tell(name, { session_id: topOf(id), cwd: directory, ...fields }, warn)
  const finish = async (name, { sessionID, callID }) => {
    const call = running.get(callID)
    if (running.delete(callID)) await send(name, sessionID, call)
  }

  return {
    async 'chat.message'({ sessionID }, { message, parts }) {
      if (parents.has(sessionID)) return
      const prompt = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => part.text).join('\\n')
      await send('UserPromptSubmit', sessionID, { prompt, turn_id: message.id })
    },
    async 'tool.execute.before'({ tool, sessionID, callID }, { args }) {
      if (tool.startsWith('forge_ff_')) args.${SESSION_PARAMETER} = topOf(sessionID)
      if (!WATCHED.includes(tool)) return
      const call = { tool_name: tool, tool_input: args, tool_use_id: callID }
      running.set(callID, call)
      Object.assign(args, (await send('PreToolUse', sessionID, call))?.updatedInput)
    },
    'tool.execute.after': (call) => finish('PostToolUse', call),
    async event({ event: { type, properties: { info, part } = {} } }) {
      if (type === 'session.created' && info.parentID) parents.set(info.id, info.parentID)
      if (part?.state?.status !== 'error') return
      await finish(part.state.metadata?.interrupted ? 'PostToolUseFailure' : 'PermissionDenied', part)
    },
  }
}
`
}

export function piExtension(hook: readonly string[]): string {
  return `${preamble('pi', hook)}
export default (pi) => {
  const running = new Map()
  const send = (name, ctx, fields) =>
    tell(name, { session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...fields }, (text) => ctx.ui.notify(text, 'warning'))
  const finish = async (name, id, ctx, fields) => {
    const call = running.get(id)
    if (running.delete(id)) return send(name, ctx, { ...call, ...fields })
  }

  pi.on('before_agent_start', async ({ prompt, systemPrompt }, ctx) => {
    const guidance = (await send(prompt === undefined ? 'SessionStart' : 'UserPromptSubmit', ctx, { prompt }))?.additionalContext
    if (guidance) return { systemPrompt: \`\${systemPrompt}\\n\\n\${guidance}\` }
  })
  pi.on('tool_call', async ({ toolName, toolCallId, input }, ctx) => {
    if (toolName.startsWith('mcp__forge__')) input.${SESSION_PARAMETER} = ctx.sessionManager.getSessionId()
    if (!WATCHED.includes(toolName)) return
    const call = { tool_name: toolName, tool_input: input, tool_use_id: toolCallId }
    running.set(toolCallId, call)
    Object.assign(input, (await send('PreToolUse', ctx, call))?.updatedInput)
  })
  pi.on('tool_result', async ({ toolCallId, content, details, isError }, ctx) => {
    const outcome = isError ? { error: content[0]?.text } : { tool_response: { todos: details?.todos } }
    const text = (await finish(isError ? 'PostToolUseFailure' : 'PostToolUse', toolCallId, ctx, outcome))?.additionalContext
    if (text) return { content: [...content, { type: 'text', text }] }
  })
  // A call that another extension has blocked ends without a result.
  pi.on('tool_execution_end', async ({ toolCallId }, ctx) => void (await finish('PermissionDenied', toolCallId, ctx)))
}
`
}
