import { isAbsolute, posix, relative, sep } from 'node:path'

const NEEDS_NORMALISING = /(?:^|\/)(?:\.\.?)?(?:\/|$)/

/** The folder that holds `path`; the root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** The extension in lower case, with its dot. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.')
  return dot > path.lastIndexOf('/') ? path.slice(dot).toLowerCase() : ''
}

/** Joins and normalises. The result starts with `..` when it leaves the root. */
export function joinPath(...parts: string[]): string {
  const plain = parts
    .filter((part) => part !== '')
    .join('/')
    .replace(/^\.\//, '')
  if (!NEEDS_NORMALISING.test(plain)) return plain
  const joined = posix.join('.', ...parts).replace(/\/$/, '')
  return joined === '.' ? '' : joined
}

/** As `joinPath`, and for a normalised folder; quicker if the name has its `./` and `../` at the start. */
export function joinRelative(folder: string, name: string): string {
  let end = folder.length
  let start = name.startsWith('./') ? 2 : 0
  for (; end > 0 && name.startsWith('../', start); start += 3)
    end = folder.lastIndexOf('/', end - 1)
  const rest = name.slice(start)
  if (NEEDS_NORMALISING.test(rest) || isOutside(folder)) return joinPath(folder, name)
  return end > 0 ? `${folder.slice(0, end)}/${rest}` : rest
}

export function isOutside(path: string): boolean {
  return path === '..' || path.startsWith('../') || isAbsolute(path)
}

export function isWithin(folder: string, path: string): boolean {
  return (
    folder === '' || path === folder || (path.startsWith(folder) && path[folder.length] === '/')
  )
}

/** An absolute path in the form that the graph uses. */
export function fromAbsolute(root: string, absolute: string): string {
  const inside = absolute.startsWith(root) && absolute[root.length] === sep
  const path = inside ? absolute.slice(root.length + 1) : relative(root, absolute)
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

/** The folders above `path`, from the nearest to the root. */
export function* ancestorsOf(path: string): Generator<string> {
  for (let folder = path; folder !== ''; ) {
    folder = folderOf(folder)
    yield folder
  }
}

/** What the nearest folder above `path` maps to. */
export function nearest<T>(byFolder: ReadonlyMap<string, T>, path: string): T | undefined {
  for (const folder of ancestorsOf(path)) {
    const found = byFolder.get(folder)
    if (found !== undefined) return found
  }
  return undefined
}
