// The one table that says what a language is. A language is a row here and its files in `queries`.
// Outlines, uses, edits and the import graph all read their rules from these columns.
import { extname } from 'node:path'
import { declarationErrors } from './checks/go.ts'
import { strictJsonErrors } from './checks/json.ts'
import { indentationErrors } from './checks/python.ts'
import { SymbolsError } from './error.ts'
import { maskC } from './masks/c.ts'
import { excerptOfC } from './masks/c-excerpt.ts'
import {
  maskCSharp,
  maskGo,
  maskJson,
  maskPython,
  maskRust,
  maskTypeScript,
} from './masks/newer-syntax.ts'
import { isCppUse, isCUse, isScriptUse, type UseTest } from './mentions.ts'
import type { RawProblem } from './syntax-errors.ts'

export interface Language {
  /** Lower case, separated by spaces. */
  extensions: string
  /** The grammar's file in its npm package, from which the build copies it. */
  wasm?: string
  /** The files in `queries` that say what its symbols are. A data format has none. */
  queries: readonly string[]
  /** The addon has the grammar too. */
  native?: boolean
  /** A file that marks a project in this language, given where the query is slow to compile. */
  landmark?: string
  /** oxc, not the grammar, decides what is a syntax error. */
  script?: boolean
  /** Finds errors in text that the grammar accepts. */
  check?: (text: string, path: string) => RawProblem[]
  /** Rewrites valid code that the grammar rejects into code that it takes, moving no offset. */
  mask?: (text: string) => string
  /** The same, but tried only on a file that has errors, and kept only if it mends some. */
  retryMask?: (text: string) => string
  /** Tells from the text alone that an occurrence of a name declares nothing. */
  isUse?: UseTest
  /** Empties the lines that have no bearing on the symbols whose names hold `word`. */
  excerpt?: (text: string, word: string) => string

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

export type ModuleSystem = 'javascript' | 'python' | 'rust' | 'go' | 'c' | 'java' | 'csharp' | 'lua'

const SLASHES = ['//', '/*']
const HASH = ['#']

const extra = (name: string) => ({
  wasm: `tree-sitter-wasms/out/tree-sitter-${name}.wasm`,
  queries: [name],
  comments: SLASHES,
})
const core = (name: string, file = name) => ({
  ...extra(name),
  wasm: `tree-sitter-${name}/tree-sitter-${file}.wasm`,
  native: true,
})
const script = {
  script: true,
  isUse: isScriptUse,
  modules: 'javascript',
  importsBind: true,
} as const
const typed = { ...script, retryMask: maskTypeScript, overloads: true }
const markup = { queries: [], comments: ['<!--'], modules: 'javascript' } as const

const table = {
  javascript: {
    ...core('javascript'),
    ...script,
    extensions: 'js mjs cjs jsx',
    queries: ['javascript', 'ecmascript'],
  },
  typescript: {
    ...core('typescript'),
    ...typed,
    extensions: 'ts mts cts',
    landmark: 'tsconfig.json',
    queries: ['typescript', 'ecmascript'],
  },
  tsx: {
    ...core('typescript', 'tsx'),
    ...typed,
    extensions: 'tsx',
    queries: ['tsx', 'typescript', 'ecmascript'],
  },
  python: {
    ...core('python'),
    extensions: 'py pyi',
    retryMask: maskPython,
    check: indentationErrors,
    comments: HASH,
    offside: true,
    overloads: true,
    modules: 'python',
    importsBind: true,
    passesImportsOn: true,
  },
  rust: {
    ...core('rust'),
    extensions: 'rs',
    retryMask: maskRust,
    separator: '::',
    modules: 'rust',
    importsBind: true,
    passesImportsOn: true,
  },
  go: {
    ...core('go'),
    extensions: 'go',
    retryMask: maskGo,
    check: declarationErrors,
    modules: 'go',
    importsBind: true,
  },
  c: {
    ...core('c'),
    extensions: 'c',
    mask: maskC,
    isUse: isCUse,
    excerpt: excerptOfC,
    modules: 'c',
  },
  cpp: {
    ...core('cpp'),
    extensions: 'h cc cpp cxx hpp hh hxx cppm ixx inl ipp tpp cu cuh',
    landmark: 'CMakeLists.txt',
    queries: ['cpp', 'c'],
    mask: maskC,
    isUse: isCppUse,
    excerpt: excerptOfC,
    implicitThis: true,
    modules: 'c',
  },
  java: {
    ...core('java'),
    extensions: 'java',
    implicitThis: true,
    modules: 'java',
    importsBind: true,
  },
  csharp: {
    ...core('c-sharp', 'c_sharp'),
    extensions: 'cs',
    queries: ['csharp'],
    retryMask: maskCSharp,
    implicitThis: true,
    modules: 'csharp',
  },
  lua: {
    ...core('lua'),
    extensions: 'lua',
    wasm: '@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm',
    comments: ['--'],
    colonCalls: true,
    modules: 'lua',
  },
  ruby: {
    ...extra('ruby'),
    extensions: 'rb rake gemspec',
    comments: HASH,
    implicitThis: true,
  },
  php: {
    ...extra('php'),
    extensions: 'php',
    prelude: '<?php ',
    sigils: true,
  },
  kotlin: {
    ...extra('kotlin'),
    extensions: 'kt kts',
    implicitThis: true,
  },
  swift: { ...extra('swift'), extensions: 'swift', implicitThis: true },
  bash: {
    ...extra('bash'),
    extensions: 'sh bash',
    comments: HASH,
    sigils: true,
  },
  json: {
    ...extra('json'),
    extensions: 'json jsonc',
    queries: [],
    retryMask: maskJson,
    check: strictJsonErrors,
  },
  toml: { ...extra('toml'), extensions: 'toml', queries: [], comments: HASH },
  html: { ...markup, extensions: 'html htm', markup: 'page' },
  vue: { ...markup, extensions: 'vue', markup: 'component' },
  svelte: { ...markup, extensions: 'svelte', markup: 'component' },
} satisfies Record<string, Language>

export type LanguageId = keyof typeof table

export const LANGUAGES: Record<LanguageId, Language> = table

const byExtension = new Map<string, LanguageId>(
  Object.entries(LANGUAGES).flatMap(([id, { extensions }]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, id as LanguageId] as const),
  ),
)

function idOf(path: string): LanguageId | undefined {
  return byExtension.get(extname(path).toLowerCase())
}

/** The table's row for a file. */
export function traitsOf(path: string): Language | undefined {
  const id = idOf(path)
  return id && LANGUAGES[id]
}

/** The language of a file that can be parsed. */
export function languageOf(path: string): LanguageId | undefined {
  const id = idOf(path)
  return id && LANGUAGES[id].wasm ? id : undefined
}

/** False for an unknown file type, and for a data format, which only gets syntax checks. */
export function hasSymbols(path: string): boolean {
  const language = languageOf(path)
  return language !== undefined && LANGUAGES[language].queries.length > 0
}

export function requireLanguage(path: string): LanguageId {
  const language = languageOf(path)
  if (language) return language
  throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${path} is not in a supported language`)
}
