import { statSync } from 'node:fs'
import { resolve, sep } from 'node:path'

export function withSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/')
}

const SURROGATE = /[\ud800-\udfff]/

/** The order of UTF-8 bytes, which is the addon's. UTF-16 units differ from it only at surrogates. */
export function byPath(a: string, b: string): number {
  if (SURROGATE.test(a) || SURROGATE.test(b)) return Buffer.compare(Buffer.from(a), Buffer.from(b))
  return a < b ? -1 : Number(a > b)
}

/** Files of one age are in the order of their paths' parts, as the addon gives them. */
export function oldestFirstIn(root: string, paths: readonly string[]): string[] {
  const dated = paths.map((path) => {
    const stats = statSync(resolve(root, path), { bigint: true, throwIfNoEntry: false })
    return { path, time: stats?.mtimeNs ?? 0n, parts: path.replaceAll('/', '\0') }
  })
  return dated
    .sort((a, b) => Number(a.time - b.time) || byPath(a.parts, b.parts))
    .map(({ path }) => path)
}
