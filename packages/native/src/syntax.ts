/** One parse. Offsets count UTF-16 units. */
export interface PackedParse {
  captureNames: string[]
  /** For each match: pattern, number of captures, then name index, start and end of each. */
  matches: Uint32Array
  /** Start and end of each error, in document order. */
  errors: Uint32Array
  /** For each error, the token that is missing there; empty for unexpected text. */
  missing: string[]
}

/** A script in memory, or in a UTF-8 file that the addon reads. */
export type ScriptSource = { syntax: 'js' | 'jsx' | 'ts' | 'tsx' | 'dts' } & (
  | { text: string }
  | { file: string }
)

/** The specifier inside its quotes, and its statement. In a file, a CRLF counts as one unit. */
type Place = [from: number, to: number, statementFrom: number, statementTo: number]

/** oxc's entries for a script's `import` and `export` statements. `*` is a whole module. */
export type ModuleRecord = [
  hasModuleSyntax: boolean,
  /** `names` has the imported name, then the local one, of each binding. */
  imports: [spec: string, line: number, names: string[], at: Place][],
  /** In any order. `written` is the entry's own text, such as `a as b`. */
  exports: [
    start: number,
    name: string,
    line: number,
    local: string | null,
    request: [spec: string, imported: string, line: number, at: Place, written: string] | null,
  ][],
]

/** A script without the statements that are of no interest. What is left stays on its line. */
export interface ScriptExcerpt {
  text: string
  /** Where the text goes on after each cut. */
  resumes: [here: number, inScript: number][]
}

/** An excerpt with its tree. Offsets are those in `text`. */
type ExcerptTree = [
  text: string,
  resumes: ScriptExcerpt['resumes'],
  estree: unknown,
  comments: [start: number, end: number][],
  importCalls: [start: number, argumentStart: number, argumentEnd: number, end: number][],
]

export type SkimmedScript = [record: ModuleRecord, excerpt: ExcerptTree | null]

export interface SyntaxPool {
  /** Resolves to `null` when `limitMs` runs out. */
  parse(
    grammar: string,
    text: string,
    query: string | undefined,
    limitMs: number,
  ): Promise<PackedParse | null>
  /**
   * Matches an ast-grep pattern, whose `code` has `µ` for `$`, or resolves to `null` if it is no
   * code. For each text: `null` when `limitMs` runs out, or else 1 if it has a syntax error or 0,
   * then the start and end of each match and of each of its `names`. One that took nothing ends at 0.
   */
  matchPattern(
    grammar: string,
    pattern: { code: string; context: readonly string[]; names: readonly string[] },
    texts: readonly string[],
    limitMs: number,
  ): Promise<(Uint32Array | null)[] | null>
  /**
   * Parses JavaScript or TypeScript with oxc, and resolves to `null` if it is invalid or too long.
   * Otherwise leaves out the statements and class members that hold none of the `offsets`.
   */
  scriptExcerpt(
    fileName: string,
    text: string,
    offsets: readonly number[],
  ): Promise<ScriptExcerpt | null>
  /**
   * Resolves to JSON with a `SkimmedScript` for each source, or `null` for one that is unreadable,
   * invalid, too long or deeply nested. Of interest are `import()` and the regex `words`, which in
   * a comment counts only above the first statement, or if the match starts with `@`.
   */
  skimScripts(words: string, sources: readonly ScriptSource[]): Promise<string>
}

/** The bindings of `crates/syntax`. */
export interface SyntaxAddon {
  SyntaxPool: new (threads: number) => SyntaxPool
}
