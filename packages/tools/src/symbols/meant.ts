// From the `symbol` of a call to the definitions that it means.

import { statSync } from 'node:fs'
import { type Definition, splitQuery, type UsesOptions } from '@forge/code'
import { codeOf, leaveOf, resolveForRead } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import { kindsOf } from './items.ts'
import { type LookupArguments, lookupOptions } from './lookup.ts'

/** Each is searched for in turn, and nobody reads the uses of more. */
const MAX_NAMESAKES = 30
/** A host gives up on a call after a minute. */
const SERVER_WAIT_MS = { host: 45_000, person: 120_000 }
const LISTED = 40

export const addressOf = ({ file, qualifiedName }: Definition) => `${file}#${qualifiedName}`

/** `path` and `glob` say where to look for uses. They choose among namesakes only if they hold some. */
export async function meantBy(args: LookupArguments, context: ToolContext) {
  const { signal } = context
  const kinds = kindsOf(args.kind)
  const { within } = lookupOptions(args, context)
  const { path, name } = splitQuery(args.symbol)
  const place = path === undefined ? undefined : resolveForRead(context, path)
  // A file that is not there is an error, not a symbol without uses.
  if (place) statSync(place.real)
  const query = place ? `${place.file}#${name}` : name
  const code = await codeOf(context.workspace)
  const options: UsesOptions = {
    ...leaveOf(context),
    mentions: false,
    timeoutMs: context.person ? Infinity : undefined,
    until: performance.now() + (context.person ? SERVER_WAIT_MS.person : SERVER_WAIT_MS.host),
    containing: within && ((word) => within.containing(word, { signal })),
  }
  code.expectUses(query, options)
  const isOfKind = ({ kind }: Definition) => kinds?.includes(kind) ?? true
  let definitions = (await code.definitions(query, { signal })).filter(isOfKind)
  if (within && !path && (definitions.length === 0 || definitions.length > MAX_NAMESAKES)) {
    const near = (await code.definitions(query, { signal, within })).filter(isOfKind)
    if (near.length > 0) definitions = near
  }
  return { code, definitions, options }
}

export function tooMany(
  { symbol, view }: LookupArguments,
  definitions: readonly Definition[],
  most = MAX_NAMESAKES,
) {
  if (definitions.length <= most) return undefined
  const addresses = definitions.slice(0, LISTED).map(addressOf)
  const note = `${definitions.length > LISTED ? 'Many' : definitions.length} symbols are called ${symbol}. Send one as symbol:`
  const more = definitions.length > LISTED ? ['… view "definitions" lists them all.'] : []
  return {
    value: { view, items: [], total: 0, definitions: addresses, note },
    text: [note, ...addresses, ...more].join('\n'),
    negative: true,
  }
}

export function basisNote(
  answer: { noServer?: string | undefined } | undefined,
): string | undefined {
  return answer?.noServer && `From syntax alone: ${answer.noServer}.`
}
