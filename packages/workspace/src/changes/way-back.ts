// A refactoring may split an import or make something public, which the opposite one could not know
// to take back. So the last few are remembered, and their opposite restores the earlier bytes, as
// long as no code has changed since.
import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { writeFile } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import type { ChangeSet } from '@forge/changes'
import type { Identity, Planned, Site } from '@forge/code'
import { hashOf } from '@forge/ledger'
import { decode, kindOf } from '@forge/source'
import { hasSymbols, wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { Workspace } from '../core/workspace.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { fileSetOf } from '../libraries/search.ts'

const VERSION = 1
const REMEMBERED = 20
const MANIFEST = /(?:^|\/)(?:(?:[tj]sconfig[^/]*|package)\.json|go\.(?:mod|work)|\w+\.toml)$/

interface Step extends Pick<Planned, 'opposite' | 'edits' | 'edited' | 'moved'> {
  root: string
  batch: number
  /** When it was written, by the file system's clock. */
  at: number
  /** `since` is when the file came to be as it was before. */
  files: { file: string; before: string | null; after: string | null; since: number }[]
}

const hashOrNull = (bytes: Uint8Array | null) => bytes && hashOf(bytes)

function changedAt(root: string, file: string): number {
  return lstatSync(join(root, file), { throwIfNoEntry: false })?.ctimeMs ?? 0
}

async function storeOf(workspace: Workspace) {
  const path = join((await ledgerOf(workspace)).directory, 'refactorings.json')
  // The write that it tells of stands, whatever becomes of the record.
  const save = (steps: Step[]) =>
    writeFile(path, JSON.stringify({ version: VERSION, steps }), { mode: 0o600 }).catch(
      () => undefined,
    )
  try {
    const { version, steps } = JSON.parse(readFileSync(path, 'utf8'))
    return version === VERSION ? { steps: steps as Step[], save } : { steps: [] }
  } catch {
    // Without the record, the way back is planned like any other refactoring.
    return { steps: [], save }
  }
}

/** Call it before the write, and what it returns after. */
export function rememberer(workspace: Workspace, changes: ChangeSet, planned: Planned) {
  const { root } = workspace
  const { opposite, edits, edited, moved } = planned
  const files = changes.files.map(({ file, before, after }) => ({
    file,
    before: hashOrNull(before),
    after: hashOrNull(after),
    since: changedAt(root, file),
  }))
  return async (batch: number) => {
    const { steps, save } = await storeOf(workspace)
    const at = changedAt(root, files.find(({ after }) => after)?.file ?? '')
    await save?.(
      [...steps, { root, batch, at, opposite, edits, edited, moved, files }].slice(-REMEMBERED),
    )
  }
}

/** If `key` is the opposite of a remembered step that can be taken back, puts that into `changes`. */
export async function wayBack(
  workspace: Workspace,
  changes: ChangeSet,
  { key, word, folder }: Identity,
): Promise<Omit<Planned, 'opposite'> | undefined> {
  const steps = (await storeOf(workspace)).steps.filter(({ root }) => root === workspace.root)
  const index = steps.findLastIndex(({ opposite }) => opposite === key)
  const step = steps[index]
  if (!step || !(await isAsLeft(workspace, changes, step, steps.slice(index + 1)))) return undefined
  const origins = new Map(step.moved.map(({ from, to }) => [to, from]))
  if (folder !== undefined && filesIn(workspace.root, folder).some((file) => !origins.has(file)))
    return undefined

  const ledger = await ledgerOf(workspace)
  const places = new Map(step.moved.map(({ from, to }) => [from, to]))
  const hashes = new Map(step.files.map(({ file, after }) => [file, after]))
  // An ignored file is only ever moved, so no sealed content is read.
  const differing = step.files.filter(
    ({ file, before }) => !origins.has(file) && before !== hashes.get(places.get(file) ?? file),
  )
  if (differing.some(({ before }) => before && ledger.snapshotSize(before) === undefined))
    return undefined
  for (const [to, from] of origins) changes.move(to, from)
  for (const { file, before } of differing) {
    if (before) changes.write(file, ledger.snapshot(before))
    else changes.remove(file)
  }
  return {
    status: 'planned',
    edits: step.edits,
    edited: step.edited.map((file) => origins.get(file) ?? file),
    moved: step.moved.map(({ from, to }) => ({ from: to, to: from })),
    mentions: word ? await mentionsSince(workspace, step, word) : [],
    notes: [`The files are as before batch ${step.batch}.`],
  }
}

/** Whether the code is as the step left it. Later steps may have changed a file and changed it back. */
async function isAsLeft(workspace: Workspace, changes: ChangeSet, step: Step, later: Step[]) {
  const hashNow = (file: string) => hashOrNull(changes.bytes(file))
  if (step.files.some(({ file, after }) => hashNow(file) !== after)) return false
  const own = new Set(step.files.map(({ file }) => file))
  const systems = new Set(Array.from(own, (file) => traitsOf(file)?.modules))
  const earliest = new Map(
    later.flatMap(({ files }) => files.map((one) => [one.file, one] as const)).reverse(),
  )
  return (await fileSetOf(workspace).list()).every((file) => {
    const system = traitsOf(file)?.modules
    const isSource =
      systems.has(undefined) && (system || (kindOf(file) !== 'document' && hasSymbols(file)))
    const matters = isSource || (system ? systems.has(system) : MANIFEST.test(file))
    if (!matters || own.has(file) || changedAt(workspace.root, file) < step.at) return true
    const next = earliest.get(file)
    return next !== undefined && next.since < step.at && next.before === hashNow(file)
  })
}

/** Where documents and the like have come to use the new name or path. */
async function mentionsSince(workspace: Workspace, step: Step, word: string): Promise<Site[]> {
  const { root } = workspace
  const isNewer = (file: string) =>
    changedAt(root, file) >= step.at && !step.files.some((one) => one.file === file)
  return (await fileSetOf(workspace).containing(word)).filter(isNewer).flatMap((file) =>
    decode(readFileSync(join(root, file)))
      .split('\n')
      .flatMap((text, at) =>
        wordOffsets(text, word).length > 0
          ? { file, line: at + 1, text: text.trim().slice(0, 160) }
          : [],
      ),
  )
}

/** With the ignored ones, which move with their folder. */
function filesIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.parentPath.endsWith('__pycache__'))
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll(sep, '/'))
}
