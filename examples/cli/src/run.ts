import {
  type CallOptions,
  type CallResult,
  type Forge,
  readSettings,
  type SettingOverrides,
  type ToolValue,
} from '@forge/tools'
import type { Command, OptionValues } from 'commander'
import { forTheShell } from './advice.ts'
import { lending } from './background/lending.ts'
import { caller } from './caller.ts'
import { EXIT_NEGATIVE, failWith, inert, print, printJson } from './output.ts'

interface CommonFlags {
  cwd?: string
  allowRead?: string[]
  allowEval?: boolean
  surface?: 'retrieval' | 'full'
  budget?: number
  json?: boolean
}

export function flagsOf(command: Command): CommonFlags {
  return command.optsWithGlobals<CommonFlags>()
}

/** The settings that a command's flags give. */
export function overridesOf(command: Command): SettingOverrides {
  const { allowRead, allowEval, surface, budget } = flagsOf(command)
  return { allowRead, allowEval, surface, budget }
}

type Condition = (flags: OptionValues, args: readonly string[]) => unknown

const readers = new WeakMap<Command, Condition>()

/**
 * Lets a command run in the repository's shared process, always or `when` its flags allow. It may
 * record in the ledger, but must not write in the workspace, delete history or run workspace code,
 * which a caller's sandbox could forbid. It may be started again if that process dies.
 */
export function readsOnly(command: Command, when: Condition = () => true): Command {
  readers.set(command, when)
  return command
}

export function onlyReads(command: Command): boolean {
  return Boolean(readers.get(command)?.(command.opts(), command.args))
}

const nonStarters = new WeakSet<Command>()

/** Any other command that opens a workspace leaves a background process behind. */
export function startsNothing(command: Command): Command {
  nonStarters.add(command)
  return command
}

/** Gives a command its Forge, set for whole output rather than pages. */
export async function withForge<Result>(
  command: Command,
  work: (forge: Forge) => Promise<Result>,
  { root, ...overrides }: SettingOverrides & { root?: string | undefined } = {},
): Promise<Result> {
  const settings = readSettings(caller().env, {
    ...overridesOf(command),
    resident: false,
    ...overrides,
  })
  const wanted = {
    root: root ?? flagsOf(command).cwd ?? '.',
    settings,
    defaults: { host: { actor: 'cli' }, person: true },
    startsProcess: !nonStarters.has(command),
  }
  return lending.lend(wanted, work)
}

/** Words a value for a person. Users' text in it goes through `inert` or `paint`. */
export type Render<Value> = (value: Value, text: string) => string

/** Prints a result, as JSON under `--json`, and sets the exit code. */
export function report<Value>(
  command: Command,
  result: CallResult<Value>,
  render?: Render<Value>,
): void {
  // `forge call` shows exactly what an agent sees.
  const isAdvice = command.name() !== 'call' && (result.isError || result.negative)
  const text = isAdvice ? forTheShell(result.text) : result.text
  if (result.isError) {
    failWith(result.code, text)
    return
  }
  if (flagsOf(command).json) printJson(result.value)
  else print(render ? render(result.value, text) : inert(text))
  if (result.negative) caller().exitCode = EXIT_NEGATIVE
}

/** The whole of a command that is one tool call. */
export function runTool<Name extends string>(
  command: Command,
  tool: Name,
  args: unknown,
  render?: Render<ToolValue<Name>>,
  options?: CallOptions,
): Promise<void> {
  const work = async (forge: Forge) =>
    report(command, await forge.call(tool, args, options), render)
  return withForge(command, work)
}
