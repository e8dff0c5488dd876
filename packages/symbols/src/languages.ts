// The one table that says what a language is. A language is a row here and its files in `queries`.
// Outlines, uses, edits and the import graph all read their rules from these columns.
import { shellErrors } from './checks/bash.ts'
import { declarationErrors } from './checks/go.ts'
import { strictJsonErrors } from './checks/json.ts'
import { repeatedTomlKeys, repeatedYamlKeys } from './checks/keys.ts'
import * as lexicons from './checks/lexicons.ts'
import { indentationErrors } from './checks/python.ts'
import { sectionsOf } from './documents/markdown.ts'
import { codeOfAstro, codeOfMdx, codeOfPage, codeOfSvelte, codeOfVue } from './embedded/hosts.ts'
import { codeOfNotebook } from './embedded/notebook.ts'
import { SymbolsError } from './error.ts'
import type { Language, ModuleSystem } from './language.ts'
import { maskC } from './masks/c.ts'
import { retryC, retryCpp } from './masks/c-retry.ts'
import { hideAnnotations, maskKotlin } from './masks/kotlin.ts'
import {
  maskBash,
  maskCSharp,
  maskDart,
  maskGo,
  maskJson,
  maskPython,
  maskRust,
  maskScala,
  maskTypeScript,
  maskYaml,
  maskZig,
} from './masks/newer-syntax.ts'
import { maskSwift } from './masks/swift.ts'
import {
  asAssignment,
  asAttribute,
  asEloquentMember,
  asKebabTag,
  asStore,
  asWidth,
  isDollarPlaceholder,
  isInPath,
  isRustPlaceholder,
} from './spellings.ts'

export type { EmbeddedScript } from './embedded/code.ts'
export { codeCellsOf } from './embedded/notebook.ts'
export { mayHoldUnreadCode, unreadCodeIn } from './embedded/unread.ts'
export type { Language, ModuleSystem }

const SLASHES = ['//', '/*']
const HASH = ['#']

/** A grammar from its makers' package, with the query file of its name. */
const grammar = (name: string, scope = '', file = name) => ({
  wasm: `${scope}tree-sitter-${name}/tree-sitter-${file}.wasm`,
  queries: [name],
  comments: SLASHES,
})
const SHARED = '@tree-sitter-grammars/'
const core = (name: string, file = name) => ({ ...grammar(name, '', file), native: true })
const script = {
  script: true,
  modules: 'javascript',
  importsBind: true,
} as const
const typed = { ...script, retryMask: maskTypeScript, overloads: true }
const python = {
  check: indentationErrors,
  comments: HASH,
  offside: true,
  overloads: true,
  modules: 'python',
  importsBind: true,
} as const
const component = {
  queries: [],
  comments: SLASHES,
  overloads: true,
  modules: 'javascript',
  importsBind: true,
  markup: 'component',
} as const

