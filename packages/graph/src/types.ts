import type { SourceFile } from '@forge/source'
import type { ModuleSystem } from '@forge/symbols/languages'

export type { FileSet, SourceFile } from '@forge/source'

/** `certain` means that the reference resolves statically, not that it runs. */
export type Confidence = 'certain' | 'candidate'

export interface Evidence {
  confidence: Confidence
  /** The rule that resolved the reference, such as `relative` or `tsconfig_paths`. */
  basis: string
  /** The file that configured the rule. */
  config?: string
}

/** A name that a reference brings in. `imported` is `*` for the whole module. */
export interface Binding {
  imported: string
  /** The name in the importing file. A re-export binds none. */
  local?: string
}

/**
 * Where a reference is written, in the text without its BOM and with LF line ends: the specifier,
 * inside its quotes, and the statement or call around it.
 */
export type Place = [from: number, to: number, statementFrom: number, statementTo: number]

/** One mention of another file, as the source spells it. */
export interface Reference {
  spec: string
  line: number
  /** The construct: `import`, `export`, `require`, `dynamic_import`, `script`, `include`, … */
  kind: string
  /** Absent where the source only implies the reference, as by naming a type of its package. */
  at?: Place
  bindings?: Binding[]
  /** The function that it stands in, where the language's extractor tells. */
  within?: string
  /** The target is computed at run time, and `spec` is the expression's text. */
  computed?: true
  /** It stands under `#if` or `#[cfg]`, or inside a macro, so its edges are candidates. */
  conditional?: true
  /** What the language's resolver needs to know about the site, such as the enclosing module. */
  scope?: string
}

/** A name that a JavaScript or TypeScript module offers. `export * from` has the name `*`. */
export interface Export {
  name: string
  line: number
  /** The declaration behind it, when that has a name in this file. */
  local?: string
  /** For a re-export: the specifier, and the name there (`*` for the whole module). */
  from?: { spec: string; imported: string }
}

/** A `<script>` element of a page or component. */
export interface Script {
  /** The line of the opening tag. */
  line: number
  module: boolean
  src?: string
  /** Where `src` and its tag are, in the decoded file. */
  at?: Place
  /** `defer` or `async` on a classic script. */
  loading?: 'defer' | 'async'
  /** An inline script: its UTF-16 offsets in the decoded file, first line and syntax. */
  inline?: { start: number; end: number; line: number; syntax: 'js' | 'jsx' | 'ts' | 'tsx' }
}

/** What one file says, without looking at any other. */
export interface FileFacts {
  references: Reference[]
  exports?: Export[]
  /** JavaScript: the file has `import` or `export` syntax. Otherwise `exports` is a lower bound. */
  esm?: true
  /** Pages and components: the scripts in document order. */
  scripts?: Script[]
  /** Names by which other files can refer to this one: types, packages, ambient modules. */
  declares?: string[]
  /** Go: the names that the file uses and does not define. */
  mentions?: string[]
  /** JavaScript: the text speaks of Electron windows and of `preload`. */
  mentionsPreload?: true
  /** The line of the first syntax error. References around it may be missing. */
  errorLine?: number
}

export interface Edge {
  from: string
  to: string
  line: number
  kind: string
  spec: string
  at?: Place
  within?: string
  bindings?: Binding[]
  evidence: Evidence
}

export type UnresolvedReason =
  | 'non_literal'
  | 'missing_target'
  | 'external_package'
  | 'ambiguous_target'
  | 'unsupported_config'
  | 'outside_root'
  | 'unsupported_resolution'

export interface Unresolved {
  path: string
  line: number
  within?: string
  spec: string
  reason: UnresolvedReason
  detail?: string
  config?: string
}

/** Something that kept a file from being analysed in full. */
export interface Issue {
  path: string
  reason:
    | 'partial_parse'
    | 'parse_failed'
    | 'file_too_large'
    | 'stat_failed'
    | 'read_failed'
    | 'metadata_read'
    | 'metadata_parse'
    | 'capture_unstable'
  message: string
  line?: number
}

