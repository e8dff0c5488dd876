import { setImmediate } from 'node:timers/promises'
import type { FileSet } from '@forge/source'
import { mayBeCode } from '../languages.ts'
import type { Outlines } from './outlines.ts'

/** Above this many sources, parsing them all costs minutes and more memory than the cache has. */
const MAX_FILES = 12_000
/** About 100 bytes each. */
const MAX_NAMES = 600_000

export interface Declarers {
  /** The files that declared the name when they were parsed. */
  known: readonly string[]
  /** The files that have changed since, or could not be parsed. */
  unknown: readonly string[]
}

/** Parses ahead of lookups: every file once, and from then on what the change feed names. */
export class Preloader {
  readonly #files: FileSet
  readonly #outlines: Outlines
  /** A file stays listed under a name that it lost, which only costs a lookup one more file. */
  readonly #filesByName = new Map<string, string[]>()
  readonly #failed = new Set<string>()
  /** Files that were deleted or became ignored. */
  readonly #left = new Set<string>()
  #mark: string | undefined
  #running: Promise<void> | undefined
  #isTooLarge = false

  constructor(files: FileSet, outlines: Outlines) {
    this.#files = files
    this.#outlines = outlines
  }

  run(signal: AbortSignal | undefined, giveWay?: () => Promise<void>): Promise<void> {
    this.#running ??= this.#catchUp(signal, giveWay).finally(() => {
      this.#running = undefined
    })
    return this.#running
  }

  /** The only files that can declare one of `names`, or `undefined` if any file might. */
  async declarers(names: readonly string[]): Promise<Declarers | undefined> {
    if (this.#mark === undefined) return undefined
    const { paths } = await this.#changesSince(this.#mark)
    if (paths === undefined || this.#mark === undefined) return undefined
    const known = new Set(names.flatMap((name) => this.#filesByName.get(name) ?? []))
    return {
      known: [...known].filter((file) => !this.#left.has(file)),
      unknown: [...paths.filter(mayBeCode), ...this.#failed],
    }
  }

  async #catchUp(signal: AbortSignal | undefined, giveWay?: () => Promise<void>): Promise<void> {
    if (this.#isTooLarge) return
    const { mark, paths } = await this.#changesSince(this.#mark)
    // Where the feed can never tell, lookups find the changes for themselves.
    if (!paths && this.#mark !== undefined && !(await this.#changesSince(mark)).paths) return
    const listed = new Set((paths?.length === 0 ? [] : await this.#files.list()).filter(mayBeCode))
    if (listed.size > MAX_FILES) return this.#giveUp()
    if (!paths) this.#forget()
    for (const file of paths?.filter(mayBeCode) ?? listed) {
      await giveWay?.()
      // Waiting between files leaves the event loop and the other parser threads to lookups.
      await setImmediate(undefined, { signal })
      if (listed.has(file)) await this.#add(file)
      else this.#remove(file)
      if (this.#filesByName.size > MAX_NAMES) return this.#giveUp()
    }
    this.#mark = mark
  }

  async #changesSince(mark: string | undefined) {
    return (await this.#files.changesSince?.(mark)) ?? { mark: '', paths: undefined }
  }

  async #add(file: string): Promise<void> {
    const names = await this.#outlines.namesIn(file).catch(() => this.#outlines.forget(file))
    this.#left.delete(file)
    if (names) this.#failed.delete(file)
    else this.#failed.add(file)
    for (const name of names ?? []) {
      const files = this.#filesByName.get(name)
      if (!files) this.#filesByName.set(name, [file])
      else if (!files.includes(file)) files.push(file)
    }
  }

  #remove(file: string): void {
    this.#outlines.forget(file)
    this.#failed.delete(file)
    this.#left.add(file)
  }

  #forget(): void {
    this.#mark = undefined
    for (const table of [this.#filesByName, this.#failed, this.#left]) table.clear()
  }

  #giveUp(): void {
    this.#isTooLarge = true
    this.#forget()
  }
}
