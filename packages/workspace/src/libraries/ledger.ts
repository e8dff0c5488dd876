import type { Ledger } from '@forge/ledger'
import type { Projects, TodoWrite } from '@forge/projects'
import type { Caller } from '../core/caller.ts'
import { COMMAND_LINE, type Host } from '../core/host.ts'
import { workspaceResource } from '../core/workspace.ts'

/** Opening it creates nothing on disk. */
export const ledgerOf = workspaceResource(
  async ({ root, settings }): Promise<Ledger> => {
    const { Ledger } = await import('@forge/ledger')
    const { dataDir, ledgerQuotaBytes: quotaBytes, recovers } = settings
    const native = {
      enabled: settings.searchNative || settings.parseNative,
      path: settings.addonPath,
    }
    return new Ledger({ root, dataDir, quotaBytes, recovers, native })
  },
  (ledger) => ledger.close(),
)

export const projectsOf = workspaceResource(
  async (workspace): Promise<Projects> => {
    const { Projects } = await import('@forge/projects')
    return new Projects(await ledgerOf(workspace))
  },
  (projects) => projects.close(),
)

/** A `forge` command that an agent's shell runs is that agent's, if its hooks have told of it. */
export async function hostOf({ host, workspace }: Caller): Promise<Host> {
  if (host.actor !== COMMAND_LINE) return host
  // A store that cannot be read is for the call itself to report.
  const session = await ledgerOf(workspace)
    .then((ledger) => ledger.sessionCallingForge())
    .catch(() => undefined)
  return session === undefined ? host : { ...host, actor: session }
}

/** Folds an agent's todo list into a project. Gives no id for a replayed call or an empty list. */
export async function mirrorTodos(
  { workspace }: Pick<Caller, 'workspace'>,
  write: TodoWrite,
): Promise<{ projectId?: string }> {
  const project = (await projectsOf(workspace)).mirrorTodos(write)
  return project ? { projectId: project.id } : {}
}
