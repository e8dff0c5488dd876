import type { TodoWrite } from '@forge/projects'
import { projectsOf } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'

/** Folds an agent's todo list into a project. Gives no id for a replayed call or an empty list. */
export async function mirrorTodos(
  { workspace }: Pick<ToolContext, 'workspace'>,
  write: TodoWrite,
): Promise<{ projectId?: string }> {
  const project = (await projectsOf(workspace)).mirrorTodos(write)
  return project ? { projectId: project.id } : {}
}
