import { isAbsolute, relative, sep } from 'node:path'

/** Whether `path` is `folder` or lies below it. Both are absolute. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** Relative with `/` (`.` for the root), or absolute outside it. */
export function displayPath(root: string, absolute: string): string {
  const shown = contains(root, absolute) ? relative(root, absolute) || '.' : absolute
  return shown.replaceAll(sep, '/')
}
