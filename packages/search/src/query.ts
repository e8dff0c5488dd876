// A caller's patterns and options, checked and put as the engines take them.

import type { NativeQuery } from '@forge/native'
import { escapeRegex } from '@forge/source'
import { SearchError } from './error.ts'
import type { GrepOptions } from './types.ts'

const MAX_COUNT = 2 ** 32 - 1

/** An escape, a class or a line break. Read in turn, they tell `\n` from `\\n` and from `[^\n]`. */
const REGEX_PART =
  /\\r\??\\n|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\(\?[a-zA-Z]*s[a-zA-Z-]*[):]|\r?\n/gs
const CROSSES_LINES = /^(\\r\??\\n|\\n|\r?\n|\(\?.*|\[(\\s\\S|\\S\\s|\\w\\W|\\d\\D)\])$/s

export function queryOf(patterns: string | readonly string[], options: GrepOptions): NativeQuery {
  const list = [patterns].flat()
  const { regex = false, multiline = list.some((one) => crossesLines(one, regex)) } = options
  if (list.length === 0) throw new SearchError('BAD_PATTERN', 'There is no pattern to search for')
  if (list.some((pattern) => pattern.includes('\0'))) {
    throw new SearchError('BAD_PATTERN', 'A pattern cannot hold a NUL character')
  }
  if (!multiline && list.some((pattern) => pattern.includes('\n'))) {
    throw new SearchError('BAD_PATTERN', 'Without multiline, a pattern cannot hold a line break')
  }
  for (const side of ['context', 'before', 'after'] as const) checkedCount(side, options[side])
  const maxLineLength = checkedCount('maxLineLength', options.maxLineLength)
  return {
    patterns: multiline ? list.map((one) => withAnyLineEnd(regex ? one : escapeRegex(one))) : list,
    regex: regex || multiline,
    case: options.case ?? 'smart',
    multiline,
    word: options.word ?? false,
    invert: options.invert ?? false,
    binary: options.binary ?? false,
    allMatches: options.allMatches ?? false,
    maxPerFile: checkedCount('maxPerFile', options.maxPerFile),
    offset: checkedCount('offset', options.offset) ?? 0,
    limit: checkedCount('limit', options.limit),
    // One more than an excerpt can show, so that a clipped line is always cut again.
    clip: maxLineLength === undefined ? undefined : Math.min(maxLineLength + 1, MAX_COUNT),
  }
}

export function checkedCount(name: string, value: number | undefined): number | undefined {
  if (value === undefined || value > MAX_COUNT) return undefined
  if (Number.isInteger(value) && value >= 0) return value
  throw new RangeError(`${name} must be a whole number of 0 or more, not ${value}`)
}

/** Whether a pattern was refused only for look-around or a back-reference. */
export function needsPcre2(error: unknown): boolean {
  const isRefusal = error instanceof SearchError && error.code === 'BAD_PATTERN'
  return isRefusal && /look-around|backreferences/.test(error.message)
}

function crossesLines(pattern: string, isRegex: boolean): boolean {
  if (pattern.includes('\n')) return true
  return isRegex && (pattern.match(REGEX_PART) ?? []).some((part) => CROSSES_LINES.test(part))
}

/** A look-behind must have a fixed length, so there the pattern is left as it is. */
function withAnyLineEnd(pattern: string): string {
  return pattern.replace(REGEX_PART, (part, at: number) => {
    const isLineEnd = /^(\\n|\r?\n)$/.test(part) && !/\(\?<[=!][^)]*$/.test(pattern.slice(0, at))
    return isLineEnd ? '(?:\\r?\\n)' : part
  })
}
