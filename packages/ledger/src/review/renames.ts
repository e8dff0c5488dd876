import { posix } from 'node:path'

/** As in Git. */
const LEAST_SIMILARITY = 0.5
/** A line that more files share than this tells nothing about any of them. */
const COMMON_LINE = 20

export interface Version {
  file: string
  hash: string
  /** `undefined` if the content is not to be compared. */
  text(): string | undefined
}

/** Pairs deleted files with added ones, by equal and then by similar content. Gives each new name's old one. */
export function findRenames(
  deleted: readonly Version[],
  added: readonly Version[],
): Map<string, string> {
  const renames = new Map<string, string>()
  const taken = new Set<string>()
  const pair = (from: Version, to: Version) => {
    if (taken.has(from.file) || renames.has(to.file)) return
    taken.add(from.file)
    renames.set(to.file, from.file)
  }
  const keys = [
    ({ hash, file }: Version) => `${hash} ${posix.basename(file)}`,
    ({ hash }: Version) => hash,
  ]
  for (const keyOf of keys) {
    const twins = Map.groupBy(deleted.filter(({ file }) => !taken.has(file)).reverse(), keyOf)
    for (const to of added) {
      const from = renames.has(to.file) ? undefined : twins.get(keyOf(to))?.pop()
      if (from) pair(from, to)
    }
  }
  const rest = [
    deleted.filter(({ file }) => !taken.has(file)),
    added.filter(({ file }) => !renames.has(file)),
  ] as const
  if (rest.every(({ length }) => length > 0))
    for (const { from, to } of similarPairs(...rest)) pair(from, to)
  return renames
}

/** The most similar first. An index of lines keeps this from comparing every file with every other. */
function similarPairs(deleted: readonly Version[], added: readonly Version[]) {
  const linesOf = (version: Version) =>
    new Set(
      version
        .text()
        ?.split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
    )
  const holders = new Map<string, { from: Version; lines: Set<string> }[]>()
  for (const from of deleted) {
    const holder = { from, lines: linesOf(from) }
    for (const line of holder.lines) holders.get(line)?.push(holder) ?? holders.set(line, [holder])
  }
  const pairs = added.flatMap((to) => {
    const lines = [...linesOf(to)]
    const rivals = new Set(
      lines
        .map((line) => holders.get(line) ?? [])
        .filter(({ length }) => length <= COMMON_LINE)
        .flat(),
    )
    return [...rivals].map(({ from, lines: old }) => {
      const shared = lines.filter((line) => old.has(line)).length
      return { from, to, similarity: shared / Math.max(lines.length, old.size) }
    })
  })
  return pairs
    .filter(({ similarity }) => similarity >= LEAST_SIMILARITY)
    .sort((a, b) => b.similarity - a.similarity)
}
