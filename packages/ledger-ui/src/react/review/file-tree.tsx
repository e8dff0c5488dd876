import { memo, useEffect, useRef, useState } from 'react'
import type { ChangedFile } from '../../protocol.ts'
import { Button } from '../controls.tsx'
import { useText } from '../environment.tsx'
import type { Folder } from '../folders.ts'
import { Icon, LineCounts } from '../parts.tsx'
import { useScope } from '../scope.ts'
import { Tree } from '../tree.tsx'
import { StatusBadge } from './file-card.tsx'
import { currentFile, onReviewKey, revealFile } from './keys.ts'

export type Entry = ChangedFile & { path: string }

/** It marks the file that is being read, and a click leads to another. */
export function FileTree({ tree, viewed }: { tree: Folder<Entry>; viewed: Set<string> }) {
  const t = useText()
  const ref = useRef<HTMLElement>(null)
  const [current, setCurrent] = useState<string>()
  const { at } = useScope().place
  useEffect(() => {
    const scroller = ref.current?.closest<HTMLElement>('.scroller')
    setCurrent(scroller && at ? currentFile(scroller)?.dataset.anchor : undefined)
  }, [at])
  useEffect(() => {
    // Not `scrollIntoView`, which would move the page too.
    const [box, row] = [ref.current, ref.current?.querySelector('[aria-current=true]')]
    if (!box || !row) return
    const offset = row.getBoundingClientRect().top - box.getBoundingClientRect().top
    if (offset < 0 || offset > box.clientHeight - row.clientHeight)
      box.scrollTop += offset - box.clientHeight / 3
  }, [current])
  const press = (key: string) => {
    const scroller = ref.current?.closest<HTMLElement>('.scroller')
    if (scroller) onReviewKey(key, scroller)
  }
  return (
    <nav className="card tree" ref={ref} aria-label={t('changedFiles')}>
      <div className="row tight">
        <strong className="grow">{t('changedFiles')}</strong>
        {(['previousFile', 'nextFile'] as const).map((name) => (
          <Button
            key={name}
            variant="ghost"
            aria-label={t(name)}
            title={t(name)}
            // The step starts from the file that has the focus.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => press(name === 'nextFile' ? 'n' : 'p')}
          >
            <Icon name={name === 'nextFile' ? 'down' : 'up'} />
          </Button>
        ))}
      </div>
      <Tree folder={tree}>
        {(file) => (
          <Row
            key={file.path}
            file={file}
            isCurrent={file.path === current}
            isViewed={viewed.has(file.version)}
            onChoose={setCurrent}
          />
        )}
      </Tree>
    </nav>
  )
}

const Row = memo(function Row(props: {
  file: Entry & { name: string }
  isCurrent: boolean
  isViewed: boolean
  onChoose(path: string): void
}) {
  const { file, isCurrent, isViewed, onChoose } = props
  const t = useText()
  return (
    <button
      type="button"
      className="item"
      title={file.from ? `${file.from} → ${file.path}` : file.path}
      aria-current={isCurrent}
      onClick={({ currentTarget }) => {
        onChoose(file.path)
        revealFile(currentTarget, file.path)
      }}
    >
      <StatusBadge status={file.status} />
      <span className="grow clipped">{file.name}</span>
      {isViewed && <Icon name="tick" label={t('viewed')} />}
      {file.added + file.deleted > 0 && <LineCounts {...file} />}
    </button>
  )
})
