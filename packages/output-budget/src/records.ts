// What one call leaves for a later one, perhaps in another process: a cursor's rows, a ticket, the
// evidence of a run. Each record is a file whose id holds its age, so no index is needed.
import { randomBytes } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'

export interface RecordOptions {
  /** The records have it to themselves. It is made by the first save. */
  folder: string
  /** What each id starts with. */
  prefix: string
  lifetimeMs: number
  /** Beyond these limits the oldest go. The newest record always stays. */
  most?: number
  mostBytes?: number
  /** A word that is safe in a file name. Each owner sees only its own records, and has its own limits. */
  owner?: string
}

/** The time of saving in base 36, which sorts by age, then random digits. */
const ID_END = /^([0-9a-z]{9})[0-9a-f]{4,8}$/

/** Saves within one millisecond still sort in order. */
let lastSaved = 0

export class Records {
  readonly #options: RecordOptions
  readonly #suffix: string

  constructor(options: RecordOptions) {
    this.#options = options
    this.#suffix = options.owner ? `.${options.owner}` : ''
  }

  save(text: string): { id: string; path: string; evicted: number } {
    const { folder, prefix } = this.#options
    const now = Date.now()
    // A clock that was set back must not lend later records a longer life.
    lastSaved = now <= lastSaved && lastSaved - now < 1000 ? lastSaved + 1 : now
    const id = prefix + lastSaved.toString(36).padStart(9, '0') + randomBytes(3).toString('hex')
    const path = this.#pathOf(id)
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    writeFileSync(`${path}.part`, text, { mode: 0o600 })
    renameSync(`${path}.part`, path)
    return { id, path, evicted: this.#evict() }
  }

  /** Undefined if the id is malformed, expired, evicted or another owner's. */
  read(id: string): string | undefined {
    if (!this.#isLive(id)) return undefined
    try {
      return readFileSync(this.#pathOf(id), 'utf8')
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
      throw error
    }
  }

  remove(id: string): void {
    if (this.expiryOf(id) !== undefined) rmSync(this.#pathOf(id), { force: true })
  }

  /** In milliseconds since 1970. Undefined for anything that is no id. */
  expiryOf(id: string): number | undefined {
    const { prefix, lifetimeMs } = this.#options
    const time = id.startsWith(prefix) ? ID_END.exec(id.slice(prefix.length))?.[1] : undefined
    return time === undefined ? undefined : Number.parseInt(time, 36) + lifetimeMs
  }

  count(): number {
    return this.#newestFirst().filter(({ id, isOwn }) => isOwn && this.#isLive(id)).length
  }

  #isLive(id: string): boolean {
    return (this.expiryOf(id) ?? 0) > Date.now()
  }

  #pathOf(id: string): string {
    return join(this.#options.folder, id + this.#suffix)
  }

  #newestFirst() {
    const { folder } = this.#options
    const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : []
    return names.map((name) => {
      const [id = ''] = name.split('.')
      return { id, path: join(folder, name), isOwn: name === id + this.#suffix }
    })
  }

  /** Removes every owner's expired records, and this one's oldest beyond its limits. */
  #evict(): number {
    const { most = Infinity, mostBytes } = this.#options
    let count = 0
    let bytes = 0
    const doomed = this.#newestFirst().filter(({ id, path, isOwn }) => {
      if (!this.#isLive(id)) return true
      if (!isOwn) return false
      if (mostBytes) bytes += statSync(path, { throwIfNoEntry: false })?.size ?? 0
      return ++count > 1 && (count > most || bytes > (mostBytes ?? Infinity))
    })
    for (const { path } of doomed) rmSync(path, { force: true })
    return doomed.length
  }
}