const table = {
  javascript: {
    ...core('javascript'),
    ...script,
    extensions: 'js mjs cjs jsx',
    interpreters: /^(?:node(?:js)?|zx)$/,
    queries: ['javascript', 'ecmascript'],
  },
  typescript: {
    ...core('typescript'),
    ...typed,
    extensions: 'ts mts cts',
    interpreters: /^(?:deno|bun|tsx|ts-node)$/,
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
    ...python,
    extensions: 'py pyi pyw',
    interpreters: /^(?:python|pypy|uv)$/,
    retryMask: maskPython,
    passesImportsOn: true,
  },
  rust: {
    ...core('rust'),
    extensions: 'rs',
    lexicon: lexicons.rust,
    retryMask: maskRust,
    isPlaceholder: isRustPlaceholder,
    respelled: asWidth,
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
    lexicon: lexicons.c,
    mask: maskC,
    retryMask: retryC,
    modules: 'c',
  },
  cpp: {
    ...core('cpp'),
    extensions: 'h cc cpp cxx hpp hh hxx cppm ixx inl ipp tpp tcc cu cuh',
    lexicon: lexicons.c,
    landmark: 'CMakeLists.txt',
    queries: ['cpp', 'c'],
    retryMask: retryCpp,
    mask: maskC,
    implicitThis: true,
    modules: 'c',
  },
  java: {
    ...core('java-orchard', 'java_orchard'),
    extensions: 'java',
    queries: ['java'],
    implicitThis: true,
    modules: 'java',
    importsBind: true,
  },
  csharp: {
    ...core('c-sharp', 'c_sharp'),
    extensions: 'cs',
    lexicon: lexicons.csharp,
    queries: ['csharp'],
    retryMask: maskCSharp,
    respelled: asAttribute,
    implicitThis: true,
    modules: 'csharp',
  },
  lua: {
    ...grammar('lua', SHARED),
    native: true,
    extensions: 'lua',
    interpreters: /^lua(?:jit)?$/,
    comments: ['--'],
    colonCalls: true,
    modules: 'lua',
  },
  ruby: {
    ...grammar('ruby'),
    extensions: 'rb rake gemspec ru jbuilder',
    files: /^(?:Gem|Rake|Pod|Fast|Vagrant|Guard|Cap|Brew)file$/,
    interpreters: /^j?ruby$/,
    respelled: asAssignment,
    isPlaceholder: isInPath,
    comments: HASH,
    implicitThis: true,
    modules: 'ruby',
  },
  php: {
    ...grammar('php'),
    extensions: 'php phtml',
    interpreters: /^php$/,
    prelude: '<?php ',
    respelled: asEloquentMember,
    isPlaceholder: isInPath,
    sigils: true,
    modules: 'php',
  },
  kotlin: {
    ...grammar('kotlin', SHARED),
    extensions: 'kt kts',
    lexicon: lexicons.kotlin,
    mask: hideAnnotations,
    retryMask: maskKotlin,
    isPlaceholder: isDollarPlaceholder,
    // It wants a line end after the last member of a class.
    isFalseFlaw: ({ to, missing }, text) => missing === 'token' && text[to - 1] === '}',
    implicitThis: true,
    sigils: true,
    modules: 'java',
  },
  swift: {
    // Its makers publish no WASM build.
    ...grammar('swift'),
    wasm: '@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm',
    extensions: 'swift',
    lexicon: lexicons.swift,
    retryMask: maskSwift,
    implicitThis: true,
    sigils: true,
    modules: 'swift',
  },
  dart: {
    ...grammar('dart-orchard', '', 'dart_orchard'),
    extensions: 'dart',
    lexicon: lexicons.dart,
    queries: ['dart'],
    retryMask: maskDart,
    implicitThis: true,
    sigils: true,
    modules: 'dart',
  },
  scala: {
    ...grammar('scala'),
    extensions: 'scala sc sbt',
    lexicon: lexicons.scala,
    retryMask: maskScala,
    endMarkers: true,
    implicitThis: true,
    sigils: true,
    modules: 'java',
  },
  zig: {
    ...grammar('zig', SHARED),
    extensions: 'zig',
    lexicon: lexicons.zig,
    retryMask: maskZig,
    // It wants a field in every container.
    isFalseFlaw: ({ to, missing }, text) =>
      missing !== '' && /^\s*\}/.test(text.slice(to, to + 80)) && text[to - 1] === '{',
    comments: ['//'],
    implicitThis: true,
    modules: 'zig',
  },
  elixir: {
    ...grammar('elixir'),
    extensions: 'ex exs',
    modules: 'elixir',
    interpreters: /^elixir$/,
    comments: HASH,
  },
  bash: {
    ...grammar('bash'),
    extensions: 'sh bash',
    validate: shellErrors,
    retryMask: maskBash,
    interpreters: /^(?:ba|da)?sh$/,
    comments: HASH,
    sigils: true,
  },
  html: { ...component, extensions: 'html htm', embedded: codeOfPage, markup: 'page' },
  vue: { ...component, extensions: 'vue', embedded: codeOfVue, respelled: asKebabTag },
  svelte: { ...component, extensions: 'svelte', embedded: codeOfSvelte, respelled: asStore },
  astro: { ...component, extensions: 'astro', embedded: codeOfAstro },
  mdx: { ...component, extensions: 'mdx', embedded: codeOfMdx, scan: sectionsOf },
  notebook: { ...python, extensions: 'ipynb', queries: [], embedded: codeOfNotebook },
  markdown: {
    extensions: 'md markdown',
    queries: [],
    document: true,
    comments: ['<!--'],
    scan: sectionsOf,
  },
  json: {
    ...grammar('json'),
    extensions: 'json jsonc',
    document: true,
    retryMask: maskJson,
    check: strictJsonErrors,
  },
  yaml: {
    ...grammar('yaml', SHARED),
    extensions: 'yaml yml',
    document: true,
    retryMask: maskYaml,
    repeatedKeys: repeatedYamlKeys,
    comments: HASH,
    offside: true,
  },
  toml: {
    ...grammar('toml', SHARED),
    extensions: 'toml',
    document: true,
    repeatedKeys: repeatedTomlKeys,
    comments: HASH,
  },
} satisfies Record<string, Language>

