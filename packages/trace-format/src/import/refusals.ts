// A replay has none of the host's rules, so a call that the host refused would succeed in it. Hosts
// word refusals freely, and some log them like any failure. So the burden of proof is turned round:
// a call that can change something is replayed only if the log shows that it ran.
import type { LoggedCall } from './logged-call.ts'

const HARMLESS = /^(?:Read|Glob|Grep|update_plan|ff_(?:find|grep|read|symbols|trace|history))$/

/** Why a replay must skip the call, which has become the base tool `tool`. */
export function whyNotRun({ notRun, result, ran }: LoggedCall, tool: string): string | undefined {
  if (notRun !== undefined || HARMLESS.test(tool)) return notRun
  if (ran ?? result?.is_error === false) return undefined
  if (result === undefined) return 'the log has no result, so it may never have been approved'
  return result.is_error ? 'refused, or failed without effect' : 'the log does not show that it ran'
}

/** In Codex's logs, a command that never began has no exit code, or -1. */
export function isExitCode(value: unknown): boolean {
  return typeof value === 'number' && value !== -1
}
