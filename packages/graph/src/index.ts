// What depends on what. A language reads each file's references alone, and a linker then resolves
// them against the file list. A `Graph` is the result at one moment, and never changes.

export { type Alias, aliasesOf } from './aliases.ts'
export {
  type Analysis,
  analyseFile,
  analyseImpact,
  analysePath,
  type Diagnostics,
  diagnosticsOf,
  type EdgeItem,
  type EdgeMode,
  edgesFrom,
  partOf,
} from './analysis.ts'
export type { Capture } from './capture.ts'
export { toDot, toMermaid, toTree } from './diagrams.ts'
export { GraphIndex, type GraphOptions, type QueryOptions } from './graph-index.ts'
export { isMarkup, isPage } from './languages/markup-files.ts'
export { type Ranked, rankFiles } from './rank.ts'
export { type IndirectImport, indirectImporters, originsOf } from './re-exports.ts'
export { EXTRACTOR_VERSION } from './scan.ts'
export { lineFinder, sourceFile } from './text.ts'
export type * from './types.ts'
export { hasAutoImports, unanalysedMentions } from './unanalysed.ts'
export {
  dependencyClosure,
  impactOf,
  pagesLoading,
  type Reached,
  shortestPath,
  type WalkOptions,
} from './walk.ts'