export type LanguageId = keyof typeof table

export const LANGUAGES: Record<LanguageId, Language> = table

const rows = Object.entries(LANGUAGES) as [LanguageId, Language][]

const byExtension = new Map(
  rows.flatMap(([id, { extensions }]) => extensions.split(' ').map((one) => [one, id] as const)),
)

/** `#!/usr/bin/env -S python3.13 -u` names `python`. */
const SHEBANG = /^\ufeff?#![ \t]*(?:\S*\/)?(?:env[ \t]+(?:-\S+[ \t]+|\w+=\S*[ \t]+)*)?([a-z-]+)/

/** What holds no code, though no grammar reads it: prose, data, styles, and what tools write. */
const NO_CODE =
  /^(?:txt|text|rst|adoc|org|tex|bib|man|\d+|po|pot|csv|tsv|jsonl|ndjson|json5|har|lock|sum|mod|log|out|diff|patch|orig|rej|bak|snap|golden|expected|map|svg|css|scss|sass|less|ini|cfg|conf|env|example|sample|properties|plist|strings|xcstrings|arb|pem|crt|dic|pdf|png|jpe?g|gif|ico|webp|woff2?|ttf|wasm|zip|gz|jar|bin|db|sqlite|tsbuildinfo)$/

/** Build files and the shell's start-up files, which have neither an extension nor a `#!` line. */
const CODE_BY_NAME =
  /file$|^(?:BUILD|WORKSPACE|BUCK|SConstruct|SConscript|wscript|PKGBUILD|\.(?:(?:ba|z)shrc|envrc|z?profile|bash_\w+))$/

function partsOf(path: string): { name: string; extension: string } {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
  const dot = name.lastIndexOf('.')
  return { name, extension: dot > 0 ? name.slice(dot + 1).toLowerCase() : '' }
}

/** A file with no extension goes by its `#!` line, if `text` or its start is given. */
export function languageOf(path: string, text: string | undefined): LanguageId | undefined
export function languageOf(path: string): LanguageId | undefined
export function languageOf(path: string, text?: string): LanguageId | undefined {
  const { name, extension } = partsOf(path)
  // A Blade template holds PHP in directives that the grammar takes for text.
  if (extension) return name.endsWith('.blade.php') ? undefined : byExtension.get(extension)
  const program = text && SHEBANG.exec(text)?.[1]
  return rows.find(
    ([, row]) => row.files?.test(name) || (program && row.interpreters?.test(program)),
  )?.[0]
}

/** The table's row for a file. */
export function traitsOf(path: string, text?: string): Language | undefined {
  const id = languageOf(path, text)
  return id && LANGUAGES[id]
}

/** Whether the file is code that Forge parses. A document has an outline, but defines nothing. */
export function hasSymbols(path: string, text: string | undefined): boolean
export function hasSymbols(path: string): boolean
export function hasSymbols(path: string, text?: string): boolean {
  const language = traitsOf(path, text)
  return language !== undefined && !language.document
}

/**
 * Whether the file may be code that Forge cannot parse. An answer about a name that it holds is not
 * complete. Without `text`, every file with no extension may be.
 */
export function isUnread(path: string, text?: string): boolean {
  if (languageOf(path, text)) return false
  const { name, extension } = partsOf(path)
  if (extension) return !NO_CODE.test(extension) && !name.startsWith('.env')
  return text === undefined || SHEBANG.test(text) || CODE_BY_NAME.test(name)
}

export function mayBeCode(path: string): boolean {
  return hasSymbols(path) || isUnread(path)
}

export function requireLanguage(path: string, text?: string): LanguageId {
  const language = languageOf(path, text)
  if (language) return language
  throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${path} is not in a supported language`)
}
