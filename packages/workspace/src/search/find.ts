// Files by an approximate name: from the workspace's list, or from the machine's own index.

import { existsSync, realpathSync } from 'node:fs'
import { basename, isAbsolute, resolve } from 'node:path'
import {
  askEverything,
  type Coverage,
  contenders,
  type GitState,
  GitStatus,
  isWeak,
  type Limits,
  type NameMatch,
  perfectScore,
  suitsEverything,
} from '@forge/search'
import { contains, displayPath, spelledOnDisk } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { mayRead, statIfAllowed } from '../core/paths.ts'
import { workspaceResource } from '../core/workspace.ts'
import { searchOf } from '../libraries/search.ts'
import type { SearchScope } from './scope.ts'

export interface NameQuery {
  name: string
  scope: SearchScope
  limit: number | undefined
}

export interface FoundNames {
  rows: Row[]
  total: number
  /** Of the workspace's list, if that was searched. */
  coverage?: Coverage
  /** No name matches, or only a few by coincidence. */
  isMiss?: boolean
  /** Present if the machine's index was asked. */
  machine?: OnMachine | undefined
}

export interface OnMachine {
  /** A folder ends in `/`. */
  paths: string[]
  failure?: string
  cutAt?: number | undefined
}

export interface FindItem extends Row {
  name: string
  size: number
  /** Seconds since 1970. */
  modified: number
  git: GitState
}

export interface Row extends Omit<NameMatch, 'match'> {
  match: NameMatch['match'] | 'glob' | 'everything'
}

export const FOUND_BY_DEFAULT = 30
const MOST_COINCIDENCES = 12
const NOT_INSTALLED = { failure: 'es.exe was not found; install it or set FORGE_ES_PATH' }

export async function findByName(
  context: Caller,
  query: NameQuery,
  limits: Limits,
): Promise<FoundNames> {
  const { name, scope, limit } = query
  const machineGoesFirst =
    context.workspace.settings.globalIndex === 'everything' || isAbsolute(scope.path ?? '')
  const machine = machineGoesFirst ? await findOnMachine(context, name, scope) : undefined
  if (machine?.paths.length) {
    const rows = unranked(machine.paths.slice(0, limit ?? FOUND_BY_DEFAULT), 'everything')
    return { rows, total: machine.paths.length, machine }
  }

  const search = await searchOf(context.workspace)
  // A coincidence is judged on all its rows, however few were asked for.
  const rowCount = Math.max(limit ?? FOUND_BY_DEFAULT, MOST_COINCIDENCES)
  const found = await search.find(name, { ...limits, limit: rowCount, ...scope })
  const named = namedFile(query, context)
  const isPassedOver = named !== undefined && !found.matches.some(({ path }) => path === named.path)
  const matches = isPassedOver ? [named, ...found.matches] : found.matches
  const total = found.total + Number(isPassedOver)
  const isMiss = total <= MOST_COINCIDENCES && matches.every((match) => isWeak(match, name))
  const rows = limit === undefined ? contenders(matches) : matches.slice(0, limit)
  search.noteShown(
    name,
    rows.map((row) => row.path),
  )
  return { rows, total, coverage: found, isMiss, machine }
}

/** The file whose exact path the name is, from the workspace or from `path`. It may be ignored. */
function namedFile({ name, scope }: NameQuery, context: Caller): NameMatch | undefined {
  if (scope.globs || scope.paths || name.includes('\0')) return undefined
  const { root } = context.workspace
  const folder = resolve(root, scope.path ?? '.')
  const file = [resolve(root, name), resolve(folder, name)].find(
    (path) =>
      contains(folder, path) &&
      statIfAllowed(path)?.isFile() &&
      mayRead(context, realpathSync.native(path)),
  )
  if (file === undefined) return undefined
  const score = perfectScore(name)
  return { path: displayPath(root, spelledOnDisk(root, file)), score, match: 'exact', frecency: 0 }
}

/** What the machine's index has and the caller may read. */
export async function findOnMachine(
  context: Caller,
  name: string,
  scope: SearchScope,
): Promise<OnMachine> {
  const { root, settings } = context.workspace
  if (settings.globalIndex === 'off' || scope.globs || scope.paths || !suitsEverything(name))
    return { paths: [] }
  const program = settings.esPath ?? settings.esCandidates.find(existsSync)
  const folder = scope.path === undefined ? undefined : resolve(root, scope.path)
  const wanted = [root, ...settings.allowRead].map((one) => resolve(one))
  const answer = program
    ? await askEverything(name, { program, folder, wanted, signal: context.signal })
    : NOT_INSTALLED
  // Only a user who chose that index misses it.
  if ('failure' in answer)
    return { paths: [], ...(settings.globalIndex === 'everything' && answer) }
  const paths = answer.entries
    .filter(({ path }) => mayRead(context, path))
    .map(({ path, isFolder }) => displayPath(root, path) + (isFolder ? '/' : ''))
  return { paths, cutAt: answer.cutAt }
}

export function unranked(paths: readonly string[], match: Row['match']): Row[] {
  return paths.map((path) => ({ path, score: 0, match, frecency: 0 }))
}

const gitStatusOf = workspaceResource(
  async (workspace) => new GitStatus(await searchOf(workspace)),
  (status) => status.close(),
)

/** Adds what the disk and Git say of each row now, unless only the paths are wanted. */
export async function describeFiles(
  { workspace, pathsOnly }: Caller & { pathsOnly?: boolean },
  rows: readonly Row[],
): Promise<FindItem[]> {
  const paths = pathsOnly ? [] : rows.map((row) => row.path)
  const asking = (await gitStatusOf(workspace)).of(paths)
  const stats = paths.map((path) =>
    statIfAllowed(isAbsolute(path) ? path : `${workspace.root}/${path}`),
  )
  const states = await asking
  return rows.map(({ path, score, match, frecency }, index) => {
    const { size = 0, mtimeMs = 0 } = stats[index] ?? {}
    const [modified, git] = [Math.floor(mtimeMs / 1000), states[index] ?? 'unknown']
    return { path, name: basename(path), size, modified, git, score, match, frecency }
  })
}
