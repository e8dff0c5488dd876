export { SearchError, type SearchErrorCode } from './error.ts'
export { Search } from './search.ts'
export type {
  Changes,
  ContextLine,
  Coverage,
  Events,
  FindOptions,
  FindResult,
  GrepOptions,
  GrepResult,
  Hit,
  Limits,
  Listing,
  ListOptions,
  NameMatch,
  Page,
  PatternOptions,
  Scope,
  SearchOptions,
  SearchStatus,
  Unreadable,
} from './types.ts'
