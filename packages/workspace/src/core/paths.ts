import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { contains, displayPath, spelledOnDisk } from '@forge/source'
import type { Caller } from './caller.ts'
import { BAD_ARGUMENTS, errorCode, WorkspaceError } from './error.ts'

export interface ResolvedPath {
  /** Links in its folders are followed; a link in the last place is not. */
  absolute: string
  /** Every link is followed. It need not exist. */
  real: string
  /** As results show it: relative with `/` (`.` for the root), or absolute outside the workspace. */
  file: string
  inside: boolean
}

type PathContext = Pick<Caller, 'workspace' | 'host'>

/** `.git` as any filesystem may spell it: any case, an NTFS short name, trailing dots, a stream. */
const GIT_FOLDER = /(^|\/)(\.git|git~1)[. ]*(:[^/]*)?(\/|$)/i

/** Resolves a caller's path, or throws if the caller may not read it. It need not exist. */
export function resolveForRead(context: PathContext, path: string): ResolvedPath {
  const resolved = resolvePath(context.workspace.root, path)
  if (mayRead(context, resolved.real)) return resolved
  throw outside(
    context,
    path,
    'Use a path inside it; the user can grant more with --allow-read DIR.',
  )
}

/** Resolves a caller's path, or throws if it leaves the workspace or lands in `.git`. */
export function resolveForWrite(context: PathContext, path: string): ResolvedPath {
  const { root } = context.workspace
  const resolved = resolvePath(root, path)
  for (const place of [resolved.absolute, resolved.real]) {
    if (!contains(root, place)) throw outside(context, path, 'Write to a path inside it.')
    if (isInGitFolder(displayPath(root, place))) {
      throw new WorkspaceError(
        'GIT_FOLDER',
        `${JSON.stringify(path)} is in .git. Use git to change that.`,
      )
    }
  }
  return resolved
}

/** `file` is relative, with `/`. */
export function isInGitFolder(file: string): boolean {
  return GIT_FOLDER.test(file)
}

/** `real` is an absolute path with its links followed. */
export function mayRead({ workspace, host }: PathContext, real: string): boolean {
  return (
    contains(workspace.root, real) ||
    workspace.settings.allowRead.some((folder) => contains(followLinks(resolve(folder)), real)) ||
    host.mayRead?.(real) === true
  )
}

/** A name can be listed, and yet be gone or closed to `stat`. */
export function statIfAllowed(path: string) {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

/** A path as the import graph spells it. Links are followed, as resolvers follow them. */
export function graphPath(context: PathContext, written: string): string {
  const { real, inside } = resolveForRead(context, written)
  if (inside) return displayPath(context.workspace.root, real)
  throw outside(context, written, 'The graph has only the files inside it.')
}

function resolvePath(root: string, path: string): ResolvedPath {
  if (path.includes('\0'))
    throw new WorkspaceError(BAD_ARGUMENTS, 'The path holds a NUL character. Remove it.')
  const given = resolve(root, path)
  const real = spelledOnDisk(root, followLinks(given))
  // The real path also has the letter case that is on disk, so it is preferred for all but links.
  const absolute = isLink(given) ? join(followLinks(dirname(given)), basename(given)) : real
  const inside = contains(root, real)
  // A link from outside, such as another name of the root, is shown as what it leads to.
  const shown = inside && !contains(root, absolute) ? real : absolute
  return { absolute, real, file: displayPath(root, shown), inside }
}

/** Like `realpath`, for a path whose end is missing or is a link to something missing. */
function followLinks(path: string): string {
  try {
    return realpathSync.native(path)
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error
  }
  const folder = followLinks(dirname(path))
  const place = join(folder, basename(path))
  if (!isLink(place)) return place
  const target = resolve(folder, readlinkSync(place))
  return target === place ? place : followLinks(target)
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink()
  } catch (error) {
    if (isMissing(error)) return false
    throw error
  }
}

function isMissing(error: unknown): boolean {
  return errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR'
}

function outside({ workspace }: PathContext, path: string, remedy: string): WorkspaceError {
  const cause = `${JSON.stringify(path)} is outside the workspace ${workspace.root}`
  return new WorkspaceError('OUTSIDE_WORKSPACE', `${cause}. ${remedy}`)
}
