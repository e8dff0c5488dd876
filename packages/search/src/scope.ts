import { statSync } from 'node:fs'
import { isAbsolute, relative, resolve } from 'node:path'
import type { EngineScope } from './engine.ts'
import { SearchError } from './error.ts'
import { withSlashes } from './paths.ts'
import type { Scope } from './types.ts'

/** `names` are globs that a file's own path must match; a matching folder is not enough. */
export function resolveScope(
  root: string,
  scope: Scope,
  names: readonly string[] = [],
): EngineScope {
  const { path = '.', globs = [], overrides = [], hidden = true, ignore = 'always' } = scope
  if ([...globs, ...overrides, ...names].some((glob) => glob.includes('\0'))) {
    throw new SearchError('BAD_GLOB', 'A glob cannot hold a NUL character')
  }
  const absolute = resolve(root, path)
  const inside = withSlashes(relative(root, absolute))
  const isOutside = inside === '..' || inside.startsWith('../') || isAbsolute(inside)
  const filters = [withFolders(globs), names.flatMap(asOverrides)].filter((list) => list.length > 0)
  return {
    path: isOutside ? withSlashes(absolute) : inside,
    isFile: isFile(absolute, path),
    hidden,
    ignore,
    overrides,
    filters,
  }
}

/** They keep a folder in Git whose other files are all ignored. */
export const PLACEHOLDERS = ['.gitignore', '.gitkeep', '.keep']

/** The part of the default file set that lies in `folder`, but for placeholders. */
export function scopeOfSeen(folder: string): EngineScope {
  const isOutside = isAbsolute(folder)
  const within = isOutside ? [] : [`/${escapeGlob(folder)}/**`]
  return {
    path: isOutside ? folder : '',
    isFile: false,
    hidden: true,
    ignore: 'always',
    overrides: [],
    filters: [[...within, ...PLACEHOLDERS.map((name) => `!${name}`)]],
  }
}

export function escapeGlob(path: string): string {
  return path.replace(/[*?[\]{}\\]| $/g, '\\$&')
}

function isFile(absolute: string, shown: string): boolean {
  let stats: ReturnType<typeof statSync>
  try {
    stats = statSync(absolute)
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException
    const why =
      code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : `cannot be read (${code})`
    throw new SearchError('BAD_PATH', `${JSON.stringify(shown)} ${why}`, { cause })
  }
  if (stats.isFile() || stats.isDirectory()) return stats.isFile()
  throw new SearchError('BAD_PATH', `${JSON.stringify(shown)} is neither a file nor a folder`)
}

/** In ripgrep the last glob that matches wins, so exclusions go last. */
export function withFolders(globs: readonly string[]): string[] {
  const included = globs.filter((glob) => !glob.startsWith('!')).flatMap(asOverrides)
  const excluded = globs.filter((glob) => glob.startsWith('!')).flatMap(asOverrides)
  return [...included, ...included.map(everythingUnder), ...excluded]
}

function everythingUnder(glob: string): string {
  const folder = glob.replace(/\/$/, '')
  return folder.includes('/') ? `${folder}/**` : `**/${folder}/**`
}

/** To ripgrep, `./src` matches nothing and `#notes` is a comment. */
function asOverrides(glob: string): string[] {
  const own = glob.replace(/^(!?)\.\//, '$1/').replace(/^#/, '\\#')
  // A keyboard types `é` as one character, and macOS often stores it as two, which no class can hold.
  return own.includes('[') ? [own] : [...new Set([own, own.normalize('NFC'), own.normalize('NFD')])]
}
