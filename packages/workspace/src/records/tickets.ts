// A call that waits for a choice. It is stored whole, so any process can take the answer.

import { join } from 'node:path'
import { Records } from '@forge/output-budget'
import type { Caller } from '../core/caller.ts'
import { WorkspaceError } from '../core/error.ts'
import { ledgerOf } from '../libraries/ledger.ts'

const VERSION = 1

async function ticketsOf({ workspace }: Caller): Promise<Records> {
  const folder = join((await ledgerOf(workspace)).directory, 'tickets')
  return new Records({ folder, prefix: 't', lifetimeMs: 24 * 3_600_000 })
}

/** `ticket` is plain data. `tool` is the one that takes the answer. */
export async function issueTicket(context: Caller, ticket: object, tool: string) {
  ;(await ledgerOf(context.workspace)).establish()
  const stored = { ...ticket, version: VERSION, root: context.workspace.root, tool }
  return (await ticketsOf(context)).save(JSON.stringify(stored)).id
}

export async function loadTicket<Ticket>(
  context: Caller,
  id: string,
  tool: string,
): Promise<Ticket> {
  const refusal = (cause: string) =>
    new WorkspaceError(
      'UNKNOWN_TICKET',
      `Ticket ${JSON.stringify(id)} ${cause}. Send the call again.`,
    )
  const json = (await ticketsOf(context)).read(id)
  if (!json?.endsWith('}')) throw refusal('is unknown, used up or over 24 hours old')
  const { root } = context.workspace
  const stored = { root, tool, ...JSON.parse(json) }
  if (stored.version !== VERSION) throw refusal('is from another version of Forge')
  // The folders of one repository share a ledger, and a ticket's paths are relative to its own.
  if (stored.root !== root) throw refusal('was issued in another folder')
  if (stored.tool !== tool) throw refusal(`is for ${stored.tool}`)
  return stored
}

export async function discardTicket(context: Caller, id: string): Promise<void> {
  ;(await ticketsOf(context)).remove(id)
}

export async function countTickets(context: Caller): Promise<number> {
  return (await ticketsOf(context)).count()
}
