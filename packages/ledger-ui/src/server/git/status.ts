import { GIT_STATUS, type GitChange, parseGitStatus } from '@forge/source'
import type { GitBranch, GitEntry, GitRepository } from '../../protocol.ts'
import { type Git, recordsOf, withoutFilters } from './command.ts'

const MAX_ENTRIES = 5000

/** Looking into a submodule would run Git there, under that repository's settings. */
export const SHALLOW = '--ignore-submodules=dirty'
const STATUS = [...GIT_STATUS, '--branch', SHALLOW]
const NUMSTAT = [
  'diff',
  '--raw',
  '--numstat',
  '-z',
  '-M',
  '--no-ext-diff',
  '--no-textconv',
  SHALLOW,
]

const BADGES: Record<string, GitEntry['status']> = { A: 'A', C: 'A', '?': 'A', D: 'D', R: 'R' }

type Counts = Pick<GitEntry, 'added' | 'removed' | 'binary' | 'modes'>

const UNCOUNTED: Counts = { added: null, removed: null, binary: false }

export async function readStatus(
  plainGit: Git,
): Promise<Omit<GitRepository, 'isRepo' | 'root' | 'toplevel' | 'prefix'>> {
  const git = await withoutFilters(plainGit)
  const [status, remotes, stagedCounts, workingCounts] = await Promise.all([
    git(...STATUS),
    git('remote'),
    git(...NUMSTAT, '--cached'),
    git(...NUMSTAT),
  ])
  const { headers, changes: all } = parseGitStatus(recordsOf(status))
  const merged = all.filter(({ kind }) => kind !== 'unmerged')
  const unmerged = all.filter(({ kind }) => kind === 'unmerged')
  const staged = entriesOf(merged, 'x', parseCounts(recordsOf(stagedCounts)))
  const changes = entriesOf(merged, 'y', parseCounts(recordsOf(workingCounts)))
  const conflicts = unmerged.map((change): GitEntry => ({ ...change, status: 'U', ...UNCOUNTED }))
  const sizes = [staged.length, changes.length, conflicts.length]
  return {
    branch: branchOf(headers),
    remotes: recordsOf(remotes, '\n'),
    staged: staged.slice(0, MAX_ENTRIES),
    changes: changes.slice(0, MAX_ENTRIES),
    conflicts: conflicts.slice(0, MAX_ENTRIES),
    total: sizes.reduce((sum, size) => sum + size),
    truncated: status.cut || Math.max(...sizes) > MAX_ENTRIES,
  }
}

function parseCounts(records: readonly string[]): Map<string, Counts> {
  const counts = new Map<string, Counts>()
  const queue = records.values()
  const modes = new Map<string, Counts['modes']>()
  for (const record of queue) {
    // The raw records come first, each followed by its path, or by the two of a rename.
    const [, before, after, letter] = /^:(\d+) (\d+) \S+ \S+ (\w)/.exec(record) ?? []
    if (before && after) {
      if (letter === 'R' || letter === 'C') queue.next()
      const path = queue.next().value ?? ''
      const isChmod = before !== after && [before, after].every((mode) => mode.startsWith('100'))
      if (isChmod) modes.set(path, { before: before.slice(3), after: after.slice(3) })
      continue
    }
    const [added, removed, ...rest] = record.split('\t')
    const named = rest.join('\t')
    // A rename has no path here: its old and its new one follow as records.
    if (named === '') queue.next()
    const path = named || (queue.next().value ?? '')
    const lines = { added: Number(added), removed: Number(removed), binary: false }
    const count = added === '-' ? { ...UNCOUNTED, binary: true } : lines
    counts.set(path, { ...count, modes: modes.get(path) })
  }
  return counts
}

/** The changes in the index (`x`) or in the working tree (`y`). */
function entriesOf(changes: GitChange[], side: 'x' | 'y', counts: Map<string, Counts>): GitEntry[] {
  return changes
    .filter((change) => change[side] !== '.' && !(side === 'x' && change.kind === 'untracked'))
    .map((change) => ({
      ...change,
      status: BADGES[change[side]] ?? 'M',
      ...(counts.get(change.path) ?? UNCOUNTED),
    }))
}

function branchOf(headers: Map<string, string>): GitBranch {
  const [head = null, oid = null] = [headers.get('branch.head'), headers.get('branch.oid')]
  const [ahead = 0, behind = 0] = headers.get('branch.ab')?.match(/\d+/g)?.map(Number) ?? []
  const detached = head === '(detached)'
  const initial = oid === '(initial)'
  return {
    head: detached ? null : head,
    oid: initial ? null : oid,
    upstream: headers.get('branch.upstream') ?? null,
    ahead,
    behind,
    gone: headers.has('branch.upstream') && !headers.has('branch.ab') && !initial,
    detached,
    initial,
  }
}
