/** Each costs fff a little for every file. */
const MOST_FOLDERS = 8

/**
 * Folders that fff searches and Forge ignores, such as those in `.rgignore`. They are learnt from
 * the rows that had to be dropped, and then left out of the queries: a row is costly to read.
 */
export class ForeignFolders {
  readonly #files: ReadonlySet<string>
  readonly #found = new Set<string>()
  #ownFolders: Set<string> | undefined

  constructor(files: ReadonlySet<string>) {
    this.#files = files
  }

  get all(): readonly string[] {
    return [...this.#found]
  }

  /** Takes note of paths that are not among the files. Returns whether that taught it anything. */
  learn(paths: readonly string[]): boolean {
    const before = this.#found.size
    for (const path of paths) {
      this.#ownFolders ??= foldersOf(this.#files)
      const folder = foldersAbove(path).find((folder) => !this.#ownFolders?.has(folder))
      if (folder !== undefined && this.#found.size < MOST_FOLDERS) this.#found.add(folder)
    }
    return this.#found.size > before
  }
}

function foldersOf(files: ReadonlySet<string>): Set<string> {
  const parents = new Set(Array.from(files, (path) => path.slice(0, path.lastIndexOf('/') + 1)))
  return new Set([...parents].flatMap(foldersAbove))
}

/** The outermost first. */
function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}
