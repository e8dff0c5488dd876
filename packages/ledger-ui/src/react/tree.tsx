import { type ReactNode, useState } from 'react'
import type { Folder } from './folders.ts'
import { Rows } from './parts.tsx'

/** In a folder with more files than this, the folders start folded. */
const MOST_UNFOLDED = 1000

interface Props<File> {
  folder: Folder<File>
  children(file: File & { name: string }): ReactNode
}

/** Folders that fold, each with its count, and a row for each file. */
export function Tree<File>({ folder, children }: Props<File>) {
  const startsOpen = folder.count <= MOST_UNFOLDED || folder.folders.length === 1
  return (
    <div className="list">
      <Rows items={folder.folders}>
        {(inner) => (
          <Branch key={inner.name} folder={inner} startsOpen={startsOpen}>
            {children}
          </Branch>
        )}
      </Rows>
      <Rows items={folder.files}>{children}</Rows>
    </div>
  )
}

function Branch<File>({ folder, startsOpen, children }: Props<File> & { startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen)
  return (
    <details
      open={isOpen}
      onToggle={({ target, currentTarget }) =>
        target === currentTarget && setOpen(currentTarget.open)
      }
    >
      <summary>
        {folder.name} <span className="dim">{folder.count}</span>
      </summary>
      {isOpen && <Tree folder={folder}>{children}</Tree>}
    </details>
  )
}

/** One letter, as Git has it, in the colour of its kind of change. */
export function Badge({ letter, meaning }: { letter: string; meaning: string }) {
  return (
    <code className="badge" data-status={letter} role="img" aria-label={meaning} title={meaning}>
      {letter}
    </code>
  )
}
