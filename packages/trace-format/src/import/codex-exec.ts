import { placed } from '../errors.ts'
import { type Fields, fieldsOf, listOf, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'
import type { LoggedCall } from './logged-call.ts'
import { isExitCode } from './refusals.ts'

const INCOMPLETE =
  'codex exec --json leaves out the text of patches and the folder of commands. ' +
  'For a faithful replay, import the rollout in ~/.codex/sessions'
const SHELL_CALL = /^\S*\b(?:ba|z)?sh -l?c (.+)$/s
const QUOTED = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/gsy

/** The events that `codex exec --json` prints. */
export const codexExec: Importer = {
  origin: 'codex',
  recognises: ({ type }) => /^(?:thread\.started|item\.(?:started|completed))$/.test(String(type)),
  isTurn: ({ type }) => type === 'turn.started',
  rootOf: () => undefined,
  calls(file, options) {
    let warned = false
    return collectCalls(file, options, ({ fields }, queue) => {
      const item = fieldsOf(fields.item)
      const action = actionOf(item)
      if (!action) return
      if (!warned && action.name !== 'todo_write') {
        options.onWarning?.(placed(file, INCOMPLETE))
        warned = true
      }
      const id = stringOf(item.id) ?? ''
      const isPlan = item.type === 'todo_list'
      const started = queue.find(id)
      const call = started && !started.result ? started : { id, ...action }
      if (call !== started) queue.add(call)
      if (isPlan || fields.type === 'item.completed') Object.assign(call, outcomeOf(item))
    })
  },
}

function actionOf(item: Fields): Omit<LoggedCall, 'id'> | undefined {
  switch (item.type) {
    case 'command_execution':
      return { name: 'bash', input: { command: scriptOf(String(item.command)) } }
    case 'mcp_tool_call':
      return { name: `mcp__${item.server}__${item.tool}`, input: item.arguments ?? {} }
    case 'file_change':
      return {
        name: 'apply_patch',
        input: { changes: item.changes },
        notRun: 'the log lacks its text',
      }
    case 'todo_list': {
      const todos = listOf(item.items).map(({ text, completed }) => ({
        content: text,
        status: completed ? 'completed' : 'pending',
      }))
      return { name: 'todo_write', input: { todos } }
    }
    default:
      return undefined
  }
}

function outcomeOf({ status, exit_code, aggregated_output, result, error }: Fields) {
  const content = textOf(aggregated_output ?? fieldsOf(result).content ?? fieldsOf(error).message)
  const is_error = Boolean(exit_code) || status === 'failed' || status === 'declined'
  const ran = status !== 'declined' && (isExitCode(exit_code) || !is_error)
  return { result: { content, is_error }, ran }
}

/** The script in `bash -lc 'SCRIPT'`: the shell of that path need not exist where it is replayed. */
function scriptOf(commandLine: string): string {
  const word = SHELL_CALL.exec(commandLine)?.[1] ?? ''
  const parts = [...word.matchAll(QUOTED)]
  if (word === '' || parts.map(([part]) => part).join('') !== word) return commandLine
  const unquoted = parts.map(
    ([, single, double, escaped, bare]) =>
      single ?? double?.replace(/\\([$`"\\])/g, '$1') ?? escaped ?? bare,
  )
  return unquoted.join('')
}
