// Paths as the graph spells them: relative to the root, with `/`. The root is the empty string.
import { posix } from 'node:path'

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function joined(...parts: string[]): string {
  return posix.join('.', ...parts).replace(/\/$|^\.\/?$/, '')
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' ? !path.startsWith('..') : path === folder || path.startsWith(`${folder}/`)
}

/** The way from a folder to a path, without a leading `./`. */
export function wayTo(folder: string, path: string): string {
  // Anchored deep enough for a path that leaves the root, and apart from the current folder.
  const anchor = '/_'.repeat(32)
  return posix.relative(posix.join(anchor, folder), posix.join(anchor, path))
}

/** The way as a script spells it: it starts with `.` or `..`. */
export function dottedWayTo(folder: string, path: string): string {
  const way = wayTo(folder, path)
  return /^\.\.(\/|$)/.test(way) ? way : way === '' ? '.' : `./${way}`
}

/** `path` once `from` is called `to`; undefined if it does not lie there. */
export function rebased(path: string, from: string, to: string): string | undefined {
  return isWithin(from, path) ? joined(to, path.slice(from.length)) : undefined
}

/** The nearest folder above `path` that has a file of this name. */
export function folderWith(
  has: (file: string) => boolean,
  path: string,
  name: string,
): string | undefined {
  const folder = folderOf(path)
  if (has(joined(folder, name))) return folder
  return folder === '' ? undefined : folderWith(has, folder, name)
}
