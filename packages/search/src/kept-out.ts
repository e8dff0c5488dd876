// Why a search found nothing, where the same search would find something but for one detail.
import type { Search } from './search.ts'
import type { GrepOptions, Scope } from './types.ts'

export interface KeptOut {
  /** A carriage return before `$`, a line end within the match, or the search's own scope. */
  by: 'crlf' | 'line-end' | 'scope'
  lines: number
}

export function isNarrowed({ path, paths, globs }: Scope): boolean {
  return path !== undefined || paths !== undefined || globs !== undefined
}

export async function hitsKeptOut(
  search: Search,
  patterns: readonly string[],
  options: GrepOptions,
): Promise<KeptOut | undefined> {
  const attempt = async (by: KeptOut['by'], wanted: readonly string[], changed?: GrepOptions) => {
    const { total } = await search.count(wanted, {
      ...options,
      offset: 0,
      order: 'path',
      ...changed,
    })
    return total > 0 && { by, lines: total }
  }
  const has = (part: RegExp) => options.regex && patterns.some((pattern) => part.test(pattern))
  const withCr = patterns.map((pattern) => pattern.replace(/(?<!\\)\$(?=[|)]|$)/g, '\\r$&'))
  const everywhere = { path: undefined, paths: undefined, globs: undefined }
  return (
    (has(/\$/) && (await attempt('crlf', withCr))) ||
    (!options.multiline &&
      has(/\\s[*+]/) &&
      (await attempt('line-end', patterns, { multiline: true }))) ||
    (isNarrowed(options) && (await attempt('scope', patterns, everywhere))) ||
    undefined
  )
}
