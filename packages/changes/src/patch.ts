// A patch of many files, in any dialect. A later section sees what an earlier one did.
import {
  type EditResult,
  type FilePatch,
  PatchSyntaxError,
  parsePatch,
  type Step,
  toView,
} from '@forge/edit-engine'
import type { ChangeSet } from './change-set.ts'
import { badRequest, ChangeError, missingFile, refusalError } from './error.ts'
import { applySteps } from './steps.ts'
import { looseView, type TextFile } from './text-file.ts'

export interface PatchOptions {
  /** The file for the parts of a patch that name none. */
  path?: string | undefined
  encoding?: string | undefined
  /** A hunk that fits several places takes the first, as in Codex. */
  firstHunkMatch?: boolean
  /** A new or moved file may replace one that exists. */
  overwrite?: boolean
}

export interface PatchedFile {
  file: string
  absolute: string
  op: 'create' | 'update' | 'delete'
  movedFrom?: string
}

/** Adds a patch to the changes, and says what each of its sections did. */
export async function applyPatch(
  changes: ChangeSet,
  patch: string | readonly FilePatch[],
  options: PatchOptions = {},
): Promise<PatchedFile[]> {
  const files: PatchedFile[] = []
  for (const section of typeof patch === 'string' ? parse(changes, patch, options) : patch) {
    const path = withSlashes(changes, section.path) ?? options.path
    if (path === undefined) throw badRequest('The patch names no file. Name one beside it.')
    const from = changes.locate(path)
    const moveTo = section.kind === 'update' && withSlashes(changes, section.moveTo)
    const to = moveTo ? changes.destinationOf(path, moveTo) : from
    if (section.kind === 'create') {
      const mode = section.executable && 0o755
      changes.create(path, section.content, { ...vacancy(changes, path, options), mode })
    } else if (!changes.bytes(path)) throw missingFile(from.file)
    else if (section.kind === 'delete') await remove(changes, path, section.content, options)
    else await update(changes, path, section.steps, options)

    const moves = to.real !== from.real
    const isRespelled = changes.locate(to.file).real === from.real
    if (moves) changes.move(path, to.file, isRespelled ? {} : vacancy(changes, to.file, options))
    const { file, absolute } = changes.locate(moves ? to.file : path)
    files.push({ file, absolute, op: section.kind, ...(moves && { movedFrom: from.file }) })
  }
  return files
}

/** A path as Windows writes it. In a name such as systemd's `a\x2db`, the backslash is meant. */
function withSlashes(changes: ChangeSet, path: string | undefined): string | undefined {
  if (!path?.includes('\\') || /\/|\\x[\da-f]{2}/.test(path) || changes.bytes(path)) return path
  return path.replaceAll('\\', '/')
}

function parse(changes: ChangeSet, patch: string, { path }: PatchOptions): FilePatch[] {
  const textOf = (name: string) => {
    try {
      const bytes = changes.bytes(name)
      changes.release(name)
      return bytes ? looseView(name, bytes) : undefined
    } catch {
      // A word of the prose need not be a path at all.
      return undefined
    }
  }
  try {
    return parsePatch(patch, { path, textOf })
  } catch (error) {
    throw error instanceof PatchSyntaxError ? badRequest(`${error.message}.`) : error
  }
}

/** An empty file has nothing to lose. */
function vacancy(changes: ChangeSet, path: string, { overwrite }: PatchOptions) {
  if (overwrite || !changes.bytes(path)?.length) return { overwrite: true }
  const { file } = changes.locate(path)
  throw new ChangeError('EEXIST', `${file} exists, and the patch would replace it whole.`)
}

async function remove(
  changes: ChangeSet,
  path: string,
  content: string | undefined,
  { encoding }: PatchOptions,
): Promise<void> {
  if (content !== undefined) {
    const { file, view, notebook } = await changes.read(path, encoding)
    if (![view, notebook?.raw.view].some((text) => text?.trimEnd() === toView(content).trimEnd())) {
      const cause = `${file} does not hold the lines that the patch deletes with it.`
      throw new ChangeError('NO_MATCH', cause)
    }
  }
  changes.remove(path)
}

async function update(changes: ChangeSet, path: string, steps: Step[], options: PatchOptions) {
  if (steps.length === 0) return
  const read = await changes.read(path, options.encoding)
  // Git's diff of a notebook, or one written from the file's bytes, quotes its JSON.
  const quotesJson = (step: Step) =>
    'find' in step
      ? /^ *"\w+": |^ *".*\\n",$|^ *".*"\n *\]/m.test(step.find) &&
        !read.view.includes(toView(step.find).trim())
      : true
  const old = (read.notebook && steps.some(quotesJson) && read.notebook.raw) || read
  const result = await applyAll(changes, old, steps, options)
  if (result.status === 'applied') return void changes.setText(old, result.text)

  const where = `${old.file}, change ${result.step + 1} of ${steps.length}`
  if (result.status === 'refused') throw refusalError(result, where)
  const lines = result.candidates.slice(0, 20).map(({ start }) => start)
  const cause = `${where} fits ${result.total} places (lines ${lines.join(', ')}).`
  throw new ChangeError('AMBIGUOUS', `${cause} Give it more context.`)
}

/** Hunks address the file as it was. Blocks that cannot all do so build on each other. */
async function applyAll(
  changes: ChangeSet,
  { file, text }: TextFile,
  steps: readonly Step[],
  options: PatchOptions,
): Promise<EditResult> {
  const together = await applySteps(changes, { file, text }, steps, options)
  if (together.status === 'applied' || together.step === 0) return together
  if (!steps.every((step) => 'find' in step && !step.hunk)) return together
  let result: EditResult = { status: 'applied', text, reports: [] }
  for (const [index, step] of steps.entries()) {
    result = await applySteps(changes, { file, text: result.text }, [step], options)
    if (result.status !== 'applied')
      return index > together.step ? { ...result, step: index } : together
  }
  return result
}
