// Syntax: one parse of a file gives its declarations, strings and errors. A language is a row in
// `languages.ts` and its query files.

export type { ModuleRecord, ScriptSource, SkimmedScript } from '@forge/native'
export type { FileSet } from '@forge/source'
export type { PatternMatch } from './backend/ast-grep.ts'
export type { ParserOptions } from './backend/backend.ts'
export { closesRegion } from './documents/markdown.ts'
export { SymbolsError, type SymbolsErrorCode } from './error.ts'
export { changedPart } from './excerpt.ts'
export {
  hasSymbols,
  isUnread,
  type Language,
  type LanguageId,
  languageOf,
  mayBeCode,
  traitsOf,
} from './languages.ts'
export { type CodeSymbol, SYMBOL_KINDS, type SymbolKind } from './outline/symbol.ts'
export { type Overloads, overloadsOf } from './overloads.ts'
export {
  type Analysis,
  type Capture,
  createParser,
  type Outline,
  type Parser,
  type QueryMatch,
  type QueryResult,
} from './parser.ts'
export { wordOfPattern } from './patterns.ts'
export type { SyntaxProblem } from './problem.ts'
export { type Resolution, resolveSymbol, simpleName, symbolsNamed } from './resolve.ts'
export {
  addressOf,
  type Outlined,
  overloadKey,
  type Selected,
  selectSymbol,
  selectSymbols,
} from './select.ts'
export { MAX_SOURCE_BYTES, readSource, type Source } from './source.ts'
export { spellingsOf, stemOf } from './spellings.ts'
export type { Use, Uses } from './uses.ts'
export { wordOffsets } from './words.ts'
export type { ListedSymbol } from './workspace/rows.ts'
export type { Coverage } from './workspace/sweep.ts'
export {
  createSymbolIndex,
  type Definition,
  type FileOutline,
  type FileSearch,
  type LookupOptions,
  type Reference,
  type References,
  type SymbolIndex,
  type SymbolIndexOptions,
} from './workspace/symbol-index.ts'
