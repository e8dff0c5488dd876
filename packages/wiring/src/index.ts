// Connections that no import shows: Electron's channels and bridges, and native boundaries.
// This entry loads no parser. `@forge/wiring/electron` has Electron's wiring as data.
export type { Answer, Section } from './answers/answer.ts'
export { answerWiring, wiringOfFile } from './answers/answers.ts'
export { type LoadedDeclarations, readDeclarations } from './answers/declarations.ts'
export type { WiringQuery } from './answers/query.ts'
export { holdsScripts, preloadEdges } from './electron/files.ts'
export { type Binary, isBinaryPath, readBinary } from './ffi/binary.ts'
export { binariesOf, type FfiMatch, ffiDeclarations, findFfi } from './ffi/ffi.ts'
