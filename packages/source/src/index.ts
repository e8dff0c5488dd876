// What every library needs of a file: its bytes, text, lines and version, alone or in a snapshot of
// many, and the caches and child processes that work on them.

export { unlessAborted } from './abort.ts'
export { Child, type ChildOptions, ChildPool, serve } from './child.ts'
export { DiskCache, type Log, type Packing, readRecord, writeRecord } from './disk-cache.ts'
export {
  type DecodedText,
  type Decoder,
  decode,
  decodeChunks,
  decodeExactly,
  decoderFor,
  encodeUtf8,
  type MarkedEncoding,
  markedEncoding,
} from './encoding.ts'
export { SourceError, type SourceErrorCode } from './error.ts'
export { escapeGlob, escapeRegex } from './escape.ts'
export { SourceFile } from './file.ts'
export { type FileSet, filesBelow } from './file-set.ts'
export {
  flagsAgainstFilters,
  GIT_STATUS,
  type GitChange,
  gitCommand,
  parseGitStatus,
  readOnlyGit,
} from './git.ts'
export { FILE_KINDS, type FileKind, kindOf } from './kind.ts'
export { readLines } from './line-reader.ts'
export { countUpTo, LineIndex, PlainText, type Span } from './lines.ts'
export { foldName, nameKey, spelledOnDisk, whyUnusable } from './names.ts'
export { isNotebook, type NotebookView, notebookView, sourceTextOf } from './notebook.ts'
export { contains, displayPath } from './paths.ts'
export { Listing, type Overlay, type ReadFailure, type Reading, Snapshot } from './snapshot.ts'
export { CLOCK_LAG_MS, isSettled, stampOf } from './stamp.ts'
