import { COMMAND_LINE, type Host } from '../core/host.ts'
import type { ToolContext } from '../core/tool.ts'
import { ledgerOf } from '../resources/ledger.ts'

/** A `forge` command that an agent's shell runs is that agent's, if its hooks have told of it. */
export async function callerOf({ host, workspace }: ToolContext): Promise<Host> {
  if (host.actor !== COMMAND_LINE) return host
  // A store that cannot be read is for the call itself to report.
  const session = await ledgerOf(workspace)
    .then((ledger) => ledger.sessionCallingForge())
    .catch(() => undefined)
  return session === undefined ? host : { ...host, actor: session }
}
