import type { Project } from '@forge/projects'
import { changeProject, parseProjectArguments } from '@forge/tools/page'
import { projectsOf } from '@forge/workspace'
import { guarded } from '@forge/workspace/history'
import * as z from 'zod'
import type { ProjectsReply } from '../../protocol.ts'
import type { PageHost } from '../host.ts'
import { HttpError, type Input, parse } from '../http.ts'
import { inWorkspace, servedRoots } from '../workspaces.ts'

const VIEW_PARAMETERS = ['detail', 'reportId', 'limit', 'cursor']

const Query = z
  .object({ workspace: z.string(), query: z.string(), projectId: z.string(), reportId: z.string() })
  .partial()

export function readProjects(host: PageHost, input: Input): Promise<object> {
  const { workspace, query, projectId, reportId } = parse(Query, input)
  if (projectId === undefined) return listProjects(host, workspace, query)
  return inWorkspace(host, workspace, async (context) => {
    const projects = await projectsOf(context.workspace)
    if (reportId !== undefined) return { evidence: projects.evidence(projectId, reportId) }
    return { project: projects.get(projectId), overview: projects.overview(projectId) }
  })
}

export function actOnProject(host: PageHost, body: Input): Promise<object> {
  const view = VIEW_PARAMETERS.find((name) => name in body)
  if (view) throw new HttpError(400, `Records come whole here. Leave ${view} out.`)
  const args = parseProjectArguments(body)
  const { action, workspace, projectId } = args
  if (action === 'list') return listProjects(host, workspace, args.query)

  return inWorkspace(host, workspace, async (context, forge) => {
    const projects = await projectsOf(context.workspace)
    if (action === 'get' || action === 'overview') {
      if (projectId === undefined) throw new HttpError(400, `action "${action}" needs projectId.`)
      if (action === 'get') return { project: projects.get(projectId) }
      return { overview: projects.overview(projectId) }
    }
    const change = async () => changeProject(projects, action, args, context.host.actor)
    const { project } = await forge.exclusively(() => guarded(context, [], change))
    return { project }
  })
}

/** Of one workspace, or of all that are served. Last updated first. */
async function listProjects(
  host: PageHost,
  workspace?: string,
  query?: string,
): Promise<ProjectsReply> {
  const projects: Project[] = []
  const unreadable: string[] = []
  for (const root of workspace === undefined ? servedRoots(host) : [workspace]) {
    try {
      await inWorkspace(host, root, async (context) => {
        projects.push(...(await projectsOf(context.workspace)).list(query))
      })
    } catch (error) {
      if (workspace !== undefined) throw error
      unreadable.push(root)
    }
  }
  projects.sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
  return { projects, ...(unreadable.length > 0 && { unreadable }) }
}
