/** Paths are absolute. */
export interface FileReplacement {
  path: string
  /** Where the new content waits. */
  staged: string
  before: Uint8Array
  after: Uint8Array
}

/** The bindings of `crates/disk`. Each says which files it did, and leaves the others to the caller. */
export interface DiskAddon {
  /** Writes `after` to `staged`, durably, if that gives it the mode, owner and attributes of `path`. */
  stageFiles(files: readonly FileReplacement[]): Promise<boolean[]>
  /** Renames `staged` to `path`, durably, if that still holds `before`. */
  swapFiles(files: readonly FileReplacement[]): Promise<boolean[]>
}
