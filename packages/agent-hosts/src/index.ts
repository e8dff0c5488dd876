export { type Caller, callerOf } from './caller.ts'
export type { HookHost } from './hook/dialects.ts'
export { type HookOptions, runHook } from './hook/hook.ts'
export { otherWorktree } from './worktrees.ts'
