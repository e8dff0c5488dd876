// What a write, a batch or a session has broken, by comparing the files with their recorded past.

export { type Broken, brokenByBatch, listFindings, newlyBroken } from './after-write.ts'
export { auditOf } from './audit.ts'
export { headlineOf, type Report } from './report.ts'
export { runChecks, type VerifyArguments } from './run.ts'
