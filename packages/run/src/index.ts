// Running other programs so that nothing is left behind: a command to its end, or as a job that
// can be watched and fed, plainly or in a sandbox. `@forge/run/eval` calls one function.
export { RunError } from './error.ts'
export type { OnOutput } from './processes/child.ts'
export { Job } from './processes/job.ts'
export { Reaper } from './processes/reaper.ts'
export { checkSandbox, confine, type Launch, SANDBOXES, type Sandbox } from './processes/sandbox.ts'
export { type Command, type Exit, type RunOptions, runCommand } from './processes/subprocess.ts'
