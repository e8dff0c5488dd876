import { type FolderChange, sameState } from '../types.ts'
import type { Changes, StoredNotice, Transition } from './batches.ts'

/** What several changes, oldest first, come to. Whatever ends as it began is left out. */
export function compose(steps: readonly Changes[]): Changes {
  const files = new Map<string, Transition>()
  const folders = new Map<string, FolderChange>()
  const notices = new Map<string, StoredNotice>()
  for (const step of steps) {
    for (const next of step.files) {
      const first = files.get(next.file) ?? next
      files.set(next.file, { ...next, before: first.before, sealed: first.sealed || next.sealed })
    }
    for (const next of step.folders ?? []) {
      folders.set(next.path, { ...next, beforeMode: (folders.get(next.path) ?? next).beforeMode })
    }
    for (const next of step.notices ?? []) follow(notices, next)
  }
  const moves = steps.flatMap(({ head }) => head ?? [])
  const [before, after] = [moves[0]?.before, moves.at(-1)?.after]
  const hasMoved = before?.branch !== after?.branch || before?.commit !== after?.commit
  return {
    files: [...files.values()]
      // An unknown file that has gone again leaves nothing that a node could say.
      .filter(({ before, after }) =>
        before === undefined ? after !== null : !sameState(before, after),
      )
      .sort((a, b) => (a.file < b.file ? -1 : 1)),
    folders: [...folders.values()].filter(({ beforeMode, mode }) => beforeMode !== mode),
    notices: [...notices.values()],
    head: before && after && hasMoved ? { before, after } : undefined,
  }
}

/** `notices` are filed under the path where each thing was last. */
function follow(notices: Map<string, StoredNotice>, next: StoredNotice): void {
  const first = notices.get(next.path)
  const at = next.movedTo ?? next.path
  notices.delete(next.path)
  if (!first) {
    notices.set(at, next)
  } else if (first.change === 'created') {
    if (next.change !== 'gone')
      notices.set(at, { ...next, path: at, change: 'created', movedTo: undefined })
  } else if (first.change === 'moved' && next.change === 'moved') {
    if (first.path !== at) notices.set(at, { ...next, path: first.path })
  } else {
    const wasSwapped = first.change === 'gone' || first.change === 'replaced'
    const change = next.change === 'gone' ? 'gone' : wasSwapped ? 'replaced' : next.change
    const movedTo = change === 'moved' ? at : undefined
    notices.set(at, { ...next, path: first.path, change, movedTo, before: first.before })
  }
}

export function isEmpty({ files, folders = [], notices = [], head }: Changes): boolean {
  return files.length + folders.length + notices.length === 0 && !head
}
