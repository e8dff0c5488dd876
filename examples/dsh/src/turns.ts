// DSH's turns in the ledger. A turn is entered there only when it is about to write, so a session
// that only reads leaves nothing behind.
import type { Forge } from '@forge/tools'
import { type Agent, type Context, type Session, textOf } from './dsh.ts'

/** The session that a person is talking to: a subagent's work is a part of its parent's turn. */
export function topSessionOf(ctx: Context, { session }: Agent): Session {
  const { origin, parentSession } = session.header
  const parent =
    origin === 'subagent' &&
    ctx
      .get('agents')
      ?.list()
      .find(({ id }) => id === parentSession)
  return parent ? topSessionOf(ctx, parent) : session
}

export class Turns {
  readonly #ctx: Context
  readonly #present = new WeakMap<Session, { turn: number | undefined; prompt?: string }>()

  constructor(ctx: Context, recordsPrompts: boolean) {
    this.#ctx = ctx
    ctx.on('session/event', (session, { type, data }) => {
      if (type === 'turn/start') this.#present.set(session, { turn: data.turn })
      const present = this.#present.get(session)
      const isPrompt = type === 'user/message' && data.source?.kind === 'user'
      if (present && isPrompt && recordsPrompts) present.prompt ??= textOf(data.content ?? [])
    })
  }

  numberOf(session: Session): number | undefined {
    return this.#present.get(session)?.turn
  }

  /** Never fails: a write that the ledger cannot take says so itself. */
  async enter(forge: Forge, agent: Agent | undefined): Promise<void> {
    const session = agent && topSessionOf(this.#ctx, agent)
    const present = session && this.#present.get(session)
    if (!present) return
    const start = { key: String(present.turn), prompt: present.prompt }
    await forge.perform('turn', start)
  }
}
