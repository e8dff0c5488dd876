import { remember } from '../../collections.ts'
import type { Table } from '../metadata.ts'

/**
 * The key of `table` that `spec` fits, as `paths` and `exports` choose it: an exact key, else the
 * pattern with the longest text before its `*`. `fill` puts what the `*` stood for into a target.
 */
export function matchKey(table: Table, spec: string) {
  const key = Object.hasOwn(table, spec) ? spec : bestPattern(table, spec)
  if (key === undefined) return undefined
  const star = key.indexOf('*')
  const matched = star === -1 ? '*' : spec.slice(star, spec.length - (key.length - star - 1))
  return { key, fill: (target: string) => target.replaceAll('*', () => matched) }
}

const PATTERNS = new WeakMap<Table, string[]>()

function bestPattern(table: Table, spec: string): string | undefined {
  let best: string | undefined
  const patterns = remember(PATTERNS, table, () =>
    Object.keys(table).filter((key) => key.includes('*')),
  )
  for (const key of patterns) {
    const star = key.indexOf('*')
    if (spec.length < key.length - 1) continue
    const fits = spec.startsWith(key.slice(0, star)) && spec.endsWith(key.slice(star + 1))
    if (fits && (best === undefined || star > best.indexOf('*'))) best = key
  }
  return best
}
