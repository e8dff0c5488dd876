// With no checkpoint the ledger has not seen what other programs did, but times and Git tell of it.

import { statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readOnlyGit } from '@forge/source'
import type { Workspace } from '../core/workspace.ts'
import { fileSetOf } from '../libraries/search.ts'

/** The files that were written after the time `began`, and Git's files that may have gone since. */
export async function touchedSince(workspace: Workspace, began: number): Promise<string[]> {
  const { root } = workspace
  // A removal changes the folder above, or the nearest one that is left.
  const isNewer = (path: string): boolean => {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats ? stats.ctimeMs > began : isNewer(dirname(path))
  }
  const files = [...(await fileSetOf(workspace).list()), ...(await removedFrom(root))]
  return files.filter((file) => isNewer(join(root, file)))
}

async function removedFrom(root: string): Promise<string[]> {
  const flags = ['-z', '--name-only', '--relative', '--diff-filter=D', '--ignore-submodules']
  const listed = await readOnlyGit(root)
    .then((git) => git('diff-index', ...flags, 'HEAD'))
    // There is no Git, no repository or no commit.
    .catch(() => '')
  return listed.split('\0').filter(Boolean)
}
