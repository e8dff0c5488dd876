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
  /**
   * A folder or a file, absolute or relative to the root. It is searched even if it is ignored. In a
   * folder of which the default file set holds nothing, no ignore file counts.
   */
  path?: string | undefined
  /** Several, in place of `path`. A file that lies in two of them counts once. */
  paths?: readonly (string | Place)[] | undefined
  /** Keeps only files of these types, which have ripgrep's names, such as `ts`. `!` excludes. */
  types?: readonly string[] | undefined
  /** Keeps only files that match, or lie in a folder that matches. `!` excludes. */
  globs?: readonly string[] | undefined
  /** ripgrep's `--glob`s, in order. Unlike `globs`, they bring back hidden and ignored files. */
  overrides?: readonly string[] | undefined
  /** Goes no deeper below each path: 1 is its own files. */
  maxDepth?: number | undefined
  /** `false` skips dotfiles, as ripgrep does without `--hidden`. */
  hidden?: boolean | undefined
  /**
   * When `.gitignore` counts. `in-repository` is ripgrep's default, and `never` is `--no-ignore`.
   * `always` adds folders outside a repository. No `.gitignore` reaches into a repository from above.
   */
  ignore?: 'always' | 'in-repository' | 'never' | undefined
}

/** A path with globs that hold for it alone. They are read from the root, as all globs are. */
export type Place = Pick<Scope, 'path' | 'globs'>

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
  /** In place of `context`, on one side. */
  before?: number | undefined
  after?: number | undefined
  /** A longer line is cut to this many UTF-16 units, centred on the match. */
  maxLineLength?: number | undefined
}

export interface PatternOptions extends Scope, Limits {
  /** Patterns are regular expressions in ripgrep's syntax, not literal text. */
  regex?: boolean | undefined
  /** `smart`, the default, ignores case unless a pattern holds a capital. */
  case?: 'smart' | 'sensitive' | 'insensitive' | undefined
  /**
   * A match may cross line ends, and each line that it touches is a hit. A line break in a pattern,
   * or `\n`, also matches CRLF. By default this is on if a pattern holds one, `(?s)` or `[\s\S]`.
   */
  multiline?: boolean | undefined
  /** `false` refuses look-around and back-references, as ripgrep does without `--pcre2`. */
  lookAround?: boolean | undefined
  /** A match must be a whole word. */
  word?: boolean | undefined
  /** The lines that do not match are the hits. */
  invert?: boolean | undefined
  /** Searches binary files too, to their end, as a file that is named always is. */
  binary?: boolean | undefined
  /** The most hits that one file gives. */
  maxPerFile?: number | undefined
}

/**
 * `source-first` puts source before tests, documents and generated files, and among each the files
 * with the most hits first.
 */
export type FileOrder = 'path' | 'source-first'

export interface GrepOptions extends PatternOptions, Page {
  order?: FileOrder | undefined
  /** Gives each hit its `ranges`. */
  allMatches?: boolean | undefined
}

export type Range = [from: number, to: number]

export interface Hit {
  file: string
  /** 1-based. */
  line: number
  /** The line's first match, as UTF-16 offsets in the whole line. */
  from: number
  to: number
  /** Every match in the line, in the same units, if `allMatches` was set. */
  ranges?: Range[]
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

export interface FileCount {
  path: string
  /** Matching lines. */
  count: number
}

export interface Counts extends Coverage {
  /** Every file with a hit, in the order that was asked for. */
  files: FileCount[]
  /** Matching lines and files in the whole search. */
  total: number
  fileCount: number
  /** Changes when the matching lines do, so that pages of different answers are not mixed. */
  digest: number
}

export interface GrepResult extends Counts {
  /** One for each matching line of the page, by file and then by line. */
  hits: Hit[]
}

export interface Ignored {
  /** The outermost, nearest to the start first. A folder ends in `/`. */
  paths: string[]
  /** False if there may be others. */
  complete: boolean
}

export interface FindOptions extends Pick<Scope, 'path' | 'paths' | 'globs'>, Limits {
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
