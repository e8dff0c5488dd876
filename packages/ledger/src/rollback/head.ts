import type { GitHead, HeadMove } from '../types.ts'

/** Git's `HEAD` was moved. Forge never writes in `.git`, so it can only say how to move it back. */
export interface HeadNote {
  from: string
  to: string
  /** To run in turn after the undo. They move `HEAD` and the index, and touch no file. */
  commands: string[]
}

export function headNoteOf({ before, after }: HeadMove): HeadNote {
  const isSameBranch = before.branch === after.branch
  const nameOf = ({ branch, commit }: GitHead) =>
    [branch, (isSameBranch || !branch) && (commit?.slice(0, 12) ?? '(no commit)')]
      .filter(Boolean)
      .join(' at ')
  return { from: nameOf(before), to: nameOf(after), commands: commandsBack(before, isSameBranch) }
}

function commandsBack({ branch, commit }: GitHead, isSameBranch: boolean): string[] {
  if (isSameBranch)
    return commit ? [`git reset ${commit.slice(0, 12)}`] : ['git update-ref -d HEAD', 'git reset']
  if (!branch) return [`git update-ref --no-deref HEAD ${commit}`, 'git reset']
  const name = `refs/heads/${branch}`
  const word = /^[\w@%+=:,./-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`
  return [`git symbolic-ref HEAD ${word}`, 'git reset']
}
