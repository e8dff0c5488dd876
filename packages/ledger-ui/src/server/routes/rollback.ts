import { randomUUID } from 'node:crypto'
import { explain, type RollbackValue, type ToolContext } from '@forge/tools'
import { describeOutcome } from '@forge/tools/page'
import { ledgerOf } from '@forge/workspace'
import { applyRollback } from '@forge/workspace/history'
import * as z from 'zod'
import type { OutcomeReply, PreviewReply, Selection } from '../../protocol.ts'
import type { PageHost } from '../host.ts'
import { HttpError, type Input, parse } from '../http.ts'
import { type Previewed, preview, type Ways } from '../review/preview.ts'
import { inWorkspace } from '../workspaces.ts'
import { catchUp } from './sessions.ts'

const TOKEN_LIFE_MS = 120_000
/** How long a browser that lost the reply can still ask what became of its token. */
const MEMORY_MS = 30 * 60_000

const common = {
  workspace: z.string(),
  reason: z.string().regex(/\S/, 'must not be blank').optional(),
}

const Body = z.discriminatedUnion('action', [
  z.strictObject({
    ...common,
    action: z.literal('preview'),
    force: z.boolean().optional(),
    skipConflicts: z.boolean().optional(),
    selection: z
      .strictObject({
        batch: z.int().min(1),
        latest: z.boolean(),
        throughBatch: z.int().min(0),
        turn: z.int().min(1),
        session: z.string().min(1),
        projectId: z.string(),
        node: z.string(),
        version: z.enum(['before', 'after']),
        pathContains: z.string(),
        files: z.array(z.string()).min(1),
        hunk: z.string(),
      })
      .partial()
      .refine(
        hasOneSelector,
        'give exactly one of batch, latest, throughBatch, turn, session and projectId',
      )
      .refine(({ hunk, files }) => !hunk || files?.length === 1, 'hunk needs one file in files'),
  }),
  z.strictObject({ ...common, action: z.literal('confirm'), token: z.string() }),
  z.strictObject({ workspace: z.string(), action: z.literal('outcome'), token: z.string() }),
])

/** What a token stands for. The plan's id covers each of its files. */
interface Ticket extends Omit<Previewed, 'reply'> {
  root: string
  /** If the preview had one, the confirmation must repeat it. */
  reason: string | undefined
  selection: Selection
  ways: Ways
  expiresAt: number
}

/** Rollback in two steps. A preview writes no file, and gives a token that one confirmation spends. */
export class Rollbacks {
  readonly #host: PageHost
  readonly #tickets = new Map<string, Ticket>()
  /** By token: the confirmation that spent it, or nothing so far. */
  readonly #outcomes = new Map<string, Promise<{ result: RollbackValue }> | undefined>()

  constructor(host: PageHost) {
    this.#host = host
  }

  async answer(input: Input): Promise<object> {
    const body = parse(Body, input)
    if (body.action === 'outcome') return this.#outcomeOf(body.token)
    const { workspace, reason } = body
    if (body.action === 'preview') {
      const { selection, force, skipConflicts } = body
      return inWorkspace(this.#host, workspace, async (context, forge) => {
        // It takes out unrecorded changes too, so the plan must know of them.
        if (selection.throughBatch !== undefined) await catchUp(context, forge)
        return this.#preview(context, selection, { force, skipConflicts }, reason)
      })
    }
    const ticket = this.#spend(body.token)
    const confirmed = inWorkspace(this.#host, workspace, (context, forge) => {
      if (ticket.root !== context.workspace.root || (ticket.reason ?? reason) !== reason) {
        throw conflict('The workspace or the reason differs from the preview.')
      }
      return forge.exclusively(() => confirm(context, ticket, reason))
    })
    this.#outcomes.set(body.token, confirmed)
    return confirmed
  }

  async #preview(
    context: ToolContext,
    selection: Selection,
    ways: Ways,
    reason: string | undefined,
  ): Promise<PreviewReply> {
    const { reply, ...plan } = await preview(context, selection, ways)
    const token = randomUUID()
    const expiresAt = Date.now() + TOKEN_LIFE_MS
    const { root } = context.workspace
    this.#tickets.set(token, { ...plan, root, reason, selection, ways, expiresAt })
    this.#outcomes.set(token, undefined)
    setTimeout(() => this.#tickets.delete(token), TOKEN_LIFE_MS).unref()
    setTimeout(() => this.#outcomes.delete(token), MEMORY_MS).unref()
    return { token, expiresAt, ...reply }
  }

  #spend(token: string): Ticket {
    const ticket = this.#tickets.get(token)
    this.#tickets.delete(token)
    // Timers stand still while a machine sleeps.
    if (ticket && Date.now() <= ticket.expiresAt) return ticket
    throw conflict('The preview has expired or has been used.')
  }

  /** A confirmation that is still on its way must not make `unused` untrue. */
  async #outcomeOf(token: string): Promise<OutcomeReply> {
    this.#tickets.delete(token)
    const confirmed = this.#outcomes.get(token)
    if (confirmed) return { outcome: 'applied', ...(await confirmed) }
    return { outcome: this.#outcomes.has(token) ? 'unused' : 'unknown' }
  }
}

async function confirm(context: ToolContext, ticket: Ticket, given: string | undefined) {
  const { frozen, planId, selection, ways } = ticket
  if (!context.host.guardWrite)
    throw new HttpError(503, 'This host lets no page write files.', 'NO_WRITES')
  const ledger = await ledgerOf(context.workspace)
  if (ledger.pendingRecovery()) {
    const message = 'A commit was interrupted. Run forge status recover, then preview again.'
    throw new HttpError(409, message, 'RECOVERY_PENDING')
  }
  const reason = given ?? usualReason(selection)
  const outcome = await applyRollback(context, frozen, { reason, planId, ...ways }).catch(
    (error) => {
      if (explain(error).code !== 'PLAN_CHANGED') throw error
      throw conflict('A file has changed since the preview.')
    },
  )
  if (outcome.status === 'conflict') throw conflict('Later changes collide with this rollback.')
  const { turn, session, throughBatch } = selection
  return { result: describeOutcome({ ...outcome, turn, session }, { throughBatch }, false, ledger) }
}

function usualReason(selection: Selection): string {
  const { batch, turn, session, throughBatch, projectId, files, hunk, node, version } = selection
  if (node) return `Restore ${node} to its ${version ?? 'before'}`
  const range = [
    batch && `b${batch}`,
    turn && `turn ${turn}`,
    session && `session ${session}`,
    projectId && `project ${projectId}`,
    throughBatch !== undefined && `everything after b${throughBatch}`,
  ].find(Boolean)
  const part = files ? `${hunk ? 'a hunk of ' : ''}${files.join(', ')} in ` : ''
  return `Take back ${part}${range ?? 'the latest action'}`
}

function hasOneSelector({ batch, latest, throughBatch, turn, session, projectId }: Selection) {
  const selectors = [batch, latest || undefined, throughBatch, turn, session, projectId]
  return selectors.filter((one) => one !== undefined).length === 1
}

function conflict(cause: string): HttpError {
  return new HttpError(409, `${cause} Nothing was written. Preview again.`, 'PLAN_CHANGED')
}
