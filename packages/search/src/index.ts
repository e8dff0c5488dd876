// The workspace's file set: find, glob and grep over it, and a feed of what has changed in it.

export { hitsAfter } from './batches.ts'
export { SearchError, type SearchErrorCode } from './error.ts'
export { askEverything, suitsEverything } from './everything.ts'
export { contenders, isWeak, perfectScore } from './fuzzy/judging.ts'
export { type GitState, GitStatus } from './git-status.ts'
export { hitsKeptOut, isNarrowed, type KeptOut } from './kept-out.ts'
export { type KindOverview, overviewOf } from './overview.ts'
export { byPath } from './paths.ts'
export { grepAsMeant, LOOKS_LIKE_REGEX } from './readings.ts'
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
