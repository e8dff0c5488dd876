import { useEffect, useRef, useState } from 'react'
import type { GitDiff, GitEntry, GitRepository } from '../protocol.ts'
import { addressOf } from './client.ts'
import { Button } from './controls.tsx'
import { DiffView } from './diff/diff-view.tsx'
import { useEnvironment, useText } from './environment.tsx'
import { treeOf } from './folders.ts'
import type { MessageKey } from './messages/index.ts'
import { Empty, LineCounts, Notice, Progress } from './parts.tsx'
import { useReply } from './requests.ts'
import { useActions, useScope } from './scope.ts'
import { Badge, Tree } from './tree.tsx'

const GROUPS = ['conflicts', 'staged', 'changes'] as const

const STATUSES = { M: 'modified', A: 'added', D: 'deleted', R: 'renamed', U: 'conflict' } as const

/** By Git's two letters. */
const CONFLICTS: Record<string, MessageKey> = {
  ...{ UU: 'bothModified', AA: 'bothAdded', DD: 'bothDeleted' },
  ...{ AU: 'addedByUs', UA: 'addedByThem', DU: 'deletedByUs', UD: 'deletedByThem' },
}

export function GitTab() {
  const t = useText()
  const { openGit } = useEnvironment()
  const [handedOver, setHandedOver] = useState<boolean>()
  // Opening the host's page renders this one again at once, so it must be asked for only once.
  const asked = useRef(false)
  useEffect(() => {
    if (asked.current) return
    asked.current = true
    setHandedOver(openGit?.() ?? false)
  }, [openGit])
  if (handedOver === undefined) return null
  return handedOver ? <Empty title={t('gitInSidebar')} /> : <Repository />
}

function Repository() {
  const t = useText()
  const { place, refreshes, visible } = useScope()
  const { workspace, gitFile, staged } = place
  const loaded = useReply<{ repo: GitRepository | { isRepo: false } }>(
    addressOf('/forge-git', { workspace }),
    { version: refreshes, live: visible },
  )
  const repo = loaded.data?.repo
  if (repo === undefined || loaded.error) return <Progress of={loaded} />
  if (!repo.isRepo) return <Empty title={t('notRepository')} />
  if (gitFile !== undefined) {
    const entries = staged ? repo.staged : [...repo.conflicts, ...repo.changes]
    return <Comparison file={gitFile} entry={entries.find(({ path }) => path === gitFile)} />
  }
  return (
    <>
      <Branch {...repo} />
      {repo.truncated && <Notice tone="stale">{t('gitTruncated')}</Notice>}
      {repo.total === 0 && <Empty title={t('noChanges')} />}
      {GROUPS.filter((group) => repo[group].length > 0).map((group) => (
        <details className="card tree" open key={group} aria-label={t(group)}>
          <summary>
            <strong>{t(group)}</strong> <span className="dim">{repo[group].length}</span>
          </summary>
          <Tree folder={treeOf(repo[group])}>
            {(entry) => <Row key={entry.path} entry={entry} staged={group === 'staged'} />}
          </Tree>
        </details>
      ))}
    </>
  )
}

function Branch({ branch, remotes }: GitRepository) {
  const t = useText()
  const { head, oid, upstream, ahead, behind, initial, gone } = branch
  return (
    <div className="card row">
      <strong>{head ?? t('detached', { id: oid?.slice(0, 8) ?? '' })}</strong>
      {initial && <span className="dim">{t('noCommits')}</span>}
      <span className="dim grow">
        {upstream
          ? `${upstream} ${gone ? t('upstreamGone') : `↑${ahead} ↓${behind}`}`
          : t('noUpstream')}
      </span>
      {remotes.length > 0 && (
        <span className="dim">{t('remotes', { names: remotes.join(', ') })}</span>
      )}
    </div>
  )
}

function Row({ entry, staged }: { entry: GitEntry & { name: string }; staged: boolean }) {
  const { go } = useActions()
  const { path, name } = entry
  return (
    <button
      type="button"
      className="item"
      title={path}
      onClick={() => go({ gitFile: path, staged: staged || undefined })}
    >
      <EntryFacts entry={entry} name={name} />
    </button>
  )
}

function EntryFacts({ entry, name }: { entry: GitEntry; name: string }) {
  const t = useText()
  const { origPath, status, kind, x, y, modes, added, removed } = entry
  const remarks = [
    kind === 'untracked' && t('untracked'),
    kind === 'unmerged' && t(CONFLICTS[x + y] ?? 'conflict'),
    status === 'R' && origPath && t('renamedFrom', { file: origPath }),
    modes && t('modes', modes),
  ]
  const isNew = kind === 'untracked'
  return (
    <>
      <Badge letter={isNew ? '?' : status} meaning={t(isNew ? 'untracked' : STATUSES[status])} />
      <span className="grow">
        {name} <span className="dim">{remarks.filter(Boolean).join(', ')}</span>
      </span>
      {added || removed ? <LineCounts added={added ?? 0} deleted={removed ?? 0} /> : null}
    </>
  )
}

function Comparison({ file, entry }: { file: string; entry: GitEntry | undefined }) {
  const t = useText()
  const { place, refreshes, visible } = useScope()
  const { go } = useActions()
  const { workspace, staged = false } = place
  const loaded = useReply<{ diff: GitDiff }>(addressOf('/forge-git', { workspace, file, staged }), {
    version: refreshes,
    live: visible,
  })
  const diff = loaded.data?.diff
  const remark = diff && remarkOn(diff, staged, entry)
  const index = entry?.kind === 'unmerged' ? 'ours' : 'index'
  return (
    <>
      <div className="row">
        <Button variant="ghost" onClick={() => go({ gitFile: undefined, staged: undefined })}>
          ← {t('allFiles')}
        </Button>
      </div>
      <Progress of={loaded} />
      {diff && (
        <section className="card file" aria-label={file}>
          <header className="row">{entry ? <EntryFacts entry={entry} name={file} /> : file}</header>
          {remark && <Notice>{t(remark)}</Notice>}
          {diff.patch.includes('\n@@ ') && (
            <div className="sides dim">
              <span>{staged ? 'HEAD' : t(index)}</span>
              <span>{t(staged ? 'index' : 'workingCopy')}</span>
            </div>
          )}
          <DiffView file={file} patch={diff.patch} split />
        </section>
      )}
    </>
  )
}

function remarkOn(diff: GitDiff, staged: boolean, entry?: GitEntry): MessageKey | undefined {
  const { before, after, patch } = diff
  if (after.sealed) return 'sealed'
  if (before.oversized || after.oversized) return 'oversized'
  if (before.binary || after.binary) return 'binary'
  if (!before.exists && !after.exists) return 'inNeither'
  if (!after.exists) return staged ? 'stagedDeletion' : 'notInWorkingCopy'
  if (!before.exists) return staged ? 'stagedAddition' : 'notInIndex'
  if (patch.includes('\n@@ ')) return undefined
  return entry ? 'noLines' : 'noLongerChanged'
}
