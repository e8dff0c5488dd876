// What one hook leaves for a later one, or for the MCP server, under a name that the host gave.
import { createHash } from 'node:crypto'
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
} from 'node:fs'
import { join } from 'node:path'
import { type Fields, fieldsOf } from './fields.ts'

/** A call may wait for its approval over a weekend, and a session may be resumed. */
const LIFETIME_MS = 14 * 24 * 3_600_000

export class Notes {
  readonly #folder: string

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'hook-notes')
  }

  /** Appends, so that hooks which run side by side lose nothing. */
  add(name: string, note: Fields): void {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    appendFileSync(this.#fileOf(name), `${JSON.stringify(note)}\n`, { mode: 0o600 })
  }

  read(name: string): Fields[] {
    const file = this.#fileOf(name)
    if (!existsSync(file)) return []
    const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1)
    return lines.map((line) => fieldsOf(JSON.parse(line)))
  }

  /** The newest note of that name. All of them go. */
  take(name: string): Fields | undefined {
    const newest = this.read(name).at(-1)
    if (newest) rmSync(this.#fileOf(name), { force: true })
    return newest
  }

  /** Removes what nobody has come for, such as the note of a call that was refused. */
  sweep(): void {
    if (!existsSync(this.#folder)) return
    for (const name of readdirSync(this.#folder)) {
      const file = join(this.#folder, name)
      const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
      if (Date.now() - written > LIFETIME_MS) rmSync(file, { force: true })
    }
  }

  #fileOf(name: string): string {
    return join(this.#folder, createHash('sha256').update(name).digest('hex').slice(0, 32))
  }
}
