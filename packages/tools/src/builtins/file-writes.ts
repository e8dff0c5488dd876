import { applyEdit, type OldNewEdit, parseBeginPatch, stepFromOldNew } from '@forge/edit-engine'
import { ToolError } from '../core/error.ts'
import { resolveForWrite } from '../core/paths.ts'
import type { ToolContext } from '../core/tool.ts'
import { utf8Bytes } from '../edit/encoding.ts'
import { applyPatch, type PatchedFile } from '../edit/patch.ts'
import { readBytes, readTextFile } from '../edit/text-file.ts'
import { noSuchFile } from '../file/errors.ts'
import { commitChanges } from '../ledger/commit.ts'

const BARE_LF = /(?<!\r)\n/
const PATCH_MARKS: Record<PatchedFile['op'], string> = { create: 'A', update: 'M', delete: 'D' }

export async function writeFile(context: ToolContext, name: string, content: string) {
  const path = resolveForWrite(context, name)
  const change = { file: path.file, before: readBytes(path), after: utf8Bytes(content, path.file) }
  await commitChanges(context, { reason: `Write ${path.file}`, changes: [change] })
  return change.before === null ? 'created' : 'overwritten'
}

export async function editFile(context: ToolContext, name: string, edit: OldNewEdit) {
  const { file, bytes, text, encode } = await readTextFile(resolveForWrite(context, name))
  if (bytes === null) throw noSuchFile(file, 'Write creates a file.')
  // The engine refuses an edit that changes nothing. Here that succeeds if its text is found.
  const isNoChange = edit.old_string === edit.new_string
  const step = stepFromOldNew(withLineEndsOf(text, isNoChange ? { ...edit, new_string: '' } : edit))
  const result = applyEdit(text, [step], { match: 'literal' })
  if (result.status !== 'applied') {
    // The engine's message names its own parameters.
    const cause = result.message
      .replace(/\bfind\b/, 'old_string')
      .replace('replaceAll', 'replace_all')
    throw new ToolError('NO_MATCH', `Nothing written to ${file}: ${cause}`)
  }
  if (isNoChange) return 'ok'
  const change = { file, before: bytes, after: encode(result.text) }
  await commitChanges(context, { reason: `Edit ${file}`, changes: [change] })
  return 'ok'
}

/** Agents see a CRLF file with LF, and write their edits that way. */
function withLineEndsOf(text: string, edit: OldNewEdit): OldNewEdit {
  if (!text.includes('\r\n') || BARE_LF.test(text)) return edit
  const convert = (part: string) => part.split(BARE_LF).join('\r\n')
  return { ...edit, old_string: convert(edit.old_string), new_string: convert(edit.new_string) }
}

export async function patchFiles(context: ToolContext, patch: string): Promise<string> {
  const options = { reason: 'apply_patch', firstHunkMatch: true, overwrite: true }
  const { files } = (await applyPatch(context, parseBeginPatch(patch), options)).value
  return Object.entries(PATCH_MARKS)
    .flatMap(([op, mark]) =>
      files.filter((file) => file.op === op).map(({ absolute }) => `${mark} ${absolute}\n`),
    )
    .join('')
}
