import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, resolve, sep } from 'node:path'
import type { Scope } from '@forge/search'
import { badArguments, ToolError } from '../core/error.ts'
import { displayPath, resolveForRead } from '../core/paths.ts'
import type { ToolContext } from '../core/tool.ts'

/** A tool's `path`, as options of `@forge/search`. Empty for the whole workspace. */
export interface SearchScope {
  /** Relative inside the workspace, absolute outside it. */
  path?: string
  globs?: string[]
}

const WILDCARD = /[*?[{]/

/** `path` is a folder, one file, or space-separated globs. A name that exists is never a glob. */
export function scopeOf(context: ToolContext, path: string | undefined): SearchScope {
  if (path === undefined) return {}
  const words = path
    .trim()
    .split(/\s+/)
    .map((word) => withSlashes(context, word))
  const hasGlob = words.some((word) => word.startsWith('!') || WILDCARD.test(word))
  const place = placeOf(context, path)
  if (place.exists) return place.path === '.' ? {} : { path: place.path }
  if (!hasGlob && !words.every((word) => placeOf(context, word).exists)) throw missing(path)

  const parts = words.map((word) => partOf(context, word))
  const globs = parts.map((part) => part.glob)
  const outside = parts.find((part) => part.outside !== undefined)?.outside
  if (outside === undefined) return { globs }
  if (parts.some((part) => part.outside !== outside && part.glob.startsWith('/'))) {
    throw badArguments('path mixes a place outside the workspace with another. Search each alone.')
  }
  return { path: outside, globs }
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

export function isNarrowed({ path, globs }: Scope): boolean {
  return path !== undefined || globs !== undefined
}

interface RootedGlob {
  glob: string
  /** The folder outside the workspace that the glob starts in, if it does. */
  outside?: string
}

/** Rewrites a glob that is absolute, climbs with `..`, or starts in a folder such as `app/[id]`. */
export function rootedGlob(context: ToolContext, glob: string): RootedGlob {
  const segments = glob.split('/')
  const isPlain = (segment: string, index: number) =>
    !WILDCARD.test(segment) || isFolderName(context, segments.slice(0, index + 1).join('/'))
  const plainCount = segments.findIndex((segment, index) => !isPlain(segment, index))
  const hasOddFolder = segments.slice(0, plainCount).some((segment) => WILDCARD.test(segment))
  if (!isAbsolute(glob) && !segments.includes('..') && !hasOddFolder) return { glob }
  const start = segments.slice(0, plainCount).join('/') || '/'
  const place = placeOf(context, start)
  if (!place.exists) throw missing(start)
  const rest = segments.slice(plainCount).join('/')
  return { ...globOfPlace(place.path), glob: globUnder(place.path, rest) }
}

function isFolderName({ workspace }: ToolContext, path: string): boolean {
  return path.includes('[') && existsSync(resolve(workspace.root, path) + sep)
}

/** `glob`, read from `folder` rather than from the root. */
export function globUnder(folder: string, glob: string): string {
  return folder === '.' ? `/${glob}` : `${globOfPlace(folder).glob}/${glob}`
}

/** The same files, in a form to which further globs apply: a file named outright would pass any. */
export function asFolderScope({ workspace }: ToolContext, scope: SearchScope): SearchScope {
  if (scope.path === undefined || statSync(resolve(workspace.root, scope.path)).isDirectory())
    return scope
  return { path: dirname(scope.path), globs: [globOfPlace(scope.path).glob] }
}

function partOf(context: ToolContext, word: string): RootedGlob {
  if (word.startsWith('!')) {
    const excluded = word.slice(1)
    const read = isFolderName(context, excluded) ? partOf : rootedGlob
    return { glob: `!${read(context, excluded).glob}` }
  }
  const place = placeOf(context, word)
  if (place.exists) return globOfPlace(place.path)
  if (!WILDCARD.test(word)) throw missing(word)
  return rootedGlob(context, word)
}

function globOfPlace(path: string): RootedGlob {
  if (path === '.') return { glob: '*' }
  const escaped = path.replace(/[*?[\]{}\\]/g, '\\$&')
  return isAbsolute(path)
    ? { glob: `**/${escaped.replace(/^\//, '')}`, outside: path }
    : { glob: `/${escaped}` }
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
