// What a name means. `names` resolves by syntax, `servers` asks language servers about the rest, and
// `uses`, `problems` and `refactor` are the questions that rest on them.

export { Code, splitQuery } from './code.ts'
export type { Definition, Place, Role, Use } from './places.ts'
export type { ChangedFile, CheckResult, Finding } from './problems/change.ts'
export {
  type CheckName,
  distinct,
  type ProblemOptions,
  type Problems,
} from './problems/problems.ts'
export type { CodeOptions } from './project.ts'
export type {
  Candidate,
  Choice,
  Identity,
  Planned,
  Refactored,
  Refactoring,
  RefactorOptions,
  Site,
  Undecided,
} from './refactor/index.ts'
export type { Callees } from './uses/callees.ts'
export type { Implementation } from './uses/implementations.ts'
export type { Test } from './uses/tests.ts'
export type { Uses, UsesOptions } from './uses/uses.ts'
