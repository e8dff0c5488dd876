// A pattern from someone who did not say whether it is text or a regular expression.
import { escapeRegex } from '@forge/source'
import { SearchError } from './error.ts'
import type { Search } from './search.ts'
import type { GrepOptions } from './types.ts'

const REGEX_SYNTAX = /[\\^$.|?*+([{]/
export const LOOKS_LIKE_REGEX = /\.[*+]|\\[bdnswDSW.()[{]|[\w)]\|[\w(\\]|^\^|\$$|\[\w-\w|\(\?[<=!]/

export interface Readings {
  /** Takes the patterns for text or for expressions, whichever matches, and tries the likelier first. */
  either?: boolean | undefined
  /** A match must be a whole line. */
  wholeLines?: boolean | undefined
}

/** The answer, with the patterns and options that gave it. `isSurprise` marks a regex that looked like text. */
export async function grepAsMeant(
  search: Search,
  given: readonly string[],
  asked: GrepOptions,
  { either, wholeLines }: Readings,
) {
  const read = async (regex: boolean | undefined, more?: GrepOptions) => {
    const wholeLine = (text: string) => `^(?:${regex ? text : escapeRegex(text)})\\r?$`
    const patterns = wholeLines ? given.map(wholeLine) : given
    const options = { ...asked, regex: regex || wholeLines, ...more }
    return { found: await search.grep(patterns, options), patterns, options, isSurprise: false }
  }
  const holds = (sign: RegExp) => given.some((text) => sign.test(text))
  if (!either || asked.regex || !holds(REGEX_SYNTAX)) return read(asked.regex)

  // Any reading leaves lines that do not match, so the one is chosen that matches some.
  const probe = asked.invert ? { invert: false, limit: 0, maxPerFile: 1 } : undefined
  const likelier = holds(LOOKS_LIKE_REGEX)
  let valid: boolean | undefined
  for (const regex of [likelier, !likelier]) {
    const pass = await read(regex, probe).catch((error) => {
      if (!regex || !(error instanceof SearchError) || error.code !== 'BAD_PATTERN') throw error
    })
    if (pass) valid ??= regex
    if (!pass?.found.total) continue
    return { ...(probe ? await read(regex) : pass), isSurprise: regex && !likelier }
  }
  return read(valid)
}
