// Text and steps in; new text, a refusal or candidates out. `match` finds where a step fits, `rewrite`
// shapes the replacement for that place, and `plan` puts the steps together. It imports nothing.

export { applyEdit } from './apply.ts'
export { parseBeginPatch } from './dialects/begin-patch.ts'
export { parsePatch } from './dialects/detect.ts'
export type { PatchContext } from './dialects/naming.ts'
export { type OldNewEdit, stepFromOldNew } from './dialects/old-new.ts'
export { type FilePatch, PatchSyntaxError } from './dialects/patch.ts'
export { parseSearchReplace } from './dialects/search-replace.ts'
export { parseUnifiedDiff } from './dialects/unified-diff.ts'
export { toView } from './text.ts'
export type {
  Ambiguous,
  Applied,
  Candidate,
  Choice,
  DeleteStep,
  Difference,
  EditOptions,
  EditResult,
  HunkPlace,
  InsertStep,
  LineRange,
  RefusalCode,
  Refused,
  ReplaceStep,
  SimilarLine,
  Step,
  StepReport,
  TargetStep,
} from './types.ts'
