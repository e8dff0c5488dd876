// What the page shares with the tools, so that both take the same arguments and say the same.

export { membershipFilter } from '@forge/workspace/history'
export { describeOutcome, rollback } from './ledger/rollback.ts'
export { changeProject } from './project/changes.ts'
export { parseProjectArguments } from './project/tool.ts'
