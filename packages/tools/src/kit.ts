// What Forge's tools are made of, for a host that defines tools of its own in the same manner.

export { parseArguments } from './core/arguments.ts'
export { describeParameters } from './core/describe.ts'
export { badArguments, explain, noSuchFile, notAFile, ToolError } from './core/error.ts'
export {
  asTyped,
  clamped,
  countedFromOne,
  fileText,
  listThatMayBeEmpty,
} from './core/parameters.ts'
export { isRecord } from './core/repair.ts'
export type { ToolContext } from './core/tool.ts'
