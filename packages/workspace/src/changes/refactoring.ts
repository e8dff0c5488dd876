// A refactoring is planned where the graph and the language servers are, and written by its caller.

import { hash } from 'node:crypto'
import type { ChangeSet } from '@forge/changes'
import type { Candidate, Choice, Refactoring } from '@forge/code'
import { WorkspaceError } from '../core/error.ts'
import { sharedWork } from '../core/sharing.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { changeSetOf } from './commit.ts'

interface Planning {
  request: Refactoring
  answer: { digest: string | undefined; choice: Choice } | undefined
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
    })
    const files = changes.files.map(({ file, before, after, movedFrom }) => ({
      file,
      version: versionOf(before),
      after,
      movedFrom,
    }))
    return { result, files }
  },
)

const versionOf = (bytes: Uint8Array | null) => bytes && hash('sha256', bytes)

/** The plan in this process's own change set, if the files are still those that it was made for. */
export function replayed(
  changes: ChangeSet,
  files: Awaited<ReturnType<typeof planRefactoring>>['files'],
): ChangeSet {
  const stale = files.find(({ file, version }) => versionOf(changes.bytes(file)) !== version)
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
  return changes
}

export function digestOf(candidates: readonly Candidate[]): string {
  return hash('sha256', JSON.stringify(candidates))
}
