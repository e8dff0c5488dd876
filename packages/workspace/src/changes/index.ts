// Change sets as a caller makes and commits them: within its paths, and under the host's guard.

export { type CommitCall, changeSetOf, commitChanges, notePreview } from './commit.ts'
export { type Prepared, planRefactoring, prepareRefactoring } from './refactoring.ts'
