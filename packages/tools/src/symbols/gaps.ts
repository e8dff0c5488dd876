// A file that was not read and is not named cannot be searched in turn, so all are named if they fit.
import { posix } from 'node:path'
import { some, textBytes } from '@forge/output-budget'

/** The sorted `paths` in at most `bytes`: whole, or with each folder said once, or the first of those. */
export function namedWithin(paths: readonly string[], bytes: number): string {
  const whole = paths.join(', ')
  if (textBytes(whole) <= bytes) return whole
  const folders = [...Map.groupBy(paths, (path) => posix.dirname(path))].flatMap(([folder, own]) =>
    own.length === 1 || folder === '.'
      ? own.map((path) => ({ text: path, count: 1 }))
      : { text: `${folder}/{${own.map((path) => posix.basename(path))}}`, count: own.length },
  )
  let left = bytes
  const named = folders.filter(({ text }) => {
    const fits = textBytes(text) + 2 <= left
    if (fits) left -= textBytes(text) + 2
    return fits
  })
  if (named.length === 0) return some(paths, 1)
  const rest = named.reduce((sum, { count }) => sum - count, paths.length)
  const more = rest > 0 ? ` (+${rest} more; narrow path to see them)` : ''
  return named.map(({ text }) => text).join(', ') + more
}
