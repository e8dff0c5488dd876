// The one table that says what a language is. A language is a row here and its files in `queries`.
// Outlines, uses, edits and the import graph all read their rules from these columns.
import { extname } from 'node:path'
import { declarationErrors } from './checks/go.ts'
import { strictJsonErrors } from './checks/json.ts'
import { indentationErrors } from './checks/python.ts'
import { SymbolsError } from './error.ts'
import type { Language, ModuleSystem } from './language.ts'
import { maskC } from './masks/c.ts'
import { excerptOfC } from './masks/c-excerpt.ts'
import { hideAnnotations, maskKotlin } from './masks/kotlin.ts'
import {
  maskCSharp,
  maskDart,
  maskGo,
  maskJson,
  maskPython,
  maskRust,
  maskScala,
  maskTypeScript,
  maskZig,
} from './masks/newer-syntax.ts'
import { maskSwift } from './masks/swift.ts'
import { isCppUse, isCUse, isScriptUse } from './mentions.ts'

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
    queries: ['csharp'],
    retryMask: maskCSharp,
    implicitThis: true,
    modules: 'csharp',
  },
  lua: {
    ...grammar('lua', SHARED),
    native: true,
    extensions: 'lua',
    comments: ['--'],
    colonCalls: true,
    modules: 'lua',
  },
  ruby: {
    ...grammar('ruby'),
    extensions: 'rb rake gemspec ru jbuilder',
    comments: HASH,
    implicitThis: true,
  },
  php: { ...grammar('php'), extensions: 'php', prelude: '<?php ', sigils: true },
  kotlin: {
    ...grammar('kotlin', SHARED),
    extensions: 'kt kts',
    mask: hideAnnotations,
    retryMask: maskKotlin,
    // It wants a line end after the last member of a class.
    isFalseFlaw: ({ to, missing }, text) => missing === 'token' && text[to - 1] === '}',
    implicitThis: true,
    sigils: true,
  },
  swift: {
    // Its makers publish no WASM build.
    ...grammar('swift'),
    wasm: '@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm',
    extensions: 'swift',
    retryMask: maskSwift,
    implicitThis: true,
    sigils: true,
  },
  dart: {
    ...grammar('dart-orchard', '', 'dart_orchard'),
    extensions: 'dart',
    queries: ['dart'],
    retryMask: maskDart,
    implicitThis: true,
    sigils: true,
  },
  scala: {
    ...grammar('scala'),
    extensions: 'scala sc sbt',
    retryMask: maskScala,
    implicitThis: true,
    sigils: true,
  },
  zig: {
    ...grammar('zig', SHARED),
    extensions: 'zig',
    retryMask: maskZig,
    // It wants a field in every container.
    isFalseFlaw: ({ to, missing }, text) =>
      missing !== '' && /^\s*\}/.test(text.slice(to, to + 80)) && text[to - 1] === '{',
    comments: ['//'],
    implicitThis: true,
  },
  elixir: { ...grammar('elixir'), extensions: 'ex exs', comments: HASH },
  bash: { ...grammar('bash'), extensions: 'sh bash', comments: HASH, sigils: true },
  json: {
    ...grammar('json'),
    extensions: 'json jsonc',
    queries: [],
    retryMask: maskJson,
    check: strictJsonErrors,
  },
  toml: { ...grammar('toml', SHARED), extensions: 'toml', queries: [], comments: HASH },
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
