import type { ReactNode } from 'react'
import type { Folder } from './folders.ts'
import { Rows } from './parts.tsx'

/** Folders that fold, each with its count, and a row for each file. */
export function Tree<File>({
  folder,
  children,
}: {
  folder: Folder<File>
  children(file: File & { name: string }): ReactNode
}) {
  return (
    <div className="list">
      <Rows items={folder.folders}>
        {(inner) => (
          <details open key={inner.name}>
            <summary>
              {inner.name} <span className="dim">{inner.count}</span>
            </summary>
            <Tree folder={inner}>{children}</Tree>
          </details>
        )}
      </Rows>
      <Rows items={folder.files}>{children}</Rows>
    </div>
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
