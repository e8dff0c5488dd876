// What definitions and references share: where they look, and how far they got.

import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { counted, shorten } from '@forge/output-budget'
import {
  type Coverage,
  type FileSearch,
  type LookupOptions,
  mayBeCode,
  type SymbolIndex,
} from '@forge/symbols'
import { searchOf } from '@forge/workspace'
import { badArguments, ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { globUnder, scopeOf } from '../search/scope.ts'
import { joined } from './items.ts'
import type { SymbolsArguments } from './tool.ts'

export type LookupArguments = SymbolsArguments & { symbol: string }

/** How many files that were not understood get their reason, and how many their name. */
const MAX_NAMED = 2
const MAX_LISTED = 40

export function lookupOptions(
  { path, glob }: LookupArguments,
  context: ToolContext,
): LookupOptions {
  if (path === undefined && glob === undefined) return { signal: context.signal }
  const scope = scopeOf(context, path)
  const root = resolve(context.workspace.root, scope.path ?? '.')
  if (statSync(root).isFile() && !mayBeCode(root)) {
    throw new ToolError(
      'UNSUPPORTED_LANGUAGE',
      `${path} is not in a language with symbols. Search it with ff_grep.`,
    )
  }
  const globs = glob
    ?.trim()
    .split(/\s+/)
    .map((one) => below(scope.path, one))
  if (globs && scope.globs)
    throw badArguments('path and glob both hold globs. Send them all in path.')
  const within: FileSearch = {
    async containing(word, { signal, ignoreCase } = {}) {
      const search = await searchOf(context.workspace)
      const options = {
        ...scope,
        ...(globs && { globs }),
        signal,
        case: ignoreCase ? 'insensitive' : 'sensitive',
      } as const
      const { paths, unreadable } = await search.filesContaining(word, options)
      // A file that could not be read may hold the word. The lookup's own read will say why not.
      return [...paths, ...unreadable.map((entry) => entry.path)]
    },
  }
  return { within, signal: context.signal }
}

/** A glob with a slash is read from the search root. One without matches a name at any depth. */
function below(folder: string | undefined, glob: string): string {
  if (glob.startsWith('!')) return `!${below(folder, glob.slice(1))}`
  return folder === undefined || !glob.includes('/') ? glob : globUnder(folder, glob)
}

export function statsOf({ candidates, parsed, unsearched, skipped }: Coverage) {
  const complete = unsearched === 0 && skipped.length === 0
  return { candidates, parsed, skipped: skipped.length, timedOut: unsearched > 0, complete }
}

export function coverageNote({ candidates, unsearched, skipped }: Coverage): string {
  const reasons = skipped
    .slice(0, MAX_NAMED)
    .map(({ file, reason }) => shorten(reason.includes(file) ? reason : `${file}: ${reason}`).text)
  if (skipped.length > MAX_NAMED)
    reasons.push(
      `also ${skipped
        .slice(MAX_NAMED, MAX_LISTED)
        .map(({ file }) => file)
        .join(', ')}${skipped.length > MAX_LISTED ? ', …' : ''}`,
    )
  return joined(
    ' ',
    unsearched > 0 &&
      `Incomplete: time ran out with ${unsearched} of ${candidates} files to go. Repeat the call to go on, or narrow path.`,
    skipped.length > 0 &&
      `Incomplete: skipped ${counted(skipped.length, 'file')} (${reasons.join('; ')}); use ff_grep there.`,
  )
}

export function placeOf({ path, glob }: LookupArguments): string {
  return joined('', path !== undefined && ` in ${path}`, glob !== undefined && ` matching ${glob}`)
}

/** What to try after a miss. */
export async function missAdvice(index: SymbolIndex, symbol: string, options: LookupOptions) {
  const suggestions = (await index.suggest(symbol, options)).filter((name) => name.length <= 200)
  const advice =
    suggestions.length > 0
      ? `Near names: ${suggestions.join(', ')}.`
      : 'Names are exact; ff_grep searches all text.'
  return { suggestions, advice }
}
