import type { CallQueue } from './call-queue.ts'
import { type Fields, fieldsOf, listOf, readEntries, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'
import { editAsMade, editByDiff } from './made-edits.ts'

const SHELLS = ['bash', 'powershell']
const EXIT_CODE = /\nCommand exited with code \d+$/

export const pi: Importer = {
  origin: 'pi',
  // DSH's header has `createdAt` in place of `timestamp`.
  recognises: ({ type, timestamp, cwd, createdAt, parentId }) =>
    type === 'session'
      ? typeof timestamp === 'string' && cwd !== undefined && createdAt === undefined
      : type === 'message' && parentId !== undefined,
  isTurn: ({ type, message }) => type === 'message' && 'role' in fieldsOf(message),
  rootOf: ({ type, cwd }) => (type === 'session' ? stringOf(cwd) : undefined),
  async *calls(file, options) {
    const abandoned = options.allBranches ? new Set() : await abandonedEntries(file)
    yield* collectCalls(file, options, ({ fields }, queue) => {
      const notRun = abandoned.has(fields.id) ? 'on an abandoned branch' : undefined
      const message = fieldsOf(fields.message)
      if (message.role === 'toolResult') return readResult(message, queue)
      for (const block of listOf(message.content)) {
        if (block.type !== 'toolCall') continue
        const action = actionOf(String(block.name), fieldsOf(block.arguments))
        queue.add({ id: stringOf(block.id) ?? '', ...action, notRun })
      }
    })
  },
}

/** Entries form a tree, and the conversation is the path to the last one. */
async function abandonedEntries(file: string): Promise<Set<unknown>> {
  const parents = new Map<unknown, unknown>()
  let at: unknown
  for await (const { fields } of readEntries(file)) {
    if (fields.parentId === undefined) continue
    parents.set(fields.id, fields.parentId)
    at = fields.id
  }
  while (parents.has(at)) {
    const parent = parents.get(at)
    parents.delete(at)
    at = parent
  }
  // A path that breaks off, as at a damaged line, says nothing of what came before.
  return new Set(at === null ? parents.keys() : [])
}

function readResult(message: Fields, queue: CallQueue): void {
  const result = { content: textOf(message.content), is_error: message.isError === true }
  const call = queue.settle(stringOf(message.toolCallId) ?? '', result)
  if (!call) return
  if (SHELLS.includes(call.name) && EXIT_CODE.test(result.content.slice(-40))) call.ran = true
  if (call.name !== 'multiedit') return

  const { file_path, edits } = fieldsOf(call.input)
  const diff = stringOf(fieldsOf(message.details).patch)
  const [first, ...others] = listOf(edits)
  // Several edits each apply to the file as it was, not one after the other.
  if (diff && others.length > 0) Object.assign(call, editByDiff(file_path, diff))
  else if (diff && first) {
    const { old_string, new_string } = first
    Object.assign(call, editAsMade({ file_path, old_string, new_string }, diff))
  }
}

function actionOf(name: string, input: Fields) {
  const file_path = input.path
  if (name === 'edit') {
    const edits = listOf(input.edits ?? [input]).map(({ oldText, newText }) => ({
      old_string: oldText,
      new_string: newText,
    }))
    return { name: 'multiedit', input: { file_path, edits } }
  }
  if (SHELLS.includes(name)) {
    return { name, input: { ...input, timeout: Number(input.timeout) * 1000 || undefined } }
  }
  if (name === 'find') return { name: 'glob', input }
  if (name === 'grep') return { name, input: { ...input, '-i': input.ignoreCase } }
  return { name, input: name === 'read' || name === 'write' ? { ...input, file_path } : input }
}
