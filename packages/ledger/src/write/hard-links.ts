// A write in place reaches every name of a file, and a rename only the one. So a file with several
// names is written in place only if all of them are in the workspace, and then all are recorded.
import { lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { statOf, unlessUnreadable } from '../disk/files.ts'
import { childOf } from '../disk/paths.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import { isLink } from '../types.ts'
import type { Write } from './land.ts'

export function withHardLinks(store: Store, scope: Scope, writes: readonly Write[]): Write[] {
  const linked = writes.flatMap((write) => {
    const stats =
      write.expected && write.to && !isLink(write.to)
        ? statOf(join(store.root, write.file))
        : undefined
    return stats?.isFile() && stats.nlink > 1 ? [{ write, stats }] : []
  })
  if (linked.length === 0) return [...writes]

  const names = namesByInode(store, scope)
  const byFile = new Map(writes.map((write) => [write.file, write]))
  for (const { write, stats } of linked) {
    const twins = names.get(inodeOf(store.root, write.file)) ?? []
    const agree = twins.every((file) => {
      const { to } = byFile.get(file) ?? write
      return to?.hash === write.to?.hash && to?.mode === write.to?.mode
    })
    if (twins.length !== stats.nlink || !agree) continue
    for (const file of twins) byFile.set(file, { ...write, file, inPlace: true })
  }
  return [...byFile.values()]
}

/** NTFS's numbers are too large for a double to tell neighbours apart. */
function inodeOf(root: string, file: string): string {
  const { dev, ino } = lstatSync(join(root, file), { bigint: true, throwIfNoEntry: false }) ?? {}
  return `${dev} ${ino}`
}

/** Ignored folders are passed over: they are large, and their links lead to a package store. */
function namesByInode({ root, ignores }: Store, scope: Scope): Map<string, string[]> {
  const linked: string[] = []
  const pending = [scope.folder]
  ignores.refresh()
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    for (const name of unlessUnreadable(() => readdirSync(join(root, folder))) ?? []) {
      const path = childOf(folder, name)
      const stats = unlessUnreadable(() => statOf(join(root, path)))
      if (stats?.isFile() && stats.nlink > 1) linked.push(path)
      if (stats?.isDirectory() && name !== '.git' && !ignores.matches(path, { isFolder: true }))
        pending.push(path)
    }
  }
  return Map.groupBy(linked, (path) => inodeOf(root, path))
}
