// Which folder a history belongs to, and where it is kept. A ledger is filed under its folder's
// real path, and labelled with marks that survive a rename, so that it can follow the folder.
import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { hashOf, identityOf, statOf, unlessUnreadable } from '../disk/files.ts'
import { pathBelow, realPathOf } from '../disk/paths.ts'
import { replaceFile } from '../disk/replace.ts'

export const LEDGERS_FOLDER = 'ledgers'
const LABEL_FILE = 'workspace.json'

/** A label of version 1 is that of a ledger which has yet to take in its subfolders' ledgers. */
export const LABEL_VERSION = 2

interface Label {
  version?: number
  root: string
  /** The folder's inode and birth time. */
  identity?: string
  /** When Git made the repository, which also survives a move to another disk. */
  initialised?: number
}

export function directoryOf(dataDir: string, root: string): string {
  return join(dataDir, LEDGERS_FOLDER, hashOf(root).slice(0, 32))
}

export function isLedger(directory: string): boolean {
  return existsSync(join(directory, LABEL_FILE))
}

export function labelLedger(directory: string, root: string, version = LABEL_VERSION): void {
  const draft = join(directory, randomUUID())
  writeFileSync(draft, JSON.stringify({ version, ...labelFor(root) }), { mode: 0o600, flush: true })
  replaceFile(draft, join(directory, LABEL_FILE))
}

/** The folders that have a ledger in `dataDir`. A root may no longer exist. */
export function listWorkspaces(dataDir: string): { root: string; directory: string }[] {
  return labelsIn(dataDir)
    .map(({ root, directory }) => ({ root, directory }))
    .sort((a, b) => (a.root < b.root ? -1 : 1))
}

/**
 * The folder whose history `folder` shares: the nearest Git top level, else the nearest folder
 * that has a ledger, else itself. Never the home or temporary folder, unless it is that folder.
 */
export function repositoryOf(folder: string, dataDir: string): string {
  const start = realPathOf(resolve(folder))
  const data = realPathOf(resolve(dataDir))
  const candidates = [start, ...foldersThatMayBeShared(start)]
  const top = candidates.find((one) => unlessUnreadable(() => statOf(join(one, '.git'))))
  let labels: ReturnType<typeof labelsIn> | undefined
  const others = () => {
    labels ??= labelsIn(data)
    return labels
  }
  const kept = (top ? [top] : candidates).find((one) => {
    // A data folder that cannot be written is read as it is.
    unlessUnreadable(() => followMoves(data, one, others))
    return isLedger(directoryOf(data, one))
  })
  return top ?? kept ?? start
}

function foldersThatMayBeShared(start: string): string[] {
  const common = [homedir(), tmpdir()].map(realPathOf)
  const isTooWide = (folder: string) =>
    folder === dirname(folder) || common.some((one) => one === folder || pathBelow(folder, one))
  const folders: string[] = []
  for (let folder = dirname(start); !isTooWide(folder); folder = dirname(folder))
    folders.push(folder)
  return folders
}

/** Sees that the ledger filed under `root` is that of the folder which stands there now. */
function followMoves(
  dataDir: string,
  root: string,
  others: () => (Label & { directory: string })[],
) {
  const directory = directoryOf(dataDir, root)
  const filed = readLabel(directory)
  const present = labelFor(root)
  const isCurrent =
    filed?.root === root &&
    filed.identity === present.identity &&
    filed.initialised === present.initialised
  if (isCurrent) return
  if (!existsSync(root)) return

  const own = others().find((label) => label.root !== root && hasMovedTo(label, present))
  // After `mv app app.old`, a new `app` must not take the history of the old one.
  const renamed = filed && filed.identity !== present.identity && siblingWith(filed, root)
  if (renamed && !isLedger(directoryOf(dataDir, renamed))) refile(directory, dataDir, renamed)
  else if (filed && own)
    refile(directory, dataDir, `${root} (replaced ${new Date().toISOString()})`)
  // A folder that was deleted and made again keeps its history, so that the deletion can be undone.
  else if (filed?.version === LABEL_VERSION) labelLedger(directory, root)
  if (own) refile(own.directory, dataDir, root)
}

function hasMovedTo(label: Label, present: Label): boolean {
  if (label.identity !== undefined && label.identity === present.identity) {
    return labelFor(label.root).identity !== label.identity
  }
  const isSameRepository =
    label.initialised !== undefined && label.initialised === present.initialised
  return isSameRepository && !existsSync(label.root)
}

function siblingWith({ identity }: Label, root: string): string | undefined {
  if (identity === undefined) return undefined
  return readdirSync(dirname(root))
    .map((name) => join(dirname(root), name))
    .find((sibling) => labelFor(sibling).identity === identity)
}

/** The label follows the rename. Should a kill come between them, `followMoves` mends it. */
function refile(directory: string, dataDir: string, root: string): void {
  renameSync(directory, directoryOf(dataDir, root))
  labelLedger(directoryOf(dataDir, root), root, readLabel(directoryOf(dataDir, root))?.version)
}

function labelFor(root: string): Label {
  const stats = unlessUnreadable(() => statOf(root))
  const description = unlessUnreadable(() => statOf(join(root, '.git', 'description')))
  // Inodes are used again, so one without a birth time proves nothing. Nor does a time in seconds.
  const initialised =
    description && description.mtimeMs % 1000 !== 0 ? description.mtimeMs : undefined
  return { root, identity: stats?.birthtimeMs ? identityOf(stats) : undefined, initialised }
}

function labelsIn(dataDir: string): (Label & { directory: string })[] {
  const folder = join(dataDir, LEDGERS_FOLDER)
  return (unlessUnreadable(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const directory = join(folder, name)
    const label = readLabel(directory)
    return label ? [{ ...label, directory }] : []
  })
}

export function readLabel(directory: string): Label | undefined {
  try {
    const label = JSON.parse(readFileSync(join(directory, LABEL_FILE), 'utf8'))
    return typeof label.root === 'string' ? label : undefined
  } catch {
    // Not a ledger's folder, or one that is only now being made.
    return undefined
  }
}
