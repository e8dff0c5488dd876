// The workspace's file set: find, glob and grep over it, and a feed of what has changed in it.

export { SearchError, type SearchErrorCode } from './error.ts'
export { type GitState, GitStatus } from './git-status.ts'
export { byPath } from './paths.ts'
export { Search } from './search.ts'
export type {
  Changes,
  ContextLine,
  Counts,
  Coverage,
  Events,
  FileCount,
  FileOrder,
  FindOptions,
  FindResult,
  GrepOptions,
  GrepResult,
  Hit,
  Ignored,
  Limits,
  Listing,
  ListOptions,
  NameMatch,
  Page,
  PatternOptions,
  Place,
  Range,
  Scope,
  SearchOptions,
  SearchStatus,
  Unreadable,
} from './types.ts'
