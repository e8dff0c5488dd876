// Projects group a ledger's batches into tasks, and freeze reports with their evidence.

export { ProjectError, type ProjectErrorCode } from './errors.ts'
export { membershipOf } from './evidence.ts'
export { type ProjectRevision, Projects, reportOf } from './projects.ts'
export { taskOf } from './rules.ts'
export type {
  Evidence,
  Link,
  Membership,
  Overview,
  Project,
  ProjectStatus,
  Report,
  ReportStatus,
  Task,
  TaskStatus,
  Todo,
  TodoSource,
  TodoWrite,
} from './types.ts'
