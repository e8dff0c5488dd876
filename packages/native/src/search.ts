/** The bindings of `crates/search`. A list of paths crosses as one string, each path ended by NUL. */
export interface SearchAddon {
  SearchRoot: new (root: string, options: NativeRootOptions) => NativeRoot
  StopFlag: new () => NativeStopFlag
}

export interface NativeRootOptions {
  resident: boolean
  contentIndex: boolean
  watch: boolean
}

export interface NativeStopFlag {
  raise(): void
}

/** An answer that takes less than a trip to another thread comes at once. */
type Soon<Value> = Value | Promise<Value>

/** A query that is not valid fails with a message that starts `BAD_PATTERN: ` or `BAD_GLOB: `. */
export interface NativeRoot {
  list(scope: NativeScope, oldestFirst: boolean, stop: NativeStopFlag): Soon<NativeListing>
  hasFiles(scope: NativeScope): Promise<boolean>
  grep(scope: NativeScope, query: NativeQuery, stop: NativeStopFlag): Soon<NativeMatches>
  /** `null` when nothing is kept between calls. */
  changesSince(sequence: number | undefined): Soon<NativeChanges | null>
  /** `null` without watches. `watchedAt` is the `listSequence` of the folders that the caller has. */
  eventsSince(
    sequence: number | undefined,
    watchedAt: number | undefined,
  ): Soon<NativeChanges | null>
  /** Loads the file list if that is still to do, and resolves once the index has caught up. */
  settle(): Promise<void>
  /** Forgets everything that is held in memory. */
  reset(): void
  status(): NativeStatus
  close(): void
}

export interface NativeScope {
  /** Relative to the root with `/` and empty for the root itself, or absolute when outside it. */
  path: string
  hidden: boolean
  ignore: 'always' | 'in-repository' | 'never'
  overrides: readonly string[]
  /** Lists of ripgrep globs. A file must pass each list, and no list brings back an ignored file. */
  filters: readonly (readonly string[])[]
  /** For `grep`: searched in place of a walk, each as if it were named outright. */
  files?: readonly string[]
  /** The scope's view is seldom asked for, and not worth keeping in memory. */
  isPassing?: boolean
}

export interface NativeQuery {
  patterns: readonly string[]
  regex: boolean
  case: 'smart' | 'sensitive' | 'insensitive'
  multiline: boolean
  word: boolean
  invert: boolean
  binary: boolean
  allMatches: boolean
  maxPerFile: number | undefined
  offset: number
  limit: number | undefined
  /** Characters of a line to keep on each side of the match's start. */
  clip: number | undefined
}

export interface NativeListing {
  paths: string
  source: 'index' | 'memory' | 'disk'
  stopped: boolean
  unreadable: { path: string; reason: string }[]
}

export interface NativeMatches {
  total: number
  digest: number
  /** Every file that has a hit, and how many each has. */
  listing: NativeListing
  counts: Uint32Array
  /** The returned lines, end to end. */
  text: string
  /**
   * Six numbers a hit: its file's place in `listing`, its line, how many of `ranges` are its own, how
   * much of the line's start was clipped, where the line ends in `text`, and 1 if the line is not
   * valid UTF-8. Offsets count UTF-16 units.
   */
  rows: Uint32Array
  /** The start and the end of each match, in its whole line. */
  ranges: Uint32Array
}

export interface NativeChanges {
  sequence: number
  /** The sequence number of the last change that added or removed a file. */
  listSequence: number
  /** Absent when the log does not reach back that far. */
  paths?: string
  /** Of events only: the watched folders, unless the caller has them. `listSequence` is about these. */
  watched?: string
}

export interface NativeStatus {
  files: number
  indexedFiles: number
  pendingFiles: number
  indexBytes: number
  freshness: 'unloaded' | 'loading' | 'watch' | 'sweep'
  /** Why there are no watches. */
  sweepReason?: string
}
