// Calls one function of a project, or runs one Rust test, in a process of its own. A language has
// a plan: the command, its input, and how to read its output. All that happened is the evidence.
import { hash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import type { Parser } from '@forge/symbols'
import { type Command, type Exit, runCommand } from '../processes/subprocess.ts'
import { functionPlan } from './function-plan.ts'
import type { Evidence, Outcome, Plan, Target } from './outcome.ts'
import { checkForLanguage, checkRequest, type EvalRequest } from './request.ts'
import { rustPlan } from './rust-plan.ts'
import { findTarget } from './target.ts'

export { type Evidence, literalOf } from './outcome.ts'
export type { EvalRequest }

export interface EvalOptions {
  root: string
  parser: Pick<Parser, 'outline'>
  signal?: AbortSignal
  /** Gives leave to run the command and returns it, perhaps inside a sandbox, or throws. */
  authorize?: ((command: Command, reason: string) => Promise<Command>) | undefined
}

const STDOUT_BYTES = 1024 * 1024
const STDERR_BYTES = 64 * 1024
/** The result follows the logs on standard output, and escapes may make a 1 MiB value 3 MiB. */
const KEEP = { stdout: 4 * STDOUT_BYTES, stderr: STDERR_BYTES }

type Run = Omit<Evidence, 'path' | 'symbol' | 'sourceHash'>

export async function evaluate(request: EvalRequest, options: EvalOptions): Promise<Evidence> {
  checkRequest(request)
  const { target, bytes } = await findTarget(request, options.root, options.parser)
  checkForLanguage(request, target)
  const hasChanged = () => !existsSync(target.path) || !readFileSync(target.path).equals(bytes)
  const run = await runTarget(options, target, request, hasChanged)
  const { file: path, symbol } = target
  return { ...run, path, symbol: symbol.qualifiedName, sourceHash: hash('sha256', bytes) }
}

async function runTarget(
  { authorize, signal }: EvalOptions,
  target: Target,
  args: EvalRequest,
  hasChanged: () => boolean,
): Promise<Run> {
  const plan = target.language === 'rust' ? rustPlan(target, args) : functionPlan(target, args)
  const timeoutMs = args.timeoutMs ?? plan.defaultTimeoutMs
  try {
    const command = (await authorize?.(plan.command, reasonFor(target, args))) ?? plan.command
    // An approval can take minutes, and it was given for the code as it was.
    if (hasChanged())
      return notRun('source_changed', `${target.file} changed before the run, so nothing ran`)
    const exit = await runCommand(command, {
      input: plan.input,
      timeoutMs,
      signal,
      keep: KEEP,
    })
    const run = runOf(exit, plan, timeoutMs)
    if (!hasChanged()) return run
    return {
      ...run,
      status: 'source_changed',
      message: `${target.file} changed during the run, whose status was ${run.status}`,
    }
  } catch (error) {
    const { code, syscall, message }: NodeJS.ErrnoException = Object(error)
    if (code === 'SANDBOX_UNAVAILABLE') return notRun('sandbox_unavailable', message)
    if (!syscall?.startsWith('spawn')) throw error
    const cause = `${plan.command.argv[0]} could not be started (${code})`
    return notRun('process_failed', `${cause}; give runtime the absolute path of a working one`)
  }
}

/** The command line shows neither the function nor `setup`, so whoever approves is told both. */
function reasonFor({ symbol, file }: Target, { args, kwargs, setup }: EvalRequest): string {
  const inputs = Object.entries({ args, kwargs, setup }).filter(([, text]) => text !== undefined)
  return [
    `Run ${symbol.qualifiedName} in ${file}`,
    ...inputs.map(([name, text]) => `${name}: ${text}`),
  ].join('\n')
}

function runOf(exit: Exit, plan: Plan, timeoutMs: number): Run {
  const { outcome, logBytes } = plan.interpret(exit)
  const timeout: Outcome = {
    status: 'timeout',
    message: `ended after ${timeoutMs} ms, with all that it started`,
  }
  return {
    ...(exit.timedOut ? timeout : outcome),
    stdout: exit.stdout.head.toString('utf8', 0, Math.min(logBytes, STDOUT_BYTES)),
    // A failure is explained at the end of standard error.
    stderr: exit.stderr.tail.toString(),
    exitCode: exit.exitCode,
    ...(exit.signal && { signal: exit.signal }),
    durationMs: exit.durationMs,
    evidenceComplete:
      !exit.timedOut && logBytes <= STDOUT_BYTES && exit.stderr.bytes <= STDERR_BYTES,
  }
}

function notRun(status: Outcome['status'], message: string): Run {
  return { status, message, stdout: '', stderr: '', evidenceComplete: true }
}
