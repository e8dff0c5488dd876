// Deleting what the data folder holds of a repository.

import { existsSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listWorkspaces } from '@forge/ledger'
import { cacheFolderOf, Workspace } from '../core/workspace.ts'
import { ledgerOf, projectsOf } from '../libraries/ledger.ts'
import { searchOf } from '../libraries/search.ts'

/** Erases the repository's history, projects and caches. No file of the workspace changes. */
export async function eraseHistory(workspace: Workspace): Promise<void> {
  const ledger = await ledgerOf(workspace)
  await ledger.purge()
  ;(await projectsOf(workspace)).purge()
  await emptyCaches(workspace, ledger.repository)
}

/** The folders that have a history and are gone. With `erase`, that history and their caches go. */
export function missingWorkspaces(dataDir: string, { erase }: { erase: boolean }): string[] {
  const gone = listWorkspaces(dataDir).filter(({ root }) => !existsSync(root))
  for (const { root, directory } of erase ? gone : []) {
    for (const folder of [cacheFolderOf(dataDir, root), directory]) {
      rmSync(folder, { recursive: true, force: true })
    }
  }
  return gone.map(({ root }) => root)
}

/** Caches hold text of the files. Any folder of the repository may have been a workspace with its own. */
async function emptyCaches(workspace: Workspace, repository: string): Promise<void> {
  const folders = new Set([repository, workspace.root])
  const whole = new Workspace(repository, { ...workspace.settings, resident: false })
  try {
    for (const file of (await (await searchOf(whole)).list()).paths)
      folders.add(dirname(join(repository, file)))
  } finally {
    await whole.dispose()
  }
  for (const folder of folders) {
    if (folder !== repository) folders.add(dirname(folder))
    rmSync(cacheFolderOf(workspace.settings.dataDir, folder), {
      recursive: true,
      force: true,
      maxRetries: 3,
    })
  }
}
