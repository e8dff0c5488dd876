// Where a wide rename could still add a problem.
import type { ChangeSet } from '@forge/changes'
import type { Doubts } from '../checks/problems.ts'
import type { Plan } from '../plan.ts'
import type { Renaming } from './rename.ts'

const WIDE_RENAME_FILES = 20

export async function doubtsAbout(
  _plan: Plan,
  changes: ChangeSet,
  _renaming: Renaming,
  _isTaken: boolean,
): Promise<Doubts | undefined> {
  const { files } = changes
  return files.length <= WIDE_RENAME_FILES ? undefined : files.map(({ file }) => file)
}
