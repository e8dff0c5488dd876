import { realpathSync, type Stats } from 'node:fs'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { spelledOnDisk } from '@forge/source'
import { hasCode, LedgerError } from '../errors.ts'
import { statOf, unlessUnreadable } from './files.ts'

/** `path` relative to `root` with `/`, or `undefined` when it is not below it. */
export function pathBelow(root: string, path: string): string | undefined {
  const inside = relative(root, path)
  const parts = inside.split(sep)
  return inside === '' || parts[0] === '..' || isAbsolute(inside) ? undefined : parts.join('/')
}

/** Joins paths as the ledger keeps them: relative, with `/`, and `''` for the top. */
export function childOf(folder: string, name: string): string {
  return folder === '' || name === '' ? folder + name : `${folder}/${name}`
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

/** The folders on the way to `path`, outermost first, without the top. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}

/** The nearest path at or above `path` that exists, and the missing ones below it, deepest first. */
export function nearestExisting(path: string): { existing: string; missing: string[] } {
  const missing: string[] = []
  let existing = path
  for (; !statOf(existing) && existing !== dirname(existing); existing = dirname(existing)) {
    missing.push(existing)
  }
  return { existing, missing }
}

/** Where `path` leads once every link is followed. It need not exist. */
export function realPathOf(path: string): string {
  const { existing } = nearestExisting(path)
  try {
    return join(realpathSync.native(existing), relative(existing, path))
  } catch (cause) {
    if (!hasCode(cause, 'ENOENT', 'ELOOP')) throw cause
    const message = `${existing} is a symbolic link that leads nowhere`
    throw new LedgerError('SYMBOLIC_LINK', message, { cause })
  }
}

/** The first name on the way to `path` that the disk spells in another way, and that spelling. */
export function misspelling(
  root: string,
  path: string,
): { wanted: string; found: string } | undefined {
  const spelled = spelledOnDisk(root, join(root, path))
  if (spelled === join(root, path)) return undefined
  const [wanted, found] = [path.split('/'), relative(root, spelled).split(sep)]
  const depth = wanted.findIndex((name, index) => name !== found[index]) + 1
  return { wanted: wanted.slice(0, depth).join('/'), found: found.slice(0, depth).join('/') }
}

/** What is at `path` itself, if it can be told. */
export function ownStats(root: string, path: string): Stats | undefined {
  return isOwnName(root, path) ? unlessUnreadable(() => statOf(join(root, path))) : undefined
}

/** Behind a link, or under another letter case, it is another file that answers to a name. */
export function isOwnName(root: string, path: string): boolean {
  try {
    return spelledOnDisk(root, realPathOf(join(root, path))) === join(root, path)
  } catch {
    return false
  }
}
