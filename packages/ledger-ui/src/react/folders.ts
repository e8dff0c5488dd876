export interface Folder<File> {
  /** A chain of folders that hold nothing else is one, named `a/b/c`. */
  name: string
  folders: Folder<File>[]
  files: (File & { name: string })[]
  /** The files at any depth. */
  count: number
}

/** `skipped` is the length of the part of each path that leads to this folder. */
export function treeOf<File extends { path: string }>(
  all: readonly File[],
  name = '',
  skipped = 0,
): Folder<File> {
  // The last character is left out: Git ends the path of a nested repository with a slash.
  const groups = Map.groupBy(all, ({ path }) => /^[^/]*\//.exec(path.slice(skipped, -1))?.[0] ?? '')
  const files = (groups.get('') ?? []).map((file) => ({ ...file, name: file.path.slice(skipped) }))
  groups.delete('')
  const folders = [...groups].map(([step, inner]) =>
    treeOf(inner, step.slice(0, -1), skipped + step.length),
  )
  const [only] = folders
  if (name !== '' && only && folders.length === 1 && files.length === 0) {
    return { ...only, name: `${name}/${only.name}` }
  }
  return { name, folders: folders.sort(byName), files: files.sort(byName), count: all.length }
}

/** The same in every locale. */
function byName(a: { name: string }, b: { name: string }): number {
  return byCodePoint(a.name.toLowerCase(), b.name.toLowerCase()) || byCodePoint(a.name, b.name)
}

function byCodePoint(a: string, b: string): number {
  let at = 0
  while (at < a.length && a[at] === b[at]) at++
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1)
}
