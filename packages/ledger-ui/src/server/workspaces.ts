import { existsSync, realpathSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { listWorkspaces, PAGE } from '@forge/ledger'
import type { Forge, ToolContext } from '@forge/tools'
import type { PageHost } from './host.ts'
import { HttpError } from './http.ts'

/** The real paths of the workspaces that are served: the open ones, then those with a ledger. */
export function servedRoots(host: PageHost): string[] {
  const folders = [...host.openFolders(), ...listWorkspaces(host.dataDir).map(({ root }) => root)]
  return [...new Set(folders.flatMap((folder) => realPathOf(folder) ?? []))]
}

export function inWorkspace<Result>(
  host: PageHost,
  workspace: unknown,
  work: (context: ToolContext, forge: Forge) => Promise<Result>,
): Promise<Result> {
  if (typeof workspace !== 'string' || !isAbsolute(workspace)) {
    throw new HttpError(400, 'workspace must be an absolute path.')
  }
  const root = realPathOf(workspace)
  if (root === undefined || !servedRoots(host).includes(root)) {
    const message = `${workspace} is not an open workspace, and has no ledger.`
    throw new HttpError(403, message, 'NOT_SERVED')
  }
  return host.use(root, (forge, { signal, host: rules }) => {
    const options = { signal, host: { ...rules, actor: PAGE }, person: true }
    return work(forge.context(options), forge)
  })
}

function realPathOf(folder: string): string | undefined {
  return existsSync(folder) ? realpathSync.native(folder) : undefined
}
