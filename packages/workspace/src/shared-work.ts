// All that the shared process does for another program. See core/sharing.ts for the asking side.

import type { Caller } from './core/caller.ts'
import { WorkspaceError } from './core/error.ts'
import type { Host } from './core/host.ts'
import { type Answer, failureOf, type Question } from './core/sharing.ts'
import type { Workspace } from './core/workspace.ts'
import { giveCredit } from './libraries/credit.ts'
import { ledgerOf } from './libraries/ledger.ts'
import { searchOf } from './libraries/search.ts'
import { answerQuery, type Query } from './libraries/shared-search.ts'

type Work = (context: Caller, data: never) => unknown

/** By the name that `sharedWork` was given. */
const SHARED_WORK: Record<string, () => Promise<Work>> = {
  search: async () => async (context, query: Query) =>
    answerQuery(context, await searchOf(context.workspace), query),
  catchUp: async () => (await import('./history/catch-up.ts')).catchUp,
  checkpoint: async () => (await import('./history/checkpoint.ts')).checkpoint,
  refactor: async () => (await import('./changes/refactoring.ts')).planRefactoring,
  checkWrite: async () => (await import('./checks/after-write.ts')).checkWrite,
  verify: async () => (await import('./checks/run.ts')).runChecks,
  credit: async () => giveCredit,
}

/** The host of a call in the shared process, which may be for a caller in a sandbox. */
export function readOnlyHost(host: Host): Host {
  const refuse = () => {
    throw new WorkspaceError('DENIED', 'The background process neither writes files nor runs code.')
  }
  return { ...host, guardWrite: refuse, authorizeCommand: refuse }
}

/** `undefined` for anything that is not known to only read. */
export async function answerWork(
  context: Caller,
  { name, data }: Question,
): Promise<Answer | undefined> {
  const work = Object.hasOwn(SHARED_WORK, name) ? await SHARED_WORK[name]?.() : undefined
  try {
    return work && { value: await work(context, data as never) }
  } catch (error) {
    return leftRecovery(context) ? undefined : failureOf(error)
  }
}

/** Whether work may have failed for want of a recovery, which only the caller may do. */
export function leftRecovery({ workspace }: { workspace: Workspace }): boolean {
  return ledgerOf.ifOpen(workspace)?.pendingRecovery() !== undefined
}

/** Loads the file list, and sets the index building behind it, before any call needs them. */
export async function warmUp({ workspace }: { workspace: Workspace }): Promise<void> {
  const search = await searchOf(workspace)
  await search.changesSince()
  // `Search.warmUp` would take every core from the caller's next command.
  if (search.status().freshness !== 'scan') await search.grep('index', { globs: ['!*'] })
}
