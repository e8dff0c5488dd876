// An entry of the first release, for programs that were written against it. The build bundles the
// code from its present home, so that no package depends on one above it.
export type { Answer, CallContext as Caller, Request } from '../../repl/src/runtime.ts'
export * from '../../repl/src/shell/index.ts'
