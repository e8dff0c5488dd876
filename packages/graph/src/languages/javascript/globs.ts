import picomatch from 'picomatch'
import { certain, type Outcome } from '../../language.ts'
import { isWithin } from '../../paths.ts'
import type { Reference } from '../../types.ts'

/** The files that `import.meta.glob` or `require.context` reaches. `anchored` reads a path from the root. */
export function filesMatching(
  { spec, kind, scope = '' }: Reference,
  files: ReadonlySet<string>,
  anchored: (pattern: string) => string,
): Outcome | undefined {
  const pattern = anchored(spec)
  const base = kind === 'glob' ? pattern.replace(/\/?[^/]*[*?{[(].*/, '') : pattern
  const ignore = scope.split('\n').filter(Boolean).map(anchored)
  const matches = kind === 'glob' ? picomatch(pattern, { ignore }) : inContext(base, scope)
  const found = [...files].filter((path) => isWithin(base, path) && matches(path))
  return found.length > 0 ? found.map((path) => certain(path, kind)) : undefined
}

/** `rest` has the other arguments. Of the filter, only its extensions are read: it is not run. */
function inContext(folder: string, rest: string): (path: string) => boolean {
  const extensions = /\\\.\(?(?:\?:)?([\w|?]+)\)?\$\//.exec(rest)?.[1]
  const filter = new RegExp(extensions ? `\\.(?:${extensions.replace(/(?<!\w)\?/g, '')})$` : '')
  const isFlat = /^\s*,\s*false/.test(rest)
  return (path) => filter.test(path) && !(isFlat && path.includes('/', folder.length + 1))
}
