// What a plan would do to each file's lines, and both sides of each conflict.
import { readFound } from '../disk/files.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import { type DiffSide, diffFile, type FileDiff } from '../text/patch.ts'
import { bytesOf } from './decide.ts'
import type { Version } from './goals.ts'
import type { RollbackPlan, Work } from './plan.ts'

export interface PreviewedFile {
  file: string
  /** From the file as it is to what it becomes. In a conflict, the change that cannot be made. */
  diff(): FileDiff
  /** Of a conflict: what has changed since, from the same text as `diff`. */
  since?(): FileDiff
}

export interface RollbackPreview {
  plan: RollbackPlan
  /** Those that change or collide. No sealed file is among them. */
  files: PreviewedFile[]
}

export function previewOf(store: Store, scope: Scope, { plan, steps }: Work): RollbackPreview {
  const stored = (version: Version | null | undefined): DiffSide =>
    version ? { bytes: bytesOf(store, version), mode: version.mode } : null
  const files = steps.flatMap(({ goal, seen, decision: { to }, blocked }): PreviewedFile[] => {
    if (goal.sealed) return []
    const file = scope.outward(goal.file)
    const current = (): DiffSide => {
      const found = seen && readFound(store.root, goal.file)
      return found && { bytes: found.bytes, mode: found.state.mode }
    }
    if (to !== undefined) return [{ file, diff: () => diffFile(file, current(), stored(to)) }]
    if (!blocked) return []
    const { base, target } = blocked
    const diff = () => diffFile(file, stored(base), stored(target))
    return [{ file, diff, since: () => diffFile(file, stored(base), current()) }]
  })
  return { plan, files }
}
