// A text edit whose place is ambiguous waits in a ticket, which holds only for the file as it was.

import { type ChangeSet, type Edited, editText, type Undecided } from '@forge/changes'
import { hashOf } from '@forge/ledger'
import type { Caller } from '../core/caller.ts'
import { errorCode, WorkspaceError } from '../core/error.ts'
import { type AttributionFields, checkAttribution } from '../history/record.ts'
import { discardTicket, issueTicket, loadTicket } from '../records/tickets.ts'

const TOOL = 'ff_edit'

type Options = NonNullable<Parameters<typeof editText>[3]>

/** Any further fields are the caller's own, which a ticket hands back. */
export interface TextEdit extends Options, AttributionFields {
  path: string
  steps: Parameters<typeof editText>[2]
}

interface Ticket<Call> {
  call: Call
  /** The step that is ambiguous. */
  step: number
  /** SHA-256 of the file when the ticket was issued. */
  hash: string
}

/** `voided` says why an earlier ticket does not hold. */
export type PreparedEdit<Call> = { call: Call } & (
  | Edited
  | (Undecided & { ticket: string; voided?: string })
)

/** Puts the edit into `changes`, or gives a ticket. */
export async function prepareEdit<Call extends TextEdit>(
  context: Caller,
  changes: ChangeSet,
  call: Call,
): Promise<PreparedEdit<Call>> {
  const result = await editText(changes, call.path, call.steps, call)
  if (result.status === 'applied') return { ...result, call }
  await checkAttribution(context, call)
  const ticket: Ticket<Call> = {
    call,
    step: result.step,
    hash: hashOf(changes.bytes(call.path) ?? ''),
  }
  return { ...result, call, ticket: await issueTicket(context, ticket, TOOL) }
}

/** The same for the answer to a ticket, which the caller discards once it has written. */
export async function answerEdit<Call extends TextEdit>(
  context: Caller,
  changes: ChangeSet,
  id: string,
  choice: number[] | 'all',
): Promise<PreparedEdit<Call>> {
  const { call, step, hash } = await loadTicket<Ticket<Call>>(context, id, TOOL)
  if (hashOf(changes.bytes(call.path) ?? '') === hash)
    return prepareEdit(context, changes, { ...call, choices: { ...call.choices, [step]: choice } })

  await discardTicket(context, id)
  const again = await prepareEdit(context, changes, { ...call, choices: {} }).catch((error) => {
    if (errorCode(error) === undefined || errorCode(error) === 'ENOENT') throw error
  })
  const voided = `${changes.locate(call.path).file} changed after the ticket was issued, so that ticket is void.`
  // The choice was made for other bytes, so even a match that is now unique is not written.
  if (again?.status === 'ambiguous') return { ...again, voided }
  throw new WorkspaceError(
    'TICKET_VOID',
    `${voided} Nothing written. Read it and send the edit again.`,
  )
}
