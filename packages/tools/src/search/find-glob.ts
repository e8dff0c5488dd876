import { isAbsolute } from 'node:path'
import { crc32 } from 'node:zlib'
import { counted, paginate } from '@forge/output-budget'
import { searchOf } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import { gapsOf, ignoredNotes, limitsOf, noteOf, pageLine } from './coverage.ts'
import {
  answer,
  DEFAULT_LIMIT,
  explainNothing,
  itemsOf,
  unranked,
  warmingOf,
} from './find-items.ts'
import { asFolderScope, globUnder, rootedGlob, scopeOf, withSlashes } from './scope.ts'
import type { NameArguments } from './tools.ts'

export async function findByGlob(args: NameArguments, context: ToolContext) {
  const { glob, folder } = rootedGlob(context, withSlashes(context, args.pattern.trim()))
  const given = asFolderScope(context, scopeOf(context, args.path))
  const isOwnPlace =
    folder !== undefined && !given.paths && (isAbsolute(folder) || given.path === undefined)
  const scope = isOwnPlace ? { path: folder, ...given } : given
  const globs = [...new Set((given.paths ?? [given]).flatMap(({ path }) => readingsOf(glob, path)))]
  const search = await searchOf(context.workspace)
  const warming = warmingOf(search, scope)
  const found = await search.glob(globs, { ...scope, ...limitsOf(context) })

  const request = {
    query: ['ff_find', context.workspace.root, globs, scope],
    content: crc32(found.paths.join('\0')),
    cursor: args.cursor,
    limit: args.limit,
    defaultLimit: DEFAULT_LIMIT,
    budget: context.budget,
  }
  // Only the paths that could be on the page are looked up; then the page is cut to the items' size.
  const candidates = await itemsOf(context, unranked(paginate(found.paths, request).items, 'glob'))
  const rows = { length: found.paths.length, slice: () => candidates }
  const { items, offset, total, nextCursor } = paginate(rows, request)

  const notes = gapsOf(found)
  if (total === 0) {
    const countEverywhere = async () => (await search.glob(glob, limitsOf(context))).paths.length
    notes.unshift(await explainNothing(found, given, countEverywhere))
    notes.push(...(await ignoredNotes(search, { ...scope, ...limitsOf(context) })))
  } else if (items.length < total) {
    notes.push(pageLine(offset, items.length, counted(total, 'file'), nextCursor))
  }
  const cursor = nextCursor === undefined ? {} : { nextCursor }
  return answer({ items, totalMatched: total, ...warming, ...cursor, ...noteOf(notes) })
}

/** With a folder, `src/*.ts` may be meant from the workspace or from that folder. */
function readingsOf(glob: string, folder: string | undefined): string[] {
  if (folder === undefined || !/^[^!/].*\//.test(glob)) return [glob]
  return [glob, globUnder(folder, glob.replace(/^\.\//, ''))]
}
