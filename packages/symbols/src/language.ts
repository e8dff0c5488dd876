// The columns of the language table in `languages.ts`.
import type { Flaw, RawMatch } from './captures.ts'
import type { Key } from './checks/keys.ts'
import type { Lexicon } from './checks/proof.ts'
import type { Embedded } from './embedded/code.ts'
import type { RawProblem } from './problem.ts'
import type { UseTest } from './spellings.ts'

export interface Language {
  /** Lower case, separated by spaces. */
  extensions: string
  /** Whole names of files, and the programs that a `#!` line may name. */
  files?: RegExp
  interpreters?: RegExp
  /** The grammar's file in its npm package, from which the build copies it. */
  wasm?: string
  /** The files in `queries` that say what its symbols are. */
  queries: readonly string[]
  /** Its symbols are headings or keys, which are read and edited by name but define nothing. */
  document?: boolean
  /** Finds symbols without a grammar. */
  scan?: (text: string) => RawMatch[]
  /** Finds the code of another language, whose grammar then reads the file. */
  embedded?: (text: string) => Embedded
  /** The addon has the grammar too. */
  native?: boolean
  /** A file that marks a project in this language, given where the query is slow to compile. */
  landmark?: string
  /** oxc, not the grammar, decides what is a syntax error. */
  script?: boolean
  /** Decides that in place of the grammar, or gives `undefined` where it cannot. */
  validate?: (text: string) => RawProblem[] | undefined
  /** The grammar also rejects valid code, so only what these tokens prove is an error. */
  lexicon?: Lexicon
  /** Finds errors in text that the grammar accepts. */
  check?: (text: string, path: string) => RawProblem[]
  /** Finds the keys that a document gives twice. Each can still be read and edited by name. */
  repeatedKeys?: (keys: readonly Key[], text: string) => RawProblem[]
  /** Rewrites valid code that the grammar rejects into code that it takes, moving no offset. */
  mask?: (text: string) => string
  /** The same, but tried only on a file that has errors, and kept only if it mends some. */
  retryMask?: (text: string) => string
  /** Whether the grammar only misses a token there that the language does not need. */
  isFalseFlaw?: (flaw: Flaw, text: string) => boolean

  /** What opens a comment. */
  comments: readonly string[]
  /** What must stand before a piece of code for it to parse as code. It has no line end. */
  prelude?: string
  /** Indentation decides which block a line belongs to. */
  offside?: boolean
  /** Signatures before a function are part of it. A C prototype is a declaration of its own. */
  overloads?: boolean

  /** Between the parts of a qualified name, where that is not a dot. */
  separator?: string
  /** A method can name the members of its class without `this`. */
  implicitThis?: boolean
  /** `$name` is a use of `name`. */
  sigils?: boolean
  /** A declaration may close with a line `end name`. */
  endMarkers?: boolean
  /** Whether the text on each side makes a name in a `@format` string a use. */
  isPlaceholder?: UseTest
  /** Matches the uses that spell a name in another way. */
  respelled?: (name: string) => RegExp | undefined
  /** `a:b()` calls a member. */
  colonCalls?: boolean

  /** The module system by which its files name each other. Languages can share one. */
  modules?: ModuleSystem
  /** An import binds names in the importing file. An `#include` binds none. */
  importsBind?: boolean
  /** Whatever a module imports can be imported from it in turn. */
  passesImportsOn?: boolean
  /** Markup that holds scripts: a browser's page, or a component, which is a module itself. */
  markup?: 'page' | 'component'
}

export type ModuleSystem =
  | 'javascript'
  | 'python'
  | 'rust'
  | 'go'
  | 'c'
  | 'java'
  | 'csharp'
  | 'lua'
  | 'php'
  | 'ruby'
  | 'swift'
  | 'dart'
  | 'zig'
  | 'elixir'