export interface Compilation {
  status: 'ok' | 'partial' | 'absent' | 'failed'
  path: string
  entries: number
  unsupported: number
  message?: string
}

/** How much of the workspace a graph speaks for. */
export interface Coverage {
  /** Source files analysed, pages included. */
  scanned: number
  pages: number
  /** Files that could not be parsed at all. */
  parseErrors: number
  /** Files parsed around a syntax error. */
  partialFiles: number
  /** Files that could not be read. */
  walkErrors: number
  /** There are more source files than the limit. */
  truncated?: true
  incomplete: boolean
  project?: { configs: number; workspacePackages: number }
  compilation?: Compilation
}

/** Where an exported name is declared, after re-exports. */
export type Origin =
  | { kind: 'found'; path: string; export: Export; confidence: Confidence }
  /** The name stands for a whole module: `export * as name from`. */
  | { kind: 'module'; path: string; confidence: Confidence }
  | { kind: 'missing' }
  /** CommonJS, an unresolved or ambiguous `export *`, a syntax error, or too many hops. */
  | { kind: 'unknown' }

/** Facts of the caller's own about each file. They are extracted on first need and cached. */
export interface Collector<T> {
  /** Names the cache; a new `version` discards it. */
  name: string
  version: number
  /** Chooses among all files of the file set, not only the sources. */
  accepts(path: string): boolean
  /** Larger files are skipped with an issue. Default: the limit for a source, 8 MiB. */
  maxBytes?: number
  /** Returns JSON data, or undefined when the file has nothing of interest. `text` is lazy. */
  extract(file: SourceFile): T | undefined | Promise<T | undefined>
}

export interface Collected<T> {
  facts: ReadonlyMap<string, T>
  issues: readonly Issue[]
}

/** The workspace at one moment. A graph never changes; ask the index for a newer one. */
export interface Graph {
  readonly root: string
  /** Every file of the file set. */
  readonly files: ReadonlySet<string>
  /** The files that were analysed. */
  readonly sources: readonly string[]
  readonly issues: readonly Issue[]
  readonly coverage: Coverage
  /** Equal for two graphs of the same file stamps and configuration, in any process. */
  readonly fingerprint: string
  /** Changes with the root, the project metadata, the compile database and the extractors. */
  readonly configKey: string

  facts(path: string): FileFacts | undefined
  /** The module system of a file. One without an extension has that of its `#!` line. */
  modulesOf(path: string): ModuleSystem | undefined
  /** With `among`, only the edges to those files. */
  dependencies(path: string, among?: ReadonlySet<string>): readonly Edge[]
  dependants(path: string): readonly Edge[]
  /** The files that have an edge to `path`, each once. Cheaper than `dependants`. */
  referrers(path: string): readonly string[]
  unresolved(path: string): readonly Unresolved[]
  /** Follows the export `name` of a JavaScript or TypeScript file to its declaration. */
  origin(path: string, name: string): Origin
  /** The file as this graph sees it, or undefined if it cannot be read. */
  read(path: string): SourceFile | undefined
  /** Equal for two states of a file only if its content is. Undefined while that is not sure. */
  version(path: string): string | undefined
  /** The files that may hold this exact text: all that do, and perhaps a few more. */
  containing(word: string, options?: { signal?: AbortSignal }): Promise<readonly string[]>
  /** `paths` narrows the files that the collector is offered. */
  collect<T>(
    collector: Collector<T>,
    options?: { signal?: AbortSignal; paths?: Iterable<string> },
  ): Promise<Collected<T>>
  /** What a source would say if it had this text. Rejects when that cannot be parsed at all. */
  factsOf(path: string, text: string): Promise<FileFacts | undefined>
  /**
   * The graph as it would be if these files had these bytes; `null` removes a file. With `only`,
   * just the edges among those files are to be trusted, which is far quicker after a move.
   */
  withContents(
    contents: ReadonlyMap<string, Uint8Array | null>,
    only?: ReadonlySet<string>,
  ): Promise<Graph>
}
