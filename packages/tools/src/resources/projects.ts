import { Projects } from '@forge/projects'
import { workspaceResource } from '../core/workspace.ts'
import { ledgerOf } from './ledger.ts'

export const projectsOf = workspaceResource(
  async (workspace) => new Projects(await ledgerOf(workspace)),
  (projects) => projects.close(),
)
