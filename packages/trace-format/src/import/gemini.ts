import { type Fields, fieldsOf, listOf, readEntries, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'
import type { LoggedCall } from './logged-call.ts'
import { editAsMade } from './made-edits.ts'

const FINISHED = ['success', 'error', 'cancelled']
/** Only the first message, which describes the session to the model, names the folder. */
const WORKSPACE = /^<session_context>.*?Workspace Directories:\**\s+- ([^\n]+)/s
const WRAPPED = /^<untrusted_context>\n(.*)\n<\/untrusted_context>$/s

/** Gemini CLI writes a message again, under the same id, whenever one of its calls has moved on. */
export const gemini: Importer = {
  origin: 'gemini-cli',
  recognises: ({ sessionId, projectHash }) => Boolean(sessionId && projectHash),
  isTurn: (fields) => messagesIn(fields).some(({ type }) => type === 'user' || type === 'gemini'),
  rootOf: (fields) => WORKSPACE.exec(textOf(messagesIn(fields)[0]?.content))?.[1],
  async *calls(file, options) {
    const rewound = options.allBranches ? new Set() : await rewoundMessages(file)
    yield* collectCalls(file, options, ({ fields }, queue) => {
      for (const message of messagesIn(fields)) {
        const notRun = rewound.has(message.id) ? 'on an abandoned branch' : undefined
        for (const logged of listOf(message.toolCalls)) {
          const call = { notRun, ...callOf(logged) }
          const earlier = queue.find(call.id)
          if (!queue.knows(call.id)) queue.add(call)
          else if (earlier && !earlier.result) Object.assign(earlier, call)
        }
      }
    })
  },
}

/** Older releases keep a session as one document, and newer ones may write a list anew. */
function messagesIn(fields: Fields): Fields[] {
  const list = fields.messages ?? fieldsOf(fields.$set).messages
  return list === undefined ? [fields] : listOf(list)
}

async function rewoundMessages(file: string): Promise<Set<unknown>> {
  const kept = new Set<unknown>()
  const rewound = new Set<unknown>()
  for await (const { fields } of readEntries(file)) {
    if (fields.id !== undefined) {
      kept.add(fields.id)
      rewound.delete(fields.id)
    }
    if (!kept.has(fields.$rewindTo)) continue
    const ids = [...kept]
    for (const id of ids.slice(ids.indexOf(fields.$rewindTo))) {
      kept.delete(id)
      rewound.add(id)
    }
  }
  return rewound
}

function callOf(logged: Fields): LoggedCall {
  const { name, status } = logged
  const diff = stringOf(fieldsOf(logged.resultDisplay).fileDiff)
  const call = {
    id: stringOf(logged.id) ?? '',
    ...actionOf(String(name), fieldsOf(logged.args), diff),
  }
  if (!FINISHED.includes(String(status))) return call

  const { output, error } = fieldsOf(fieldsOf(listOf(logged.result)[0]?.functionResponse).response)
  const text = stringOf(output ?? error) ?? ''
  const content = WRAPPED.exec(text)?.[1] ?? text
  // A command that ran is a success, whatever its exit code.
  const failed = name === 'run_shell_command' && /^Exit Code: -?[1-9]/m.test(content.slice(-200))
  const ran = status === 'success'
  const cancelled = status === 'cancelled' && { notRun: 'refused or cancelled by the user' }
  return { ...call, ...cancelled, ran, result: { content, is_error: failed || !ran } }
}

function actionOf(name: string, args: Fields, diff: string | undefined) {
  const { file_path = args.absolute_path, dir_path: path = args.path, pattern } = args
  switch (name) {
    case 'run_shell_command': {
      const { command, is_background: run_in_background, dir_path: workdir = args.directory } = args
      return { name: 'bash', input: { command, run_in_background, workdir } }
    }
    case 'replace': {
      const { old_string, new_string } = args
      const replace_all = args.allow_multiple === true || Number(args.expected_replacements) > 1
      return editAsMade({ file_path, old_string, new_string, replace_all }, diff)
    }
    case 'write_file':
      return { name: 'write', input: args }
    case 'read_file': {
      const { start_line: offset, end_line: last } = args
      const limit = last === undefined ? undefined : Number(last) - Number(offset ?? 1) + 1
      return { name: 'read', input: { file_path, offset, limit } }
    }
    case 'glob':
      return { name, input: { pattern, path } }
    case 'grep_search':
    case 'search_file_content': {
      const glob = args.include_pattern ?? args.include
      return { name: 'grep', input: { pattern, path, glob, '-i': args.case_sensitive !== true } }
    }
    case 'write_todos': {
      const todos = listOf(args.todos).map((todo) => ({ ...todo, content: todo.description }))
      return { name: 'todo_write', input: { todos } }
    }
    default:
      return { name, input: args }
  }
}
