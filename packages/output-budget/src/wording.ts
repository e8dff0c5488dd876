// Short ways to say a count, a list, a size and a page, and to leave out what has nothing to say.

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`
}

/** The first items, and how many more there are. */
export function some(items: readonly string[], most: number): string {
  const rest = items.length > most ? ` (+${items.length - most} more)` : ''
  return items.slice(0, most).join(', ') + rest
}

/** Below this many characters saved, a reader's joining of two parts costs more than it is worth. */
const WORTH_FOLDING = 36

/** The folder above all `paths`, with its `/`, if it is worth saying only once. Otherwise empty. */
export function sharedFolder(paths: readonly string[]): string {
  const up = (path: string) => path.replace(/[^/]*\/?$/, '')
  let folder = up(paths[0] ?? '')
  while (!paths.every((path) => path.startsWith(folder))) folder = up(folder)
  return folder.length * (new Set(paths).size - 1) >= WORTH_FOLDING ? folder : ''
}

/** `a.ts, b.ts`, or `src/shop/{a.ts, b.ts}`. */
export function pathList(paths: readonly string[], separator = ', '): string {
  const folder = sharedFolder(paths)
  const list = paths.map((path) => path.slice(folder.length)).join(separator)
  return folder ? `${folder}{${list}}` : list
}

export function sizeOf(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB']
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1)
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`
}

/** How every page says that the same call, with this cursor, gives more. */
export function nextPage(cursor: string): string {
  return `Next: cursor "${cursor}"`
}

/** The last line of a page that is not the whole list. `total` may have its noun: "45 files". */
export function pageLine(offset: number, count: number, total: number | string, cursor?: string) {
  if (offset === 0 && cursor === undefined) return undefined
  const shown = `${offset + 1}-${offset + count} of ${total}`
  return cursor === undefined ? `${shown}, the last page.` : `${shown}. ${nextPage(cursor)}`
}

/** The first lines of a list of `total`, and one that counts the rest. */
export function firstLines(lines: readonly string[], most: number, total = lines.length): string[] {
  const first = lines.slice(0, most)
  return total > first.length ? [...first, `… and ${total - first.length} more`] : first
}

type Nothing = undefined | null | false | 0 | ''

/** Text, or a condition that failed. */
export type Part = string | Nothing | readonly (string | Nothing)[]

export function asLines(...parts: Part[]): string {
  return parts.flat().filter(Boolean).join('\n')
}

export function asWords(...parts: Part[]): string {
  return parts.flat().filter(Boolean).join(' ')
}

/** The fields that hold something: for the optional ones of a result. */
export function present<Fields extends object>(fields: Fields) {
  const held = Object.entries(fields).filter(([, value]) => value)
  return Object.fromEntries(held) as { [Name in keyof Fields]?: Exclude<Fields[Name], Nothing> }
}
