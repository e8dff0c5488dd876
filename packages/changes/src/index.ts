// One way to the disk. Planners put edits into a `ChangeSet`, and `commit` checks it, writes it as one
// batch of the ledger, and gives one receipt.

export {
  type ChangedFile,
  ChangeSet,
  type ChangeSetOptions,
  type Finding,
  type Place,
} from './change-set.ts'
export { type Check, type CommitOptions, commit, preview, type Receipt } from './commit.ts'
export { ChangeError } from './error.ts'
export { applyPatch, type PatchedFile, type PatchOptions } from './patch.ts'
export {
  type FileFinder,
  type Replaced,
  type Replacement,
  replaceInFiles,
} from './replace/replace.ts'
export { editSymbol, type SymbolEdit } from './symbols/edit.ts'
export { type Transfer, type Transferred, transferCode } from './symbols/transfer.ts'
export { type SyntaxChange, syntaxChange } from './syntax.ts'
export {
  type Edited,
  editText,
  type Report,
  type Splice,
  spliceText,
  type Undecided,
} from './text-edit.ts'
export type { TextFile } from './text-file.ts'
