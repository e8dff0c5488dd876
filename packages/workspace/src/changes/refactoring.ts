// A refactoring is planned where the graph and the language servers are, and written by its caller.
// One that has candidates waits in a ticket.

import { hash } from 'node:crypto'
import type { ChangeSet } from '@forge/changes'
import type { Candidate, Choice, Planned, Refactoring, Undecided } from '@forge/code'
import type { Caller } from '../core/caller.ts'
import { WorkspaceError } from '../core/error.ts'
import { sharedWork } from '../core/sharing.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { discardTicket, issueTicket, loadTicket } from '../records/tickets.ts'
import { changeSetOf } from './commit.ts'
import { rememberer, wayBack } from './way-back.ts'

const TOOL = 'ff_refactor'

/** `args` are the caller's own, which a ticket hands back. */
export type Asked<Args> =
  { request: Refactoring; args: Args } | { ticket: string; choice: Choice | 'namesakes' }

interface Ticket<Args> extends Pick<Undecided, 'namesakes'> {
  args: Args
  request: Refactoring
  /** Of the candidates as they were listed. */
  digest: string
}

interface Planning {
  request: Refactoring
  answer?: { digest?: string; choice: Choice }
}

export type Prepared<Args> = { request: Refactoring; args: Args } & (
  | (Undecided & { ticket: string })
  | (Planned & { changes: ChangeSet; written(batch: number): Promise<void> })
)

/** Gives a ticket, or a checked change set. `written` is to be told of that one's batch. */
export async function prepareRefactoring<Args>(
  context: Caller,
  asked: Asked<Args>,
): Promise<Prepared<Args>> {
  const { args, ...planning } = 'ticket' in asked ? await answered<Args>(context, asked) : asked
  const { result, files } = await planRefactoring(context, planning)
  const { request } = result
  if (result.status === 'undecided') {
    const { namesakes, candidates } = result
    const ticket: Ticket<Args> = { args, request, namesakes, digest: digestOf(candidates) }
    return { ...result, args, ticket: await issueTicket(context, ticket, TOOL) }
  }
  const changes = replayed(changeSetOf(context), files)
  const remember = rememberer(context.workspace, changes, result)
  const written = async (batch: number) => {
    await remember(batch)
    if ('ticket' in asked) await discardTicket(context, asked.ticket)
  }
  return { ...result, args, changes, written }
}

async function answered<Args>(
  context: Caller,
  { ticket, choice }: Extract<Asked<Args>, { ticket: string }>,
): Promise<Planning & { args: Args }> {
  const { args, request, namesakes, digest } = await loadTicket<Ticket<Args>>(context, ticket, TOOL)
  if (choice !== 'namesakes') return { args, request, answer: { digest, choice } }
  if (request.action !== 'rename')
    throw new WorkspaceError('BAD_ARGUMENTS', 'Only a rename has namesakes.')
  const also = [...(request.also ?? []), ...namesakes]
  return { args, request: { ...request, also }, answer: { choice: 'all' } }
}

/** Planning needs the graph and the language servers, and writes nothing. */
export const planRefactoring = sharedWork(
  'refactor',
  async (context, { request, answer }: Planning) => {
    const choose =
      answer &&
      ((candidates: readonly Candidate[]) => {
        if ((answer.digest ?? digestOf(candidates)) === digestOf(candidates)) return answer.choice
        throw new WorkspaceError(
          'STALE_TICKET',
          'Nothing written. The candidates have changed since the ticket. Send the call again.',
        )
      })
    const changes = changeSetOf(context)
    const result = await (await codeOf(context.workspace)).refactor(changes, request, {
      ...leaveOf(context),
      choose,
      recall: (task) => wayBack(context.workspace, changes, task),
    })
    const files = changes.files.map(({ file, before, after, movedFrom, keepsSyntax }) => ({
      file,
      version: versionOf(before),
      after,
      movedFrom,
      keepsSyntax,
    }))
    // They were read in whatever order their searches ended, and a replay must give the same batch.
    return { result, files: files.sort((a, b) => (a.file < b.file ? -1 : 1)) }
  },
)

const versionOf = (bytes: Uint8Array | null) => bytes && hash('sha256', bytes)

/** The plan in this process's own change set, if the files are still those that it was made for. */
function replayed(
  changes: ChangeSet,
  files: Awaited<ReturnType<typeof planRefactoring>>['files'],
): ChangeSet {
  // A file that moves to another spelling of its name answers to both until it has.
  const stale = files.find(
    ({ file, version, movedFrom = file }) =>
      versionOf(changes.bytes(file)) !== version &&
      changes.destinationOf(movedFrom, file).real === changes.locate(file).real,
  )
  if (stale)
    throw new WorkspaceError(
      'STALE',
      `Nothing written. ${stale.file} changed meanwhile. Send the call again.`,
    )
  for (const { file, movedFrom } of files)
    if (movedFrom !== undefined) changes.move(movedFrom, file)
  for (const { file, after } of files) {
    if (after) changes.write(file, Buffer.from(after))
    else if (changes.bytes(file)) changes.remove(file)
  }
  changes.removesEmptied = true
  const sound = new Set(files.flatMap(({ file, keepsSyntax }) => (keepsSyntax ? file : [])))
  for (const changed of changes.files) changed.keepsSyntax = sound.has(changed.file)
  return changes
}

function digestOf(candidates: readonly Candidate[]): string {
  return hash('sha256', JSON.stringify(candidates))
}
