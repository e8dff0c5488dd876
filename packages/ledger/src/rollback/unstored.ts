// What an undo does about the things that were only noticed. It can move one back, and when forced
// it can delete a file. Everything else it names.
import { identityOf } from '../disk/files.ts'
import { foldersAbove, isOwnName, ownStats } from '../disk/paths.ts'
import type { StoredNotice } from '../store/batches.ts'
import { isUntouched } from '../store/known.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import type { WhyUnstored } from '../types.ts'
import { obstacleTo } from '../write/guard.ts'
import type { Write } from '../write/land.ts'
import type { RollbackItem } from './items.ts'

const WHY: Record<WhyUnstored, string> = {
  bulk: 'installed packages and build output are not stored',
  cache: 'caches are not stored',
  repository: 'Git repositories are not stored',
  'too large': 'files over 64 MiB are not stored',
  'no room': 'there was no room to store it',
  unreadable: 'it could not be read',
}

export interface UnstoredPlan {
  items: RollbackItem[]
  /** A `first` move makes way for a file, so it cannot wait until the files are written. */
  moves: { path: string; to: string; first?: boolean }[]
  /** The moves, as the rollback's own batch tells of them. */
  notices: StoredNotice[]
  /** Files to delete for good, and what to write in their place. */
  discards: string[]
  writes: Write[]
}

/** Whether its content is nowhere to be had, so that a file made with it may be the only copy. */
export function isLost({ why, change, isFolder, before }: StoredNotice): boolean {
  if (why === 'cache' || before) return false
  return change === 'gone' || (!isFolder && (change === 'changed' || change === 'replaced'))
}

/** Those of the undo's `files` where an unstored file stands now, which will be moved back. */
export function vacatedBy(
  store: Store,
  notices: readonly StoredNotice[],
  files: ReadonlySet<string>,
): Set<string> {
  return new Set(
    notices.flatMap(({ path, movedTo, isFolder, identity }) => {
      if (isFolder || movedTo === undefined || !files.has(movedTo) || files.has(path)) return []
      const moved = ownStats(store.root, movedTo)
      const isFree =
        isOwnName(store.root, path) &&
        !ownStats(store.root, path) &&
        !obstacleTo(store.root, path, new Set())
      return isFree && moved && identityOf(moved) === identity ? movedTo : []
    }),
  )
}

/** `writes` are those of the undo's stored files. */
export function planUnstored(
  store: Store,
  scope: Scope,
  notices: readonly StoredNotice[],
  writes: readonly Write[],
  { force, vacated }: { force: boolean; vacated: ReadonlySet<string> },
): UnstoredPlan {
  const plan: UnstoredPlan = { items: [], moves: [], notices: [], discards: [], writes: [] }
  const occupied = new Set(writes.flatMap(({ file }) => [file, ...foldersAbove(file)]))
  const leaving = new Set(writes.filter(({ to }) => !to).map(({ file }) => file))

  for (const notice of notices) {
    const { path, why, change, isFolder, movedTo, before } = notice
    const file = isFolder ? `${path}/` : path
    const left = why === 'bulk' || why === 'cache' ? 'minor' : 'lost'
    const leave = (what: string, more = '') =>
      plan.items.push({ file, action: 'skip', detail: `${what}; ${WHY[why]}${more}`, left })
    const stats = ownStats(store.root, path)

    if (change === 'moved' && movedTo !== undefined) {
      if (stats && isUntouched(notice, stats)) continue
      const moved = ownStats(store.root, movedTo)
      const place = scope.has(movedTo) ? scope.outward(movedTo) : 'a place outside this folder'
      const first = vacated.has(movedTo)
      const hasRoom = leaving.has(path) || (!stats && !occupied.has(path))
      const isFree = first || (hasRoom && !occupied.has(movedTo) && scope.has(movedTo))
      if (!moved || !isFree || identityOf(moved) !== notice.identity) {
        leave(`it was moved to ${place}, and cannot be moved back`)
        continue
      }
      plan.items.push({ file, action: 'restore', detail: `moved back from ${place}` })
      plan.moves.push({ path: movedTo, to: path, first })
      plan.notices.push({ ...notice, path: movedTo, movedTo: path })
    } else if (change === 'created' || before) {
      const isAsLeft = stats?.isFile() && isUntouched(notice, stats) && !occupied.has(path)
      if (force && isAsLeft) {
        plan.items.push({
          file,
          action: before ? 'restore' : 'delete',
          detail: `what it holds now goes for good, as ${WHY[why]}`,
        })
        plan.discards.push(path)
        if (before) plan.writes.push({ file: path, expected: null, to: before })
      } else if (stats || before || path.includes('\ufffd')) {
        leave(
          before ? 'it stays as it is now' : 'it is new, and stays',
          isAsLeft ? `, so only force ${before ? 'overwrites' : 'deletes'} it` : '',
        )
      }
    } else {
      leave(change === 'gone' ? 'it cannot be brought back' : `it was ${change}, and stays so`)
    }
  }
  return plan
}
