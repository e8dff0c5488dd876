// A large batch mostly gives ordinary files new content. The addon compresses, stages and renames
// those on its own threads, under the same journal. Whatever it declines goes the usual way.
import { join } from 'node:path'
import { type DiskAddon, type FileReplacement, loadAddon, type PackedChange } from '@forge/native'
import type { Content } from '../store/snapshots.ts'
import type { Store } from '../store/store.ts'
import { isLink } from '../types.ts'
import type { Entry } from './journal.ts'
import type { Write } from './land.ts'

/** Fewer files do not repay the loading of the addon. */
const LEAST_FILES = 16

function sidesOf({ expected, to }: Write): [Content, Content] | undefined {
  return expected?.bytes && to?.bytes ? [expected as Content, to as Content] : undefined
}

export class Bulk {
  /** The files for which the addon has done all that was asked so far. */
  readonly done = new Map<Entry, FileReplacement>()
  readonly #store: Store
  readonly #addon: DiskAddon | undefined
  readonly #packed = new Map<Write, PackedChange | null | undefined>()
  readonly #packing: Promise<void> | undefined

  /** Begins to compress, which changes nothing. */
  constructor(store: Store, writes: readonly Write[]) {
    this.#store = store
    if (writes.length >= LEAST_FILES) this.#addon = loadAddon(store.native).addon
    if (!this.#addon) return
    const jobs = store.database.transaction(() => jobsOf(store, writes), { durable: false })
    this.#packing = this.#addon.packChanges([...jobs.values()]).then(
      (packed) => {
        for (const [at, write] of [...jobs.keys()].entries()) this.#packed.set(write, packed[at])
      },
      () => undefined,
    )
  }

  /** Resolves once the files are staged and their contents compressed. */
  async stage(steps: readonly { write: Write; entry: Entry }[]): Promise<void> {
    if (!this.#addon) return
    const { root } = this.#store
    for (const { write, entry } of steps) {
      const [before, after] = sidesOf(write) ?? []
      if (!before || !after || write.to?.mode !== undefined) continue
      if (!entry.before || isLink(entry.before) || entry.inPlace) continue
      entry.after = { hash: after.hash, mode: entry.before.mode }
      const [path, staged] = [join(root, entry.file), join(root, entry.staged)]
      this.done.set(entry, { path, staged, before: before.bytes, after: after.bytes })
    }
    await this.#run(this.#addon.stageFiles)
    await this.#packing
  }

  /** Stores both sides of a write, if the addon has compressed them. */
  putSides(write: Write): boolean {
    const [sides, packed] = [sidesOf(write), this.#packed.get(write)]
    return Boolean(sides && packed && this.#store.snapshots.putPacked(...sides, packed))
  }

  async swap(): Promise<void> {
    if (this.#addon) await this.#run(this.#addon.swapFiles)
  }

  async #run(work: DiskAddon['stageFiles' | 'swapFiles']): Promise<void> {
    const entries = [...this.done.keys()]
    const isDone = await work([...this.done.values()])
    for (const [at, entry] of entries.entries()) if (!isDone[at]) this.done.delete(entry)
  }
}

function jobsOf({ snapshots }: Store, writes: readonly Write[]) {
  return new Map(
    writes.flatMap((write) => {
      const sides = sidesOf(write)
      const job = sides && snapshots.toPack(...sides)
      return job ? [[write, job] as const] : []
    }),
  )
}
