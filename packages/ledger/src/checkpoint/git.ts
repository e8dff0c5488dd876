// What a checkpoint learns from Git: which files to seal, and where `HEAD` is.
import { IGNORE_FILE } from '../disk/ignores.ts'
import { parentOf } from '../disk/paths.ts'
import { type KnownFile, knownWithin } from '../store/known.ts'
import type { Store } from '../store/store.ts'
import type { GitHead, HeadMove } from '../types.ts'
import type { Finding } from './intake.ts'

/** The files whose seal may have changed: those that were read, and more if the rules are new. */
export function toClassify(
  store: Store,
  findings: readonly Finding[],
  missing: readonly KnownFile[],
  { hasNewExcludes, hasNewMembers }: { hasNewExcludes: boolean; hasNewMembers: boolean },
): { file: string; hash?: string | undefined }[] {
  const changed = findings.filter(({ known, state }) => known?.hash !== state?.hash)
  const rules = findings
    .map(({ file }) => file)
    .filter((file) => file === IGNORE_FILE || file.endsWith(`/${IGNORE_FILE}`))
    .map(parentOf)
  const folders = hasNewExcludes ? [''] : rules
  const affected = knownWithin<KnownFile>(store, 'files', folders.includes('') ? [''] : folders)
  // The rules that held for these may have gone with them.
  for (const { path } of missing) affected.delete(path)
  const sealed = hasNewMembers
    ? store.database.all<{ path: string }>('SELECT path FROM sealed')
    : []
  return [
    ...changed.map(({ file, state }) => ({ file, hash: state?.hash })),
    ...sealed.map(({ path }) => ({ file: path })),
    ...[...affected.keys()]
      .filter((file) => !store.ignores.isTracked(file))
      .map((file) => ({ file })),
  ]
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
