import { constants } from 'node:os'
import { join } from 'node:path'
import {
  type ApprovalMode,
  printable,
  type ReplOptions,
  replayFixtures,
  runRepl,
  type ToolRuntime,
} from '@forge/repl'
import { ConsoleRuntime } from '@forge/repl/shell'
import { explain, Forge, readSettings, type Settings } from '@forge/tools'
import type { Command } from 'commander'
import { EXIT_USAGE, printError } from './output.ts'
import { flagsOf, overridesOf } from './run.ts'
import { isTerminal, outputStream } from './standard-output.ts'

interface ReplayFlags {
  verify?: boolean
  dryRun?: boolean
  approve?: ApprovalMode
  sandbox?: string
  dangerouslyDisableSandbox?: boolean
}

interface ReplFlags
  extends ReplayFlags,
    Pick<ReplOptions, 'trace' | 'record' | 'replayAll' | 'from' | 'fork' | 'rewind'> {
  connect?: string | true
  attach?: string | true
  token?: string
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export function startRepl(flags: ReplFlags, command: Command): Promise<void> {
  return untilStopped(async (signal) => {
    const settings = settingsOf(command)
    const root = flagsOf(command).cwd ?? '.'
    const isRemote = flags.connect !== undefined || flags.attach !== undefined
    return runRepl({
      ...flags,
      ...streams(signal),
      runtime: isRemote ? await connect(root, settings, flags) : openLocal(root, settings, flags),
      attach: flags.attach !== undefined,
      historyFile: join(settings.dataDir, 'repl-history.jsonl'),
    })
  })
}

export function startReplay(paths: string[], flags: ReplayFlags, command: Command): Promise<void> {
  return untilStopped(async (signal) => {
    const settings = settingsOf(command)
    return replayFixtures({
      ...flags,
      ...streams(signal),
      paths,
      root: flagsOf(command).cwd ?? '.',
      openRuntime: async (root, dataDir = settings.dataDir) =>
        openLocal(root, { ...settings, dataDir }, flags),
    })
  })
}

/** `eval` is offered, since the console's approvals decide on it. */
function settingsOf(command: Command): Settings {
  return readSettings(process.env, { ...overridesOf(command), allowEval: true })
}

function sandboxOf({ sandbox, dangerouslyDisableSandbox }: ReplayFlags): string | undefined {
  return dangerouslyDisableSandbox ? 'off' : sandbox
}

function openLocal(root: string, settings: Settings, flags: ReplayFlags): ToolRuntime {
  const forge = new Forge({ root, settings })
  const onClose = () => forge.dispose()
  const onWarning = (message: string) => printError(printable(message))
  return new ConsoleRuntime(forge, { sandbox: sandboxOf(flags), onWarning, onClose })
}

async function connect(
  root: string,
  { dataDir }: Settings,
  flags: ReplFlags,
): Promise<ToolRuntime> {
  const { connectRuntime } = await import('@forge/server')
  const server = [flags.connect, flags.attach].find((value) => typeof value === 'string')
  return connectRuntime({ server, token: flags.token, root, dataDir, sandbox: sandboxOf(flags) })
}

function streams(signal: AbortSignal) {
  const output = outputStream()
  const colour = isTerminal && output.hasColors()
  return { input: process.stdin, output, colour, signal }
}

/** A signal ends the run in order, so that its processes end and its recording is whole. */
async function untilStopped(run: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const stop = new AbortController()
  for (const name of STOP_SIGNALS)
    process.once(name, () => stop.abort(128 + constants.signals[name]))
  try {
    const code = await run(stop.signal)
    process.exitCode = stop.signal.aborted ? stop.signal.reason : code
  } catch (error) {
    // Exit code 1 is kept for a mismatch.
    printError(printable(explain(error).message))
    process.exitCode = EXIT_USAGE
  }
  // A script may quit before its writer has closed the pipe.
  process.stdin.destroy()
}
