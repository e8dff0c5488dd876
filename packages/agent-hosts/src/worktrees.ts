import { readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/**
 * The top of the checkout that holds `cwd`, if that is another checkout of `project`'s repository.
 * A subfolder or a submodule is not, and neither is an unrelated repository.
 */
export function otherWorktree(project: string, cwd: string): string | undefined {
  if (project === cwd) return undefined
  const [home, visited] = [project, cwd].map(checkoutOf)
  const isOther = home && visited?.repository === home.repository && visited.top !== home.top
  return isOther ? visited.top : undefined
}

function checkoutOf(folder: string): { top: string; repository: string } | undefined {
  const marker = join(folder, '.git')
  try {
    const stats = statSync(marker, { throwIfNoEntry: false })
    if (!stats) return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder))
    const top = realpathSync.native(folder)
    if (stats.isDirectory()) return { top, repository: realpathSync.native(marker) }

    const gitDir = resolve(
      top,
      readFileSync(marker, 'utf8')
        .replace(/^gitdir:/, '')
        .trim(),
    )
    const pointer = join(gitDir, 'commondir')
    // Without it this is a submodule, which may itself lie in a worktree.
    if (!statSync(pointer, { throwIfNoEntry: false })) {
      return checkoutOf(dirname(folder)) ?? { top, repository: realpathSync.native(gitDir) }
    }
    return {
      top,
      repository: realpathSync.native(resolve(gitDir, readFileSync(pointer, 'utf8').trim())),
    }
  } catch {
    // Not a checkout that Git could use.
    return undefined
  }
}
