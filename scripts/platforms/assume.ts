// What a test may assume of the system that it runs on. A test that needs more than every system
// has says so in its first line, and is passed over where that is lacking.
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { TestRunner } from 'vitest'

const TRAITS = {
  /** inotify, /proc, namespaces, and any bytes in a name. */
  linux: () => process.platform === 'linux',
  /** Modes and owners, signals, `sh` and its tools, FIFOs, and `\ : * "` in names. */
  posix: () => process.platform !== 'win32',
  windows: () => process.platform === 'win32',
  /** Not wine, where Node has no links, birth times or TCP, and Git and compilers are missing. */
  'a whole system': () => process.env.FORGE_TEST_WINE === undefined,
  'case is joined': () => joins('name', 'NAME'),
  'case is kept apart': () => !joins('name', 'NAME'),
  'composition is joined': () => joins('\u00e9', 'e\u0301'),
}

type Trait = keyof typeof TRAITS

export function has(trait: Trait): boolean {
  return TRAITS[trait]()
}

export function assume(...traits: Trait[]): void {
  const lacking = traits.find((trait) => !has(trait))
  if (lacking) TestRunner.getCurrentTest()?.context.skip(`assumes: ${lacking}`)
}

/** The mode that a file has once it is given this one. Windows keeps only whether it is read-only. */
export function asKept(mode: number): number {
  if (has('posix')) return mode
  return mode & 0o200 ? 0o666 : 0o444
}

/** Whether the temporary folder takes these two names for one. */
function joins(name: string, other: string): boolean {
  const folder = mkdtempSync(join(tmpdir(), 'forge-names-'))
  writeFileSync(join(folder, name), '')
  const isJoined = existsSync(join(folder, other))
  rmSync(folder, { recursive: true })
  return isJoined
}
