import type { AddonOptions } from '@forge/native'

export interface SearchOptions {
  root: string
  addon?: AddonOptions | undefined
  /** `false` suits a process that asks once: no file list, watch or index is kept. */
  resident?: boolean | undefined
  /** `false` keeps the file list but no index of contents. */
  contentIndex?: boolean | undefined
  /** `false` uses no inotify watches: each query first looks at every file's times. */
  watch?: boolean | undefined
  /** A folder in which frecency lasts across runs. Without it, `credit` does nothing. */
  dataDir?: string | undefined
}

/** Which files to look at. By default hidden ones too, but not `.git` or what is ignored. */
export interface Scope {
  /** A folder or a file, absolute or relative to the root. It is searched even if it is ignored. */
  path?: string | undefined
  /** Keeps only files that match, or lie in a folder that matches. `!` excludes. */
  globs?: readonly string[] | undefined
  /** ripgrep's `--glob`s, in order. Unlike `globs`, they bring back hidden and ignored files. */
  overrides?: readonly string[] | undefined
  /** `false` skips dotfiles, as ripgrep does without `--hidden`. */
  hidden?: boolean | undefined
  /**
   * When `.gitignore` counts. `in-repository` is ripgrep's default, and `never` is `--no-ignore`.
   * `always` adds folders outside a repository. No `.gitignore` reaches into a repository from above.
   */
  ignore?: 'always' | 'in-repository' | 'never' | undefined
}

export interface Limits {
  /** Aborting rejects the call. */
  signal?: AbortSignal | undefined
  /** Running out of time returns what was found so far, with `timedOut` set. */
  timeoutMs?: number | undefined
}

export interface Unreadable {
  path: string
  reason: string
}

/** How far an answer can be trusted. */
export interface Coverage {
  /** True when every file in scope was looked at. Otherwise "nothing found" means "could not tell". */
  complete: boolean
  timedOut: boolean
  unreadable: readonly Unreadable[]
  /** What named the files: the content index, the list in memory, a walk, or the ripgrep program. */
  source: 'index' | 'memory' | 'disk' | 'ripgrep'
}

export interface ListOptions extends Scope, Limits {
  /** `path` is the order of the paths' UTF-8 bytes; `modified` is oldest first. */
  order?: 'path' | 'modified' | undefined
}

export interface Listing extends Coverage {
  /** Relative to the root with `/`; absolute for files outside it. */
  paths: string[]
}

export interface Page {
  /** Hits to skip, and the most to return. The hits outside the page are only counted. */
  offset?: number | undefined
  limit?: number | undefined
  /** Lines to add on each side of a hit. */
  context?: number | undefined
  /** A longer line is cut to this many UTF-16 units, centred on the match. */
  maxLineLength?: number | undefined
}

export interface PatternOptions extends Scope, Limits {
  /** Patterns are regular expressions in ripgrep's syntax, not literal text. */
  regex?: boolean | undefined
  /** `smart`, the default, ignores case unless a pattern holds a capital. */
  case?: 'smart' | 'sensitive' | 'insensitive' | undefined
}

export interface GrepOptions extends PatternOptions, Page {}

export interface Hit {
  file: string
  /** 1-based. */
  line: number
  /** The line's first match, as UTF-16 offsets in the whole line. */
  from: number
  to: number
  /** Without its line end. */
  text: string
  /** Present when `text` is an excerpt: where it starts in the line, and whether the line goes on. */
  excerpt?: { from: number; more: boolean }
  /** Present when the line is not UTF-8; U+FFFD stands in `text` for the bytes that are not. */
  lossy?: true
  context?: ContextLine[]
}

export interface ContextLine {
  line: number
  text: string
  before: boolean
  /** Present when the line was longer than `maxLineLength`. */
  cut?: true
}

export interface GrepResult extends Coverage {
  /** One for each matching line, by path and then by line. */
  hits: Hit[]
  /** Matching lines and files in the whole search. */
  total: number
  fileCount: number
  /** Changes when the matching lines do, so that pages of different answers are not mixed. */
  digest: number
}

export interface FindOptions extends Pick<Scope, 'path' | 'globs'>, Limits {
  /** 30 unless given. */
  limit?: number | undefined
}

export interface NameMatch {
  path: string
  /** Match quality plus frecency. A perfect match earns about 16 a character. */
  score: number
  match: 'exact' | 'substring' | 'fuzzy'
  frecency: number
}

export interface FindResult extends Coverage {
  /** Best first. */
  matches: NameMatch[]
  total: number
}

export interface Changes {
  /** Pass this next time. */
  mark: string
  /** Files that may have been changed, added or removed. `undefined` means "cannot tell". */
  paths: readonly string[] | undefined
}

export interface Events {
  /** Pass this to `eventsSince` next time. */
  mark: string
  /**
   * The entries of watched folders that may have changed in any way, whether they are files, links or
   * folders, ignored or not. A folder also stands for its own entries, which may have changed while
   * it had no watch. `undefined` means "cannot tell".
   */
  paths: readonly string[] | undefined
  /** The folders whose own entries are watched; `''` is the root. The same object until it changes. */
  watched: ReadonlySet<string>
}

export interface SearchStatus {
  engine: 'addon' | 'ripgrep'
  /** How answers are kept fresh. `scan` keeps nothing between calls. */
  freshness: 'scan' | 'unloaded' | 'loading' | 'watch' | 'sweep'
  /** Why the engine or the freshness is not the fastest one. */
  reason?: string | undefined
  files: number
  indexedFiles: number
  pendingFiles: number
  indexBytes: number
}
