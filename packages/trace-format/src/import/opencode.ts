import { type Fields, fieldsOf, listOf, stringOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'
import type { LoggedCall } from './logged-call.ts'
import { editAsMade } from './made-edits.ts'

/** The one document that `opencode export` prints. */
export const opencode: Importer = {
  origin: 'opencode',
  recognises: ({ info, messages }) => info !== undefined && Array.isArray(messages),
  isTurn: ({ messages }) => listOf(messages).some(({ parts }) => Array.isArray(parts)),
  rootOf: ({ info }) => stringOf(fieldsOf(info).directory),
  calls: (file, options) =>
    collectCalls(file, options, ({ fields }, queue) => {
      // Messages that the user has undone stay in the session until its next prompt.
      const undoneFrom = !options.allBranches && fieldsOf(fieldsOf(fields.info).revert).messageID
      let notRun: string | undefined
      for (const { info, parts } of listOf(fields.messages)) {
        if (undoneFrom && fieldsOf(info).id === undoneFrom) notRun = 'on an abandoned branch'
        for (const part of listOf(parts)) {
          if (part.type === 'tool') queue.add({ ...callOf(part), notRun })
        }
      }
    }),
}

function callOf({ callID, tool, state }: Fields): LoggedCall {
  const { status, input, output, error, metadata } = fieldsOf(state)
  const { diff, exit } = fieldsOf(metadata)
  const call = {
    id: stringOf(callID) ?? '',
    ...actionOf(String(tool), fieldsOf(input), stringOf(diff)),
  }
  if (status !== 'completed' && status !== 'error') return call
  // A command that ran is completed, whatever its exit code.
  const ran = status === 'completed'
  const result = { content: stringOf(output ?? error) ?? '', is_error: !ran || Boolean(exit) }
  return { ...call, ran, result }
}

function actionOf(name: string, input: Fields, diff: string | undefined) {
  const { filePath: file_path, oldString: old_string, newString: new_string } = input
  if (name === 'edit') {
    return editAsMade({ file_path, old_string, new_string, replace_all: input.replaceAll }, diff)
  }
  if (name === 'apply_patch' || name === 'patch') {
    return { name: 'apply_patch', input: input.patchText }
  }
  return { name, input: name === 'read' || name === 'write' ? { ...input, file_path } : input }
}
