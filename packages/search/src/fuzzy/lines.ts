// Lines that nearly hold a text. Few typos leave some piece of it whole, or with one typo. So an
// ordinary search, with its index and its file set, finds the candidates, and edit distance decides.

import { crc32 } from 'node:zlib'
import type { NativeQuery } from '@forge/native'
import { escapeRegex } from '@forge/source'
import { SearchError } from '../error.ts'
import { coverageOfAll, type Matches } from '../merge.ts'
import { byPath } from '../paths.ts'
import { queryOf } from '../query.ts'
import type { Hit, Page } from '../types.ts'
import { nearestPart, piecesOf } from './spelling.ts'

/** The typos that are allowed from each length of text on. */
const TYPOS_BY_LENGTH = [
  [32, 5],
  [14, 3],
  [10, 2],
  [4, 1],
] as const
const LONGEST_TEXT = 200
const MOST_CANDIDATES = 10_000
/** A piece this long is rare enough to be looked for as it stands. */
const TELLING_LENGTH = 8
/** How much more of a line is looked at than will be shown, and how many candidates in it. */
const SPARE_LENGTH = 500
const MOST_IN_LINE = 20

export async function nearLines(
  text: string,
  page: Page,
  grep: (query: NativeQuery) => Promise<Matches>,
): Promise<Matches> {
  const wanted = text.trim().toLowerCase()
  if (wanted === '' || wanted.length > LONGEST_TEXT || wanted.includes('\n')) {
    throw new SearchError(
      'BAD_PATTERN',
      `Fuzzy text is one line of 1 to ${LONGEST_TEXT} characters`,
    )
  }
  const { offset, limit = Number.POSITIVE_INFINITY, clip } = queryOf(wanted, page)
  const allowed = TYPOS_BY_LENGTH.find(([length]) => wanted.length >= length)?.[1] ?? 0
  const rounds: Matches[] = []
  // The nearest lines have a round of their own, so that a flood of far ones cannot crowd them out.
  for (const typos of new Set([Math.min(allowed, 1), allowed])) {
    const options = {
      regex: true,
      case: 'insensitive',
      multiline: false,
      allMatches: true,
    } as const
    const query = queryOf(patternsOf(wanted, typos), options)
    const found = await grep({
      ...query,
      limit: MOST_CANDIDATES,
      clip: clip && clip + SPARE_LENGTH,
    })
    rounds.push({ ...found, stopped: found.stopped || found.total > MOST_CANDIDATES })
  }

  const candidates = rounds.toReversed().flatMap((round) => round.hits)
  const hits = [...new Map(candidates.map((hit) => [`${hit.line}:${hit.file}`, hit])).values()]
    .flatMap((hit) => nearHit(hit, wanted, allowed) ?? [])
    .sort((a, b) => a.typos - b.typos || byPath(a.hit.file, b.hit.file) || a.hit.line - b.hit.line)
    .map(({ hit }) => hit)
  const byFile = Map.groupBy(hits, (hit) => hit.file)
  return {
    ...coverageOfAll(rounds),
    hits: hits.slice(offset, offset + limit),
    files: Array.from(byFile, ([path, own]) => ({ path, count: own.length })),
    total: hits.length,
    digest: crc32(JSON.stringify(hits)),
  }
}

function patternsOf(text: string, typos: number): string[] {
  if (typos === 0 || text.length / (typos + 1) >= TELLING_LENGTH) {
    return piecesOf(text, typos + 1).map((piece) => escapeRegex(wholeCharacters(piece).join('')))
  }
  return piecesOf(text, Math.ceil((typos + 1) / 2)).flatMap(withOneTypo)
}

function withOneTypo(piece: string): string[] {
  const letters = wholeCharacters(piece).map(escapeRegex)
  return letters.flatMap((letter, at) => {
    const [before, after] = [letters.slice(0, at).join(''), letters.slice(at + 1).join('')]
    const changed = before + (before && after ? `(?:.?|.${letter})` : '') + after
    const swapped = before + letters[at + 1] + letter + letters.slice(at + 2).join('')
    return after ? [changed, swapped] : [changed]
  })
}

/** A piece may begin or end in the middle of a surrogate pair. */
function wholeCharacters(piece: string): string[] {
  return [...piece].filter((character) => character.isWellFormed())
}

/** Only the text around each candidate is compared. */
function nearHit({ ranges = [], ...hit }: Hit, wanted: string, allowed: number) {
  const clipped = hit.excerpt?.from ?? 0
  const reach = wanted.length + allowed
  let best: { typos: number; from: number } | undefined
  for (const [from, to] of ranges.slice(0, MOST_IN_LINE)) {
    const start = Math.max(to - clipped - reach - allowed, 0)
    const around = hit.text.slice(start, from - clipped + reach + allowed).toLowerCase()
    const near = nearestPart(around, wanted, best ? best.typos - 1 : allowed)
    if (near) best = { typos: near.typos, from: clipped + start + near.from }
    if (best?.typos === 0) break
  }
  if (best === undefined) return undefined
  const to = Math.min(best.from + wanted.length, clipped + hit.text.length)
  return { hit: { ...hit, from: best.from, to }, typos: best.typos }
}
