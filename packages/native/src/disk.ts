/** Paths are absolute. */
export interface FileReplacement {
  path: string
  /** Where the new content waits. */
  staged: string
  before: Uint8Array
  after: Uint8Array
}

export interface ChangeToPack {
  before: Uint8Array
  after: Uint8Array
  /** The Zstandard frames that hold `before`, each with the one before it as its dictionary. Or none. */
  stored: readonly Uint8Array[]
  /** The size of the largest content among them. */
  room: number
  /** The window, hash and chain logarithms for `after`. */
  logs: readonly number[]
}

/** `after` has `before` as its dictionary. `before` is compressed only if it was not stored. */
export interface PackedChange {
  before?: Uint8Array
  after: Uint8Array
}

/** The bindings of `crates/disk`. Each says which files it did, and leaves the others to the caller. */
export interface DiskAddon {
  /** `null` where the stored frames do not hold `before`. */
  packChanges(changes: readonly ChangeToPack[]): Promise<(PackedChange | null)[]>
  /** Writes `after` to `staged`, durably, if that gives it the mode, owner and attributes of `path`. */
  stageFiles(files: readonly FileReplacement[]): Promise<boolean[]>
  /** Renames `staged` to `path`, durably, if that still holds `before`. */
  swapFiles(files: readonly FileReplacement[]): Promise<boolean[]>
}
