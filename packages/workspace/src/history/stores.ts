// All that the data folder holds for a caller: the ledgers and projects of this repository and others.

import { existsSync } from 'node:fs'
import {
  Ledger,
  type LedgerStats,
  listWorkspaces,
  type PendingRecovery,
  repositoryOf,
} from '@forge/ledger'
import type { Project, Projects } from '@forge/projects'
import type { Caller } from '../core/caller.ts'
import { mayRead } from '../core/paths.ts'
import { Workspace } from '../core/workspace.ts'
import { projectsOf } from '../libraries/ledger.ts'

export interface LedgerStatus extends Partial<LedgerStats> {
  root: string
  rootExists: boolean
  pendingRecovery?: PendingRecovery
  error?: string
}

/** The status of every other repository's ledger, even one whose folder is gone. */
export function otherLedgers(
  { settings }: Workspace,
  own: Ledger,
  explain: (error: unknown) => Error,
) {
  const { dataDir, recovers } = settings
  const others = listWorkspaces(dataDir).filter(({ root }) => root !== own.repository)
  return others.map(({ root }) => {
    const ledger = new Ledger({ root, dataDir, recovers })
    const status = statusOf(ledger, explain)
    ledger.close()
    return status
  })
}

/** It never throws: `explain` words what keeps the ledger from being read. */
export function statusOf(ledger: Ledger, explain: (error: unknown) => Error): LedgerStatus {
  const identity = { root: ledger.repository, rootExists: existsSync(ledger.repository) }
  try {
    const pendingRecovery = ledger.pendingRecovery()
    return { ...identity, ...ledger.stats(), ...(pendingRecovery && { pendingRecovery }) }
  } catch (error) {
    return { ...identity, error: explain(error).message }
  }
}

/** The projects of `own`, or with `everywhere` of all that the caller may read, newest first. */
export async function listProjects(
  context: Caller,
  own: string,
  { query, everywhere }: { query: string | undefined; everywhere: boolean },
) {
  const { dataDir } = context.workspace.settings
  // A subfolder shares its repository's projects.
  const shared = repositoryOf(own, dataDir)
  const others = (everywhere ? listWorkspaces(dataDir) : [])
    .map(({ root }) => root)
    .filter((root) => root !== shared && mayRead(context, root) && existsSync(root))
  const found: Project[] = []
  for (const root of [own, ...others])
    found.push(...(await withProjects(context, root, (projects) => projects.list(query))))
  return found.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
}

/** Another workspace's projects are opened for the one call. */
export async function withProjects<Result>(
  { workspace }: Caller,
  root: string,
  use: (projects: Projects) => Result | Promise<Result>,
): Promise<Result> {
  if (root === workspace.root) return use(await projectsOf(workspace))
  const other = new Workspace(root, workspace.settings)
  try {
    return await use(await projectsOf(other))
  } finally {
    await other.dispose()
  }
}
