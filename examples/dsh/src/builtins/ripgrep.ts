// What a host would get from running ripgrep in the workspace, answered from memory.
import { realpathSync } from 'node:fs'
import { isAbsolute, join, sep } from 'node:path'
import type { Coverage, Hit, Scope, Search } from '@forge/search'
import type { ToolContext } from '@forge/tools/kit'
import { errorCode, searchOf } from '@forge/workspace'

/** `unsure` says why the answer might differ from ripgrep's, so that the host should run its own. */
export type StandIn<Answer> = { answer: Answer } | { unsure: string }

export interface RipgrepScope extends Pick<Scope, 'overrides' | 'hidden' | 'ignore'> {
  /** As it would stand on the command line. Results keep a leading `./`; absolute ones are relative. */
  path?: string | undefined
}

const PLAIN_REGEX = { regex: true, case: 'sensitive', multiline: false, lookAround: false } as const

class Unsure extends Error {}

/** `rg --regexp PATTERN`: every matching line, unless there are more than `limit`. */
export function grepAsRipgrep(
  context: ToolContext,
  pattern: string,
  scope: RipgrepScope,
  limit: number,
): Promise<StandIn<Hit[]>> {
  return standIn(context, scope, async (search, options, prefix) => {
    const found = await search.grep(pattern, { ...options, ...PLAIN_REGEX, limit })
    assertComplete(found)
    if (found.total > limit) throw new Unsure('the result is too large')
    if (found.total === 0 && scope.path === undefined) {
      // To ripgrep it is an error when its filters leave nothing of the current folder.
      const { paths } = await search.list(options)
      if (paths.length === 0) throw new Unsure('there is no file to search')
    }
    for (const hit of found.hits) hit.file = asPrinted(prefix, hit.file)
    return found.hits
  })
}

/** `rg --files --sort=modified`. Files of one age are in the order of their paths. */
export function listAsRipgrep(
  context: ToolContext,
  scope: RipgrepScope,
): Promise<StandIn<string[]>> {
  return standIn(context, scope, async (search, options, prefix) => {
    const found = await search.list({ ...options, order: 'modified' })
    assertComplete(found)
    return found.paths.map((path) => asPrinted(prefix, path))
  })
}

async function standIn<Answer>(
  { workspace, signal }: ToolContext,
  scope: RipgrepScope,
  ask: (
    search: Search,
    options: Scope & { signal: AbortSignal },
    prefix: string,
  ) => Promise<Answer>,
): Promise<StandIn<Answer>> {
  try {
    const search = await searchOf(workspace)
    const { freshness, reason } = search.status()
    if (freshness === 'scan') throw new Unsure(reason ?? 'nothing is kept in memory')
    const { path, prefix } = plainPath(workspace.root, scope.path ?? workspace.root)
    return { answer: await ask(search, { ...scope, path, signal }, prefix) }
  } catch (error) {
    if (error instanceof Unsure) return { unsure: error.message }
    const code = errorCode(error)
    if (code === undefined) throw error
    // The host words the error of a bad pattern or a missing path.
    return { unsure: `the search failed (${code})` }
  }
}

/** ripgrep matches globs and ignore rules against a path as it is typed, so odd spellings are left to it. */
function plainPath(top: string, given: string): { path: string; prefix: string } {
  const [root, typed] = [withSlashes(top), withSlashes(given)]
  const fromRoot = typed === root ? '' : withoutStart(typed, `${root}/`)
  const path = fromRoot === '.' ? '' : withoutStart(fromRoot, './')
  const real = withSlashes(realpathSync.native(join(root, path)))
  const isPlain = `${real}/` === `${root}/${path}` || real === `${root}/${path}`
  if (!isPlain || path === '-') throw new Unsure('the path is outside, indirect or a link')
  return { path: path || '.', prefix: !isAbsolute(typed) && path !== typed ? './' : '' }
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, '/')
}

function withoutStart(text: string, start: string): string {
  return text.startsWith(start) ? text.slice(start.length) : text
}

function assertComplete({ complete }: Coverage): void {
  if (!complete) throw new Unsure('some files could not be read')
}

function asPrinted(prefix: string, path: string): string {
  if (/[\n\ufffd]/.test(path)) throw new Unsure('a file name is not plain text')
  return (prefix + path).replaceAll('/', sep)
}
