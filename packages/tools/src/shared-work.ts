// All that the shared process does for another program. See core/sharing.ts for the asking side.
import { isReader } from './catalog.ts'
import { ToolError } from './core/error.ts'
import type { Host } from './core/host.ts'
import { type Answer, failureOf, type Question } from './core/sharing.ts'
import type { ToolContext } from './core/tool.ts'
import type { Forge } from './forge.ts'
import { ledgerOf } from './resources/ledger.ts'
import { searchOf } from './resources/search.ts'
import { answerQuery, type Query } from './resources/shared-search.ts'

type Work = (context: ToolContext, data: never) => unknown

/** By the name that `sharedWork` was given. */
const SHARED_WORK: Record<string, () => Promise<Work>> = {
  search: async () => async (context, query: Query) =>
    answerQuery(context, await searchOf(context.workspace), query),
  catchUp: async () => (await import('./ledger/catch-up.ts')).catchUp,
  checkpoint: async () => (await import('./ledger/checkpoint.ts')).checkpoint,
  refactor: async () => (await import('./refactor/restructure.ts')).planRefactoring,
  checkWrite: async () => (await import('./verify/broken.ts')).checkWrite,
  verify: async () => (await import('./verify/verify.ts')).runChecks,
  credit: async () => (await import('./search/credit.ts')).giveCredit,
}

/** The host of a call in the shared process, which may be for a caller in a sandbox. */
export function readOnlyHost(host: Host): Host {
  const refuse = () => {
    throw new ToolError('DENIED', 'The background process neither writes files nor runs code.')
  }
  return { ...host, guardWrite: refuse, authorizeCommand: refuse }
}

/** `undefined` for anything that is not known to only read. */
export async function answerQuestion(
  forge: Forge,
  { name, data, call }: Question,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const options = { ...call, host: readOnlyHost(call?.host ?? { actor: 'unknown' }), signal }
  if (name === 'call') {
    const [tool, args] = data as [string, unknown]
    return isReader(tool) ? { value: await forge.call(tool, args, options) } : undefined
  }
  const work = Object.hasOwn(SHARED_WORK, name) ? await SHARED_WORK[name]?.() : undefined
  try {
    return work && { value: await work(forge.context(options), data as never) }
  } catch (error) {
    return leftRecovery(forge) ? undefined : failureOf(error)
  }
}

/** Whether work may have failed for want of a recovery, which only the caller may do. */
export function leftRecovery({ workspace }: Forge): boolean {
  return ledgerOf.ifOpen(workspace)?.pendingRecovery() !== undefined
}

/** Loads the file list, and sets the index building behind it, before any call needs them. */
export async function warmUp({ workspace }: Forge): Promise<void> {
  const search = await searchOf(workspace)
  await search.changesSince()
  // `Search.warmUp` would take every core from the caller's next command.
  if (search.status().freshness !== 'scan') await search.grep('index', { globs: ['!*'] })
}
