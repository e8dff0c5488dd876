// Short ways to say a count, a list and a size.
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`
}

/** The first items, and how many more there are. */
export function some(items: readonly string[], most: number): string {
  const rest = items.length > most ? ` (+${items.length - most} more)` : ''
  return items.slice(0, most).join(', ') + rest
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
