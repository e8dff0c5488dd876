import type { ToolResult } from '../records.ts'
import type { CallQueue } from './call-queue.ts'
import { type Fields, fieldsOf, parseLoosely, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'
import type { LoggedCall } from './logged-call.ts'
import { isExitCode } from './refusals.ts'

const LINE_TYPES = ['session_meta', 'turn_context', 'response_item', 'event_msg', 'world_state']
const REFUSAL =
  /^(?:[\w -]*(?:rejected|aborted) by (?:the )?user|aborted$|(?:user \w+ )?MCP tool call\b)/i
/** Outputs of these tools have no error flag, and a refusal is any text without a sign of a run. */
const RUNS_OR_PATCHES =
  /^(?:shell|shell_command|container\.exec|exec_command|write_stdin|apply_patch)$/
const SIGN_OF_A_RUN =
  /^(?:Process (?:running with session ID|exited with code)|Exit code:) -?\d|^\{"output"/m
const PATCHED = /^(?:success|done|ok)\b/i

export const codex: Importer = {
  origin: 'codex',
  recognises: ({ type, payload, record_type }) =>
    (payload !== undefined && LINE_TYPES.includes(String(type))) ||
    type === 'function_call' ||
    record_type === 'state',
  isTurn: ({ type, role }) =>
    type === 'response_item' || type === 'event_msg' || role !== undefined,
  rootOf: ({ type, payload }) =>
    type === 'session_meta' || type === 'turn_context'
      ? stringOf(fieldsOf(payload).cwd)
      : undefined,
  calls(file, options) {
    const reader = new RolloutReader()
    return collectCalls(file, options, ({ fields }, queue) => reader.read(fields, queue))
  },
}

class RolloutReader {
  #cwd: string | undefined
  /** The id of the latest `exec` call, whose script runs the items that have no call of their own. */
  #scriptId: string | undefined
  /** What events said of calls. An event may come before the call's output or after it. */
  readonly #outcomes = new WeakMap<LoggedCall, ToolResult>()

  read(line: Fields, queue: CallQueue): void {
    this.#cwd = codex.rootOf(line) ?? this.#cwd
    // The oldest logs have their items at the top level.
    const item = fieldsOf(line.payload ?? line)
    const id = stringOf(item.call_id ?? item.id) ?? ''
    switch (item.type) {
      case 'function_call':
      case 'custom_tool_call':
        this.#add(queue, id, qualifiedName(item), parseLoosely(item.arguments ?? item.input))
        break
      case 'local_shell_call':
        this.#add(queue, id, 'shell', fieldsOf(item.action))
        break
      case 'function_call_output':
      case 'custom_tool_call_output':
        this.#readOutput(queue, id, textOf(item.output))
        break
      case 'exec_command_end':
      case 'patch_apply_end':
      case 'mcp_tool_call_end':
        this.#amend(queue.find(id), item)
        break
      case 'item_completed':
        this.#readItem(queue, fieldsOf(item.item))
    }
  }

  #add(queue: CallQueue, id: string, name: string | undefined, input: unknown): void {
    if (!name) return
    if (name === 'exec') this.#scriptId = id
    queue.add({ id, name, input, cwd: this.#cwd })
  }

  #readOutput(queue: CallQueue, id: string, text: string): void {
    const call = queue.find(id)
    const outcome = call && this.#outcomes.get(call)
    // The event's result stood in, in case no output would follow.
    if (call && call.result === outcome) call.result = undefined
    const settled = queue.settle(id, resultOf(text))
    if (!settled) return
    if (REFUSAL.test(text)) settled.notRun = 'refused or cancelled by the user'
    if (RUNS_OR_PATCHES.test(settled.name) && !outcome) {
      settled.ran = SIGN_OF_A_RUN.test(text.slice(0, 1000)) || PATCHED.test(text)
    }
    this.#applyOutcome(settled)
  }

  #amend(call: LoggedCall | undefined, event: Fields): void {
    if (!call) return
    const outcome = outcomeOf(event)
    this.#outcomes.set(call, outcome)
    call.ran = isExitCode(event.exit_code) || !outcome.is_error
    if (event.status === 'declined') call.notRun = 'refused by the user'
    this.#applyOutcome(call)
  }

  #applyOutcome(call: LoggedCall): void {
    const outcome = this.#outcomes.get(call)
    if (!outcome) return
    call.result ??= outcome
    // A call that left its process running succeeded, however that process ended later.
    if (!call.result.structured) call.result.is_error = outcome.is_error
  }

  #readItem(queue: CallQueue, item: Fields): void {
    const action = actionOf(item)
    if (!action) return
    const id = stringOf(item.id) ?? ''
    if (!queue.knows(id)) {
      const script = this.#scriptId === undefined ? undefined : queue.find(this.#scriptId)
      if (script) script.replaced = true
      queue.add({ id, ...action, cwd: this.#cwd, result: outcomeOf(item) })
    }
    this.#amend(queue.find(id), item)
  }
}

function qualifiedName({ name, namespace }: Fields): string | undefined {
  const server = stringOf(namespace)
  if (!server?.startsWith('mcp__')) return stringOf(name)
  return `${server.replace(/_+$/, '')}__${name}`
}

/** Outputs carry no error flag, but the lines above a command's output state how it ended. */
function resultOf(content: string): ToolResult {
  if (content.startsWith('{"output"')) {
    const { output, metadata } = fieldsOf(parseLoosely(content))
    const is_error = Boolean(fieldsOf(metadata).exit_code)
    return { content: stringOf(output) ?? content, is_error }
  }
  const [head = ''] = content.slice(0, 1000).split(/^Output:/m)
  const session = /^Process running with session ID (\d+)/m.exec(head)?.[1]
  if (session) return { content, is_error: false, structured: { session_id: Number(session) } }
  const code = /(?:Process exited with code|Exit code:) (-?\d+)/.exec(head)?.[1]
  const failed = /^apply_patch verification failed/.test(head) || REFUSAL.test(head)
  return { content, is_error: failed || Number(code ?? 0) !== 0 }
}

function outcomeOf(event: Fields): ToolResult {
  const result = fieldsOf(event.result)
  const reply = fieldsOf(result.Ok ?? result)
  const output =
    event.aggregated_output ??
    event.stdout ??
    result.Err ??
    reply.content ??
    fieldsOf(event.error).message
  const is_error =
    Boolean(event.exit_code) ||
    event.success === false ||
    event.status === 'failed' ||
    event.status === 'declined' ||
    'Err' in result ||
    reply.isError === true
  return { content: textOf(output), is_error }
}

function actionOf(item: Fields): Pick<LoggedCall, 'name' | 'input'> | undefined {
  switch (item.type) {
    case 'CommandExecution':
      return { name: 'shell', input: { command: item.command, workdir: pathOf(item.cwd) } }
    case 'FileChange':
      return { name: 'apply_patch', input: patchOf(fieldsOf(item.changes)) }
    case 'McpToolCall':
      return { name: `mcp__${item.server}__${item.tool}`, input: item.arguments ?? {} }
    default:
      return undefined
  }
}

/** Newer logs give folders as URLs, of a platform that need not be this one. */
function pathOf(value: unknown): string | undefined {
  const path = stringOf(value)
  if (!path?.startsWith('file://')) return path
  const decoded = new URLSearchParams(`p=${path.replace(/[+&]/g, encodeURIComponent)}`).get('p')
  return decoded?.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, '')
}

/** Rebuilds a patch from the changes that it made. */
function patchOf(changes: Fields): string {
  const sections = Object.entries(changes).flatMap(([path, value]) => {
    const change = fieldsOf(value)
    if (change.type === 'delete') return [`*** Delete File: ${path}`]
    if (change.type === 'add') {
      return [`*** Add File: ${path}`, ...linesOf(change.content).map((line) => `+${line}`)]
    }
    const diff = linesOf(change.unified_diff)
    const hunks = diff
      .slice(diff.findIndex((line) => line.startsWith('@@')))
      .filter((line) => /^[-+ @]/.test(line))
      .map((line) => (line.startsWith('@@') ? '@@' : line))
    const move = change.move_path ? [`*** Move to: ${change.move_path}`] : []
    return [`*** Update File: ${path}`, ...move, ...hunks]
  })
  return ['*** Begin Patch', ...sections, '*** End Patch'].join('\n')
}

function linesOf(value: unknown): string[] {
  return stringOf(value) ? String(value).replace(/\n$/, '').split('\n') : []
}
