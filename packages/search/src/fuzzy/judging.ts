// Telling the names that were meant from those that only happen to hold the letters.
import type { NameMatch } from '../types.ts'

/** The share of the best score that a fuzzy row needs. */
const CONTENDER_SHARE = { behindExact: 0.85, otherwise: 0.7 }

export function perfectScore(query: string): number {
  return 16 * query.length
}

/** Almost any path is a fuzzy match of some kind. Behind a clear winner such rows only cost tokens. */
export function contenders(matches: readonly NameMatch[]): NameMatch[] {
  const best = Math.max(...matches.map(({ score, frecency }) => score - frecency))
  const share = CONTENDER_SHARE[matches[0]?.match === 'exact' ? 'behindExact' : 'otherwise']
  return matches.filter(({ match, score }) => match !== 'fuzzy' || score >= best * share)
}

export function isWeak(
  { match, score, frecency }: Omit<NameMatch, 'match'> & { match: string },
  query: string,
): boolean {
  return match === 'fuzzy' && score - frecency < perfectScore(query) / 2
}
