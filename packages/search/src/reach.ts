// How far Git's ignore files reach. `crates/search/src/reach.rs` says the same to the addon's walker.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'

/**
 * - `repository`: as in Git, the `.gitignore` files up to each file's own top level.
 * - `everywhere`: no repository is around the start, so all above count, until the walk meets one.
 * - `root`: the same, but one above the root ignores everything, as a home folder's often does.
 */
export type Reach = 'repository' | 'everywhere' | 'root'

const CATCH_ALL = /^\ufeff?\/*(\*|\*\*|\*\*\/\*)\/*\s*$/m

export function reachOf(root: string, start: string): Reach {
  const folders = ancestorsOf(start)
  const above = folders.slice(Math.max(folders.indexOf(root), 0) + 1)
  const top = folders.find(isRepository)
  if (top !== undefined && !(above.includes(top) && isHome(top))) return 'repository'
  if (above.some(ignoresEverything)) return 'root'
  return top === undefined ? 'everywhere' : 'repository'
}

/** From `path` itself outwards. */
function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestorsOf(dirname(path))]
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || existsSync(join(folder, '.jj'))
}

function isHome(folder: string): boolean {
  return existsSync(homedir()) && realpathSync.native(homedir()) === folder
}

function ignoresEverything(folder: string): boolean {
  const path = join(folder, '.gitignore')
  try {
    return statSync(path).isFile() && CATCH_ALL.test(readFileSync(path, 'utf8'))
  } catch {
    return false
  }
}
