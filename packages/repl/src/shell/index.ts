// Forge's own runtime for the console: its tools, and the base tools that traces name (Read, Edit,
// Bash and the like), with one console's plan, sandbox and processes.
export { ConsoleRuntime, type ConsoleRuntimeOptions } from './runtime.ts'
