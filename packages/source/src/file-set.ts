import { readdir } from 'node:fs/promises'
import { join } from 'node:path'

/** The files of a project. Paths are relative to its root and use `/`. Only `list` is required. */
export interface FileSet {
  list(): Promise<readonly string[]>
  /**
   * Files changed, added or removed since `mark`; `paths` is `undefined` when it cannot tell.
   * Without this feed, every file is checked by `stat`.
   */
  changesSince?(mark?: string): Promise<{ mark: string; paths: readonly string[] | undefined }>
  /** The same for every entry of the `watched` folders, listed or not. It only saves time. */
  eventsSince?(
    mark?: string,
  ): Promise<{ mark: string; paths: readonly string[] | undefined; watched: ReadonlySet<string> }>
  /** At least the files that hold `word`. Without it, every file is read. */
  containing?(
    word: string,
    options?: { signal?: AbortSignal | undefined; ignoreCase?: boolean },
  ): Promise<readonly string[]>
  /** The folders that the last `list` could not enter. */
  unreadable?(): readonly { path: string; reason: string }[]
}

const SKIPPED = new Set(['.git', 'node_modules'])

/** Every file below `root`, but for `.git` and `node_modules`. Ignore files are not read. */
export function filesBelow(root: string): FileSet {
  async function list(prefix: string): Promise<string[]> {
    const entries = await readdir(join(root, prefix), { withFileTypes: true })
    const lists = entries.map((entry) => {
      if (entry.isFile()) return [prefix + entry.name]
      return entry.isDirectory() && !SKIPPED.has(entry.name) ? list(`${prefix}${entry.name}/`) : []
    })
    return (await Promise.all(lists)).flat()
  }
  return { list: () => list('') }
}
