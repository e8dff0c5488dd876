// The writes of the tools that other harnesses have. They take the same way to the disk as Forge's
// own, but answer in the words of the tools that they stand for, which traces compare.
import { applyPatch, type ChangeSet, type PatchedFile } from '@forge/changes'
import { applyEdit, type OldNewEdit, parseBeginPatch, stepFromOldNew } from '@forge/edit-engine'
import { changeSetOf, write } from '@forge/tools/builtins'
import type { ToolContext } from '@forge/tools/kit'
import { noSuchFile, ToolError } from '@forge/tools/kit'

const BARE_LF = /(?<!\r)\n/
const PATCH_MARKS: Record<PatchedFile['op'], string> = { create: 'A', update: 'M', delete: 'D' }

const commit = (context: ToolContext, changes: ChangeSet, reason: string) =>
  write(context, changes, { reason }, () => ({ headline: reason }))

export async function writeFile(context: ToolContext, name: string, content: string) {
  const changes = changeSetOf(context)
  const outcome = changes.bytes(name) === null ? 'created' : 'overwritten'
  changes.write(name, content)
  await commit(context, changes, `Write ${changes.locate(name).file}`)
  return outcome
}

export async function editFile(context: ToolContext, name: string, edit: OldNewEdit) {
  const changes = changeSetOf(context)
  const read = await changes.read(name)
  // The Read beside it shows a notebook's JSON.
  const old = read.notebook?.raw ?? read
  const { file, bytes, text } = old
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
  changes.setText(old, result.text)
  await commit(context, changes, `Edit ${file}`)
  return 'ok'
}

/** Agents see a CRLF file with LF, and write their edits that way. */
function withLineEndsOf(text: string, edit: OldNewEdit): OldNewEdit {
  if (!text.includes('\r\n') || BARE_LF.test(text)) return edit
  const convert = (part: string) => part.split(BARE_LF).join('\r\n')
  return { ...edit, old_string: convert(edit.old_string), new_string: convert(edit.new_string) }
}

export async function patchFiles(context: ToolContext, patch: string): Promise<string> {
  const changes = changeSetOf(context)
  const options = { firstHunkMatch: true, overwrite: true }
  const files = await applyPatch(changes, parseBeginPatch(patch), options)
  await commit(context, changes, 'apply_patch')
  return Object.entries(PATCH_MARKS)
    .flatMap(([op, mark]) =>
      files.filter((file) => file.op === op).map(({ absolute }) => `${mark} ${absolute}\n`),
    )
    .join('')
}
