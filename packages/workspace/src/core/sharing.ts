// Work that only reads may be done by another process that has the indexes in memory. Whenever that
// process gives no answer, the same function runs here, so sharing never changes a result.
import type { Caller } from './caller.ts'
import { errorCode } from './error.ts'
import type { Host } from './host.ts'
import type { Settings } from './settings.ts'
import type { Workspace } from './workspace.ts'

/** Plain data. The other process gives it to `answerQuestion`. */
export interface Question {
  root: string
  settings: Settings
  /** A row of `SHARED_WORK`. */
  name: string
  data: unknown
  /** What a call's options say, but for functions. */
  call?: { host: Host }
}

export type Answer = { value: unknown } | { error: { code: string | undefined; message: string } }

/**
 * Makes a function of plain data that runs in the shared process if there is one. It must not write
 * in the workspace, delete history or run workspace code, and it may be started twice.
 * `name` is its row in `SHARED_WORK`.
 */
export function sharedWork<Data, Result>(
  name: string,
  work: (context: Caller, data: Data) => Promise<Result>,
): (context: Caller, data: Data) => Promise<Result> {
  return async (context, data) => {
    const asking = askFor(context, name, data)
    const answer = asking && (await asking)
    return answer ? (answer.value as Result) : work(context, data)
  }
}

/** The shared process grants nothing, so a call that was granted something is not sent there. */
export function askFor(
  { workspace, host, signal }: Caller,
  name: string,
  data: unknown,
  options?: object,
) {
  const { allowEval, allowRead } = workspace.settings
  const isGranted = allowEval || allowRead.length > 0 || host.mayRead
  if (!workspace.shared || isGranted || host.observe) return undefined
  const call = { ...options, host: factsOf(host) }
  return ask(workspace, { name, data, call }, signal)
}

function factsOf<Value extends object>(value: Value): Value {
  const facts = Object.entries(value).filter(([, member]) => typeof member !== 'function')
  return Object.fromEntries(facts) as Value
}

export async function ask(
  { root, settings, shared }: Workspace,
  question: Omit<Question, 'root' | 'settings'>,
  signal: AbortSignal | undefined,
): Promise<{ value: unknown } | undefined> {
  const ungranted = { ...settings, allowEval: false, allowRead: [] }
  const reply = await shared?.ask({ root, settings: ungranted, ...question }, signal)
  const answer = reply?.answer as Answer | undefined
  if (answer === undefined || 'value' in answer) return answer
  throw Object.assign(new Error(answer.error.message), { code: answer.error.code })
}

export function failureOf(error: unknown): Answer {
  const message = error instanceof Error ? error.message : String(error)
  return { error: { code: errorCode(error), message } }
}
