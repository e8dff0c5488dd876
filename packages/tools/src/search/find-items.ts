import { statSync } from 'node:fs'
import { basename, isAbsolute } from 'node:path'
import { counted } from '@forge/output-budget'
import {
  type Coverage,
  type GitState,
  GitStatus,
  isNarrowed,
  type NameMatch,
  type Search,
} from '@forge/search'
import { searchOf, workspaceResource } from '@forge/workspace'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import type { SearchScope } from './scope.ts'

export const DEFAULT_LIMIT = 30

export interface FindValue {
  items: FindItem[]
  totalMatched: number
  /** The file list was not in memory yet. The answer is whole, and later ones come sooner. */
  warming?: true
  nextCursor?: string
  note?: string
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

const STATES_WORTH_SHOWING: readonly GitState[] = ['modified', 'added', 'untracked']

export function unranked(paths: readonly string[], match: Row['match']): Row[] {
  return paths.map((path) => ({ path, score: 0, match, frecency: 0 }))
}

/** To be asked before the search, which starts the load. Nothing is kept of a place outside. */
export function warmingOf(search: Search, { path = '' }: SearchScope): Pick<FindValue, 'warming'> {
  return search.isWarming && !isAbsolute(path) ? { warming: true } : {}
}

const gitStatusOf = workspaceResource(
  async (workspace) => new GitStatus(await searchOf(workspace)),
  (status) => status.close(),
)

/** Adds what the disk and Git say of each row now. */
export async function itemsOf(
  { workspace, pathsOnly }: ToolContext,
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

/** A name can be listed, and yet be gone or closed to `stat`. */
export function statIfAllowed(path: string) {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}

export async function explainNothing(
  found: Coverage,
  scope: SearchScope,
  countEverywhere: () => Promise<number>,
) {
  if (!found.complete) return 'No file matches among those that could be listed.'
  const outside = isNarrowed(scope) ? await countEverywhere() : 0
  if (outside === 0) return 'No match anywhere in the searched files.'
  return `No match in path, which filtered out ${counted(outside, 'file')} outside it. Widen or drop path.`
}

export function answer(value: FindValue): ToolResult<FindValue> {
  const lines = value.items.map(({ path, git }) =>
    STATES_WORTH_SHOWING.includes(git) ? `${path} (${git})` : path,
  )
  if (value.note !== undefined) lines.push(value.note)
  return { value, text: lines.join('\n'), negative: value.totalMatched === 0 }
}
