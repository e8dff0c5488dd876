import { posix } from 'node:path'
import { childOf } from '../disk/paths.ts'
import type { Batch, BatchNode } from '../types.ts'

/** Stands for each hash of a sealed file, since a short secret can be guessed from its hash. */
export const SEALED = 'sealed'

/**
 * The part of a repository that one workspace may see. The store's paths start at the top level,
 * and a caller's at its workspace.
 */
export class Scope {
  /** `''` is the whole repository. */
  readonly folder: string

  constructor(folder: string) {
    this.folder = folder
  }

  has(path: string): boolean {
    return this.folder === '' || path.startsWith(`${this.folder}/`)
  }

  inward(path: string): string {
    // A host's own edit may reach above the folder that it was started in.
    return path.startsWith('../') ? posix.join(this.folder, path) : childOf(this.folder, path)
  }

  outward(path: string): string {
    return this.folder === '' ? path : path.slice(this.folder.length + 1)
  }

  /** Those of `things` that lie inside, under the caller's paths. */
  among<Thing extends { path: string }>(things: readonly Thing[]): Thing[] {
    return things
      .filter(({ path }) => this.has(path))
      .map((one) => ({ ...one, path: this.outward(one.path) }))
  }

  /** A batch as a caller may see it. */
  view({ nodes, folders = [], unstored = [], ...header }: Batch): Batch {
    const batch: Batch = {
      ...header,
      nodes: nodes.filter(({ file }) => this.has(file)).map((node) => this.#node(node)),
    }
    const [ownFolders, ownUnstored] = [this.among(folders), this.among(unstored)]
    if (ownFolders.length > 0) batch.folders = ownFolders
    if (ownUnstored.length > 0) {
      batch.unstored = ownUnstored.map(({ movedTo, ...notice }) =>
        movedTo && this.has(movedTo) ? { ...notice, movedTo: this.outward(movedTo) } : notice,
      )
    }
    return batch
  }

  #node(node: BatchNode): BatchNode {
    const file = this.outward(node.file)
    if (!node.sealed) return { ...node, file }
    return { ...node, file, before: node.before && SEALED, after: node.after && SEALED }
  }
}
