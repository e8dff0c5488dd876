import type { TargetStep } from '../types.ts'
import { addSteps, type FilePatch, PatchSyntaxError, refuseStrayChange } from './patch.ts'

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
      collect(JSON.parse(part.trim()), undefined, files)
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
  const isEdit = (part: string, at: number) => at % 2 === 1 && part.includes('"old_string"')
  let line = 0
  for (const [at, part] of parts.entries()) {
    const lines = part.split('\n')
    if (!isEdit(part, at))
      for (const [index, text] of lines.entries()) refuseStrayChange(text, line + index)
    line += lines.length - 1
  }
  const edits = parts.filter(isEdit)
  // Prose may give each its own file, which is not read here.
  if (edits.length > 1 && !edits.every((part) => /"(?:file_)?path"\s*:/.test(part))) {
    throw new PatchSyntaxError(1, 'each edit needs file_path')
  }
  return edits
}

function collect(value: unknown, outerPath: string | undefined, files: FilePatch[]): void {
  for (const entry of Array.isArray(value) ? value : [value]) {
    const { file_path, path = file_path ?? outerPath, edits, ...edit } = { ...entry }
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
