import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, resolve, sep } from 'node:path'
import { displayPath } from '@forge/source'
import { resolveForRead } from '@forge/workspace'
import { ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { splitPaths } from './path-list.ts'

/** A tool's `path`, as options of `@forge/search`. Empty for the whole workspace. */
export interface SearchScope extends SearchPlace {
  /** Several places. `globs` then only exclude. */
  paths?: SearchPlace[]
}

interface SearchPlace {
  /** Relative inside the workspace, absolute outside it. */
  path?: string
  globs?: string[]
}

const WILDCARD = /[*?[{]/
/** The longest path that any system takes. */
const LONGEST_PATH = 4096

/** `path` is a list of folders, files and globs. A name that exists is never a glob. */
export function scopeOf(context: ToolContext, path: string | undefined): SearchScope {
  if (path === undefined) return {}
  const exists = (name: string) =>
    name !== '' &&
    name.length < LONGEST_PATH &&
    existsSync(resolve(context.workspace.root, withSlashes(context, name)))
  const words = splitPaths(path, exists).map((word) => withSlashes(context, word))
  const isExclusion = (word: string) => word.startsWith('!') && !exists(word)
  const excluded = words.filter(isExclusion).map((word) => exclusionOf(context, word.slice(1)))
  const named = words.filter((word) => !isExclusion(word))
  // One name with spaces in it, rather than several that are all missing.
  if (named.length > 1 && /^[^,;|*?[{!"']*$/.test(path) && !named.some(exists)) {
    placeOf(context, path)
    throw missing(path)
  }

  const parts = Map.groupBy(
    named.map((word) => partOf(context, word)),
    (part) => part.path ?? '.',
  )
  const places = Array.from(
    parts,
    ([start, own]): SearchPlace => ({
      ...(start !== '.' && { path: start }),
      ...(own.every((part) => part.globs) && { globs: own.flatMap((part) => part.globs ?? []) }),
    }),
  )
  const [only = {}] = places
  if (places.length > 1) return { paths: places, ...(excluded.length > 0 && { globs: excluded }) }
  return excluded.length > 0 ? { ...only, globs: [...(only.globs ?? []), ...excluded] } : only
}

/**
 * On Windows a backslash is always a separator. Elsewhere it escapes a wildcard, unless it follows a
 * folder's name or `**`: a model may send `src\*.ts` to any system.
 */
export function withSlashes({ workspace }: ToolContext, word: string): string {
  const start = /^!?([^\\\0]+)\\/.exec(word)?.[1]
  const isSeparator =
    sep === '\\' ||
    (start !== undefined &&
      !existsSync(resolve(workspace.root, word)) &&
      (start.endsWith('**') ||
        (!start.endsWith('/') && existsSync(resolve(workspace.root, start) + sep))))
  return isSeparator ? word.replaceAll('\\', '/') : word
}

interface RootedGlob {
  glob: string
  /** The folder that the glob starts in, if it names one that exists. */
  folder?: string
}

/** Rewrites a glob that is absolute, climbs with `..`, or starts in a link or in `app/[id]`. */
export function rootedGlob(context: ToolContext, glob: string): RootedGlob {
  const segments = glob.split('/')
  const isPlain = (segment: string, index: number) =>
    !WILDCARD.test(segment) || isFolderName(context, segments.slice(0, index + 1).join('/'))
  const plainCount = segments.findIndex((segment, index) => !isPlain(segment, index))
  if (plainCount === 0 || glob.startsWith('!') || segments.length === 1) return { glob }
  const start = segments.slice(0, plainCount).join('/') || '/'
  const place = placeOf(context, start)
  const isOdd = isAbsolute(glob) || segments.includes('..') || WILDCARD.test(start)
  if (!place.exists && isOdd) throw missing(start)
  if (!place.exists || !statSync(resolve(context.workspace.root, place.path)).isDirectory())
    return { glob }
  const isAsTyped = !isOdd && place.path === start.replace(/^\.\//, '')
  return {
    glob: isAsTyped ? glob : globUnder(place.path, segments.slice(plainCount).join('/')),
    ...(place.path !== '.' && { folder: place.path }),
  }
}

function isFolderName({ workspace }: ToolContext, path: string): boolean {
  return path.includes('[') && existsSync(resolve(workspace.root, path) + sep)
}

/** `glob`, read from `folder` rather than from the root. */
export function globUnder(folder: string, glob: string): string {
  return folder === '.' ? `/${glob}` : `${globOfPlace(folder)}/${glob}`
}

/** The same files, in a form to which further globs apply: a file named outright would pass any. */
export function asFolderScope(context: ToolContext, scope: SearchScope): SearchScope {
  if (scope.paths) return { ...scope, paths: scope.paths.map((one) => asFolderScope(context, one)) }
  if (
    scope.path === undefined ||
    statSync(resolve(context.workspace.root, scope.path)).isDirectory()
  )
    return scope
  return { path: dirname(scope.path), globs: [globOfPlace(scope.path)] }
}

/** A glob is looked for in the folder that it starts in, so that an ignored one counts as named. */
function partOf(context: ToolContext, word: string): SearchPlace {
  const place = placeOf(context, word)
  if (place.exists) return { path: place.path }
  if (!WILDCARD.test(word)) throw missing(word)
  const { glob, folder = '.' } = rootedGlob(context, word)
  return { path: folder, globs: [glob] }
}

function exclusionOf(context: ToolContext, word: string): string {
  if (isFolderName(context, word)) return `!${globOfPlace(placeOf(context, word).path)}`
  return `!${rootedGlob(context, word).glob}`
}

function globOfPlace(path: string): string {
  if (path === '.') return '*'
  const escaped = path.replace(/[*?[\]{}\\]/g, '\\$&')
  return isAbsolute(path) ? `**/${escaped.replace(/^\//, '')}` : `/${escaped}`
}

/** Throws if the caller may not read there. */
function placeOf(context: ToolContext, path: string): { path: string; exists: boolean } {
  const { real } = resolveForRead(context, path)
  return { path: displayPath(context.workspace.root, real), exists: existsSync(real) }
}

function missing(path: string): ToolError {
  const remedy = 'Send a folder, a file or globs; ff_find locates a file by an approximate name.'
  return new ToolError('BAD_PATH', `path ${JSON.stringify(path)} does not exist. ${remedy}`)
}
