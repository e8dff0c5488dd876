import { useCallback, useMemo } from 'react'
import type { ChangedFile, ReviewRange } from '../../protocol.ts'
import { Button, SegmentedTabs, useOptions } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { type Folder, treeOf } from '../folders.ts'
import { useActions, useScope } from '../scope.ts'
import { useStored } from '../stored.ts'
import { FileCard } from './file-card.tsx'
import { type Entry, FileTree } from './file-tree.tsx'
import { useNearChildren } from './nearness.ts'

const VIEWED_KEPT = 5000

/** The tree beside the diffs, which are in its order. */
export function Files({ range, files }: { range: ReviewRange; files: ChangedFile[] }) {
  const { match, split = false } = useScope().place
  const { workspace } = useActions()
  // A mark belongs to a version, so a file that changes again comes back unviewed.
  const [marks, setMarks] = useStored<string[]>(`viewed ${workspace}`, 'localStorage')
  const [folds, setFolds] = useStored<Record<string, boolean>>(
    `folds ${workspace} ${JSON.stringify(range)}`,
  )
  const viewed = useMemo(() => new Set(marks), [marks])
  const tree = useMemo(() => treeOf(files.map((file) => ({ ...file, path: file.file }))), [files])
  const ordered = useMemo(() => {
    const isMatch = ({ file, from }: Entry) =>
      match !== undefined && (file === match || from === match)
    return inOrder(tree).sort((a, b) => Number(isMatch(b)) - Number(isMatch(a)))
  }, [tree, match])

  const list = useNearChildren<HTMLDivElement>(ordered)

  const onFold = useCallback(
    (version: string, isFolded: boolean) => setFolds((last) => ({ ...last, [version]: isFolded })),
    [setFolds],
  )
  const onView = useCallback(
    (version: string, isViewed: boolean) => {
      setMarks((last = []) =>
        [...last.filter((one) => one !== version), ...(isViewed ? [version] : [])].slice(
          -VIEWED_KEPT,
        ),
      )
      onFold(version, isViewed)
    },
    [setMarks, onFold],
  )
  const isFolded = ({ version, file }: ChangedFile) =>
    folds?.[version] ?? (viewed.has(version) && file !== match)
  const areAllFolded = files.every(isFolded)
  const foldAll = () =>
    setFolds(() => Object.fromEntries(files.map(({ version }) => [version, !areAllFolded])))

  return (
    <>
      <Toolbar
        viewed={files.filter(({ version }) => viewed.has(version)).length}
        total={files.length}
        {...{ areAllFolded, foldAll }}
      />
      <div className="changes">
        <FileTree tree={tree} viewed={viewed} />
        <div className="files" ref={list}>
          {ordered.map((file) => (
            <FileCard
              key={file.file}
              isViewed={viewed.has(file.version)}
              isFolded={isFolded(file)}
              {...{ file, range, split, onFold, onView }}
            />
          ))}
        </div>
      </div>
    </>
  )
}

function inOrder({ folders, files }: Folder<Entry>): Entry[] {
  return [...folders.flatMap(inOrder), ...files]
}

function Toolbar(props: { viewed: number; total: number; areAllFolded: boolean; foldAll(): void }) {
  const { viewed, total, areAllFolded, foldAll } = props
  const t = useText()
  const { place } = useScope()
  const { go } = useActions()
  return (
    <div className="row">
      <span className="dim">{t('viewedCount', { viewed, total })}</span>
      <span className="dim grow keys">{t('keys')}</span>
      <Button variant="ghost" onClick={foldAll}>
        {t(areAllFolded ? 'unfoldAll' : 'foldAll')}
      </Button>
      <SegmentedTabs
        label={t('layout')}
        options={useOptions(['unified', 'split'])}
        value={place.split ? 'split' : 'unified'}
        onChange={(layout) => go({ split: layout === 'split' || undefined }, { replace: true })}
      />
    </div>
  )
}
