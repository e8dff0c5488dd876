// A large batch mostly gives ordinary files new content. The addon stages and renames those on its
// own threads, under the same journal. Whatever it declines goes the usual way.
import { join } from 'node:path'
import { type DiskAddon, type FileReplacement, loadAddon } from '@forge/native'
import type { Store } from '../store/store.ts'
import { isLink } from '../types.ts'
import type { Entry } from './journal.ts'
import type { Write } from './land.ts'

/** Fewer files do not repay the loading of the addon. */
const LEAST_FILES = 16

export class Bulk {
  /** The files that the addon has done all that was asked for, so far. */
  readonly done = new Map<Entry, FileReplacement>()
  #addon: DiskAddon | undefined

  /** The work has begun when this returns. */
  async stage(
    { root, native }: Store,
    steps: readonly { write: Write; entry: Entry }[],
  ): Promise<void> {
    if (steps.length >= LEAST_FILES) this.#addon = loadAddon(native).addon
    if (!this.#addon) return
    for (const { write, entry } of steps) {
      const { expected, to } = write
      if (!expected?.bytes || !to?.bytes || to.mode !== undefined) continue
      if (!entry.before || isLink(entry.before) || entry.inPlace) continue
      entry.after = { hash: to.hash, mode: entry.before.mode }
      const [path, staged] = [join(root, entry.file), join(root, entry.staged)]
      this.done.set(entry, { path, staged, before: expected.bytes, after: to.bytes })
    }
    await this.#run(this.#addon.stageFiles)
  }

  async swap(): Promise<void> {
    if (this.#addon) await this.#run(this.#addon.swapFiles)
  }

  async #run(work: DiskAddon[keyof DiskAddon]): Promise<void> {
    const entries = [...this.done.keys()]
    const isDone = await work([...this.done.values()])
    for (const [at, entry] of entries.entries()) if (!isDone[at]) this.done.delete(entry)
  }
}
