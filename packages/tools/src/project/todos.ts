import type { TodoWrite } from '@forge/projects'
import type { ToolContext } from '../core/tool.ts'
import { withRemedies } from '../ledger/remedies.ts'
import { projectsOf } from '../resources/projects.ts'

/** Folds an agent's todo list into a project. Gives no id for a replayed call or an empty list. */
export function mirrorTodos(
  { workspace }: Pick<ToolContext, 'workspace'>,
  write: TodoWrite,
): Promise<{ projectId?: string }> {
  return withRemedies(async () => {
    const project = (await projectsOf(workspace)).mirrorTodos(write)
    return project ? { projectId: project.id } : {}
  })
}
