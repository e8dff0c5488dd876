// The folders, files and globs that a caller names, as a scope of `@forge/search` within its leave.

import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, resolve, sep } from 'node:path'
import { displayPath, escapeGlob } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { WorkspaceError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'

/** Empty for the whole workspace. */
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

/** Whether a word is the name of something that exists. Such a name is never a glob. */
export function isName({ workspace }: Caller, word: string): boolean {
  return word !== '' && word.length < LONGEST_PATH && existsSync(resolve(workspace.root, word))
}

/** Each word is a folder, a file or a glob, and `!` excludes. Throws if a place is missing. */
export function scopeOfPlaces(context: Caller, words: readonly string[]): SearchScope {
  const isExclusion = (word: string) => word.startsWith('!') && !isName(context, word)
  const excluded = words.filter(isExclusion).map((word) => exclusionOf(context, word.slice(1)))
  const named = words.filter((word) => !isExclusion(word))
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

/** Where to look for the files that match `pattern` within `given`, and the globs that say it there. */
export function globIn(context: Caller, pattern: string, given: SearchScope) {
  const { glob, folder } = rootedGlob(context, pattern)
  const within = asFolderScope(context, given)
  const isOwnPlace =
    folder !== undefined && !within.paths && (isAbsolute(folder) || within.path === undefined)
  // With a folder, `src/*.ts` may be meant from the workspace or from that folder.
  const fromFolders = (within.paths ?? [within]).flatMap(({ path }) =>
    path !== undefined && /^[^!/].*\//.test(glob) ? globUnder(path, glob.replace(/^\.\//, '')) : [],
  )
  const globs = [...new Set([glob, ...fromFolders])]
  return { glob, globs, scope: isOwnPlace ? { path: folder, ...within } : within }
}

interface RootedGlob {
  glob: string
  /** The folder that the glob starts in, if it names one that exists. */
  folder?: string
}

/** Rewrites a glob that is absolute, climbs with `..`, or starts in a link or in `app/[id]`. */
function rootedGlob(context: Caller, glob: string): RootedGlob {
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

function isFolderName({ workspace }: Caller, path: string): boolean {
  return path.includes('[') && existsSync(resolve(workspace.root, path) + sep)
}

/** `glob`, read from `folder` rather than from the root. */
export function globUnder(folder: string, glob: string): string {
  return folder === '.' ? `/${glob}` : `${globOfPlace(folder)}/${glob}`
}

/** The same files, in a form to which further globs apply: a file named outright would pass any. */
function asFolderScope(context: Caller, scope: SearchScope): SearchScope {
  if (scope.paths) return { ...scope, paths: scope.paths.map((one) => asFolderScope(context, one)) }
  if (
    scope.path === undefined ||
    statSync(resolve(context.workspace.root, scope.path)).isDirectory()
  )
    return scope
  return { path: dirname(scope.path), globs: [globOfPlace(scope.path)] }
}

/** A glob is looked for in the folder that it starts in, so that an ignored one counts as named. */
function partOf(context: Caller, word: string): SearchPlace {
  const place = placeOf(context, word)
  if (place.exists) return { path: place.path }
  if (!WILDCARD.test(word)) throw missing(word)
  const { glob, folder = '.' } = rootedGlob(context, word)
  return { path: folder, globs: [glob] }
}

function exclusionOf(context: Caller, word: string): string {
  if (isFolderName(context, word)) return `!${globOfPlace(placeOf(context, word).path)}`
  return `!${rootedGlob(context, word).glob}`
}

function globOfPlace(path: string): string {
  if (path === '.') return '*'
  const escaped = escapeGlob(path)
  return isAbsolute(path) ? `**/${escaped.replace(/^\//, '')}` : `/${escaped}`
}

/** Throws if the caller may not read there. */
function placeOf(context: Caller, path: string): { path: string; exists: boolean } {
  const { real } = resolveForRead(context, path)
  return { path: displayPath(context.workspace.root, real), exists: existsSync(real) }
}

function missing(path: string): WorkspaceError {
  return new WorkspaceError('BAD_PATH', `path ${JSON.stringify(path)} does not exist`)
}
