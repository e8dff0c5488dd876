import type { TargetStep } from '../types.ts'
import { addSteps, type FilePatch, OLD_KEY, PatchSyntaxError, refuseStrayChange } from './patch.ts'

/** The arguments of the `Edit` tool that most harnesses have. */
export interface OldNewEdit {
  old_string: string
  new_string: string
  replace_all?: boolean | undefined
}

export function stepFromOldNew(edit: OldNewEdit): TargetStep {
  const step = { find: edit.old_string, replaceWith: edit.new_string }
  return edit.replace_all ? { ...step, replaceAll: true } : step
}

const SHAPE = '{file_path, old_string, new_string, replace_all?}'

/** Reads JSON: one such edit, a list of them, or `{file_path, edits}`. */
export function parseOldNew(json: string): FilePatch[] {
  const files: FilePatch[] = []
  for (const part of /^\s*[[{]/.test(json) ? [json] : fencedJson(json)) {
    try {
      // One edit to a line is also a list.
      collect(JSON.parse(`[${part.trim().replace(/\}\s*\n(?=\{)/g, '},')}]`), undefined, files)
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error
      throw new PatchSyntaxError(1, `not valid JSON (${error.message})`)
    }
  }
  if (files.length === 0) throw new PatchSyntaxError(1, `expected ${SHAPE}`)
  return files
}

/** The fenced blocks of a message that hold edits. */
function fencedJson(message: string): string[] {
  const parts = message.split(/^[ \t]*(?:```|~~~).*$/m)
  const isEdit = (part: string, at: number) => at % 2 === 1 && OLD_KEY.test(part)
  let line = 0
  for (const [at, part] of parts.entries()) {
    const lines = part.split('\n')
    if (!isEdit(part, at))
      for (const [index, text] of lines.entries()) refuseStrayChange(text, line + index)
    line += lines.length - 1
  }
  const edits = parts.filter(isEdit)
  // Prose may give each its own file, which is not read here.
  if (edits.length > 1 && !edits.every((part) => /"(?:file_?)?path"\s*:/i.test(part))) {
    throw new PatchSyntaxError(1, 'each edit needs file_path')
  }
  return edits
}

/** What other harnesses call the same fields. */
const SPELLINGS = Object.entries({
  path: /^file_?path$/i,
  old_string: /^old_?(?:str|string|text)$/i,
  new_string: /^new_?(?:str|string|text)$/i,
  replace_all: /^replaceAll$/,
})
/** Fields that say nothing more about the change. */
const REMARK =
  /^(?:(?:instruction|description|explanation|reason) .*|command str_replace|expected_replacements 1)$/s

function fieldsOf(entry: object | null): Record<string, unknown> {
  const fields = Object.entries(entry ?? {})
    .filter(([name, value]) => !REMARK.test(`${name} ${value}`))
    .map(([name, value]) => [SPELLINGS.find(([, fits]) => fits.test(name))?.[0] ?? name, value])
  if (new Set(fields.map(([name]) => name)).size < fields.length) {
    throw new PatchSyntaxError(1, `each edit is ${SHAPE}`)
  }
  return Object.fromEntries(fields)
}

function collect(list: object[], outerPath: string | undefined, files: FilePatch[]): void {
  for (const entry of list.flat()) {
    const { path = outerPath, edits, ...edit } = fieldsOf(entry)
    if (path !== undefined && typeof path !== 'string') {
      throw new PatchSyntaxError(1, 'file_path must be text')
    }
    if (Array.isArray(edits) && Object.keys(edit).length === 0) collect(edits, path, files)
    else if (!isOldNew(edit)) throw new PatchSyntaxError(1, `each edit is ${SHAPE}`)
    else if (edit.old_string === '') files.push({ kind: 'create', path, content: edit.new_string })
    else addSteps(files, path, [stepFromOldNew(edit)])
  }
}

function isOldNew(edit: Partial<Record<keyof OldNewEdit, unknown>>): edit is OldNewEdit {
  const { old_string, new_string, replace_all = false, ...unknown } = edit
  const hasTexts = typeof old_string === 'string' && typeof new_string === 'string'
  return hasTexts && typeof replace_all === 'boolean' && Object.keys(unknown).length === 0
}
