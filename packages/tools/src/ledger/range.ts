// A call's `turn`, `session` and `latest`, as the ledger takes them and as results name them.

import { sep } from 'node:path'
import type { Range } from '@forge/ledger'
import { anonymousHost, COMMAND_LINE, type Host } from '@forge/workspace'
import { badArguments } from '../core/error.ts'

const NEWEST = /^(latest|last|newest|current|true)$/i
/** What a model that must fill every field sends. */
const FILLER = /^(false|0)$/

export function authorRange(
  { turn, session }: { turn?: string | undefined; session?: string | undefined },
  { actor }: Host,
): Range {
  // A person at the command line speaks for no one session.
  const range: Range =
    actor === COMMAND_LINE || actor === anonymousHost.actor ? {} : { caller: actor }
  if (session !== undefined && !FILLER.test(session))
    range.session = NEWEST.test(session) ? 'latest' : session
  if (turn === undefined || FILLER.test(turn)) return range
  const [, id] = /^t?(\d+)$/.exec(turn) ?? []
  if (id === undefined && !NEWEST.test(turn)) {
    throw badArguments(`turn is "latest" or a turn's number, not ${JSON.stringify(turn)}.`)
  }
  return { ...range, turn: id === undefined ? 'latest' : Number(id) }
}

export function subjectOf({ turn, session, throughBatch, batch }: Range): string {
  if (turn !== undefined) return `turn ${turn}`
  if (session !== undefined) return `session ${session}`
  return throughBatch === undefined ? `b${batch}` : `everything after b${throughBatch}`
}

/** The ledger's paths have `/` on every platform. Elsewhere, a backslash may be part of a name. */
export function withSlashes(part: string): string {
  return part.replaceAll(sep, '/')
}
