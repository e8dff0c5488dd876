// The workspaces that the background process has open, and the memory that they may take.
import { isDeepStrictEqual } from 'node:util'
import { Declined, type Place } from '@forge/daemon'
import { type Forge, OpenWorkspaces, type Settings } from '@forge/tools'
import { placeOf } from '../background/sharing.ts'

/** What is kept after the ceiling has been reached once, and then twice or more, in a short time. */
const ECONOMIES = [{}, {}, { contentIndex: false }, { resident: false }]
const SHORT_TIME_MS = 5 * 60_000
const QUIET_MS = 2000
const WORTH_COLLECTING_BYTES = 32 << 20

/** All that has been opened since caches were last dropped. */
class Generation {
  readonly bySettings = new Map<string, OpenWorkspaces>()
  readonly running = new Set<Promise<unknown>>()

  async close(): Promise<void> {
    await Promise.allSettled(this.running)
    await Promise.allSettled([...this.bySettings.values()].map((open) => open.dispose()))
  }
}

export class Workspaces {
  readonly #place: Place
  readonly #own: Settings
  #generation = new Generation()
  #closing: Promise<void> | undefined
  #economy = 0
  #droppedAt = Number.NEGATIVE_INFINITY
  #collectedAtBytes = 0

  constructor(place: Place, own: Settings) {
    this.#place = place
    this.#own = own
  }

  /** Lends the resident Forge of `root`. */
  async use<Result>(
    root: string,
    settings: Settings,
    work: (forge: Forge) => Promise<Result>,
  ): Promise<Result> {
    if (!this.#serves(root)) throw new Declined()
    const { running } = this.#generation
    const { forge, release } = this.#openWith(settings).lease(root)
    const result = work(forge)
    running.add(result)
    try {
      return await result
    } finally {
      running.delete(result)
      release().catch(() => undefined)
    }
  }

  /** Drops every cache above the ceiling, and collects garbage once large work is over. */
  tend(quietMs: number): void {
    const bytes = process.memoryUsage.rss()
    if (this.#closing) return
    if (bytes > this.#own.memoryBytes && this.#generation.bySettings.size > 0) this.#drop()
    else if (quietMs > QUIET_MS && bytes > this.#collectedAtBytes + WORTH_COLLECTING_BYTES) {
      this.#collect()
    } else this.#collectedAtBytes = Math.min(this.#collectedAtBytes, bytes)
  }

  close(): Promise<void> {
    return this.#generation.close()
  }

  #drop(): void {
    const isAgain = Date.now() - this.#droppedAt < SHORT_TIME_MS
    this.#economy = Math.min(isAgain ? this.#economy + 1 : 1, ECONOMIES.length - 1)
    this.#droppedAt = Date.now()
    this.#closing = this.#generation.close().then(() => {
      this.#closing = undefined
      this.#collect()
    })
    this.#generation = new Generation()
  }

  #collect(): void {
    globalThis.gc?.({ type: 'major', flavor: 'last-resort' })
    this.#collectedAtBytes = process.memoryUsage.rss()
  }

  #serves(root: string): boolean {
    const { folder } = this.#place
    try {
      return root === folder || placeOf(root, this.#place).folder === folder
    } catch {
      return false
    }
  }

  #openWith(asked: Settings): OpenWorkspaces {
    const { dataDir, esCandidates, surface, readTool, budget, memoryBytes } = this.#own
    const fixed = { dataDir, esCandidates, surface, readTool, budget, memoryBytes }
    const settings = { ...asked, ...fixed, resident: true, recovers: false }
    const key = JSON.stringify(settings)
    const { bySettings } = this.#generation
    let open = bySettings.get(key)
    if (open) return open
    if (!this.#grantsNothing(settings)) throw new Declined()
    open = new OpenWorkspaces({ settings: { ...settings, ...ECONOMIES[this.#economy] } })
    // A lease that is never released: subfolders come and go, but the top stays open.
    open.lease(this.#place.folder)
    bySettings.set(key, open)
    return open
  }

  /** A client may choose switches and numbers. Any text could name code to load, or files to read. */
  #grantsNothing(settings: Settings): boolean {
    if (settings.allowEval !== false || !settings.daemon) return false
    return (Object.keys({ ...this.#own, ...settings }) as (keyof Settings)[]).every((name) => {
      const [asked, own] = [settings[name], this.#own[name]]
      const isChoice = [asked, own].every((value) => !/string|object/.test(typeof value))
      return isChoice || isDeepStrictEqual(asked, own)
    })
  }
}
