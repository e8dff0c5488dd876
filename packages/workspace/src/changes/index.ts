// Change sets as a caller makes and commits them: within its paths, and under the host's guard.

export { type CommitCall, changeSetOf, commitChanges, notePreview } from './commit.ts'
export { type Prepared, planRefactoring, prepareRefactoring } from './refactoring.ts'
export { prepareReplacement } from './replacement.ts'
export { answerEdit, type PreparedEdit, prepareEdit, type TextEdit } from './text-edit.ts'
