// What Forge's tools are made of, for a host that defines tools of its own in the same manner.

export { counted } from '@forge/output-budget'
export { parseArguments } from './core/arguments.ts'
export { describeParameters } from './core/describe.ts'
export { badArguments, codeOf, explain, ToolError } from './core/error.ts'
export type { Command, Host } from './core/host.ts'
export {
  asTyped,
  clamped,
  countedFromOne,
  fileText,
  listThatMayBeEmpty,
} from './core/parameters.ts'
export { displayPath, type ResolvedPath, resolveForRead, resolveForWrite } from './core/paths.ts'
export { isRecord } from './core/repair.ts'
export type { ToolContext } from './core/tool.ts'
export { noSuchFile, notAFile } from './file/errors.ts'
export { searchOf } from './resources/search.ts'
