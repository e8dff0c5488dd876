// An entry of the first release, for programs that were written against it. The build bundles the
// code from its present home, so that no package depends on one above it.
export * from '../../wiring/src/electron/index.ts'
