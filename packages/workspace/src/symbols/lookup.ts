// From a name as a caller gives it to its definitions and their uses.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import type { Definition, Use, UsesOptions } from '@forge/code'
import { type FileSearch, type LookupOptions, mayBeCode, type SymbolKind } from '@forge/symbols'
import type { Caller } from '../core/caller.ts'
import { BAD_ARGUMENTS, WorkspaceError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { fileSetOf } from '../libraries/search.ts'
import { symbolsOf } from '../libraries/symbols.ts'
import { globUnder, type SearchScope } from '../search/scope.ts'

export interface Meaning extends Pick<LookupOptions, 'within'> {
  /** `Cart.total`, or `cart.ts#Cart.total`. */
  symbol: string
  kinds?: readonly SymbolKind[] | undefined
  /** A person waits for every file, and longer for a language server. */
  person?: boolean
}

export interface FoundUse extends Omit<Use, 'from' | 'to' | 'name' | 'role'> {
  role?: Use['role']
  /** Which of several namesakes it is a use of. */
  definition?: string
}

/** Each is searched for in turn, and nobody reads the uses of more. */
export const MAX_NAMESAKES = 30
/** A host gives up on a call after a minute. */
const SERVER_WAIT_MS = { host: 45_000, person: 120_000 }

export const addressOf = ({ file, qualifiedName }: Definition) => `${file}#${qualifiedName}`

/** Narrows a lookup to a scope, and to `globs` that are read from its folder. */
export function filesWithin(
  { workspace }: Caller,
  scope: SearchScope,
  globs?: readonly string[],
): FileSearch {
  const place = resolve(workspace.root, scope.path ?? '.')
  if (statSync(place).isFile() && !mayBeCode(place))
    throw new WorkspaceError(
      'UNSUPPORTED_LANGUAGE',
      `${scope.path} is not in a language with symbols`,
    )
  if (globs && scope.globs)
    throw new WorkspaceError(BAD_ARGUMENTS, 'path and glob both hold globs. Send them all in path.')
  const own = globs && { globs: globs.map((glob) => below(scope.path, glob)) }
  return { containing: fileSetOf(workspace, { ...scope, ...own }).containing }
}

/** A glob with a slash is read from the search root. One without matches a name at any depth. */
function below(folder: string | undefined, glob: string): string {
  if (glob.startsWith('!')) return `!${below(folder, glob.slice(1))}`
  return folder === undefined || !glob.includes('/') ? glob : globUnder(folder, glob)
}

/** `within` says where to look for uses. It chooses among namesakes only if it holds some. */
export async function meantBy(context: Caller, { symbol, kinds, within, person }: Meaning) {
  const { signal } = context
  const { path, name } = (await import('@forge/code')).splitQuery(symbol)
  const place = path === undefined ? undefined : resolveForRead(context, path)
  // A file that is not there is an error, not a symbol without uses.
  if (place) statSync(place.real)
  const query = place ? `${place.file}#${name}` : name
  const code = await codeOf(context.workspace)
  const options: UsesOptions = {
    ...leaveOf(context),
    mentions: false,
    timeoutMs: person ? Infinity : undefined,
    until: performance.now() + (person ? SERVER_WAIT_MS.person : SERVER_WAIT_MS.host),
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

/** The uses of all that a name means. Beyond `sortedFrom` of one definition, the surest come first. */
export async function usesOfMeant(
  { code, definitions, options }: Awaited<ReturnType<typeof meantBy>>,
  { role, sortedFrom }: { role: Use['role'] | undefined; sortedFrom: number },
) {
  const answers = await code.usesOfEach(definitions, options)
  const rank = ({ confidence, via }: Use) =>
    confidence === 'candidate' ? 2 : Number(via !== undefined)
  const uses = answers.flatMap(({ definition, uses: all }) => {
    const wanted = all.filter((use) => use.role === (role ?? use.role))
    if (wanted.length > sortedFrom) wanted.sort((a, b) => rank(a) - rank(b))
    const own = answers.length > 1 && { definition: addressOf(definition) }
    return wanted.map(
      ({ from: _from, to: _to, name: _name, ...use }): FoundUse => ({ ...use, ...own }),
    )
  })
  return {
    uses,
    definitions: answers.map(({ definition }) => addressOf(definition)),
    /** The files that hold the name and could not be read as code. */
    gaps: [...new Set(answers.flatMap(({ gaps }) => gaps))].sort(),
    unreached: Math.max(...answers.map(({ unreached }) => unreached ?? 0)),
    searched: Math.max(...answers.map(({ searched }) => searched)),
    noServer: answers.find(({ noServer }) => noServer)?.noServer,
  }
}

/** Calls that follow one another this closely are one burst, which parsing ahead would slow. */
const BUSY_MS = 50

const preloadOf = workspaceResource(
  () => ({ lookups: 0, stop: new AbortController() }),
  ({ stop }) => stop.abort(),
)

/** From its second lookup on, a running server parses ahead, so that a new name costs no parse. */
export async function parseAhead(workspace: Workspace): Promise<void> {
  if (!workspace.settings.resident) return
  const [index, preload] = [await symbolsOf(workspace), await preloadOf(workspace)]
  const giveWay = async () => {
    if (performance.now() - workspace.calledAt < BUSY_MS) await delay(BUSY_MS, 0, { ref: false })
  }
  // Lookups do not depend on it, and report for themselves whatever makes it fail.
  if (++preload.lookups > 1) index.preload(preload.stop.signal, giveWay).catch(() => undefined)
}
