// What was computed from files, kept across restarts. Everything on disk is sealed with a version
// and a checksum, so processes need no lock: what is torn, damaged or foreign is a miss. A full or
// read-only folder makes the next start slower, and no answer wrong.
import { appendFileSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { crc32 } from 'node:zlib'

const ENTRIES_PER_LINE = 500
const NEWLINE = 0x0a

const sealOf = (version: string, body: Uint8Array) => `${version} ${crc32(body)} `
const v8 = () => process.getBuiltinModule('node:v8')

/** One value in a file of its own, for what is read piece by piece. */
export function readRecord<T>(file: string, version: string): T | undefined {
  try {
    const bytes = readFileSync(file)
    const split = bytes.indexOf(NEWLINE)
    const body = bytes.subarray(split + 1)
    if (bytes.toString('utf8', 0, split) === sealOf(version, body)) return v8().deserialize(body)
  } catch {}
  return undefined
}

export function writeRecord(file: string, version: string, value: unknown): void {
  const body = v8().serialize(value)
  const seal = Buffer.from(`${sealOf(version, body)}\n`)
  try {
    writeFileSync(file, Buffer.concat([seal, body]), { mode: 0o600 })
  } catch {}
}

/** Turns the entries of one line into JSON data that is smaller or quicker to read, and back. */
export interface Packing<T> {
  pack(entries: [string, T][]): unknown[]
  unpack(packed: unknown[]): [string, T][]
}

/** Where a store is kept. Lines of another `version` are not read. */
export interface Log<T> {
  file: string
  version: string
  packing?: Packing<T> | undefined
}

/**
 * A map that is read whole, as a log of lines `<version> <crc32> <JSON entries>`. Each entry must
 * say what it was computed from, and be checked before use: a line may be old.
 */
export class DiskCache<T> {
  readonly entries: Map<string, T>
  readonly #log: Log<T> | undefined
  readonly #unsaved = new Set<string>()
  /** Entries in the file, replaced ones included. Infinite when it holds unusable lines. */
  #logged = 0

  /** Without a log, the store lives in memory. */
  constructor(log?: Log<T>, entries: Iterable<[string, T]> = []) {
    this.#log = log
    this.entries = new Map(entries)
    if (log) this.#load(log.file)
  }

  /** A copy whose changes are never saved. */
  fork(): DiskCache<T> {
    return new DiskCache(undefined, this.entries)
  }

  set(key: string, value: T): void {
    this.entries.set(key, value)
    if (this.#log) this.#unsaved.add(key)
  }

  /** Drops every entry whose key is not in `keys`. */
  retain(keys: { has(key: string): boolean }): void {
    for (const key of this.entries.keys()) {
      if (!keys.has(key)) this.entries.delete(key)
    }
  }

  save(): void {
    const file = this.#log?.file
    if (!file || this.#unsaved.size === 0) return
    try {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
      const mostlyDead = this.#logged + this.#unsaved.size > 1.5 * this.entries.size + 100
      if (mostlyDead) this.#rewrite(file)
      else this.#append(file, [...this.#unsaved])
    } catch {}
    this.#unsaved.clear()
  }

  #rewrite(file: string): void {
    const temporary = `${file}.${process.pid}.tmp`
    writeFileSync(temporary, '', { mode: 0o600 })
    this.#logged = 0
    this.#append(temporary, [...this.entries.keys()])
    renameSync(temporary, file)
  }

  #append(file: string, keys: readonly string[]): void {
    const live = keys.filter((key) => this.entries.has(key))
    for (let at = 0; at < live.length; at += ENTRIES_PER_LINE) {
      const batch = live
        .slice(at, at + ENTRIES_PER_LINE)
        .map((key): [string, T] => [key, this.entries.get(key) as T])
      const json = Buffer.from(JSON.stringify(this.#log?.packing?.pack(batch) ?? batch))
      // The line end comes first, so that it closes a line torn by a crash.
      const head = Buffer.from(`\n${this.#header(json)}`)
      appendFileSync(file, Buffer.concat([head, json]), { mode: 0o600 })
    }
    this.#logged += live.length
  }

  #header(json: Uint8Array): string {
    return sealOf(this.#log?.version ?? '', json)
  }

  #load(file: string): void {
    let log: Buffer
    try {
      log = readFileSync(file)
    } catch {
      return
    }
    for (let start = 1; start < log.length; ) {
      const next = log.indexOf(NEWLINE, start)
      const end = next === -1 ? log.length : next
      this.#loadLine(log.subarray(start, end))
      start = end + 1
    }
  }

  #loadLine(line: Buffer): void {
    const split = line.indexOf('[')
    const json = line.subarray(split)
    if (split === -1 || line.toString('utf8', 0, split) !== this.#header(json)) {
      this.#logged = Number.POSITIVE_INFINITY
      return
    }
    const data = JSON.parse(json.toString())
    const batch: [string, T][] = this.#log?.packing?.unpack(data) ?? data
    for (const [key, value] of batch) this.entries.set(key, value)
    this.#logged += batch.length
  }
}
