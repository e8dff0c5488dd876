// What a checkpoint learns from Git: which files to seal, and where `HEAD` is.
import { parentOf } from '../disk/paths.ts'
import { bornSince, inodeOf, type KnownFile } from '../store/known.ts'
import {
  type Candidate,
  isSealed,
  LEAST_SECRET_BYTES,
  ruledBy,
  untrackedWithin,
} from '../store/seals.ts'
import type { Store } from '../store/store.ts'
import type { GitHead, HeadMove } from '../types.ts'
import type { Finding } from './intake.ts'

interface News {
  hasNewExcludes: boolean
  hasNewMembers: boolean
  checkpointAt: number
}

/** The files whose seal may have changed: those that were read, and more if the rules or Git's index are new. */
export function toClassify(
  store: Store,
  findings: readonly Finding[],
  missing: readonly KnownFile[],
  { hasNewExcludes, hasNewMembers, checkpointAt }: News,
): Candidate[] {
  const changed = findings.filter(({ known, state }) => known?.hash !== state?.hash)
  const inherits = heirsAmong(store, changed, missing, checkpointAt)
  const folders = hasNewExcludes || hasNewMembers ? [''] : ruledBy(findings)
  // The rules that held for these may have gone with them.
  const gone = new Set(missing.map(({ path }) => path))
  const sealed = hasNewMembers
    ? store.database.all<{ path: string }>('SELECT path FROM sealed')
    : []
  return [
    ...changed.map((one) => ({ file: one.file, hash: one.state?.hash, inherits: inherits(one) })),
    ...sealed.map(({ path }) => ({ file: path })),
    ...untrackedWithin(store, folders).filter(({ file }) => !gone.has(file)),
  ]
}

/** Tells the new files that hold a secret whose content the ledger has not seen before. */
function heirsAmong(
  store: Store,
  changed: readonly Finding[],
  missing: readonly KnownFile[],
  checkpointAt: number,
): (finding: Finding) => boolean {
  const { ignores, database } = store
  const left = [...missing, ...changed.flatMap(({ known }) => known ?? [])]
  const inodes = new Set(left.filter(({ path }) => isSealed(store, path)).map(inodeOf))
  const twins = Map.groupBy(changed, ({ state }) => state?.hash)
  // In an ignored folder, it is more likely a build's copy of the source than the other way round.
  const isIgnoredByName = ({ file }: Finding) =>
    ignores.matches(file) &&
    !(parentOf(file) !== '' && ignores.matches(parentOf(file), { isFolder: true })) &&
    !ignores.isTracked(file)
  const secrets = new Set(
    [...twins]
      .filter(
        ([hash, group]) => hash !== undefined && group.length > 1 && group.some(isIgnoredByName),
      )
      .map(([hash]) => hash)
      .filter((hash = '') => !database.get('SELECT 1 FROM files WHERE hash = ?', hash)),
  )
  return ({ known, state, stats }) =>
    !known &&
    ((inodes.has(String(stats.ino)) && !bornSince(checkpointAt, stats)) ||
      (secrets.has(state?.hash) && stats.size >= LEAST_SECRET_BYTES))
}

/** Gives the move of Git's `HEAD` since the last checkpoint, if it has moved. */
export function noteHead(store: Store): HeadMove | undefined {
  const git = store.ignores.repository()
  const stamp = git.headStamp()
  const known: { stamp?: string; head?: GitHead } = JSON.parse(store.meta<string>('head') ?? '{}')
  if (known.stamp === stamp) return undefined
  const [before, after] = [known.head, git.head()]
  store.setMeta('head', JSON.stringify({ stamp, head: after }))
  const hasMoved = before?.branch !== after?.branch || before?.commit !== after?.commit
  return before && after && hasMoved ? { before, after } : undefined
}
