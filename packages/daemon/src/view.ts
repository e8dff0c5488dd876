import { readFileSync } from 'node:fs'

/** This process's table of mounts. Empty where the system has none to read. */
export function ownMounts(): string {
  try {
    return readFileSync('/proc/self/mountinfo', 'utf8')
  } catch {
    return ''
  }
}

/**
 * What a table has mounted inside `folder`. Where two differ, as when a sandbox covers a file,
 * their processes see different files, and neither can answer for the other.
 */
export function mountsInside(folder: string, table: string): string {
  const escaped = folder.replace(
    /[ \t\n\\]/g,
    (c) => `\\${c.charCodeAt(0).toString(8).padStart(3, '0')}`,
  )
  if (!table.includes(` ${escaped}/`)) return ''
  const mounts = table.split('\n').map((line) => line.split(' ').slice(2, 5))
  const inside = mounts.filter(([, , point]) => point?.startsWith(`${escaped}/`))
  return inside.map(String).sort().join('\n')
}
