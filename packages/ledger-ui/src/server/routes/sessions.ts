import type { Forge, ToolContext } from '@forge/tools'
import { ledgerOf } from '@forge/workspace'
import type { SessionsReply } from '../../protocol.ts'

const MAX_SESSIONS = 500
const PROMPT_LENGTH = 200

export async function readSessions({ workspace }: ToolContext): Promise<SessionsReply> {
  const newest = (await ledgerOf(workspace)).sessions().slice(0, MAX_SESSIONS)
  return {
    sessions: newest.map((one) => ({ ...one, prompt: one.prompt?.slice(0, PROMPT_LENGTH) })),
  }
}

/** Records what has changed outside Forge, if the ledger has a baseline to tell that by. */
export async function catchUp(_: ToolContext, forge: Forge): Promise<{ batch?: number }> {
  const result = await forge.perform('catchUp', { wait: 'never' })
  // History can be read without it, and a rollback meets the same cause and says so.
  return result.isError ? {} : result.value
}
