// For a host with file tools of its own: what it takes to answer them, and to record what they do.

export { mirrorTodos } from '@forge/workspace'
export { symbolRemedies } from './edit/tool.ts'
export { changeSetOf, write } from './edit/write.ts'
export { aroundCommand } from './ledger/checkpoint.ts'
export { runStatus } from './status/status.ts'
