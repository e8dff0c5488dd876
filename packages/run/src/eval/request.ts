import { isAbsolute } from 'node:path'
import { badArguments } from '../error.ts'
import type { Target } from './outcome.ts'

/** One function to call, or one Rust test to run. */
export interface EvalRequest {
  /** The file, inside the root. */
  path: string
  sourceSymbol: string
  /** Chooses among symbols of one name. */
  line?: number | undefined
  /** The text of a JSON array. */
  args?: string | undefined
  /** Python: the text of a JSON object. */
  kwargs?: string | undefined
  /** The body of an async function that returns the arguments. */
  setup?: string | undefined
  /** The absolute path of the `node`, `python` or `cargo` to use. */
  runtime?: string | undefined
  timeoutMs?: number | undefined
  /** Rust: the Cargo target. */
  testTarget?: string | undefined
}

const MAX_INPUT_BYTES = 64 * 1024

export function checkRequest(args: EvalRequest): void {
  const { path, sourceSymbol, runtime } = args
  if (path.length > 2048 || sourceSymbol.length > 512) {
    throw badArguments('path may have 2,048 characters, and sourceSymbol 512.')
  }
  if (args.setup !== undefined) refuse(args, ['args'], 'with setup, which returns the arguments')
  for (const name of ['args', 'kwargs', 'setup'] as const) {
    if (Buffer.byteLength(args[name] ?? '') > MAX_INPUT_BYTES) {
      throw badArguments(`${name} is over 64 KiB. Have setup build or read the large value.`)
    }
  }
  checkJson('args', args.args, Array.isArray, 'array, such as "[1, 2]"')
  checkJson('kwargs', args.kwargs, isObject, 'object, such as "{\\"n\\": 1}"')
  if (runtime !== undefined && !isAbsolute(runtime)) {
    throw badArguments(
      'runtime must be the absolute path of an executable. Leave it out for the default.',
    )
  }
}

export function checkForLanguage(args: EvalRequest, { language }: Target): void {
  if (language === 'rust')
    refuse(args, ['args', 'kwargs', 'setup'], 'for a Rust test, which takes no arguments')
  else refuse(args, ['testTarget'], 'for a file that is not Rust')
  if (language !== 'python') refuse(args, ['kwargs'], 'for a file that is not Python')
}

function refuse(args: EvalRequest, names: readonly (keyof EvalRequest)[], when: string): void {
  const given = names.filter((name) => args[name] !== undefined)
  if (given.length > 0) throw badArguments(`Leave out ${given.join(', ')} ${when}.`)
}

function checkJson(
  name: string,
  text: string | undefined,
  isRight: (value: unknown) => boolean,
  shape: string,
): void {
  try {
    if (text === undefined || isRight(JSON.parse(text))) return
  } catch {
    // The remedy is the same as for JSON of another shape.
  }
  throw badArguments(`${name} must be the text of a JSON ${shape}.`)
}

function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
